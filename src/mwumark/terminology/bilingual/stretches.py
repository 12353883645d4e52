"""Stretches of one side's text: how long and how inflected they are, and how they are written."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from mwumark.core.arrays import Array, bounds_of, ranges
from mwumark.core.interning import number
from mwumark.core.strings import Strings
from mwumark.terminology.bilingual.sides import FUNCTION, MARK, SPACED, Side
from mwumark.terminology.language.grammar import Kind


@dataclass(frozen=True)
class Stretches:
    """Stretch k covers the places from `starts[k]` up to `ends[k]`, and is never empty."""

    side: Side
    starts: Array
    ends: Array

    def __getitem__(self, rows: Array) -> "Stretches":
        return Stretches(self.side, self.starts[rows], self.ends[rows])

    def widened(self, reach: int) -> "Stretches":
        """With up to `reach` more places on either side, within their pairs."""
        pairs, bounds = self.side.pairs_of(self.starts), self.side.bounds
        starts = np.maximum(self.starts - reach, bounds[pairs])
        return Stretches(self.side, starts, np.minimum(self.ends + reach, bounds[pairs + 1]))

    def numbered(self, owners: Array, keys: Array, skipped: int = 0) -> Array:
        """Numbers each owner's distinct stretches of the places' `keys`, as they are first met.

        Inner words of the `skipped` kinds make no difference.
        """
        kept = self.side.kinds[self._places] & skipped == 0
        kept[self._bounds[:-1]] = kept[self._bounds[1:] - 1] = True
        bounds = bounds_of(kept)[self._bounds] * keys.itemsize
        return number(Strings.cut(keys[self._places[kept]].view(np.uint8), bounds), owners)[0]

    def content_words(self, among: Array | None = None) -> Array:
        """How many there are, or how many at the places where `among` is true."""
        return self._sums(self._content if among is None else self._content & among[self._places])

    def nouns(self) -> Array:
        """How many of the words may be nouns."""
        verbs = self.side.lexicon.kinds[self._words] == Kind.VERB
        return self._sums(self._content & ~self._adjectives & ~verbs)

    def letters(self) -> Array:
        """The length of the content words."""
        return self._sums(self.side.lexicon.spellings.sizes[self._words] * self._content)

    def inflection(self) -> Array:
        """The distance of all the words from their dictionary forms."""
        return self._sums(self.side.lexicon.distances[self._words])

    def head_inflection(self, plural: Array) -> Array:
        """That of the words that inflect with the whole. Any `plural` has one step for free."""
        lexicon, sizes = self.side.lexicon, self.ends - self.starts
        distances, nouns = lexicon.distances[self._words], self._content & ~self._adjectives
        shares = lexicon.head_shares(self._words, self._bounds, self._adjectives, nouns)
        if lexicon.grammar.head == "first":
            # A noun that has lost its dictionary form's ending is oblique: `rib`, of `riba`.
            known = lexicon.entries["lemma"][self._words] != 0
            distances = distances + (known & (distances == 1) & ~self._adjectives)
        return self._sums(np.maximum(distances - np.repeat(plural, sizes), 0) * shares)

    def stems(self) -> list[tuple[int, ...]]:
        stems = self.side.stems[self._places].tolist()
        return [tuple(stems[start:end]) for start, end in pairwise(self._bounds.tolist())]

    def texts(self) -> list[str]:
        """Spaced as the corpus spaces them."""
        spaced = self.side.kinds[self._places] & SPACED > 0
        spaced[self._bounds[:-1]] = False
        words = self.side.written[self.side.forms[self._places]]
        return (
            Strings(words.blob, words.starts + ~spaced, words.ends).grouped(self._bounds).decode()
        )

    @cached_property
    def _bounds(self) -> Array:
        return bounds_of(self.ends - self.starts)

    @cached_property
    def _places(self) -> Array:
        return ranges(self.starts, self.ends - self.starts)

    @cached_property
    def _words(self) -> Array:
        words: Array = self.side.words[self._places]
        return words

    @cached_property
    def _content(self) -> Array:
        content: Array = self.side.kinds[self._places] & (FUNCTION | MARK) == 0
        return content

    @cached_property
    def _adjectives(self) -> Array:
        lexicon = self.side.lexicon
        adjectives = (lexicon.kinds == Kind.ADJECTIVE) | (lexicon.entries["adjective_forms"] > 0.3)
        held: Array = adjectives[self._words]
        return held

    def _sums(self, values: Array) -> Array:
        sums: Array = np.add.reduceat(values, self._bounds[:-1], dtype=np.float64)
        return sums
