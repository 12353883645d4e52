"""The aligner's table: an entry for each source word and target word that meet in a pair.

A cell is a source place and a target place of one pair. Its entry is found once, so that no round
of training hashes anything.
"""

from dataclasses import dataclass

import numpy as np

from mwumark.core.arrays import Array, bounds_of
from mwumark.core.native import Struct, kernel
from mwumark.terminology.tallies import grouped_order

# Longer segments are cut along the diagonal, which keeps the cost in step with their length.
MAX_WORDS = 128


@dataclass(frozen=True, eq=False)
class Sentences(Struct):
    """Sentence k is `words[bounds[k]:bounds[k + 1]]`. Words are numbered from 0, as int32."""

    words: Array
    bounds: Array
    spellings: Array  # For each word; equal in words of the two languages that look alike.


@dataclass(frozen=True, eq=False)
class Cells(Struct):
    source: Sentences
    target: Sentences
    bounds: Array  # Of each pair's cells, which run by source place and then by target place.
    rows: Array  # Where each source word's entries begin.
    slots: Array  # uint16: each cell's entry, counted from the beginning of its row.


def tabulate(source: Sentences, target: Sentences) -> tuple[Cells, Array]:
    """The cells, and how often each entry's words would be linked by chance."""
    source, target = _cut(source, target)
    sizes = np.diff(source.bounds)
    bounds = bounds_of(sizes * np.diff(target.bounds))
    rows = np.zeros(len(source.spellings), np.int64)
    cells = Cells(source, target, bounds, rows, np.empty(bounds[-1], np.uint16))
    pairs = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    entries = np.full(len(target.spellings), -1, np.int64)
    # There are far fewer entries than cells, but pages that are never touched cost nothing.
    counts = np.zeros(bounds[-1], np.float32)
    used = _fill(cells, grouped_order(source.words), pairs, entries, counts)
    return cells, counts[:used]


def _cut(source: Sentences, target: Sentences) -> tuple[Sentences, Sentences]:
    """The same text, with each long pair cut into equal pieces."""
    pieces = -(-np.maximum(np.diff(source.bounds), np.diff(target.bounds)) // MAX_WORDS)
    pairs = np.repeat(np.arange(len(pieces)), pieces)
    ordinals = np.arange(len(pairs)) - bounds_of(pieces)[pairs]

    def cut(side: Sentences) -> Sentences:
        starts = side.bounds[pairs] + np.diff(side.bounds)[pairs] * ordinals // pieces[pairs]
        return Sentences(side.words, np.append(starts, len(side.words)), side.spellings)

    return cut(source), cut(target)


@kernel
def _fill(cells: Cells, places: Array, pairs: Array, entries: Array, counts: Array) -> int:
    """`places` are sorted by their source word, so one array can hold a row's `entries`."""
    source, target = cells.source, cells.target
    used, row, previous = 0, 0, -1
    for place in places:
        if source.words[place] != previous:
            previous = source.words[place]
            row = cells.rows[previous] = used
        pair = pairs[place]
        left, width = target.bounds[pair], target.bounds[pair + 1] - target.bounds[pair]
        cell = cells.bounds[pair] + (place - source.bounds[pair]) * width
        chance = np.float32(1 / max(width, source.bounds[pair + 1] - source.bounds[pair]))
        for offset in range(width):
            word = np.uint64(target.words[np.uint64(left + offset)])
            if entries[word] < row:
                entries[word] = used
                used += 1
            # The few words that meet more than 65,536 others share slots among those.
            slot = (entries[word] - row) & 0xFFFF
            cells.slots[np.uint64(cell + offset)] = slot
            counts[np.uint64(row + slot)] += chance
    return used
