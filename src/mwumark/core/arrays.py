"""Small array idioms that NumPy has no single call for."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Row = Any  # One element of a structured array, which kernels change in place.
# Widens an element in a kernel, where `int` would keep its narrow or unsigned type.
as_int = cast(Callable[[Any], int], np.int64)

_STEP = 1 << 16


def grown(array: Array, size: int) -> Array:
    """`array` if it has `size` rows already, else a copy with room to spare, padded with zeros."""
    if size <= len(array):
        return array
    larger = np.zeros((max(size, 2 * len(array)), *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger


def renumber(values: Array, numbers: Array) -> Array:
    """Replaces each value by `numbers[value]`, in place, so that a column is never there twice."""
    for start in range(0, len(values), _STEP):
        values[start : start + _STEP] = numbers.take(values[start : start + _STEP])
    return values


def bounds_of(sizes: Array) -> Array:
    """Where each of some adjacent stretches begins, and then where the last one ends."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def ranges(starts: Array, sizes: Array) -> Array:
    """`range(start, start + size)` for each pair, end to end."""
    bounds = bounds_of(sizes)
    indices: Array = np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], sizes)
    return indices


def changes(values: Array) -> Array:
    """True where a value differs from the one before it, and for the first."""
    differs = np.ones(len(values), bool)
    differs[1:] = values[1:] != values[:-1]
    return differs


def first_met(numbers: Array) -> Array:
    """True where a number first occurs, given that numbers were handed out in that order."""
    new: Array = np.diff(np.maximum.accumulate(numbers), prepend=-1) > 0
    return new


def ordinals(values: Array) -> Array:
    """Each value's place, from 0, in its stretch of equal values."""
    rows = np.arange(len(values))
    places: Array = rows - np.maximum.accumulate(np.where(changes(values), rows, 0))
    return places


def distinct(values: Array) -> Array:
    """`np.unique` by sorting, which on integers is several times quicker than its hashing."""
    ordered = np.sort(values)
    kept: Array = ordered[changes(ordered)]
    return kept


def components(size: int, left: Array, right: Array) -> Array:
    """For each of `size` nodes, the lowest node that the edges `left[i]`-`right[i]` join it to."""
    roots = np.arange(size)
    while (apart := roots[left] != roots[right]).any():
        one, other = roots[left[apart]], roots[right[apart]]
        np.minimum.at(roots, np.maximum(one, other), np.minimum(one, other))
        while ((shortcut := roots[roots]) != roots).any():
            roots = shortcut
    return roots
