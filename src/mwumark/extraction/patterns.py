"""Lists of units as columns of word numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwumark.core.arrays import Array, bounds_of, ranges
from mwumark.core.native import Struct
from mwumark.extraction.senta import Election

GAP = -1
MAX_WIDTH = 62


@dataclass(frozen=True, eq=False)
class Patterns(Struct):
    """Pattern k is `words[bounds[k]:bounds[k + 1]]`, with GAP for each gap."""

    words: Array
    bounds: Array
    masks: Array

    @classmethod
    def of(cls, patterns: Sequence[Sequence[int | None]]) -> Self:
        """Each pattern begins and ends with a word, and is at most MAX_WIDTH wide."""
        words = [GAP if word is None else word for pattern in patterns for word in pattern]
        masks = [sum(1 << k for k, word in enumerate(p) if word is not None) for p in patterns]
        bounds = bounds_of(np.array([len(pattern) for pattern in patterns], np.int64))
        return cls(np.array(words, np.int32), bounds, np.array(masks, np.int64))

    @classmethod
    def elected(cls, words: Array, election: Election) -> Self:
        widths = np.frexp(election.masks)[1].astype(np.int64)
        offsets = ranges(np.zeros_like(widths), widths)
        filled = np.repeat(election.masks, widths) >> offsets & 1
        found = words[np.repeat(election.places, widths) + offsets]
        return cls(np.where(filled, found, np.int32(GAP)), bounds_of(widths), election.masks)

    def __len__(self) -> int:
        return len(self.masks)
