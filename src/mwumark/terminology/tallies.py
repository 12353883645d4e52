"""Sums, shares and extremes over groups, of which the features are made."""

import numpy as np

from mwumark.core.arrays import Array, bounds_of
from mwumark.core.native import kernel


def means(groups: Array, values: Array, size: int) -> Array:
    """The mean value in each of `size` groups; 0 for an empty one."""
    sums = np.zeros((size, 2))
    _add(groups.astype(np.int32, copy=False), values.astype(np.float32, copy=False), sums)
    return np.asarray(sums[:, 0] / np.maximum(sums[:, 1], 1), np.float32)


def others(groups: Array, values: Array, weights: Array, prior: float = 0.0) -> Array:
    """For each row, the weighted mean of the other rows of its group, drawn towards `prior`."""
    weighted = values * weights
    totals = np.bincount(groups, weighted)[groups] - weighted
    counts = np.bincount(groups, weights)[groups] - weights
    return np.asarray((totals + prior / 2) / (counts + 0.5), np.float32)


def tally(groups: Array, categories: Array, size: int, width: int) -> Array:
    """How often each category (a row of the result) is met in each group (a column)."""
    counts = np.zeros((width, size), np.float32)
    _tally(groups.astype(np.int32, copy=False), categories.astype(np.int8, copy=False), counts)
    return counts


def variety(groups: Array, values: Array, size: int) -> tuple[Array, Array]:
    """For sorted groups: how many distinct values each has, and how often its commonest comes."""
    found = np.zeros((2, size), np.int32)
    marks = np.full((values.max(initial=0) + 1, 2), -1, np.int32)
    _variety(groups.astype(np.int32, copy=False), values.astype(np.int32, copy=False), marks, found)
    return found[0], found[1]


def around(values: Array, reach: int) -> Array:
    """The mean of the values within `reach` places of each."""
    padded = np.pad(values.astype(np.float32, copy=False), reach)
    sums = np.empty(len(values), np.float32)
    _slide(padded, 2 * reach + 1, sums)
    return sums / np.float32(2 * reach + 1)


def grouped_order(groups: Array) -> Array:
    """The stable order that sorts small whole numbers, in linear time."""
    order = np.empty(len(groups), np.int32)
    _place(groups.astype(np.int32, copy=False), bounds_of(np.bincount(groups)), order)
    return order


@kernel
def _add(groups: Array, values: Array, sums: Array) -> None:
    for row in range(len(groups)):
        sums[groups[row], 0] += values[row]
        sums[groups[row], 1] += 1


@kernel
def _tally(groups: Array, categories: Array, counts: Array) -> None:
    for row in range(len(groups)):
        counts[categories[row], groups[row]] += 1


@kernel
def _variety(groups: Array, values: Array, marks: Array, found: Array) -> None:
    # A value's mark is the last group that it was met in, and how often it was met there.
    for row in range(len(groups)):
        group, value = groups[row], values[row]
        if marks[value, 0] != group:
            marks[value, 0], marks[value, 1] = group, 0
            found[0, group] += 1
        marks[value, 1] += 1
        found[1, group] = max(found[1, group], marks[value, 1])


@kernel
def _slide(padded: Array, width: int, sums: Array) -> None:
    total = 0.0
    for at in range(len(padded)):
        total += padded[at]
        if at >= width - 1:
            sums[at - width + 1] = total
            total -= padded[at - width + 1]


@kernel
def _place(groups: Array, cursors: Array, order: Array) -> None:
    for row in range(len(groups)):
        order[cursors[groups[row]]] = row
        cursors[groups[row]] += 1
