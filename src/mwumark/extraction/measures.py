"""Association measures. Each scores an n-gram W from counts alone.

`f` is W's frequency and `total` the number of tokens. For each of its `n` words, `a[i]` is the
frequency of W without that word, and `b[i]` that of the word; a 0 follows both. Ties decide
elections, so integers are summed exactly and divided once, and floats are summed in a fixed order.
"""

import math
from typing import get_args

from mwumark.core.arrays import Array
from mwumark.core.native import inline
from mwumark.core.settings import Measure

NAMES = get_args(Measure)
ME, PMI, DICE, PHI2, LLR, SCP = (
    NAMES.index(n) for n in ("me", "pmi", "dice", "phi2", "llr", "scp")
)


@inline
def score(measure: int, n: int, f: int, a: Array, b: Array, total: int) -> float:
    if measure == ME:
        return mutual_expectation(n, f, a)
    if measure == PMI:
        return association_ratio(n, f, a, b, total)
    if measure == DICE:
        return dice(n, f, a, b)
    if measure == SCP:
        return symmetric_conditional_probability(n, f, a, b)
    _sort_pairs(n, a, b)
    return phi_squared(n, f, a, b, total) if measure == PHI2 else log_likelihood(n, f, a, b, total)


@inline
def mutual_expectation(n: int, f: int, a: Array) -> float:
    """f^2 / mean(a)"""
    return n * f * f / _sum(a)


@inline
def association_ratio(n: int, f: int, a: Array, b: Array, total: int) -> float:
    """log2(f N / mean(a b))"""
    return math.log2(n * f * total / _dot(n, a, b))


@inline
def dice(n: int, f: int, a: Array, b: Array) -> float:
    """2 f / (mean(a) + mean(b))"""
    return 2 * n * f / (_sum(a) + _sum(b))


@inline
def symmetric_conditional_probability(n: int, f: int, a: Array, b: Array) -> float:
    """f^2 / mean(a b)"""
    return n * f * f / _dot(n, a, b)


@inline
def phi_squared(n: int, f: int, a: Array, b: Array, total: int) -> float:
    """(f N - mean(a b))^2 / mean(a b (N - a)(N - b)), or 0 where the divisor is 0"""
    divisor = 0.0
    for i in range(n):
        divisor += float(a[i] * b[i]) * float((total - a[i]) * (total - b[i]))
    excess = float(n * f * total - _dot(n, a, b))
    return excess * excess / (n * divisor) if divisor else 0.0


@inline
def log_likelihood(n: int, f: int, a: Array, b: Array, total: int) -> float:
    """The mean of Dunning's G^2 on the tables (f, a - f, b - f, N - a - b + f), floored at 0."""
    first = excess = 0.0
    for i in range(n):
        only_a, only_b, neither = a[i] - f, b[i] - f, max(0, total - a[i] - b[i] + f)
        size = f + only_a + only_b + neither
        not_a, not_b = only_b + neither, only_a + neither
        agreeing = _cell(f, a[i], b[i], size) + _cell(neither, not_a, not_b, size)
        differing = _cell(only_a, a[i], not_b, size) + _cell(only_b, not_a, b[i], size)
        g_squared = 2 * (agreeing + differing)
        # Measured from the first table, the mean of equal tables is exactly their value.
        first = g_squared if i == 0 else first
        excess += g_squared - first
    return first + excess / n


@inline
def _cell(observed: int, row: int, column: int, size: int) -> float:
    return observed * math.log(observed * size / (row * column)) if observed else 0.0


@inline
def _sum(values: Array) -> int:
    # `values` ends in a 0. A counted loop would be vectorised, which is slower for so few.
    result = i = 0
    while values[i]:
        result, i = result + values[i], i + 1
    return result


@inline
def _dot(n: int, a: Array, b: Array) -> int:
    result = 0
    for i in range(n):
        result += a[i] * b[i]
    return result


@inline
def _sort_pairs(n: int, a: Array, b: Array) -> None:
    """Orders each pair, and then the pairs. Every measure is symmetric in a and b."""
    for i in range(n):
        low, high = min(a[i], b[i]), max(a[i], b[i])
        at = i
        while at and (a[at - 1], b[at - 1]) > (low, high):
            a[at], b[at] = a[at - 1], b[at - 1]
            at -= 1
        a[at], b[at] = low, high
