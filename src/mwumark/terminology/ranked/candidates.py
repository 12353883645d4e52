"""Every phrase that could be a term, with its inflected forms taken together."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwumark.core.arrays import Array, bounds_of, ranges
from mwumark.core.interning import number
from mwumark.core.strings import Strings
from mwumark.terminology.language.grammar import Role
from mwumark.terminology.ranked.text import Text
from mwumark.terminology.tallies import grouped_order, means

MAX_LENGTH = 6
_MAX_CONTENT_WORDS = 5
_INNER_ROLES = (
    Role.CONTENT,
    Role.DETERMINER,
    Role.GENITIVE,
    Role.PREPOSITION,
    Role.CONJUNCTION,
    Role.FUNCTION,
    Role.HYPHEN,
)


@dataclass(frozen=True)
class Candidates:
    """Candidate k is `lengths[k]` tokens long and begins at `places[bounds[k]:bounds[k + 1]]`."""

    lengths: Array
    freqs: Array  # With the occurrences in repeated segments, which `places` leaves out.
    bounds: Array
    places: Array

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, rows: Array) -> "Candidates":
        counts = self.counts[rows]
        places = self.places[ranges(self.bounds[rows], counts)]
        return Candidates(self.lengths[rows], self.freqs[rows], bounds_of(counts), places)

    @cached_property
    def counts(self) -> Array:
        return np.diff(self.bounds)

    @cached_property
    def owners(self) -> Array:
        """The candidate of each occurrence."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.counts)

    @cached_property
    def ends(self) -> Array:
        """The place after each occurrence."""
        ends: Array = self.places + self.lengths[self.owners]
        return ends

    @cached_property
    def firsts(self) -> Array:
        """Where each candidate first begins."""
        firsts: Array = self.places[self.bounds[:-1]]
        return firsts

    @cached_property
    def lasts(self) -> Array:
        """The last place of each candidate's first occurrence."""
        lasts: Array = self.firsts + self.lengths - 1
        return lasts

    def mean(self, values: Array) -> Array:
        """For each candidate, the mean of a value that each occurrence has."""
        return means(self.owners, values, len(self))


def find_candidates(text: Text) -> Candidates:
    """Phrases that begin and end with a content word and stay within a clause, shortest first."""
    inner = np.isin(np.arange(len(Role)), _INNER_ROLES)[text.roles]
    content = text.roles == Role.CONTENT
    starts = np.flatnonzero(content)
    weights = np.ones(len(starts), np.int8)
    stems = text.lexicon.stems[text.words]
    parts = [_group(text, starts, text.lexicon.classes[text.words[starts]], 1)]
    for length in range(2, MAX_LENGTH + 1):
        lasts = starts + length - 1
        weights = weights + content[lasts]
        # Three function words in a row part any term.
        going = inner[lasts] & (content[lasts] | content[lasts - 1] | content[lasts - 2])
        going &= weights <= _MAX_CONTENT_WORDS
        starts, weights = starts[going], weights[going]
        whole = starts[content[starts + length - 1]]
        parts.append(_group(text, whole, number_phrases(stems, whole, whole + length), length))
    lengths, freqs, counts, places = map(np.concatenate, zip(*parts, strict=True))
    return Candidates(lengths, freqs, bounds_of(counts), places)


def number_phrases(words: Array, starts: Array, ends: Array) -> Array:
    """Equal numbers for equal stretches of `words`, in the order in which they are first met."""
    size = words.itemsize
    return number(
        Strings.spans(words.view(np.uint8), starts * np.int64(size), ends * np.int64(size))
    )[0]


def _group(text: Text, starts: Array, numbers: Array, length: int) -> tuple[Array, ...]:
    counts = np.bincount(numbers)
    met = counts > 0
    freqs = np.bincount(numbers, text.copies[starts]).astype(np.int64)
    lengths = np.full(np.count_nonzero(met), length, np.int8)
    return lengths, freqs[met], counts[met], starts[grouped_order(numbers)]
