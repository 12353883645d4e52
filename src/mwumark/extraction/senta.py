"""SENTA on one stream of words: count every positional n-gram, then elect the local maxima."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from mwumark.core import progress
from mwumark.core.arrays import Array
from mwumark.core.errors import InputError
from mwumark.core.memory import release_freed
from mwumark.core.native import kernel
from mwumark.core.parallel import ordered_map
from mwumark.core.settings import Settings
from mwumark.extraction.counting import Counts, count_words, header_size
from mwumark.extraction.grouping import Buckets, Workspace
from mwumark.extraction.localmaxs import ELECTED, elect_words

# Work is cut into tasks by the input alone, so the number of threads changes no result.
_LEAST_TASK_PLACES = 1 << 14
_MOST_TASKS = 64


@dataclass(frozen=True)
class Election:
    """The units, in no particular order."""

    masks: Array
    places: Array  # Where each occurs in the stream, once.
    freqs: Array
    scores: Array


def elect(words: Array, settings: Settings, jobs: int | None = None) -> Election:
    buckets = Buckets.of(words)
    tasks = _tasks(buckets)
    with progress.stage("Extracting", 2 * len(tasks)) as advance:
        counts = _count(buckets, tasks, settings.window, jobs, advance)

        def run(task: range) -> Array:
            return elect_words(counts, task, _workspace(buckets, task, settings.window), settings)

        parts = [np.zeros(0, ELECTED)]
        for part in ordered_map(run, tasks, jobs):
            parts.append(part)
            release_freed(len(words))
            advance(1)
    elected = np.concatenate(parts)
    return Election(*(elected[column].copy() for column in ("mask", "place", "freq", "score")))


def _tasks(buckets: Buckets) -> list[range]:
    """Ranges of words that have about equally many places."""
    step = max(_LEAST_TASK_PLACES, len(buckets.places) // _MOST_TASKS)
    cuts = np.searchsorted(buckets.bounds, np.arange(0, len(buckets.places), step), "right") - 1
    return [range(*ends) for ends in pairwise(sorted({*cuts.tolist(), len(buckets.bounds) - 1}))]


def _workspace(buckets: Buckets, task: range, window: int) -> Workspace:
    largest = int(np.diff(buckets.bounds[task.start : task.stop + 1]).max())
    return Workspace.of(window, largest, len(buckets.bounds))


def _count(
    buckets: Buckets, tasks: list[range], window: int, jobs: int | None, advance: progress.Advance
) -> Counts:
    header = header_size(window)
    counts = Counts(
        buckets, np.zeros(len(buckets.words), np.uint32), np.zeros(0, np.uint16), header
    )

    def run(task: range) -> Array:
        return count_words(counts, task, _workspace(buckets, task, window))

    # The pool grows in place, so that it is never in memory twice.
    pool = np.zeros(0, np.uint16)
    for task, part in zip(tasks, ordered_map(run, tasks, jobs), strict=True):
        base = len(pool)
        if base + len(part) >= 1 << 33:
            raise InputError("too much text in one language for this window; use a smaller one")
        pool.resize(base + len(part), refcheck=False)
        pool[base:] = part
        _shift(
            counts.records,
            buckets.places[slice(*buckets.bounds[[task.start, task.stop]])],
            base // 2,
        )
        release_freed(len(buckets.places))
        advance(1)
    return replace(counts, pool=pool)


@kernel
def _shift(records: Array, places: Array, by: int) -> None:
    for place in places:
        records[place] += by
