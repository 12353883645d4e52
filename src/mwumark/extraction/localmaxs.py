"""LocalMaxs: elects the n-grams whose score is a local maximum among their neighbours."""

from dataclasses import dataclass

import numpy as np

from mwumark.core.arrays import Array, Row, as_int, grown
from mwumark.core.instructions import AHEAD, count_bits, lowest_bit, prefetch
from mwumark.core.native import Struct, inline, kernel
from mwumark.core.settings import Settings
from mwumark.corpus.streams import NO_WORD
from mwumark.extraction import measures
from mwumark.extraction.counting import OUTPUT, OUTPUT_NEEDED, WORD, Counts, frequency
from mwumark.extraction.grouping import NO_ROOM, Workspace, find_groups
from mwumark.extraction.measures import ME, score
from mwumark.extraction.shapes import is_contiguous, window_table

ELECTED = np.dtype([("score", "f8"), ("mask", "i8"), ("place", "i4"), ("freq", "i4")])


@dataclass(frozen=True, eq=False)
class _Ballot(Struct):
    counts: Counts
    in_window: Array
    reach: int  # 2F
    measure: int
    min_freq: int
    contiguous: int
    rests: Array  # Scratch for the frequencies of an n-gram's sub-grams,
    singles: Array  # and of its words.


def elect_words(counts: Counts, words: range, work: Workspace, settings: Settings) -> Array:
    """The units that begin with some words."""
    reach = 2 * settings.window
    ballot = _Ballot(
        counts,
        window_table(settings.window),
        reach,
        measures.NAMES.index(settings.measure),
        min(settings.min_freq, len(counts.records)),
        settings.contiguous,
        np.zeros(reach + 2, np.int64),
        np.zeros(reach + 2, np.int64),
    )
    elected = np.zeros(4096, ELECTED)
    progress = np.array([words.start, 0, 0])
    run = _elect_by_expectation if ballot.measure == ME else _elect_by_any
    while run(ballot, words.stop, work, elected, progress) == NO_ROOM:
        if progress[OUTPUT_NEEDED] > len(elected):
            elected = grown(elected, progress[OUTPUT_NEEDED])
        else:
            work = work.enlarged()
    return elected[: progress[OUTPUT]].copy()


@kernel
def _elect_by_any(
    ballot: _Ballot, stop: int, work: Workspace, elected: Array, progress: Array
) -> int:
    return _elect(ballot, ballot.measure, stop, work, elected, progress)


@kernel
def _elect_by_expectation(
    ballot: _Ballot, stop: int, work: Workspace, elected: Array, progress: Array
) -> int:
    """With the measure a constant, the compiler leaves out the others' code."""
    return _elect(ballot, ME, stop, work, elected, progress)


@inline
def _elect(
    ballot: _Ballot, measure: int, stop: int, work: Workspace, elected: Array, progress: Array
) -> int:
    buckets = ballot.counts.buckets
    for word in range(progress[WORD], stop):
        progress[WORD] = word
        if buckets.bounds[word + 1] - buckets.bounds[word] < ballot.min_freq:
            continue
        groups = find_groups(buckets, word, work)
        progress[OUTPUT_NEEDED] = progress[OUTPUT] + max(0, groups)
        if groups == NO_ROOM or progress[OUTPUT_NEEDED] > len(elected):
            return NO_ROOM
        places = buckets.places[buckets.bounds[word] :]
        for index in range(1, groups):
            _look_ahead(ballot.counts, work, places, index, groups - 1)
            group = work.groups[index]
            mask, freq = as_int(group["mask"]), as_int(group["freq"])
            if freq < ballot.min_freq or not _may_stand(ballot, mask):
                continue
            place = _place_of(work, places, index)
            if measure == ME and _always_extended(ballot, place, mask, freq):
                continue
            own = _score(ballot, measure, place, mask, freq)
            if _loses_to_part(ballot, measure, place, mask, own):
                continue
            if not _loses_to_whole(ballot, measure, work, places, group, own):
                unit = elected[progress[OUTPUT]]
                unit["score"], unit["mask"], unit["place"], unit["freq"] = own, mask, place, freq
                progress[OUTPUT] += 1
    return 0


