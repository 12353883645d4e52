"""LocalMaxs: elects the n-grams whose score is a local maximum among their neighbours."""

import math
from dataclasses import dataclass

import numpy as np

from mwumark.core.arrays import Array, grown
from mwumark.core.native import Struct, inline, kernel
from mwumark.core.settings import Settings
from mwumark.corpus.streams import NO_WORD
from mwumark.extraction import measures
from mwumark.extraction.counting import OUTPUT, OUTPUT_NEEDED, WORD, Counts, frequency
from mwumark.extraction.grouping import NO_ROOM, Workspace, find_groups
from mwumark.extraction.measures import ME, score
from mwumark.extraction.shapes import count_bits, is_contiguous, lowest_offset, window_table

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
        np.zeros(reach + 1, np.int64),
        np.zeros(reach + 1, np.int64),
    )
    elected = np.zeros(4096, ELECTED)
    progress = np.array([words.start, 0, 0])
    while _elect(ballot, words.stop, work, elected, progress) == NO_ROOM:
        if progress[OUTPUT_NEEDED] > len(elected):
            elected = grown(elected, progress[OUTPUT_NEEDED])
        else:
            work = work.enlarged()
    return elected[: progress[OUTPUT]].copy()


@kernel
def _elect(ballot: _Ballot, stop: int, work: Workspace, elected: Array, progress: Array) -> int:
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
        for group in work.groups[1:groups]:
            mask = np.int64(group["mask"])
            if group["freq"] < ballot.min_freq or not _may_stand(ballot, mask):
                continue
            place = np.int64(places[work.heads[work.members[group["start"]]]])
            own = _score(ballot, place, mask, np.int64(group["freq"]))
            if not _loses_to_part(ballot, place, mask, own) and not _loses_to_whole(
                ballot, work, places, group, own
            ):
                unit = elected[progress[OUTPUT]]
                unit["score"], unit["mask"], unit["place"], unit["freq"] = (
                    own,
                    mask,
                    place,
                    group["freq"],
                )
                progress[OUTPUT] += 1
    return 0


@inline
def _may_stand(ballot: _Ballot, mask: int) -> bool:
    if ballot.contiguous and not is_contiguous(mask):
        return False
    return ballot.in_window[mask] != 0 and count_bits(mask) <= ballot.reach


@inline
def _score(ballot: _Ballot, place: int, mask: int, freq: int) -> float:
    counts, n, remaining = ballot.counts, 0, mask
    while remaining:
        bit = remaining & -remaining
        shift = lowest_offset(mask ^ 1) if bit == 1 else 0
        ballot.rests[n] = frequency(counts, place + shift, (mask ^ bit) >> shift)
        if ballot.measure != ME:
            ballot.singles[n] = frequency(counts, place + lowest_offset(bit), 1)
        n, remaining = n + 1, remaining ^ bit
    total = len(counts.buckets.places)
    return score(ballot.measure, n, freq, ballot.rests, ballot.singles, total)


@inline
def _loses_to_part(ballot: _Ballot, place: int, mask: int, own: float) -> bool:
    """Rule 2: an n-gram of three words or more scores at least as well as each sub-gram."""
    remaining = mask if count_bits(mask) > 2 else 0
    while remaining:
        bit = remaining & -remaining
        shift = lowest_offset(mask ^ 1) if bit == 1 else 0
        part = (mask ^ bit) >> shift
        if _score(ballot, place + shift, part, frequency(ballot.counts, place + shift, part)) > own:
            return True
        remaining ^= bit
    return False


@inline
def _loses_to_whole(
    ballot: _Ballot, work: Workspace, places: Array, group: Array, own: float
) -> bool:
    """Rule 3: it beats every in-window n-gram that adds one word, at any of its occurrences."""
    mask, n = np.int64(group["mask"]), count_bits(np.int64(group["mask"]))
    # A longer n-gram that occurs once has sub-grams that occur at least f + n times in all.
    singles_matter = ballot.measure != ME or (n + 1) / (group["freq"] + n) >= own
    for index in range(group["start"], group["end"]):
        head = member = work.heads[work.members[index]]
        while member >= 0:
            # The places of one context differ only to the left.
            last = ballot.reach if member == head else -1
            place = np.int64(places[member])
            if _best_whole(ballot, place, mask, group["next"], last, own, singles_matter) >= own:
                return True
            member = work.chain[member]
    return False


@inline
def _best_whole(
    ballot: _Ballot, place: int, mask: int, width: int, last: int, enough: float, singles: bool
) -> float:
    """The best score with one more word, at an offset up to `last`. It stops at `enough`."""
    words, best, offset = ballot.counts.buckets.words, -math.inf, 0
    while offset > width - 1 - ballot.reach and words[place + offset - 1] != NO_WORD:
        offset -= 1
    while offset <= last and words[place + offset] != NO_WORD and best < enough:
        shift = max(0, -offset)
        whole = mask << shift | 1 << (offset + shift)
        if whole != mask and ballot.in_window[whole]:
            freq = frequency(ballot.counts, place - shift, whole)
            if freq > 1 or singles:
                best = max(best, _score(ballot, place - shift, whole, freq))
        offset += 1
    return best
