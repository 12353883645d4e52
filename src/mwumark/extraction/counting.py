"""The frequency of every positional n-gram at every place, in about 20 bytes a word.

Each context has one record of 16-bit numbers. It opens with five for each block of 64 shapes: how
many shapes repeat in the blocks before, and then a bit for each shape that repeats. Their
frequencies follow; a shape with no bit occurs once. The first block has nothing before it, so its
first number says instead how far on the upper halves are, where a frequency needs them.
"""

from dataclasses import dataclass, replace

import numpy as np

from mwumark.core.arrays import Array, as_int, grown
from mwumark.core.instructions import count_bits
from mwumark.core.native import Struct, inline, kernel
from mwumark.extraction.grouping import NO_ROOM, Buckets, Workspace, find_groups

# Indices into a task's progress.
WORD, OUTPUT, OUTPUT_NEEDED = range(3)
_BLOCK = 5


@dataclass(frozen=True, eq=False)
class Counts(Struct):
    buckets: Buckets
    records: Array  # For each place, half its record's index. Record 0 has no repeats.
    pool: Array
    header: int  # The size of a record's opening blocks.


def header_size(window: int) -> int:
    return _BLOCK * max(1, 4**window // 64)


def count_words(counts: Counts, words: range, work: Workspace) -> Array:
    """The records of some buckets. `counts.records` is set as if they began the pool."""
    places = int(counts.buckets.bounds[words.stop] - counts.buckets.bounds[words.start])
    counts = replace(counts, pool=np.zeros(4 * counts.header * (places + 1), np.uint16))
    progress = np.array([words.start, 2 * counts.header, 0])
    while _count(counts, words.stop, work, progress) == NO_ROOM:
        if progress[OUTPUT_NEEDED] > len(counts.pool):
            counts = replace(counts, pool=grown(counts.pool, progress[OUTPUT_NEEDED]))
        else:
            work = work.enlarged()
    return counts.pool[: progress[OUTPUT]]


@inline
def frequency(counts: Counts, place: int, mask: int) -> int:
    """How often the n-gram occurs that has this shape at this place."""
    if mask == 1:
        word = counts.buckets.words[place]
        return int(counts.buckets.bounds[word + 1] - counts.buckets.bounds[word])
    record = 2 * as_int(counts.records[place])
    index = _index(counts, record, mask)
    if index == 0:
        return 1
    low, upper = _number(counts.pool, index), _number(counts.pool, record)
    return low + (_number(counts.pool, index + upper) << 16) if upper else low


@inline
def _index(counts: Counts, record: int, mask: int) -> int:
    """Where a record holds a shape's frequency, or 0 if the shape does not repeat."""
    block = record + _BLOCK * (mask >> 7)
    up_to_shape = _bits(counts.pool, block) << (63 - (mask >> 1 & 63))
    if up_to_shape >= 0:  # The shape's own bit is now the sign.
        return 0
    before = _number(counts.pool, block) if block > record else 0
    return record + counts.header + before + count_bits(up_to_shape) - 1


@inline
def _number(pool: Array, index: int) -> int:
    return as_int(pool[np.uint64(index)])


@inline
def _bits(pool: Array, block: int) -> int:
    low = _number(pool, block + 1) | _number(pool, block + 2) << 16
    return low | _number(pool, block + 3) << 32 | _number(pool, block + 4) << 48


@kernel
def _count(counts: Counts, stop: int, work: Workspace, progress: Array) -> int:
    bounds = counts.buckets.bounds
    for word in range(progress[WORD], stop):
        progress[WORD] = word
        if bounds[word + 1] - bounds[word] > 1:
            groups = find_groups(counts.buckets, word, work)
            if groups == NO_ROOM or not _write_records(
                counts, bounds[word], groups, work, progress
            ):
                return NO_ROOM
    return 0


@inline
def _write_records(
    counts: Counts, first: int, groups: int, work: Workspace, progress: Array
) -> bool:
    contexts, pool = work.groups[0]["end"], counts.pool
    # The hash table has done its work, and now holds each context's size, width and record.
    sizes, wide, records = work.slots[:contexts], work.slots[contexts:], work.slots[2 * contexts :]
    for context in range(2 * contexts):
        work.slots[context] = 0
    for group in work.groups[1:groups]:
        for index in range(group["start"], group["end"]):
            sizes[work.members[index]] += 1
            wide[work.members[index]] |= group["freq"] > 0xFFFF
    end = progress[OUTPUT]
    for context in range(contexts):
        records[context] = end // 2 if sizes[context] else 0
        if sizes[context]:
            end += (counts.header + sizes[context] * (1 + wide[context]) + 1) // 2 * 2
    progress[OUTPUT_NEEDED] = end
    if end > len(pool):
        return False
    progress[OUTPUT] = end

    for group in work.groups[1:groups]:
        shape = group["mask"] >> 1
        number, bit = _BLOCK * (shape >> 6) + 1 + (shape >> 4 & 3), 1 << (shape & 15)
        for index in range(group["start"], group["end"]):
            pool[2 * records[work.members[index]] + number] |= bit
    for context in range(contexts):
        record, before = 2 * records[context], 0
        if record:
            for block in range(record, record + counts.header, _BLOCK):
                pool[block] = before if block > record else sizes[context] * wide[context]
                before += count_bits(_bits(pool, block))
        member = work.heads[context]
        while member >= 0:
            counts.records[counts.buckets.places[first + member]] = records[context]
            member = work.chain[member]
    for group in work.groups[1:groups]:
        for index in range(group["start"], group["end"]):
            context = work.members[index]
            at = _index(counts, 2 * records[context], group["mask"])
            pool[at] = group["freq"] & 0xFFFF
            if wide[context]:
                pool[at + sizes[context]] = group["freq"] >> 16
    return True
