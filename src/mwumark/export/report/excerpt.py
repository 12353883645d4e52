"""The text that the page searches for contexts: the corpus, or the most useful part of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwumark.core.arrays import Array, bounds_of, ranges
from mwumark.corpus.model import Corpus
from mwumark.corpus.streams import stream
from mwumark.export.report.units import Units
from mwumark.extraction.matching import occurrences
from mwumark.formats.phrases import Speller
from mwumark.terminology.terms import Term

_CONTEXTS_FOR_A_TERM = 5


@dataclass(frozen=True)
class Excerpt:
    """Some segments, in order. The k-th has `tokens[bounds[k]:bounds[k + 1]]`."""

    segments: Array
    tokens: Array
    bounds: Array
    partial: bool


def excerpt_of(
    corpus: Corpus,
    units: Sequence[Units],
    terms: Sequence[Term],
    pair: tuple[int, int] | None,
    budget: int,
) -> Excerpt:
    """At most `budget` tokens. Past that, the first contexts of the best rows come first."""
    sizes = np.diff(corpus.segments.bounds)
    segments = np.flatnonzero((corpus.segments.languages >= 0) & (sizes > 0))
    partial = bool(sizes[segments].sum() > budget)
    if partial:
        sizes = np.minimum(sizes, budget // 8)  # Or one segment might leave room for nothing.
        ranks = _ranks(corpus, units, terms, pair)[segments]
        segments = segments[np.argsort(ranks, kind="stable")]
        segments = np.sort(segments[np.cumsum(sizes[segments]) <= budget])
    tokens = ranges(corpus.segments.bounds[segments], sizes[segments])
    return Excerpt(segments, tokens, bounds_of(sizes[segments]), partial)


def _ranks(
    corpus: Corpus, units: Sequence[Units], terms: Sequence[Term], pair: tuple[int, int] | None
) -> Array:
    """For each segment, how soon it is needed: the lower, the sooner."""
    ranks = np.full(len(corpus.segments), np.inf)
    keys, vocabulary = corpus.keys("lower")
    speller = Speller(vocabulary)
    for language, tag in enumerate(corpus.languages):
        own = [term for term in terms if term.lang == tag]
        spellings = [words for term in own for words in speller.spellings(term.term.lower())]
        runs = stream(corpus, keys, language, punctuation=True)
        found, places = occurrences(runs.words, list(dict.fromkeys(spellings)))
        order = np.argsort(found, kind="stable")
        found, places = found[order], places[order]
        turns = np.arange(len(found)) - np.searchsorted(found, found)
        early = turns < _CONTEXTS_FOR_A_TERM
        # Each term's first context, then their second ones among the units' first, and so on.
        needs = [
            (runs.tokens[places[early]], turns[early] + found[early] / max(len(spellings), 1)),
            (units[language].places, np.linspace(0, _CONTEXTS_FOR_A_TERM, len(units[language]))),
        ]
        for tokens, rank in needs:
            np.minimum.at(ranks, corpus.segments.of_tokens(tokens), rank)
    if pair:
        links, members = corpus.links.links, corpus.links.segments
        link_ranks = np.full(len(corpus.links), np.inf)
        np.minimum.at(link_ranks, links, ranks[members])
        paired = np.isin(corpus.segments.languages[members], pair)
        np.minimum.at(ranks, members[paired], link_ranks[links[paired]])
    return ranks
