"""Kernel helpers for the words of an attribute's value."""

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.native import inline
from mwumark.validation.grammar import ANYTHING, NMTOKEN, NUMBER, NUTOKEN

_SPACE = ord(" ")
_LETTER, _DIGIT, _MARK = 1, 2, 4


def _character_classes() -> Array:
    classes = np.zeros(256, np.uint8)
    classes[[*range(65, 91), *range(97, 123), *range(128, 256), *b"_:"]] = _LETTER
    classes[list(b"0123456789")] = _DIGIT
    classes[list(b".-")] = _MARK
    return classes


_CLASSES = _character_classes()


@inline
def next_word(data: Array, at: int, limit: int) -> tuple[int, int]:
    """Where the next word begins and ends; both are `limit` if there is none."""
    start = int(at)
    while start < limit and data[start] <= _SPACE:
        start += 1
    end = start
    while end < limit and data[end] > _SPACE:
        end += 1
    return start, end


@inline
def count_words(data: Array, at: int, limit: int) -> int:
    words = 0
    while at < limit:
        words, at = words + 1, next_word(data, at, limit)[1]
    return words


@inline
def is_a(kind: int, data: Array, start: int, end: int) -> bool:
    """Whether a word is a name, or one of the other kinds of token."""
    if kind == ANYTHING:
        return True
    for at in range(start, end):
        found = _CLASSES[data[at]]
        if not found or (kind == NUMBER and found != _DIGIT):
            return False
    first = _DIGIT if kind in (NUMBER, NUTOKEN) else _LETTER
    return bool(kind == NMTOKEN or _CLASSES[data[start]] == first)


@inline
def says(data: Array, start: int, end: int, known: Array, first: int, last: int, fold: int) -> bool:
    """Whether two stretches of bytes are equal. If `fold`, the known one is in lower case."""
    if end - start != last - first:
        return False
    for step in range(end - start):
        byte = int(data[start + step])
        if (byte | 32 if fold and ord("A") <= byte <= ord("Z") else byte) != known[first + step]:
            return False
    return True
