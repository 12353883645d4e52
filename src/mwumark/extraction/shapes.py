"""Shapes as bit masks: bit k stands for the word at offset k, so bit 0 is always set."""

from functools import cache

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.native import inline


@cache
def window_table(window: int) -> Array:
    """For each mask of up to 2F + 1 positions, whether it is a shape in the window."""
    table = np.zeros(2 << 2 * window, np.uint8)
    for mask in range(1, len(table), 2):
        last = mask.bit_length() - 1
        table[mask] = any(mask >> pivot & 1 for pivot in range(max(0, last - window), window + 1))
    return table


@inline
def is_contiguous(mask: int) -> bool:
    return mask & (mask + 1) == 0
