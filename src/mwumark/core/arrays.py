"""Small array idioms that NumPy has no single call for."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def grown(array: Array, size: int) -> Array:
    """`array` if it has `size` rows already, else a copy with room to spare, padded with zeros."""
    if size <= len(array):
        return array
    larger = np.zeros((max(size, 2 * len(array)), *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger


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


def components(size: int, left: Array, right: Array) -> Array:
    """For each of `size` nodes, the lowest node that the edges `left[i]`-`right[i]` join it to."""
    roots = np.arange(size)
    while (apart := roots[left] != roots[right]).any():
        one, other = roots[left[apart]], roots[right[apart]]
        np.minimum.at(roots, np.maximum(one, other), np.minimum(one, other))
        while ((shortcut := roots[roots]) != roots).any():
            roots = shortcut
    return roots
