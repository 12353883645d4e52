"""Word alignment: a hidden Markov model in each direction, trained to agree.

The two directions share one table, which counts how often each source word has been linked to
each target word. Only what both directions believe is counted (Liang, Taskar and Klein 2006).
"""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from mwumark.core import progress
from mwumark.core.arrays import Array, bounds_of
from mwumark.core.native import Struct, inline, kernel
from mwumark.core.parallel import ordered_map
from mwumark.terminology.bilingual.hmm import Trellis, posteriors

ROUNDS = 3
# Longer segments are cut along the diagonal, which keeps the cost in step with their length.
MAX_WORDS = 128
BATCH_CELLS = 1 << 19
MIN_STRENGTH = 0.04
LINK_ODDS = 10.0  # Of a word being linked at all.
PRIOR_LINKS = 1.0  # The weight of the belief that a word translates like any other.
COGNATE_LINKS = 0.5  # What a similar spelling is worth.
MIX = 0.0

_LINK = np.dtype(
    [("entry", "i8"), ("source", "i4"), ("target", "i4"), ("agreed", "f4"), ("strength", "f4")]
)


@dataclass(frozen=True, eq=False)
class Sentences(Struct):
    """Sentence k is `words[bounds[k]:bounds[k + 1]]`. Words are numbered from 0, as int32."""

    words: Array
    bounds: Array
    spellings: Array  # For each word; equal in words of the two languages that look alike.


@dataclass(frozen=True, eq=False)
class Alignment(Struct):
    """Source place p is linked to `targets[bounds[p]:bounds[p + 1]]`, with `strengths` up to 1."""

    bounds: Array
    targets: Array
    strengths: Array


@dataclass(frozen=True, eq=False)
class _Cells(Struct):
    """A cell is a source place and a target place of one pair, and has an entry in the table."""

    bounds: Array  # Of each pair's cells, which run by source place and then by target place.
    rows: Array  # Where each source word's entries begin.
    slots: Array  # uint16: each cell's entry, counted from its row's beginning.


@dataclass(frozen=True, eq=False)
class _Model(Struct):
    counts: Array
    source_totals: Array
    target_totals: Array
    source_rarity: Array  # One over each word's share of the text.
    target_rarity: Array


def align(source: Sentences, target: Sentences, jobs: int | None) -> Alignment:
    source, target = _cut(source, target)
    cells, counts = _tabulate(source, target)
    totals = [
        np.bincount(s.words, minlength=len(s.spellings)).astype(np.float32)
        for s in (source, target)
    ]
    rarities = [freqs.sum() / np.maximum(freqs, 1) for freqs in totals]
    model = _Model(counts, *totals, *rarities)
    marks = np.arange(0, cells.bounds[-1], BATCH_CELLS)
    firsts = np.unique(np.searchsorted(cells.bounds, marks)).tolist()
    batches = list(pairwise([*firsts, len(cells.bounds) - 1]))
    found = []
    with progress.stage("Aligning words", ROUNDS * len(batches)) as advance:
        for rounds_left in reversed(range(ROUNDS)):
            link = partial(_link_batch, source, target, cells, model)
            model = _Model(
                np.zeros(len(counts), np.float32), *map(np.zeros_like, totals), *rarities
            )
            # Batches are counted in order, so the sums do not depend on the number of threads.
            for links in ordered_map(link, batches, jobs):
                if rounds_left:
                    _count(links, source, target, model)
                else:
                    found.append([links[name].copy() for name in ("source", "target", "strength")])
                advance(1)
    sources, targets, strengths = map(np.concatenate, zip(*found, strict=True))
    return Alignment(
        bounds_of(np.bincount(sources, minlength=len(source.words))), targets, strengths
    )


