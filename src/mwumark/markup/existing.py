"""The units that an input marks already, as placement and tagging need to see them."""

import numpy as np

from mwumark.core.arrays import Array, changes
from mwumark.corpus.model import Marks
from mwumark.extraction.patterns import MAX_WIDTH
from mwumark.markup.placement import PIECE

_HIGHEST_TOKEN = 0x7FFFFFFF


class Existing:
    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self._gapped = marks.gapped
        # Each unit's first token and mask. One that is too wide for a mask equals no new unit.
        self._firsts = marks.firsts[marks.first_pieces]
        starts = marks.firsts - self._firsts[marks.units]
        ends = marks.lasts + 1 - self._firsts[marks.units]
        self._masks = np.zeros(len(self._firsts), np.int64)
        bits = np.where(ends > MAX_WIDTH, -1, (1 << ends) - (1 << starts))
        np.bitwise_or.at(self._masks, marks.units, bits)

    def pieces(self, tokens: slice) -> Array:
        """Those that begin among some tokens, with places counted from the first of these."""
        rows = _rows_within(self._marks.firsts, tokens)
        pieces = np.zeros(rows.stop - rows.start, PIECE)
        pieces["first"] = self._marks.firsts[rows] - tokens.start
        pieces["last"] = np.minimum(self._marks.lasts[rows], tokens.stop - 1) - tokens.start
        pieces["gapped"] = self._gapped[rows]
        return pieces

    def repeats(self, tokens: slice, firsts: Array, masks: Array) -> Array:
        """Whether each occurrence among some tokens equals an existing unit, or an earlier one."""
        rows = _rows_within(self._firsts, tokens)
        firsts, masks = np.append(self._firsts[rows], firsts), np.append(self._masks[rows], masks)
        order = np.lexsort((masks, firsts))
        repeated = np.empty(len(order), bool)
        repeated[order] = ~(changes(firsts[order]) | changes(masks[order]))
        return repeated[rows.stop - rows.start :]


class Widening:
    """A new piece that holds an existing one at its edge must open or close outside its tags."""

    def __init__(self, marks: Marks) -> None:
        inline = marks.starts >= 0
        self._sides = []
        for keys, outwards in zip(
            _edge_keys(marks.firsts[inline], marks.lasts[inline]),
            (marks.starts[inline], -marks.ends[inline]),
            strict=True,
        ):
            order = np.lexsort((outwards, keys))
            self._sides.append(
                (np.append(keys[order], np.iinfo(np.int64).max), np.abs(outwards[order]))
            )

    def apply(self, pieces: Array, starts: Array, ends: Array) -> None:
        """Moves the byte offsets at which some pieces open and close."""
        if not len(self._sides[0][1]):
            return
        own_keys = _edge_keys(pieces["first"].astype(np.int64), pieces["last"].astype(np.int64))
        for (keys, offsets), own, widened in zip(
            self._sides, own_keys, (starts, ends), strict=True
        ):
            # Only a gapped unit's piece goes outside one of the same extent.
            rows = np.searchsorted(keys, own + 1 - pieces["gapped"])
            held = keys[rows] >> 32 == own >> 32
            widened[held] = offsets[rows[held]]


def _edge_keys(firsts: Array, lasts: Array) -> tuple[Array, Array]:
    """Keys that sort pieces by their first token, or by their last, and then longest first."""
    return firsts << 32 | _HIGHEST_TOKEN - lasts, lasts << 32 | firsts


def _rows_within(firsts: Array, tokens: slice) -> slice:
    return slice(*np.searchsorted(firsts, [tokens.start, tokens.stop]).tolist())
