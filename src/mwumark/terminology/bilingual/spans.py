"""The stretches of target text that may translate each mention of a term.

A target word is in or out by the strength of its links to the term and to other words. A span's
odds are the product of its words' odds, and of what stands at its edges.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.native import Struct, inline, kernel
from mwumark.terminology.bilingual.aligner import Alignment
from mwumark.terminology.bilingual.cells import MAX_WORDS
from mwumark.terminology.bilingual.mentions import Mentions
from mwumark.terminology.bilingual.sides import (
    CLOSED_AFTER,
    CLOSED_BEFORE,
    FUNCTION,
    MARK,
    OPENS_RUN,
    Side,
)

_MIN_CHANCE = 0.04
_MARGIN = 2  # Unlinked words that a span may take in at each edge.
_WINDOW = 2 * (MAX_WORDS + _MARGIN)
_DOUBT = 0.01  # Added to the evidence either way, since the alignment errs.
_INNER_FUNCTION_ODDS = 0.7  # Inside a phrase, an article belongs to it whatever it is linked to.
_INNER_MARK = 0.2  # A factor for punctuation, where the term has none.
# Factors for an edge that is unlike the term's own edges, and for one that is closed as they are.
_MARK_EDGE = 0.02
_FUNCTION_EDGE = 0.03
_CLOSED_EDGE = 3.0

_SPAN = np.dtype([("mention", "i4"), ("start", "i4"), ("end", "i4"), ("chance", "f4")])
_WORD = np.dtype([("inside", "f8"), ("odds", "f8"), ("edge", "f8")])


@dataclass(frozen=True, eq=False)
class Projector(Struct):
    alignment: Alignment
    source_kinds: Array
    kinds: Array
    bounds: Array
    linked: Array  # The strength of all links to each target place.

    @classmethod
    def of(cls, source: Side, target: Side, alignment: Alignment) -> Self:
        linked = np.zeros(len(target.kinds), np.float32)
        np.add.at(linked, alignment.targets, alignment.strengths)
        return cls(alignment, source.kinds, target.kinds, target.bounds, linked)

    def spans(self, mentions: Mentions) -> Array:
        """The likely spans, by mention. A mention's chances add up to 1 at most."""
        spans = np.empty(int(len(mentions) / _MIN_CHANCE), _SPAN)
        return spans[: _project(self, mentions, np.zeros(_WINDOW, _WORD), spans)]


@kernel
def _project(text: Projector, mentions: Mentions, words: Array, spans: Array) -> int:
    count = 0
    links = text.alignment
    for mention in range(len(mentions.starts)):
        start, end, pair = mentions.starts[mention], mentions.ends[mention], mentions.pairs[mention]
        low, high = text.bounds[pair + 1], text.bounds[pair]
        for link in range(links.bounds[start], links.bounds[end]):
            low, high = min(low, links.targets[link]), max(high, links.targets[link] + 1)
        if low >= high:
            continue
        low = max(low - _MARGIN, text.bounds[pair])
        high = min(high + _MARGIN, text.bounds[pair + 1], low + _WINDOW)
        _weigh_words(text, start, end, low, high, words)
        count = _list_spans(text, mention, start, end, low, high, words, spans, count)
    return count


@inline
def _weigh_words(text: Projector, start: int, end: int, low: int, high: int, words: Array) -> None:
    """Describes the target words from `low` up to `high`, for the term from `start` up to `end`."""
    links = text.alignment
    for at in range(high - low):
        words[at]["inside"] = 0
    for link in range(links.bounds[start], links.bounds[end]):
        if links.targets[link] < high:
            words[links.targets[link] - low]["inside"] += links.strengths[link]
    term_edges = text.source_kinds[start] | text.source_kinds[end - 1]
    term_kinds = 0
    for place in range(start, end):
        term_kinds |= text.source_kinds[place]
    for at in range(high - low):
        word, linked, kind = words[at], text.linked[low + at], text.kinds[low + at]
        either = max(1.0 - linked, 0.0) / 2 + _DOUBT
        odds = (word["inside"] + either) / (max(linked - word["inside"], 0.0) + either)
        word["odds"] = max(odds, _INNER_FUNCTION_ODDS) if kind & FUNCTION else odds
        word["edge"] = odds / word["odds"]
        if kind & MARK & ~term_kinds:
            word["odds"] *= _INNER_MARK
        if kind & MARK & ~term_edges:
            word["edge"] *= _MARK_EDGE
        elif kind & FUNCTION & ~term_edges:
            word["edge"] *= _FUNCTION_EDGE


@inline
def _list_spans(
    text: Projector,
    mention: int,
    start: int,
    end: int,
    low: int,
    high: int,
    words: Array,
    spans: Array,
    count: int,
) -> int:
    closed = _closed_edges(text.source_kinds, start, end - 1)
    total = 1.0  # The odds of no translation at all.
    for summed in range(2):
        for left in range(low, high):
            product, inside = words[left - low]["edge"], 0.0
            for right in range(left, min(high, left + 2 * (end - start) + 4)):
                if right > left and text.kinds[right] & OPENS_RUN:
                    break
                word = words[right - low]
                product *= word["odds"]
                inside += word["inside"]
                odds = product * word["edge"] * min(inside, 1.0)
                for _ in range(min(closed, _closed_edges(text.kinds, left, right))):
                    odds *= _CLOSED_EDGE
                if not summed:
                    total += odds
                elif odds > _MIN_CHANCE * total:
                    span = spans[count]
                    span["mention"], span["start"], span["end"] = mention, left, right + 1
                    span["chance"] = odds / total
                    count += 1
    return count


@inline
def _closed_edges(kinds: Array, first: int, last: int) -> int:
    return int(kinds[first] & CLOSED_BEFORE > 0) + int(kinds[last] & CLOSED_AFTER > 0)
