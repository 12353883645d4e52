"""What we know of each word of a vocabulary, in one language."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import regex

from mwumark.core.arrays import Array, bounds_of
from mwumark.core.strings import Strings
from mwumark.corpus.languages import UNDETERMINED, primary
from mwumark.terminology.language.general import kinds_of, look_up
from mwumark.terminology.language.grammar import Grammar, Kind, Role, grammar_of, recognise
from mwumark.terminology.language.inflection import inflect
from mwumark.terminology.language.spelling import fingerprints

_LETTER = regex.compile(r"\p{L}")
_SIGNS = dict.fromkeys("-‐‑/", Role.HYPHEN) | dict.fromkeys("()[]{}\"'«»“”„‘‹›", Role.BRACKET)
_GUESSED_STOP_WORDS = 60
_LAST_DIRECT_ENDING = 4


@dataclass(frozen=True)
class Annotation:
    """What a corpus itself says of each word."""

    lemmas: Sequence[str] | None = None
    kinds: Array | None = None


@dataclass(frozen=True)
class Lexicon:
    """Each array has a row for each word. A class or a stem is numbered by one of its words."""

    grammar: Grammar
    spellings: Strings
    roles: Array  # Role
    kinds: Array  # Kind
    entries: Array  # general.ENTRY
    classes: Array  # Equal for the forms of one noun or adjective.
    stems: Array  # Looser than classes: equal for words that are one in the same phrase.
    endings: Array
    distances: Array  # From the dictionary form. Add them up for a phrase.

    @classmethod
    def of(
        cls,
        words: Sequence[str],
        counts: Array,
        lang: str,
        stopwords: Iterable[str] = (),
        annotation: Annotation | None = None,
    ) -> Self:
        """Describes the lower-case words of one language, which occur `counts` times."""
        plain = [word.replace("’", "'") for word in words]
        language = primary(lang)
        if language == UNDETERMINED:
            counted = zip(plain, counts.tolist(), strict=True)
            language = recognise({w: n for w, n in counted if w[:1].isalpha()}) or language
        grammar = grammar_of(language)
        spellings = Strings.of(plain)
        entries = look_up(language, spellings)
        added = dict.fromkeys((w.lower().replace("’", "'") for w in stopwords), Role.FUNCTION)
        listed = added | _SIGNS | grammar.roles
        roles = np.array([listed.get(word) or _open_role(word) for word in plain], np.int8)
        if not grammar.roles:
            stop = entries["stop"] if entries["stop"].any() else _guess_stop(plain, counts, roles)
            roles[stop & (roles == Role.CONTENT)] = Role.FUNCTION
        kinds = kinds_of(spellings, grammar)
        if annotation and annotation.kinds is not None:
            kinds = np.where(annotation.kinds == Kind.UNKNOWN, kinds, annotation.kinds)
            if not grammar.roles:
                roles[(kinds == Kind.CLOSED) & (roles == Role.CONTENT)] = Role.FUNCTION
        if annotation and annotation.lemmas is not None:
            _adopt(entries, spellings, Strings.of(annotation.lemmas), kinds)
        content = np.flatnonzero(roles == Role.CONTENT)
        found = inflect(spellings[content], grammar.declensions, entries[content])
        classes, stems = np.tile(np.arange(len(words), dtype=np.int32), (2, 1))
        classes[content], stems[content] = content[found.classes], content[found.stems]
        endings, distances = np.zeros(len(words), np.int32), np.zeros(len(words), np.float32)
        endings[content], distances[content] = found.endings, found.distances
        return cls(grammar, spellings, roles, kinds, entries, classes, stems, endings, distances)

    @property
    def stop(self) -> Array:
        """True for function words, numbers and punctuation."""
        stop: Array = self.roles != Role.CONTENT
        return stop

    def head_shares(self, words: Array, bounds: Array, adjectives: Array, nouns: Array) -> Array:
        """How much each word of some phrases tells of its phrase's case and number.

        `adjectives` and `nouns` flag the `words`, and `bounds` cuts them into phrases.
        """
        shares = np.ones(len(words), np.float32)
        if self.grammar.head == "first":
            # What follows the head keeps its own case and number: `predlog zakona`.
            before = bounds_of(nouns)
            shares *= before[:-1] == np.repeat(before[bounds[:-1]], np.diff(bounds))
            # The noun decides, unless the adjective has one of the later endings, the oblique ones.
            shares[adjectives & (self.endings[words] <= _LAST_DIRECT_ENDING)] /= 4
        return shares

    @property
    def zipf(self) -> Array:
        """log10 of each word's count in a billion words of general language; 0 if unknown."""
        return self.entries["zipf"].astype(np.float32)


def _adopt(entries: Array, words: Strings, lemmas: Strings, kinds: Array) -> None:
    """The corpus's lemmas overrule the dictionary's, unless a word only stands for itself."""
    prints = fingerprints(lemmas)
    given = ((prints != fingerprints(words)) | (entries["lemma"] == 0)) & (kinds != Kind.VERB)
    entries["lemma"][given] = prints[given]
    entries["annotated"] = given


def _open_role(word: str) -> int:
    if word.isalpha() or _LETTER.search(word):
        return 0
    return Role.NUMBER if any(map(str.isdigit, word)) else Role.MARK


def _guess_stop(words: Sequence[str], counts: Array, roles: Array) -> Array:
    """In any language, the words that are both very frequent and very short are function words."""
    counts = np.where(roles == Role.CONTENT, counts, 0)
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    longest = min(3, np.median(lengths) - 1) if len(words) else 0
    frequent = np.argsort(-counts, kind="stable")[:_GUESSED_STOP_WORDS]
    stop = np.zeros(len(words), bool)
    stop[frequent] = (lengths[frequent] <= longest) & (counts[frequent] > 1)
    return stop
