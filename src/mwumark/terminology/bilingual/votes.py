"""Each span of each mention is a vote for a translation of the term.

A *form* is a span's words in lower case. A *phrase* is all the forms that differ only in
inflection and in inner function words. Both are numbered apart for each term, in the terms' order.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwumark.core.arrays import Array, changes
from mwumark.terminology.bilingual.mentions import Mentions
from mwumark.terminology.bilingual.sides import FUNCTION, Side
from mwumark.terminology.bilingual.spans import Projector

# How far a content word's odds of belonging rise when it comes with every mention of the term.
_RECURRENCE = 5.0


@dataclass(frozen=True)
class Votes:
    mentions: Array
    starts: Array
    ends: Array
    chances: Array
    forms: Array
    phrases: Array

    @classmethod
    def cast(cls, mentions: Mentions, projector: Projector, target: Side) -> Self:
        spans = projector.spans(mentions)
        voters, starts, ends = (spans[name].copy() for name in ("mention", "start", "end"))
        terms = mentions.terms[voters]
        forms = groups(terms, target.prints(target.words, starts, ends))
        phrases = groups(terms, target.prints(target.stems, starts, ends, FUNCTION))
        # A word that the alignment leaves loose may be chance, unless other mentions have it too.
        others = (np.bincount(phrases)[phrases] - 1) / np.bincount(mentions.terms)[terms]
        gains = (1 + _RECURRENCE * np.minimum(others, 1)) ** target.content_words(starts, ends)
        raised = spans["chance"] * gains
        chances = raised * totals(voters, spans["chance"]) / totals(voters, raised)
        return cls(voters, starts, ends, chances, forms, phrases)

    @property
    def likely(self) -> Array:
        """True for the votes that are at least half as likely as their mention's best."""
        best = self.chances[champions(self.mentions, self.chances)]
        likely: Array = self.chances >= best[np.cumsum(changes(self.mentions)) - 1] / 2
        return likely


def groups(owners: Array, prints: Array) -> Array:
    """Numbers the distinct pairs of an owner and a hash, in the owners' order."""
    keys = owners.astype(np.int64) << 36 | (prints >> 28) & ((1 << 36) - 1)
    return np.unique(keys, return_inverse=True)[1]


def totals(numbers: Array, values: Array) -> Array:
    """For each row, the sum of the values in the rows that have its number."""
    return np.bincount(numbers, values)[numbers]


def champions(numbers: Array, merits: Array) -> Array:
    """For each number that occurs, from the lowest: the first of its rows of highest merit."""
    best = np.full(numbers.max(initial=-1) + 1, -np.inf)
    np.maximum.at(best, numbers, merits.astype(np.float64))
    rows = np.flatnonzero(merits == best[numbers])
    first: Array = rows[np.unique(numbers[rows], return_index=True)[1]]
    return first
