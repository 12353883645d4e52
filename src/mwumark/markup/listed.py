"""Turns the phrases of a list into patterns over a corpus's own words."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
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
    texts = {os.path.basename(name): number for number, name in enumerate(corpus.texts)}
    texts |= {name: number for number, name in enumerate(corpus.texts)}
    scores: dict[tuple[int, int | None, Key], dict[Spelling, float]] = defaultdict(dict)
    for entry in listed:
        key = cast(Key, entry.key or settings.key)
        text = (
            texts.get(entry.file, texts.get(os.path.basename(entry.file))) if entry.file else None
        )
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


def _trimmed(spelling: Spelling) -> Spelling:
    words = [offset for offset, word in enumerate(spelling) if word is not None]
    return spelling[words[0] : words[-1] + 1] if words else ()
