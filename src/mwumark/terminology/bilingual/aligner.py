"""Word alignment: a hidden Markov model in each direction, trained to agree.

The two directions share one table, which counts how often each source word has been linked to
each target word. Only what both directions believe is counted (Liang, Taskar and Klein 2006).
"""

from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Self

import numpy as np

from mwumark.core import progress
from mwumark.core.arrays import Array, bounds_of
from mwumark.core.native import Struct, inline, kernel
from mwumark.core.parallel import ordered_map
from mwumark.terminology.bilingual.cells import MAX_WORDS, Cells, Sentences, tabulate
from mwumark.terminology.bilingual.hmm import Trellis, posteriors, unordered_posteriors

# Whether each round of training heeds word order. Heeding it too early sets crossed pairs wrong.
_ORDERED = False, False, True
_BATCH_CELLS = 1 << 19
_MIN_STRENGTH = 0.04
_LINK_ODDS = 10.0  # Of a word's being linked at all.
_PRIOR_LINKS = 1.0  # The weight of the belief that a word translates as any other does.
_COGNATE_LINKS = 2.0  # What a similar spelling is worth.
_STRIDE = MAX_WORDS + 8  # Rows of a power of two would compete for the same cache lines.

_LINK = np.dtype(
    [("entry", "i8"), ("source", "i4"), ("target", "i4"), ("agreed", "f4"), ("strength", "f4")]
)
_COLUMN = np.dtype([("share", "f4"), ("rarity", "f4"), ("spelling", "i4")])


@dataclass(frozen=True, eq=False)
class Alignment(Struct):
    """Source place p is linked to `targets[bounds[p]:bounds[p + 1]]`, with `strengths` up to 1."""

    bounds: Array
    targets: Array
    strengths: Array
    confirmed: Array  # For each source place: whether spelling or another pair bears out its link.


@dataclass(frozen=True, eq=False)
class _Model(Struct):
    counts: Array  # Of the links of each entry.
    source_totals: Array  # Of the links of each word.
    target_totals: Array
    source_rarity: Array  # One over each word's share of the text.
    target_rarity: Array

    @classmethod
    def by_chance(cls, cells: Cells, counts: Array) -> Self:
        freqs = [
            np.bincount(side.words, minlength=len(side.spellings)).astype(np.float32)
            for side in (cells.source, cells.target)
        ]
        return cls(counts, *freqs, *(freq.sum() / np.maximum(freq, 1) for freq in freqs))

    def emptied(self) -> Self:
        counted = "counts", "source_totals", "target_totals"
        return replace(self, **{n: np.zeros(len(getattr(self, n)), np.float32) for n in counted})


@dataclass(frozen=True, eq=False)
class _Workspace(Struct):
    forward: Array  # [source, target]: each source word picks a target word.
    backward: Array  # [target, source]
    columns: Array
    trellis: Trellis


def align(source: Sentences, target: Sentences, jobs: int | None) -> Alignment:
    cells, model = _start(source, target)
    firsts = np.searchsorted(cells.bounds, np.arange(0, cells.bounds[-1], _BATCH_CELLS))
    batches = list(pairwise([*np.unique(firsts).tolist(), len(cells.bounds) - 1]))
    sizes, confirmed = np.zeros(len(source.words), np.int32), np.zeros(len(source.words), bool)
    targets, strengths = [], []
    with progress.stage("Aligning words", (len(_ORDERED) + 1) * len(batches)) as advance:
        for ordered in _ORDERED:
            linked = ordered_map(partial(_link_batch, cells, model, ordered), batches, jobs)
            model = model.emptied()
            # Batches are counted in order, so the sums do not depend on the number of threads.
            for links in linked:
                _count(cells, links, model)
                advance(1)
        for links in ordered_map(partial(_link_batch, cells, model, True), batches, jobs):
            _record(cells, links, model, sizes, confirmed)
            targets.append(links["target"].copy())
            strengths.append(links["strength"].copy())
            advance(1)
    return Alignment(
        bounds_of(sizes), np.concatenate(targets), np.concatenate(strengths), confirmed
    )


def _start(source: Sentences, target: Sentences) -> tuple[Cells, _Model]:
    cells, counts = tabulate(source, target)
    return cells, _Model.by_chance(cells, counts)


