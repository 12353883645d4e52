"""Turns the phrases of a list into patterns over a corpus's own words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import cast

import numpy as np

from mwumark.core.errors import InputError
from mwumark.core.settings import Key, Settings
from mwumark.corpus import languages
from mwumark.corpus.model import Corpus
from mwumark.extraction.inventory import Inventory
from mwumark.extraction.patterns import MAX_WIDTH, Patterns
from mwumark.formats.lists.units import Listed
from mwumark.formats.phrases import Speller, Spelling


def listed_inventories(
    corpus: Corpus, listed: Sequence[Listed], settings: Settings
) -> list[Inventory]:
    """Single words are left out, and so are phrases with a word that the corpus lacks."""
    speller = cache(lambda key: Speller(corpus.keys(key)[1]))
    languages_for = cache(lambda tag: _languages_for(tag, corpus.languages))
    text_for = cache(lambda file: _text_for(file, corpus.texts))
    files = {entry.file for entry in listed}
    if files and all(file and text_for(file) is None for file in files):
        raise InputError("the list's `file` column names none of the inputs; delete it to mark all")
    scores: dict[tuple[int, int | None, Key], dict[Spelling, float]] = defaultdict(dict)
    for entry in listed:
        key = cast(Key, entry.key or settings.key)
        text = text_for(entry.file) if entry.file else None
        if entry.file and text is None:
            continue
        phrase = entry.text.lower() if key == "lower" else entry.text
        for spelling in map(_trimmed, speller(key).spellings(phrase, entry.shape)):
            if 1 < len(spelling) <= MAX_WIDTH and not (settings.contiguous and None in spelling):
                for language in languages_for(entry.lang):
                    scores[language, text, key].setdefault(spelling, entry.score or 0.0)
    if listed and not any(languages_for(tag) for tag in {entry.lang for entry in listed}):
        stated = ", ".join(sorted({entry.lang or "" for entry in listed}))
        raise InputError(
            f"the list is in {stated}, but the corpus is in {', '.join(corpus.languages)}"
        )
    return [
        Inventory(
            *scope, Patterns.of(list(found)), np.array([*found.values()]), np.zeros(len(found))
        )
        for scope, found in scores.items()
    ]


def _languages_for(tag: str | None, tags: Sequence[str]) -> list[int]:
    """A list in `en` applies to `en-GB` text, and one in `en-GB` to `en` text."""
    if tag in tags:
        return [tags.index(tag)]
    return [
        number
        for number, known in enumerate(tags)
        if tag is None
        or languages.UNDETERMINED in (tag, known)
        or languages.selects(tag, known)
        or languages.selects(known, tag)
    ]


def _text_for(file: str, texts: Sequence[str]) -> int | None:
    """The text whose path ends most like `file`, since the list may be from another folder."""
    if file in texts:
        return texts.index(file)
    wanted, *paths = (re.split(r"[/\\]", name)[::-1] for name in (file, *texts))
    shared = [sum(takewhile(bool, map(str.__eq__, wanted, path))) for path in paths]
    return shared.index(max(shared)) if max(shared) else None


def _trimmed(spelling: Spelling) -> Spelling:
    words = [offset for offset, word in enumerate(spelling) if word is not None]
    return spelling[words[0] : words[-1] + 1] if words else ()
