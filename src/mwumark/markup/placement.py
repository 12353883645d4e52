"""Decides which occurrences of the units can be marked inline, and why the others cannot."""

from dataclasses import dataclass

import numpy as np

from mwumark.core.arrays import Array, Row
from mwumark.core.native import Struct, inline, kernel
from mwumark.corpus.model import EDGE, PUNCTUATION, SPACER, UNWRAPPABLE
from mwumark.extraction.shapes import is_contiguous

# What became of an occurrence. The names are those of the summary.
OUTCOMES = (
    "marked",
    "already marked",
    "holds punctuation",
    "crosses other markup or a special space",
    "overlaps another unit",
    "shares a word with a gapped unit",
)
MARKED, ALREADY, HOLDS_PUNCTUATION, CROSSES_MARKUP, OVERLAPS, SHARES_WORD = range(len(OUTCOMES))

# A contiguous stretch of a unit. `occurrence` is the same for the pieces of one unit.
PIECE = np.dtype([("first", "i4"), ("last", "i4"), ("occurrence", "i4"), ("gapped", "i4")])


@dataclass(frozen=True, eq=False)
class _Taken(Struct):
    """For each token: how far the longest pieces reach that begin and end at it."""

    ahead: Array
    behind: Array
    gapped: Array  # Whether it is a word of a gapped unit.


def place(
    flags: Array, firsts: Array, masks: Array, outcomes: Array, existing: Array, style: str
) -> Array:
    """Takes the occurrences in the order given, sets their `outcomes`, and returns the pieces.

    Those whose outcome is set already are passed over. `existing` holds the input's own pieces.
    """
    ahead, behind = np.zeros((2, len(flags)), np.int32)
    taken = _Taken(ahead, behind, np.zeros(len(flags), np.uint8))
    pieces = np.empty(int(np.bitwise_count(masks & ~(masks << 1)).sum()), PIECE)
    barriers = {"mwu": EDGE | SPACER, "phr": EDGE, "span": 0}[style]
    count = _place(flags, barriers, firsts, masks, outcomes, existing, taken, pieces)
    return pieces[:count].copy()


@kernel
def _place(
    flags: Array,
    barriers: int,
    firsts: Array,
    masks: Array,
    outcomes: Array,
    existing: Array,
    taken: _Taken,
    pieces: Array,
) -> int:
    for piece in existing:
        _take(taken, piece)
    count = 0
    for occurrence in range(len(firsts)):
        if outcomes[occurrence] != MARKED:
            continue
        end = _cut(firsts[occurrence], masks[occurrence], occurrence, pieces, count)
        worst = len(OUTCOMES)
        for index in range(count, end):
            worst = min(worst, _obstacle(flags, barriers, taken, pieces[index]))
        if worst < len(OUTCOMES):
            outcomes[occurrence] = worst
            continue
        for index in range(count, end if barriers else count):  # Stand-off units hinder nothing.
            _take(taken, pieces[index])
        count = end
    return count


@inline
def _cut(token: int, mask: int, occurrence: int, pieces: Array, count: int) -> int:
    """Writes an occurrence's pieces from `count` on, and returns where they end."""
    gapped = not is_contiguous(mask)
    while mask:
        piece = pieces[count]
        piece["first"], piece["occurrence"], piece["gapped"] = token, occurrence, gapped
        while mask & 1:
            mask, token = mask >> 1, token + 1
        piece["last"] = token - 1
        while mask and not mask & 1:
            mask, token = mask >> 1, token + 1
        count += 1
    return count


@inline
def _obstacle(flags: Array, barriers: int, taken: _Taken, piece: Row) -> int:
    """The first outcome in the list that applies to a piece, or one past the last."""
    first, last, worst = piece["first"], piece["last"], len(OUTCOMES)
    for token in range(first, last + 1):
        if flags[token] & PUNCTUATION:
            return HOLDS_PUNCTUATION
        if not barriers:
            continue
        if flags[token] & (UNWRAPPABLE | (barriers if token > first else 0)):
            worst = min(worst, CROSSES_MARKUP)
        runs_out = token > first and token + taken.ahead[token] > last
        if runs_out or (token < last and token - taken.behind[token] < first):
            worst = min(worst, OVERLAPS)
        if piece["gapped"] and taken.gapped[token]:
            worst = min(worst, SHARES_WORD)
    return worst


@inline
def _take(taken: _Taken, piece: Row) -> None:
    first, last = piece["first"], piece["last"]
    taken.ahead[first] = max(taken.ahead[first], last - first)
    taken.behind[last] = max(taken.behind[last], last - first)
    for token in range(first, last + 1 if piece["gapped"] else first):
        taken.gapped[token] = True
