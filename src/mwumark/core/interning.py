"""A hash table that numbers byte strings in the order in which they are first met."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwumark.core.arrays import Array, grown
from mwumark.core.instructions import AHEAD, prefetch
from mwumark.core.native import Struct, inline, kernel
from mwumark.core.strings import Strings, copy_bytes, stack

FULL = -1

_LOW_48 = (1 << 48) - 1
_SCRAMBLE = 0x9E3779B97F4B

# The salt keeps equal bytes apart where they mean different things.
_ENTRY = np.dtype([("start", "i8"), ("size", "i4"), ("salt", "i4"), ("hash", "i8")])


@dataclass(frozen=True, eq=False)
class Interner(Struct):
    slots: Array  # An entry's number plus one, or 0 where free.
    entries: Array
    blob: Array
    used: Array  # Entries, then bytes.

    @classmethod
    def empty(cls) -> Self:
        return cls(
            np.zeros(512, np.int32),
            np.zeros(256, _ENTRY),
            np.zeros(4096, np.uint8),
            np.zeros(2, np.int64),
        )

    def __len__(self) -> int:
        return int(self.used[0])

    def with_room(self, strings: int, size: int) -> "Interner":
        """This table, or a larger copy, with room for more strings of `size` bytes in all."""
        count, used = self.used.tolist()
        entries, blob = grown(self.entries, count + strings), grown(self.blob, used + size)
        if entries is self.entries:
            return self if blob is self.blob else Interner(self.slots, entries, blob, self.used)
        slots = np.zeros(1 << (2 * len(entries) - 1).bit_length(), np.int32)
        larger = Interner(slots, entries, blob, self.used)
        _rehash(larger)
        return larger

    def strings(self, first: int = 0) -> Strings:
        entries = self.entries[first : len(self)]
        return Strings.spans(self.blob, entries["start"], entries["start"] + entries["size"])

    def salts(self) -> Array:
        return self.entries["salt"][: len(self)]


def number(strings: Strings, salts: Array | None = None) -> tuple[Array, Strings]:
    """Each string's number, and the distinct strings. Equal strings with unequal salts differ."""
    salts = np.ascontiguousarray(
        np.zeros(len(strings), np.int32) if salts is None else salts, np.int32
    )
    numbers = np.empty(len(strings), np.int32)
    # Room that is never used costs nothing, and growing would cost more than the numbering.
    table = Interner.empty().with_room(len(strings), int(strings.sizes.sum()))
    _intern_all(strings, salts, table, np.empty(AHEAD, np.int64), numbers)
    return numbers, table.strings()


def look_up(wanted: Strings, scopes: Array, known: Strings, known_scopes: Array) -> Array:
    """For each wanted string, the first row of `known` that equals it in the same scope, or -1."""
    numbers, distinct = number(stack([known, wanted]), np.concatenate([known_scopes, scopes]))
    rows = np.full(len(distinct), -1)
    named = np.flatnonzero(known.sizes)[::-1]
    rows[numbers[named]] = named
    found: Array = rows[numbers[len(known) :]]
    return found


@inline
def intern(table: Interner, data: Array, start: int, end: int, salt: int) -> int:
    """The number of `data[start:end]`, or FULL if it is new and there is no room."""
    return _intern(table, data, start, end, salt, _digest(data, start, end))


@inline
def _digest(data: Array, start: int, end: int) -> int:
    digest = 0
    for at in range(start, end):
        digest = ((digest & _LOW_48) << 8 | int(data[np.uint64(at)])) ^ (digest >> 48) * _SCRAMBLE
    return digest


@inline
def _intern(table: Interner, data: Array, start: int, end: int, salt: int, digest: int) -> int:
    size = end - start
    slot = _first_slot(table, digest, salt)
    while table.slots[slot]:
        found = int(table.slots[slot]) - 1
        entry = table.entries[found]
        if entry["hash"] == digest and entry["size"] == size and entry["salt"] == salt:
            # A string of up to seven bytes is its own digest.
            same, known = size if size <= 7 else 0, entry["start"]
            while (
                same < size and table.blob[np.uint64(known + same)] == data[np.uint64(start + same)]
            ):
                same += 1
            if same == size:
                return found
        slot = (slot + 1) & (len(table.slots) - 1)
    count, used = int(table.used[0]), int(table.used[1])
    if count == len(table.entries) or used + size > len(table.blob):
        return FULL
    entry = table.entries[count]
    entry["start"], entry["size"], entry["salt"], entry["hash"] = used, size, salt, digest
    table.slots[slot] = table.used[0] = count + 1
    table.used[1] = copy_bytes(data, start, end, table.blob, used)
    return count


@inline
def _first_slot(table: Interner, digest: int, salt: int) -> int:
    mixed = (digest & 0xFFFFFFF) * 2654435761 + (digest >> 28) * 2246822519 + int(salt) * 1540483477
    return (mixed ^ mixed >> 29) >> 3 & (len(table.slots) - 1)


@kernel
def _rehash(table: Interner) -> None:
    for index in range(table.used[0]):
        slot = _first_slot(table, table.entries[index]["hash"], table.entries[index]["salt"])
        while table.slots[slot]:
            slot = (slot + 1) & (len(table.slots) - 1)
        table.slots[slot] = index + 1


@kernel
def _intern_all(
    strings: Strings, salts: Array, table: Interner, digests: Array, out: Array
) -> None:
    """Digests are taken some rows early, so that their slots are in the cache when needed."""
    for early in range(len(out) + AHEAD):
        row = early - AHEAD
        if row >= 0:
            start, end = strings.starts[row], strings.ends[row]
            out[row] = _intern(table, strings.blob, start, end, salts[row], digests[row % AHEAD])
        if early < len(out):
            digests[early % AHEAD] = _digest(
                strings.blob, strings.starts[early], strings.ends[early]
            )
            prefetch(table.slots, _first_slot(table, digests[early % AHEAD], salts[early]))