@inline
def _place_of(work: Workspace, places: Array, group: int) -> int:
    """One place at which a group's n-gram occurs."""
    return as_int(places[work.heads[work.members[work.groups[group]["start"]]]])


@inline
def _look_ahead(counts: Counts, work: Workspace, places: Array, group: int, last: int) -> None:
    prefetch(counts.records, _place_of(work, places, min(group + AHEAD, last)))
    place = _place_of(work, places, min(group + AHEAD // 2, last))
    prefetch(counts.pool, 2 * as_int(counts.records[place]))
    prefetch(counts.pool, 2 * as_int(counts.records[place + 1]))


@inline
def _may_stand(ballot: _Ballot, mask: int) -> bool:
    if ballot.contiguous and not is_contiguous(mask):
        return False
    return ballot.in_window[mask] != 0 and count_bits(mask) <= ballot.reach


@inline
def _always_extended(ballot: _Ballot, place: int, mask: int, freq: int) -> bool:
    """Whether a longer n-gram is just as frequent. Under ME it then scores at least as well, and
    this spares the scoring of most n-grams in repeated text."""
    free = ~mask & ((2 << ballot.reach) - 1)
    while free:
        whole = mask | free & -free
        if ballot.in_window[whole] and frequency(ballot.counts, place, whole) == freq:
            return True
        free &= free - 1
    return False


@inline
def _without(place: int, mask: int, bit: int) -> tuple[int, int]:
    """The place and the mask of the sub-gram that lacks one word."""
    shift = lowest_bit(mask ^ bit)
    return place + shift, (mask ^ bit) >> shift


@inline
def _score(ballot: _Ballot, measure: int, place: int, mask: int, freq: int) -> float:
    counts, n, remaining = ballot.counts, 0, mask
    while remaining:
        bit = remaining & -remaining
        start, part = _without(place, mask, bit)
        ballot.rests[n] = frequency(counts, start, part)
        if measure != ME:
            ballot.singles[n] = frequency(counts, place + lowest_bit(bit), 1)
        n, remaining = n + 1, remaining ^ bit
    ballot.rests[n] = ballot.singles[n] = 0
    return score(measure, n, freq, ballot.rests, ballot.singles, len(counts.buckets.places))


@inline
def _loses_to_part(ballot: _Ballot, measure: int, place: int, mask: int, own: float) -> bool:
    """Rule 2: an n-gram of three words or more scores at least as well as each sub-gram."""
    remaining = mask if count_bits(mask) > 2 else 0
    while remaining:
        start, part = _without(place, mask, remaining & -remaining)
        if _score(ballot, measure, start, part, frequency(ballot.counts, start, part)) > own:
            return True
        remaining &= remaining - 1
    return False


@inline
def _loses_to_whole(
    ballot: _Ballot, measure: int, work: Workspace, places: Array, group: Row, own: float
) -> bool:
    """Rule 3: it beats every in-window n-gram that adds one word, at any of its occurrences."""
    mask, n = as_int(group["mask"]), count_bits(group["mask"])
    # Under ME, a longer n-gram that occurs once scores at most (n + 1) / (f + n).
    least = 2 if measure == ME and (n + 1) / (group["freq"] + n) < own else 1
    words = ballot.counts.buckets.words
    for index in range(group["start"], group["end"]):
        head = member = work.heads[work.members[index]]
        while member >= 0:
            place, offset = as_int(places[member]), 0
            while offset >= group["next"] - ballot.reach and words[place + offset - 1] != NO_WORD:
                offset -= 1
            # The places of one context differ only to the left.
            while (
                offset <= (ballot.reach if member == head else -1)
                and words[place + offset] != NO_WORD
            ):
                shift = max(0, -offset)
                whole = mask << shift | 1 << (offset + shift)
                if whole != mask and ballot.in_window[whole]:
                    freq = frequency(ballot.counts, place - shift, whole)
                    if freq >= least and _score(ballot, measure, place - shift, whole, freq) >= own:
                        return True
                offset += 1
            member = work.chain[member]
    return False