def _link_batch(cells: Cells, model: _Model, ordered: bool, batch: tuple[int, int]) -> Array:
    first, end = batch
    forward, backward = np.empty((2, MAX_WORDS, _STRIDE), np.float32)
    work = _Workspace(forward, backward, np.empty(MAX_WORDS, _COLUMN), Trellis.sized(_STRIDE))
    links = np.empty(cells.bounds[end] - cells.bounds[first], _LINK)
    return links[: _link(cells, model, int(ordered), first, end, work, links)]


@kernel
def _link(
    cells: Cells, model: _Model, ordered: int, first: int, end: int, work: _Workspace, links: Array
) -> int:
    """Writes the likely links of some pairs, by source place, and returns their number."""
    source, target = cells.source, cells.target
    found = 0
    for pair in range(first, end):
        top, left = source.bounds[pair], target.bounds[pair]
        height, width = source.bounds[pair + 1] - top, target.bounds[pair + 1] - left
        if height == 0 or width == 0:
            continue
        _look_up_odds(cells, model, pair, work)
        if ordered:
            posteriors(work.forward, height, width, work.trellis)
            posteriors(work.backward, width, height, work.trellis)
        else:
            unordered_posteriors(work.forward, height, width)
            unordered_posteriors(work.backward, width, height)
        for i in range(height):
            for j in range(width):
                forward = work.forward[np.uint64(i), np.uint64(j)]
                backward = work.backward[np.uint64(j), np.uint64(i)]
                if forward + backward >= 2 * _MIN_STRENGTH:
                    link = links[found]
                    slot = cells.slots[cells.bounds[pair] + i * width + j]
                    link["entry"] = cells.rows[source.words[top + i]] + slot
                    link["source"], link["target"] = top + i, left + j
                    link["agreed"], link["strength"] = forward * backward, (forward + backward) / 2
                    found += 1
    return found


@inline
def _look_up_odds(cells: Cells, model: _Model, pair: int, work: _Workspace) -> None:
    """A link's odds are a word's chance given its partner, over its chance alone."""
    source, target = cells.source, cells.target
    top, left = source.bounds[pair], target.bounds[pair]
    width = target.bounds[pair + 1] - left
    prior = np.float32(_PRIOR_LINKS)
    for j in range(width):
        word, column = target.words[left + j], work.columns[j]
        column["share"] = _LINK_ODDS / (model.target_totals[word] + prior)
        column["rarity"], column["spelling"] = model.target_rarity[word], target.spellings[word]
    for i in range(source.bounds[pair + 1] - top):
        word, cell = source.words[top + i], cells.bounds[pair] + i * width
        share = np.float32(_LINK_ODDS / (model.source_totals[word] + prior))
        row, rarity, spelling = cells.rows[word], model.source_rarity[word], source.spellings[word]
        for j in range(width):
            column = work.columns[np.uint64(j)]
            count = model.counts[np.uint64(row + cells.slots[np.uint64(cell + j)])]
            if column["spelling"] == spelling:
                count += np.float32(_COGNATE_LINKS)
            work.forward[np.uint64(i), np.uint64(j)] = (count * rarity + prior) * column["share"]
            work.backward[np.uint64(j), np.uint64(i)] = (count * column["rarity"] + prior) * share


@kernel
def _count(cells: Cells, links: Array, model: _Model) -> None:
    for index in range(len(links)):
        link = links[index]
        weight = link["agreed"]
        model.counts[link["entry"]] += weight
        model.source_totals[cells.source.words[link["source"]]] += weight
        model.target_totals[cells.target.words[link["target"]]] += weight


@kernel
def _record(cells: Cells, links: Array, model: _Model, sizes: Array, confirmed: Array) -> None:
    source, target = cells.source, cells.target
    for index in range(len(links)):
        link = links[index]
        ours, theirs = source.words[link["source"]], target.words[link["target"]]
        sizes[link["source"]] += 1
        # A pair can teach the table one link by itself, however wrong.
        known = model.counts[link["entry"]] > 1.5
        if link["strength"] > 0.4 and (known or source.spellings[ours] == target.spellings[theirs]):
            confirmed[link["source"]] = True
