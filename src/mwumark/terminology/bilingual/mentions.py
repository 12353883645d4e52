"""Where the source terms occur, in any case and in any inflected form."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import pairwise

import numpy as np

from mwumark.core.arrays import Array, bounds_of, changes, ranges
from mwumark.core.native import Struct
from mwumark.formats.phrases import Speller
from mwumark.terminology.bilingual.bitext import Bitext
from mwumark.terminology.bilingual.sides import Side
from mwumark.terminology.terms import Term

_BATCH = 1 << 15


@dataclass(frozen=True, eq=False)
class Mentions(Struct):
    """Term `terms[k]` covers the source places from `starts[k]` up to `ends[k]`. Sorted by both."""

    terms: Array
    starts: Array
    ends: Array
    pairs: Array
    exact: Array  # Whether it has the very form that the term is given in, but for case.
    copies: Array  # How many links of the corpus have its pair of segments.
    weights: Array  # What its evidence counts for.

    def __len__(self) -> int:
        return len(self.terms)

    def batches(self) -> list["Mentions"]:
        """Parts of a handy size, each with all the mentions of its terms."""
        firsts = np.unique(np.searchsorted(self.terms, self.terms[::_BATCH])).tolist()
        columns = [getattr(self, field.name) for field in fields(self)]
        return [
            Mentions(*(column[first:end] for column in columns))
            for first, end in pairwise([0, *firsts[1:], len(self)])
        ]


def find_mentions(bitext: Bitext, side: Side, terms: Sequence[Term]) -> Mentions:
    speller = Speller(side.vocabulary)
    spellings = [
        (index, rank == 0, words)
        for index, term in enumerate(terms)
        for rank, text in enumerate((term.term, *term.variants))
        for words in speller.spellings(text.lower())
        if None not in words  # A unit with a gap is no term.
    ]
    owners = np.array([index for index, _, _ in spellings], np.int32)
    given = np.array([first for _, first, _ in spellings], bool)
    bounds = bounds_of(np.array([len(words) for *_, words in spellings], np.int64))
    typed = np.array([word for *_, words in spellings for word in words], np.int32)
    stems = side.lexicon.stems[typed].tolist()
    numbers, starts = _matches(side, [tuple(stems[a:b]) for a, b in pairwise(bounds.tolist())])
    firsts, sizes = bounds[numbers], np.diff(bounds).astype(np.int32)[numbers]
    # Alone, a word needs more than its stem to be the same word.
    classes = side.lexicon.classes
    kept = (sizes > 1) | (classes[typed[firsts]] == classes[side.words[starts]])
    same = typed[ranges(firsts, sizes)] == side.words[ranges(starts, sizes)]
    exact = given[numbers] & np.logical_and.reduceat(same, bounds_of(sizes)[:-1])
    # Several of a term's spellings may match at one place.
    holders = owners[numbers]
    keys = holders.astype(np.int64) << 32 | starts
    rows = np.flatnonzero(kept)
    rows = rows[np.argsort(2 * keys[rows] + ~exact[rows], kind="stable")]
    rows = rows[changes(keys[rows])]
    starts = starts[rows]
    pairs = side.pairs_of(starts).astype(np.int32)
    return Mentions(
        holders[rows],
        starts,
        starts + sizes[rows],
        pairs,
        exact[rows],
        bitext.copies[pairs],
        bitext.weights[pairs],
    )


def _matches(side: Side, patterns: Sequence[tuple[int, ...]]) -> tuple[Array, Array]:
    """The pattern and the place of each match, sorted by both."""
    numbers, found, places = side.find(patterns)
    places = np.sort(found.astype(np.int64) << 32 | places).astype(np.int32)
    counts = np.bincount(found, minlength=len(numbers))
    rows = ranges(bounds_of(counts)[numbers], counts[numbers])
    return np.repeat(np.arange(len(numbers), dtype=np.int32), counts[numbers]), places[rows]
