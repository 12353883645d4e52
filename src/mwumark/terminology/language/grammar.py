"""The function words and endings of a language, from `grammars/<language>.toml`.

A file's `[words]` are closed classes only, since a stop word can never begin or end a term. Of its
`[endings]`, each of the `inflections` is a declension: endings that one noun or adjective may take,
the dictionary form's first (`-` is no ending). The other endings are typical of a word class, and
the longest one that fits counts.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path

GRAMMARS = Path(__file__).parent / "grammars"
_TELLING_SHARE = 0.2


class Role(IntEnum):
    """What a token does in a phrase."""

    CONTENT = 0
    DETERMINER = 1
    GENITIVE = 2
    PREPOSITION = 3
    CONJUNCTION = 4
    PRONOUN = 5  # Words that open a clause too.
    AUXILIARY = 6
    ADVERB = 7
    FUNCTION = 8  # A stop word of no known class.
    NUMBER = 9
    HYPHEN = 10
    BRACKET = 11  # Quotation marks too.
    MARK = 12
    EDGE = 13  # Where a segment begins or ends.


class Kind(IntEnum):
    """The class of a content word, from the most to the least usual in terms."""

    NOUN = 0
    UNKNOWN = 1
    ADJECTIVE = 2
    VERB = 3
    MANNER = 4
    CLOSED = 5  # A tagger took it for a function word.


_ROLES = {
    "determiners": Role.DETERMINER,
    "genitives": Role.GENITIVE,
    "prepositions": Role.PREPOSITION,
    "conjunctions": Role.CONJUNCTION,
    "pronouns": Role.PRONOUN,
    "auxiliaries": Role.AUXILIARY,
    "adverbs": Role.ADVERB,
}
_KINDS = {
    "nouns": Kind.NOUN,
    "adjectives": Kind.ADJECTIVE,
    "verbs": Kind.VERB,
    "manner": Kind.MANNER,
}


@dataclass(frozen=True)
class Grammar:
    roles: dict[str, Role]
    declensions: list[list[str]]
    kinds: dict[str, Kind]  # By ending.
    head: str = ""  # Whether the first or the last noun of a phrase is the one that inflects.
    capitalised_nouns: bool = False


def recognise(counts: Mapping[str, int]) -> str | None:
    """The language whose function words make up enough of a text, given its words' counts."""
    shares = {
        language: sum(counts.get(word, 0) for word in grammar_of(language).roles)
        for language in _languages()
    }
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] > _TELLING_SHARE * sum(counts.values()) else None


def _languages() -> list[str]:
    return sorted(path.stem for path in GRAMMARS.glob("*.toml"))


@cache
def grammar_of(language: str) -> Grammar:
    """An empty grammar where we have none."""
    if language not in _languages():
        return Grammar({}, [], {})
    tables = tomllib.loads((GRAMMARS / f"{language}.toml").read_text("utf-8"))
    words, endings = tables["words"], tables["endings"]
    return Grammar(
        {word: role for name, role in reversed(_ROLES.items()) for word in words[name].split()},
        [[ending.strip("-") for ending in row.split()] for row in endings["inflections"]],
        {ending: kind for name, kind in _KINDS.items() for ending in endings[name].split()},
        tables["head"],
        tables.get("capitalised_nouns", False),
    )
