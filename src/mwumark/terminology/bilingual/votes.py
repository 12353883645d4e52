"""Each span of each mention is a vote for a translation of the term.

A *form* is a span's words in lower case. A *phrase* is all the forms that differ only in
inflection and in inner function words. Both are numbered apart for each term, in the terms' order.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from mwumark.core.arrays import Array, changes
from mwumark.terminology.bilingual.mentions import Mentions
from mwumark.terminology.bilingual.sides import FUNCTION, Side
from mwumark.terminology.bilingual.spans import Projector
from mwumark.terminology.bilingual.stretches import Stretches

# How far a content word's odds of belonging rise when it comes with every mention of the term.
_RECURRENCE = 5.0


@dataclass(frozen=True)
class Votes:
    mentions: Array
    spans: Stretches
    chances: Array
    weights: Array  # The chances, times what their mentions count for.
    forms: Array
    phrases: Array

    @classmethod
    def cast(cls, mentions: Mentions, projector: Projector, target: Side) -> Self:
        found = projector.spans(mentions)
        voters, spans = found["mention"].copy(), Stretches(target, found["start"], found["end"])
        terms = mentions.terms[voters]
        forms = spans.numbered(terms, target.words)
        phrases = spans.numbered(terms, target.stems, skipped=FUNCTION)
        # A word that the alignment leaves loose may be chance, unless other mentions have it too.
        others = (np.bincount(phrases)[phrases] - 1) / np.bincount(mentions.terms)[terms]
        raised = (
            found["chance"] * (1 + _RECURRENCE * np.minimum(others, 1)) ** spans.content_words()
        )
        chances = raised * totals(voters, found["chance"]) / totals(voters, raised)
        return cls(voters, spans, chances, chances * mentions.weights[voters], forms, phrases)

    @cached_property
    def samples(self) -> Array:
        """The first vote for each form."""
        return np.flatnonzero(changes(np.maximum.accumulate(self.forms)))

    @cached_property
    def likely(self) -> Array:
        """True for the votes that are at least half as likely as their mention's best."""
        likely: Array = self.chances >= highest(self.mentions, self.chances) / 2
        return likely


def totals(numbers: Array, values: Array) -> Array:
    """For each row, the sum of the values in the rows that have its number."""
    return np.bincount(numbers, values)[numbers]


def highest(numbers: Array, values: Array) -> Array:
    """For each row, the highest value in the rows that have its number."""
    best = np.full(numbers.max(initial=-1) + 1, -np.inf)
    np.maximum.at(best, numbers, values.astype(np.float64))
    return best[numbers]


def champions(numbers: Array, merits: Array) -> Array:
    """For each number that occurs, from the lowest: the first of its rows of highest merit."""
    rows = np.flatnonzero(merits == highest(numbers, merits))
    firsts: Array = rows[np.unique(numbers[rows], return_index=True)[1]]
    return firsts
