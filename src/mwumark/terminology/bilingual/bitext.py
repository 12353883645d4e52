"""The aligned text of two languages, with each distinct pair of segments held once."""

from dataclasses import dataclass, replace

import numpy as np

from mwumark.core.arrays import Array, bounds_of, ranges
from mwumark.core.errors import InputError
from mwumark.core.interning import number
from mwumark.core.strings import Strings
from mwumark.corpus.model import Corpus

_UNTRANSLATED_WEIGHT = 0.1


@dataclass(frozen=True)
class Half:
    """One language of a bitext. Pair k has `tokens[bounds[k]:bounds[k + 1]]`."""

    language: str
    tokens: Array  # Into the corpus.
    bounds: Array

    def take(self, pairs: Array) -> "Half":
        sizes = np.diff(self.bounds)[pairs]
        return Half(self.language, self.tokens[ranges(self.bounds[pairs], sizes)], bounds_of(sizes))


@dataclass(frozen=True)
class Bitext:
    source: Half
    target: Half
    ids: Strings  # For each pair, that of the first link of the corpus that has it.
    copies: Array  # How many links have it.
    weights: Array  # What it counts for as evidence.


def aligned_part(corpus: Corpus, source: int, target: int) -> Corpus:
    """The corpus without the source text that has no translation, whose terms cannot be paired."""
    segments, links = corpus.segments, corpus.links
    dropped = segments.languages == source
    dropped[links.segments[_shared(corpus, source, target)[links.links]]] = False
    if not dropped.any():
        return corpus
    tokens = np.repeat(dropped, np.diff(segments.bounds))
    return replace(
        corpus,
        token_languages=np.where(tokens, np.int16(-1), corpus.token_languages),
        segments=replace(segments, languages=np.where(dropped, np.int16(-1), segments.languages)),
    )


def bitext_of(corpus: Corpus, source: int, target: int) -> Bitext:
    """The links that have text in both languages. A link's segments are read as one."""
    links = np.flatnonzero(_shared(corpus, source, target))
    halves = [_half(corpus, language) for language in (source, target)]
    # Two alignment files may both state a link, which does not make it occur twice.
    starts = [half.tokens[half.bounds[links]] for half in halves]
    links = links[_distinct(*starts)[0]]
    texts = [_bytes(corpus, half)[links] for half in halves]
    numbers = [number(text)[0] for text in texts]
    firsts, copies = _distinct(*numbers)
    links = links[firsts]
    first, second = (half.take(links) for half in halves)
    # Boilerplate is one translator's choice, however often it is copied.
    weights = 1 + np.log(copies)
    weights[_same_text(corpus, first, second)] *= _UNTRANSLATED_WEIGHT
    return Bitext(first, second, corpus.links.ids[links], copies, weights)


def _shared(corpus: Corpus, source: int, target: int) -> Array:
    """Whether each link has text in both languages."""
    segments, links = corpus.segments, corpus.links
    if links.fault:
        raise links.fault
    languages = np.where(np.diff(segments.bounds) > 0, segments.languages, -1)[links.segments]
    first, second = (np.bincount(links.links, languages == n, len(links)) for n in (source, target))
    shared: Array = first * second > 0
    if not shared.any():
        tags = corpus.languages
        raise InputError(f"no {tags[source]} text is aligned with {tags[target]} text")
    return shared


def _half(corpus: Corpus, language: int) -> Half:
    """One pair for each link of the corpus."""
    held = corpus.segments.languages[corpus.links.segments] == language
    links, segments = corpus.links.links[held], corpus.links.segments[held]
    sizes = np.diff(corpus.segments.bounds)[segments]
    tokens = ranges(corpus.segments.bounds[segments], sizes).astype(np.int32)
    firsts = np.searchsorted(links, np.arange(len(corpus.links) + 1))
    return Half(corpus.languages[language], tokens, bounds_of(sizes)[firsts])


def _bytes(corpus: Corpus, half: Half) -> Strings:
    forms = corpus.forms[half.tokens]
    return Strings.cut(forms.view(np.uint8), half.bounds * forms.itemsize)


def _distinct(first: Array, second: Array) -> tuple[Array, Array]:
    """Where each distinct pair of numbers first stands, in order, and how often it occurs."""
    keys = first.astype(np.int64) << 32 | second
    _, places, counts = np.unique(keys, return_index=True, return_counts=True)
    order = np.argsort(places)
    return places[order], counts[order]


def _same_text(corpus: Corpus, first: Half, second: Half) -> Array:
    sizes = np.diff(first.bounds)
    pairs = np.flatnonzero(sizes == np.diff(second.bounds))
    ours, theirs = first.take(pairs), second.take(pairs)
    equal = corpus.forms[ours.tokens] == corpus.forms[theirs.tokens]
    same = np.zeros(len(sizes), bool)
    same[pairs] = np.logical_and.reduceat(equal, ours.bounds[:-1])
    return same
