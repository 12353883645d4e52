"""Applies edits to a stream of bytes, and leaves every other byte as it is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.native import Struct, kernel
from mwumark.core.strings import Strings, copy_bytes


@dataclass(frozen=True, eq=False)
class Edits(Struct):
    """Edit k puts `texts[k]` in place of the bytes from `starts[k]` up to `ends[k]`.

    Edits ascend and do not overlap.
    """

    starts: Array
    ends: Array
    texts: Strings

    @classmethod
    def of(cls, edits: Sequence[tuple[int, int, bytes]]) -> Self:
        starts, ends = (np.array([edit[side] for edit in edits], np.int64) for side in (0, 1))
        return cls(starts, ends, Strings.of(text.decode() for *_, text in edits))


# Some rows of a table of edits, so that many small files can share one table.
Part = tuple[Edits, int, int]


def whole(edits: Edits) -> Part:
    return edits, 0, len(edits.starts)


def splice(chunks: Iterable[bytes], parts: Iterable[Part]) -> Iterator[bytes | memoryview]:
    remaining = iter(chunks)
    chunk, base, done = next(remaining, b""), 0, 0
    for edits, row, stop in parts:
        while row < stop:
            within = row + int(edits.starts[row:stop].searchsorted(base + len(chunk), "right"))
            if within > row:
                data = np.frombuffer(chunk, np.uint8)
                out = np.empty(len(chunk) + _added_size(edits, row, within), np.uint8)
                yield out[: _apply(edits, row, within, data, base, done, out)].data
                row, done = within, int(edits.ends[within - 1])
            else:
                yield chunk[done - base :]
                base += len(chunk)
                chunk, done = next(remaining), max(done, base)
    while chunk:
        yield chunk[max(0, done - base) :]
        base += len(chunk)
        chunk = next(remaining, b"")


@kernel
def _added_size(edits: Edits, first: int, stop: int) -> int:
    size = 0
    for row in range(first, stop):
        size += edits.texts.ends[row] - edits.texts.starts[row]
    return size


@kernel
def _apply(
    edits: Edits, first: int, stop: int, data: Array, base: int, done: int, out: Array
) -> int:
    size = 0
    for row in range(first, stop):
        size = copy_bytes(data, done - base, max(done, edits.starts[row]) - base, out, size)
        size = copy_bytes(
            edits.texts.blob, edits.texts.starts[row], edits.texts.ends[row], out, size
        )
        done = max(done, edits.ends[row])
    return size
