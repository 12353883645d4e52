"""Columns of UTF-8 strings, for building and cutting text with no Python object per string."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwumark.core.arrays import Array, bounds_of
from mwumark.core.native import Struct, inline, kernel


@dataclass(frozen=True, eq=False)
class Strings(Struct):
    """String i is `blob[starts[i]:ends[i]]`. Strings may share bytes."""

    blob: Array
    starts: Array
    ends: Array

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        # A file name may hold bytes that are no characters.
        encoded = [text.encode(errors="surrogateescape") for text in texts]
        sizes = np.fromiter(map(len, encoded), np.int64, len(encoded))
        return cls.cut(b"".join(encoded), bounds_of(sizes))

    @classmethod
    def cut(cls, data: bytes | Array, bounds: Array) -> Self:
        """The pieces of `data` from each bound to the next."""
        return cls.spans(data, bounds[:-1], bounds[1:])

    @classmethod
    def spans(cls, data: bytes | Array, starts: Array, ends: Array) -> Self:
        return cls(
            np.frombuffer(data, np.uint8),
            np.ascontiguousarray(starts, np.int64),
            np.ascontiguousarray(ends, np.int64),
        )

    @classmethod
    def numbers(cls, values: Array) -> Self:
        """Whole numbers from 0 up, in decimal."""
        width = len(str(values.max(initial=0)))
        ends = np.arange(1, len(values) + 1) * width
        result = cls(np.empty(len(values) * width, np.uint8), ends.copy(), ends)
        _write_digits(np.ascontiguousarray(values, np.int64), result)
        return result

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: Array | slice) -> "Strings":
        return Strings.spans(self.blob, self.starts[rows], self.ends[rows])

    @property
    def sizes(self) -> Array:
        sizes: Array = self.ends - self.starts
        return sizes

    def where(self, keep: Array) -> "Strings":
        """The same column, with empty strings where `keep` is false."""
        return Strings(self.blob, self.starts, np.where(keep, self.ends, self.starts))

    def text(self, row: int) -> str:
        return self.blob[self.starts[row] : self.ends[row]].tobytes().decode()

    def decode(self) -> list[str]:
        # UTF-8 never holds the byte 0xFF, so it can part the strings.
        joined = concat(self, b"\xff").blob.tobytes()
        return joined.decode(errors="surrogateescape").split("\udcff")[:-1]

    def joined(self) -> memoryview:
        return concat(self).blob.data

    def words(self) -> tuple[Array, "Strings"]:
        """Every string split at white space: the row of each word, and the words."""
        spaced = concat(self, b" ")
        edges = np.flatnonzero(np.diff(spaced.blob > ord(" "), prepend=False))
        words = Strings.spans(spaced.blob, edges[0::2], edges[1::2])
        return np.searchsorted(spaced.ends, words.starts, "right"), words

    def grouped(self, bounds: Array) -> "Strings":
        """One string for the rows from each bound to the next."""
        return Strings.cut(concat(self).blob, bounds_of(self.sizes)[bounds])


def concat(*parts: Strings | bytes) -> Strings:
    """Joins columns row by row; bytes stand in every row. The result's blob is all its rows."""
    rows = next(len(part) for part in parts if isinstance(part, Strings))
    sizes = np.zeros(rows, np.int64)
    for part in parts:
        sizes += part.sizes if isinstance(part, Strings) else len(part)
    bounds = bounds_of(sizes)
    blob = np.empty(bounds[-1], np.uint8)
    cursors = bounds[:-1].copy()
    for part in parts:
        column = part if isinstance(part, Strings) else Strings.cut(part, np.array([0, len(part)]))
        _append(column, int(column is part), blob, cursors)
    return Strings.cut(blob, bounds)


def stack(columns: Sequence[Strings]) -> Strings:
    """The rows of several columns, one column after the other."""
    packed = [concat(column) for column in (*columns, Strings.of([]))]
    sizes = np.concatenate([column.sizes for column in packed])
    return Strings.cut(np.concatenate([column.blob for column in packed]), bounds_of(sizes))


@inline
def copy_bytes(source: Array, start: int, end: int, target: Array, at: int) -> int:
    """Copies `source[start:end]` to `target[at:]`, and returns where the copy ends."""
    # Unsigned indices spare the test for negative ones, which lets the loop be vectorised.
    for step in range(end - start):
        target[np.uint64(at + step)] = source[np.uint64(start + step)]
    return at + end - start


@kernel
def _append(column: Strings, stride: int, blob: Array, cursors: Array) -> None:
    for row in range(len(cursors)):
        start, end = column.starts[row * stride], column.ends[row * stride]
        cursors[row] = copy_bytes(column.blob, start, end, blob, cursors[row])


@kernel
def _write_digits(values: Array, result: Strings) -> None:
    for row in range(len(values)):
        value = values[row]
        while value > 0 or result.starts[row] == result.ends[row]:
            result.starts[row] -= 1
            result.blob[result.starts[row]] = 48 + value % 10
            value //= 10
