"""A language's counts and distributions, as in Figures 3 and 4 of the multilingual SENTA paper."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwumark.core.arrays import Array
from mwumark.corpus.model import PUNCTUATION, Corpus
from mwumark.export.report.translations import Share
from mwumark.export.report.units import Units

# A label, and the numbers of contiguous and of gapped units.
Bin = tuple[str, int, int]

_FREQUENCY_BINS = {"2": 2, "3": 3, "4": 4, "5": 5, "6–9": 6, "10–19": 10, "20+": 20}


@dataclass(frozen=True)
class Figures:
    tag: str
    segments: int
    words: int
    types: int  # Distinct words, as written.
    terms: int
    units: int
    gapped: int
    mean_length: float
    frequencies: list[Bin]
    lengths: list[Bin]
    translated: Share | None


def figures_of(
    corpus: Corpus, language: int, units: Units, window: int, terms: int, share: Share | None
) -> Figures:
    words = corpus.forms[(corpus.token_languages == language) & (corpus.flags & PUNCTUATION == 0)]
    lengths, gapped = units.lengths, units.gapped
    frequency_bins = np.searchsorted(list(_FREQUENCY_BINS.values()), units.freqs, "right") - 1
    return Figures(
        tag=corpus.languages[language],
        segments=int(np.count_nonzero(corpus.segments.languages == language)),
        words=len(words),
        types=int(np.count_nonzero(np.bincount(words))),
        terms=terms,
        units=len(units),
        gapped=int(gapped.sum()),
        mean_length=float(lengths.sum() / max(len(units), 1)),
        frequencies=_bins(list(_FREQUENCY_BINS), frequency_bins, gapped),
        lengths=_bins([str(n) for n in range(2, 2 * window + 1)], lengths - 2, gapped),
        translated=share,
    )


def _bins(labels: Sequence[str], bins: Array, gapped: Array) -> list[Bin]:
    counts = (np.bincount(bins[kind], minlength=len(labels)).tolist() for kind in (~gapped, gapped))
    return list(zip(labels, *counts, strict=True))