def _cut(source: Sentences, target: Sentences) -> tuple[Sentences, Sentences]:
    """The same text, with each long pair cut into equal pieces."""
    pieces = -(-np.maximum(np.diff(source.bounds), np.diff(target.bounds)) // MAX_WORDS)
    pairs = np.repeat(np.arange(len(pieces)), pieces)
    ordinals = np.arange(len(pairs)) - bounds_of(pieces)[pairs]

    def cut(side: Sentences) -> Sentences:
        starts = side.bounds[pairs] + np.diff(side.bounds)[pairs] * ordinals // pieces[pairs]
        return Sentences(side.words, np.append(starts, len(side.words)), side.spellings)

    return cut(source), cut(target)


def _tabulate(source: Sentences, target: Sentences) -> tuple[_Cells, Array]:
    """Gives each pair of words that meet an entry, and counts their meetings as links by chance."""
    sizes = np.diff(source.bounds)
    bounds = bounds_of(sizes * np.diff(target.bounds))
    rows = np.zeros(len(source.spellings) + 1, np.int64)
    cells = _Cells(bounds, rows, np.empty(bounds[-1], np.uint16))
    pairs = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    places = np.sort(source.words.astype(np.int64) << 32 | np.arange(len(pairs))).astype(np.int32)
    entries = np.full(len(target.spellings), -1, np.int64)
    # There are far fewer entries than cells, and pages that are never touched cost nothing.
    counts = np.zeros(bounds[-1], np.float32)
    used = _number_cells(source, target, places, pairs, entries, cells, counts)
    return cells, counts[:used]


@kernel
def _number_cells(
    source: Sentences,
    target: Sentences,
    places: Array,
    pairs: Array,
    entries: Array,
    cells: _Cells,
    counts: Array,
) -> int:
    """`places` are sorted by word, so a row's entries need an array and no hash table."""
    used, row, previous = 0, 0, -1
    for place in places:
        if source.words[place] != previous:
            previous = source.words[place]
            row = cells.rows[previous] = used
        pair = pairs[place]
        start, size = target.bounds[pair], target.bounds[pair + 1] - target.bounds[pair]
        cell = cells.bounds[pair] + (place - source.bounds[pair]) * size
        chance = np.float32(1 / max(size, source.bounds[pair + 1] - source.bounds[pair]))
        for offset in range(size):
            word = np.uint64(target.words[np.uint64(start + offset)])
            if entries[word] < row:
                entries[word] = used
                used += 1
            # The few words that meet more than 65,536 others share slots among those.
            slot = (entries[word] - row) & 0xFFFF
            cells.slots[np.uint64(cell + offset)] = slot
            counts[np.uint64(row + slot)] += chance
    return used


@dataclass(frozen=True, eq=False)
class _Workspace(Struct):
    forward: Array  # [source, target]: each source word picks a target word.
    backward: Array  # [target, source]
    columns: Array
    spellings: Array
    trellis: Trellis


def _link_batch(
    source: Sentences, target: Sentences, cells: _Cells, model: _Model, batch: tuple[int, int]
) -> Array:
    first, last = batch
    forward, backward = np.empty((2, MAX_WORDS, MAX_WORDS + 8), np.float32)
    work = _Workspace(
        forward,
        backward,
        np.empty((2, MAX_WORDS), np.float32),
        np.empty(MAX_WORDS, np.int32),
        Trellis.sized(MAX_WORDS + 8),
    )
    links = np.empty(cells.bounds[last] - cells.bounds[first], _LINK)
    return links[: _link(source, target, cells, model, first, last, work, links)]


@kernel
def _link(
    source: Sentences,
    target: Sentences,
    cells: _Cells,
    model: _Model,
    first: int,
    last: int,
    work: _Workspace,
    links: Array,
) -> int:
    """Writes the likely links of some pairs, by source place, and returns their number."""
    found = 0
    for pair in range(first, last):
        top, left = source.bounds[pair], target.bounds[pair]
        height, width = source.bounds[pair + 1] - top, target.bounds[pair + 1] - left
        if height == 0 or width == 0:
            continue
        _look_up_odds(source, target, cells, model, pair, work)
        posteriors(work.forward, height, width, work.trellis)
        posteriors(work.backward, width, height, work.trellis)
        for i in range(height):
            for j in range(width):
                forward = work.forward[np.uint64(i), np.uint64(j)]
                backward = work.backward[np.uint64(j), np.uint64(i)]
                if forward + backward >= 2 * MIN_STRENGTH:
                    link = links[found]
                    slot = cells.slots[cells.bounds[pair] + i * width + j]
                    link["entry"] = cells.rows[source.words[top + i]] + slot
                    link["source"], link["target"] = top + i, left + j
                    link["agreed"], link["strength"] = forward * backward, (forward + backward) / 2
                    found += 1
    return found


@inline
def _look_up_odds(
    source: Sentences, target: Sentences, cells: _Cells, model: _Model, pair: int, work: _Workspace
) -> None:
    """A link's odds are the word's chance given its partner, over its chance alone."""
    top, left = source.bounds[pair], target.bounds[pair]
    width = target.bounds[pair + 1] - left
    prior = np.float32(PRIOR_LINKS)
    for j in range(width):
        word = target.words[left + j]
        work.columns[0, j] = LINK_ODDS / (model.target_totals[word] + prior)
        work.columns[1, j] = model.target_rarity[word]
        work.spellings[j] = target.spellings[word]
    for i in range(source.bounds[pair + 1] - top):
        word = source.words[top + i]
        share, rarity = (
            np.float32(LINK_ODDS / (model.source_totals[word] + prior)),
            model.source_rarity[word],
        )
        row, spelling, cell = (
            cells.rows[word],
            source.spellings[word],
            cells.bounds[pair] + i * width,
        )
        for j in range(width):
            at = np.uint64(j)
            count = model.counts[np.uint64(row + cells.slots[np.uint64(cell + j)])]
            if work.spellings[at] == spelling:
                count += np.float32(COGNATE_LINKS)
            work.forward[np.uint64(i), at] = (count * rarity + prior) * work.columns[0, at]
            work.backward[at, np.uint64(i)] = (count * work.columns[1, at] + prior) * share


@kernel
def _count(links: Array, source: Sentences, target: Sentences, model: _Model) -> None:
    for index in range(len(links)):
        link = links[index]
        weight = link["agreed"] + MIX * (link["strength"] - link["agreed"])
        model.counts[link["entry"]] += weight
        model.source_totals[source.words[link["source"]]] += weight
        model.target_totals[target.words[link["target"]]] += weight
