"""Finds the repeated n-grams that begin with one word.

The word's places form a *bucket*. Places that are followed by the same 2F words form a *context*,
so that repeated text is worked on once. A *group* is the contexts that share one n-gram; it is
split by the word at each later offset to give the groups of the longer n-grams.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mwumark.core.arrays import Array, Row
from mwumark.core.instructions import AHEAD, prefetch
from mwumark.core.native import Struct, inline, kernel
from mwumark.corpus.streams import NO_WORD

NO_ROOM = -1


# Its contexts are `members[start:end]`, and `next` is the first offset after its last word.
_GROUP = np.dtype([("start", "i4"), ("end", "i4"), ("freq", "i4"), ("mask", "i2"), ("next", "i2")])
_TALLY = np.dtype([("freq", "i4"), ("slot", "i4")])


@dataclass(frozen=True, eq=False)
class Buckets(Struct):
    """Word w stands at `places[bounds[w]:bounds[w + 1]]` in `words`."""

    words: Array
    places: Array
    bounds: Array

    @classmethod
    def of(cls, words: Array) -> Self:
        bounds = np.zeros(int(words.max()) + 3, np.int32)
        buckets = cls(words, np.empty(np.count_nonzero(words != NO_WORD), np.int32), bounds)
        _sort_places(buckets)
        return replace(buckets, bounds=bounds[:-1])


@dataclass(frozen=True, eq=False)
class Workspace(Struct):
    """One thread's room for one bucket. Places are counted from the bucket's first."""

    followers: Array  # [offset - 1, context]
    weights: Array  # How many places each context has,
    heads: Array  # the first of them,
    chain: Array  # and for each place the next one, or -1.
    slots: Array  # The hash table that finds equal contexts.
    tallies: Array  # For each word.
    groups: Array
    members: Array

    @classmethod
    def of(cls, window: int, places: int, vocabulary: int) -> Self:
        followers = np.empty((2 * window, places), np.int32)
        weights, heads, chain = np.empty((3, places), np.int32)
        slots = np.empty(4 * places, np.int32)
        groups, members = (
            np.empty(16 * places + 4096, _GROUP),
            np.empty(32 * places + 4096, np.int32),
        )
        return cls(
            followers, weights, heads, chain, slots, np.zeros(vocabulary, _TALLY), groups, members
        )

    def enlarged(self) -> Self:
        groups = np.empty(4 * len(self.groups), _GROUP)
        return replace(self, groups=groups, members=np.empty(4 * len(self.members), np.int32))


@kernel
def _sort_places(buckets: Buckets) -> None:
    for word in buckets.words:
        if word != NO_WORD:
            buckets.bounds[word + 2] += 1
    for index in range(2, len(buckets.bounds)):
        buckets.bounds[index] += buckets.bounds[index - 1]
    for place in range(len(buckets.words)):
        word = buckets.words[place]
        if word != NO_WORD:
            buckets.places[buckets.bounds[word + 1]] = place
            buckets.bounds[word + 1] += 1


@inline
def find_groups(buckets: Buckets, word: int, work: Workspace) -> int:
    """Fills `work` and returns the number of groups, or NO_ROOM. Group 0 is the word itself."""
    first, size = buckets.bounds[word], buckets.bounds[word + 1] - buckets.bounds[word]
    contexts = _find_contexts(buckets, first, size, work)
    root = work.groups[0]
    root["start"], root["end"], root["freq"], root["mask"], root["next"] = 0, contexts, size, 1, 1
    done, count, used = 0, 1, contexts
    while done < count:
        group = work.groups[done]
        members = group["end"] - group["start"]
        most = members * len(work.followers)
        if count + most > len(work.groups) or used + most > len(work.members):
            return NO_ROOM
        for offset in range(group["next"], len(work.followers) + 1):
            if members > 1:
                count, used = _split(work, group, offset, count, used)
            elif work.followers[offset - 1, work.members[group["start"]]] != NO_WORD:
                _extend(
                    work.groups[count], group, offset, group["start"], group["end"], group["freq"]
                )
                count += 1
        done += 1
    return count


@inline
def _find_contexts(buckets: Buckets, first: int, size: int, work: Workspace) -> int:
    table_size = 2
    while table_size < 2 * size:
        table_size *= 2
    for slot in range(table_size):
        work.slots[slot] = -1
    reach, contexts = len(work.followers), 0
    for member in range(size):
        prefetch(
            buckets.words, buckets.places[min(first + member + AHEAD, len(buckets.places) - 1)]
        )
        place, follower, digest = buckets.places[first + member], 0, 0
        for offset in range(reach):
            if follower != NO_WORD:
                follower = buckets.words[place + offset + 1]
            work.followers[offset, contexts] = follower
            digest = ((digest + follower + 1) & 0x7FFFFFFF) * 2654435761 >> 20
        slot = digest & (table_size - 1)
        while work.slots[slot] >= 0 and not _same(work, work.slots[slot], contexts):
            slot = (slot + 1) & (table_size - 1)
        if work.slots[slot] < 0:
            work.slots[slot] = work.members[contexts] = contexts
            work.weights[contexts], work.heads[contexts] = 0, -1
            contexts += 1
        context = work.slots[slot]
        work.chain[member], work.heads[context] = work.heads[context], member
        work.weights[context] += 1
    return contexts


@inline
def _same(work: Workspace, one: int, other: int) -> bool:
    offset = 0
    while (
        offset < len(work.followers)
        and work.followers[offset, one] == work.followers[offset, other]
    ):
        offset += 1
    return offset == len(work.followers)


@inline
def _extend(child: Row, group: Row, offset: int, start: int, end: int, freq: int) -> None:
    child["mask"], child["next"] = group["mask"] | 1 << offset, offset + 1
    child["start"], child["end"], child["freq"] = start, end, freq


@inline
def _split(work: Workspace, group: Row, offset: int, count: int, used: int) -> tuple[int, int]:
    """A counting sort of the group's contexts by one follower. Tallies are left at zero."""
    start, end, followers = group["start"], group["end"], work.followers[offset - 1]
    for index in range(start, end):
        context = work.members[index]
        if followers[context] != NO_WORD:
            tally = work.tallies[followers[context]]
            tally["freq"] += work.weights[context]
            tally["slot"] += 1
    for index in range(start, end):
        context = work.members[index]
        if followers[context] == NO_WORD:
            continue
        tally = work.tallies[followers[context]]
        if tally["freq"] == 1:
            tally["freq"] = tally["slot"] = 0
            if group["mask"] == 1:  # What follows the word itself only once need not be seen again.
                followers[context] = NO_WORD
            continue
        if tally["freq"] > 1:  # The first member makes the group, and `freq` now names it.
            _extend(work.groups[count], group, offset, used, used, tally["freq"])
            tally["freq"] = -count
            count, used = count + 1, used + tally["slot"]
        child = work.groups[-tally["freq"]]
        work.members[child["end"]] = context
        child["end"] += 1
        tally["slot"] -= 1
        if tally["slot"] == 0:
            tally["freq"] = 0
    return count, used
