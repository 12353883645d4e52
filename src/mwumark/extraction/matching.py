"""Finds where given patterns occur, by a trie whose edges are (offset, word) pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwumark.core.arrays import Array, grown
from mwumark.core.native import Struct, inline, kernel
from mwumark.corpus.streams import NO_WORD
from mwumark.extraction.patterns import GAP, MAX_WIDTH, Patterns

_NONE = -1
# A node is its slot in the hash table. `offsets` has a bit for each offset that has a child.
_NODE = np.dtype([("offsets", "i8"), ("edge", "i8"), ("word", "i4"), ("pattern", "i4")])
_MATCH = np.dtype([("pattern", "i4"), ("place", "i4")])


@dataclass(frozen=True, eq=False)
class Trie(Struct):
    nodes: Array
    # A bit for each edge's hash. Most look-ups fail, and this is small enough to stay in the cache.
    sieve: Array

    @classmethod
    def of(cls, patterns: Patterns) -> Self:
        """Where a pattern stands twice, the first is the one that matches."""
        size = 1 << int(np.count_nonzero(patterns.words != GAP) * 5 // 4).bit_length()
        trie = cls(np.zeros(size, _NODE), np.zeros(size, np.uint8))
        _insert(trie, patterns)
        return trie

    def find(self, words: Array) -> tuple[Array, Array]:
        """The pattern and the place of each match in a stream, by place and then by shape."""
        matches = np.zeros(len(words), _MATCH)
        stack = np.empty(MAX_WIDTH * MAX_WIDTH, np.int64)
        while (count := _match(self, words, stack, matches)) > len(matches):
            matches = grown(matches, count)
        return matches["pattern"][:count].copy(), matches["place"][:count].copy()


def occurrences(words: Array, patterns: Sequence[Sequence[int | None]]) -> tuple[Array, Array]:
    """The pattern numbers and places of all matches. None is a gap; too wide a pattern has none."""
    fitting = [number for number, pattern in enumerate(patterns) if 0 < len(pattern) <= MAX_WIDTH]
    found, places = Trie.of(Patterns.of([patterns[number] for number in fitting])).find(words)
    return np.array(fitting, np.int32)[found], places


@inline
def _hash(edge: int, word: int) -> int:
    """Its lowest three bits choose a bit of the sieve, and the others a slot."""
    return ((edge * 40503 + word) & 0x7FFFFFFF) * 2654435761 >> 24


@inline
def _child(trie: Trie, parent: int, offset: int, word: int) -> int:
    """The child's slot, or _NONE."""
    digest = _hash(_edge(parent, offset), word)
    if not trie.sieve[digest >> 3 & (len(trie.sieve) - 1)] >> (digest & 7) & 1:
        return _NONE
    slot = _slot(trie, _edge(parent, offset), word)
    return slot if trie.nodes[slot]["edge"] else _NONE


@inline
def _slot(trie: Trie, edge: int, word: int) -> int:
    """The node's slot, or the free one where it would go."""
    slot = _hash(edge, word) >> 3 & (len(trie.nodes) - 1)
    while trie.nodes[slot]["edge"] and (
        trie.nodes[slot]["edge"] != edge or trie.nodes[slot]["word"] != word
    ):
        slot = (slot + 1) & (len(trie.nodes) - 1)
    return slot


@inline
def _edge(parent: int, offset: int) -> int:
    return (parent + 2) * 64 + offset


@kernel
def _insert(trie: Trie, patterns: Patterns) -> None:
    for pattern in range(len(patterns.masks)):
        node = _NONE
        for offset in range(patterns.bounds[pattern + 1] - patterns.bounds[pattern]):
            word = patterns.words[patterns.bounds[pattern] + offset]
            if word == GAP:
                continue
            if node != _NONE:
                trie.nodes[node]["offsets"] |= 1 << offset
            edge = _edge(node, offset)
            node, digest = _slot(trie, edge, word), _hash(edge, word)
            trie.sieve[digest >> 3 & (len(trie.sieve) - 1)] |= 1 << (digest & 7)
            if not trie.nodes[node]["edge"]:
                child = trie.nodes[node]
                child["edge"], child["word"], child["pattern"] = edge, word, _NONE
        if trie.nodes[node]["pattern"] == _NONE:
            trie.nodes[node]["pattern"] = pattern


@kernel
def _match(trie: Trie, words: Array, stack: Array, matches: Array) -> int:
    """Returns the number of matches, which may be more than there was room for."""
    count = run_end = 0
    for place in range(len(words)):
        if words[place] == NO_WORD:
            continue
        run_end = max(run_end, place)
        while words[run_end] != NO_WORD:
            run_end += 1
        stack[0] = _child(trie, _NONE, 0, words[place])
        depth = 0 if stack[0] == _NONE else 1
        while depth:
            depth -= 1
            parent = stack[depth]
            node = trie.nodes[parent]
            if node["pattern"] != _NONE:
                if count < len(matches):
                    matches[count]["pattern"], matches[count]["place"] = node["pattern"], place
                count += 1
            offset = (node["edge"] & 63) + 1
            while node["offsets"] >> offset and place + offset < run_end:
                if node["offsets"] >> offset & 1:
                    stack[depth] = _child(trie, parent, offset, words[place + offset])
                    depth += stack[depth] != _NONE
                offset += 1
    return count
