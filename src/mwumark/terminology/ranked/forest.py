"""Boosted decision trees, as plain lists of numbers, and the loop that runs them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.native import Struct, kernel

DEPTH = 6
LEAVES = 1 << DEPTH
BLOCK = 128

# A leaf's log-odds, or [feature, threshold, tree for values up to it, tree for those above].
Tree = float | list[Any]


@dataclass(frozen=True, eq=False)
class _Heaps(Struct):
    """A row for each tree, filled to full depth. Node k has the children 2k and 2k + 1."""

    features: Array
    thresholds: Array
    leaves: Array


@dataclass(frozen=True)
class Forest:
    features: Sequence[str]
    trees: Sequence[Tree]

    def predict(self, columns: Mapping[str, Array]) -> Array:
        """The probability of each row."""
        table = np.stack([columns[name] for name in self.features], dtype=np.float32)
        odds = np.zeros(table.shape[1], np.float32)
        block = np.zeros((len(table), BLOCK), np.float32)
        _descend(self.heaps, table, block, np.empty(BLOCK, np.int32), odds)
        return logistic(odds)

    def is_sound(self) -> bool:
        named = all(isinstance(name, str) for name in self.features)
        return bool(named and self.features and self.trees and np.isfinite(self.heaps.leaves).all())

    @cached_property
    def heaps(self) -> _Heaps:
        """Raises ValueError or TypeError where a tree is malformed."""
        size = len(self.trees) * LEAVES
        features, thresholds, leaves = [0] * size, [0.0] * size, [0.0] * size

        def fill(tree: Tree, base: int, node: int, span: int) -> None:
            if not isinstance(tree, list):
                first = base + node * span - LEAVES
                leaves[first : first + span] = [float(tree)] * span
            elif span == 1 or not 0 <= tree[0] < len(self.features):
                raise ValueError("a tree is too deep, or names no feature")
            else:
                features[base + node], thresholds[base + node], low, high = tree
                fill(low, base, 2 * node, span // 2)
                fill(high, base, 2 * node + 1, span // 2)

        for number, tree in enumerate(self.trees):
            fill(tree, number * LEAVES, 1, LEAVES)
        columns = (features, np.int32), (thresholds, np.float32), (leaves, np.float32)
        return _Heaps(*(np.array(column, kind).reshape(-1, LEAVES) for column, kind in columns))


def logistic(odds: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-np.clip(odds, -15, 15)))
    return chances


@kernel
def _descend(heaps: _Heaps, table: Array, block: Array, nodes: Array, odds: Array) -> None:
    # A block of rows goes down a tree level by level, so no step waits for the one before it.
    for first in range(0, len(odds), BLOCK):
        rows = min(BLOCK, len(odds) - first)
        for feature in range(len(table)):
            for row in range(rows):
                block[feature, row] = table[feature, np.uint64(first + row)]
        for tree in range(len(heaps.leaves)):
            for row in range(BLOCK):
                nodes[row] = 1
            for _ in range(DEPTH):
                for row in range(BLOCK):
                    node = np.uint64(nodes[row])
                    value = block[np.uint64(heaps.features[tree, node]), row]
                    nodes[row] = 2 * nodes[row] + (value > heaps.thresholds[tree, node])
            for row in range(rows):
                odds[np.uint64(first + row)] += heaps.leaves[tree, np.uint64(nodes[row] - LEAVES)]
