"""A language's units as the report needs them: ranked, and each with a place in the text."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from mwumark.core.arrays import Array, bounds_of, ranges
from mwumark.core.settings import Settings
from mwumark.corpus.model import GLUED, Corpus
from mwumark.corpus.streams import stream
from mwumark.extraction.patterns import GAP, Patterns
from mwumark.extraction.senta import elect


@dataclass(frozen=True)
class Units:
    """Best first. Unit k is `words[bounds[k]:bounds[k + 1]]`, and occurs at token `places[k]`."""

    words: Array
    bounds: Array
    places: Array
    freqs: Array
    scores: Array

    @classmethod
    def of(cls, corpus: Corpus, language: int, settings: Settings, jobs: int | None) -> Self:
        keys, _ = corpus.keys(settings.key)
        runs = stream(corpus, keys, language, settings.punctuation == "count")
        elected = elect(runs.words, settings, jobs)
        patterns = Patterns.elected(runs.words, elected)
        order = np.lexsort((elected.masks, elected.places, -elected.freqs, -elected.scores))
        widths = np.diff(patterns.bounds)[order]
        words = patterns.words[ranges(patterns.bounds[order], widths)]
        places = runs.tokens[elected.places[order]]
        return cls(words, bounds_of(widths), places, elected.freqs[order], elected.scores[order])

    def __len__(self) -> int:
        return len(self.places)

    def best(self, count: int) -> "Units":
        bounds = self.bounds[: count + 1]
        columns = (column[:count] for column in (self.places, self.freqs, self.scores))
        return Units(self.words[: bounds[-1]], bounds, *columns)

    @property
    def lengths(self) -> Array:
        """In words, so gaps do not count."""
        lengths: Array = np.diff(bounds_of(self.words != GAP)[self.bounds])
        return lengths

    @property
    def gapped(self) -> Array:
        gapped: Array = self.lengths < np.diff(self.bounds)
        return gapped

    def phrases(self, corpus: Corpus, rows: Array) -> list[str]:
        """Some units as the text spells them, which their lemmas would not. A gap is `_`."""
        widths = np.diff(self.bounds)[rows]
        tokens = ranges(self.places[rows], widths)
        gaps = self.words[ranges(self.bounds[rows], widths)] == GAP
        glued = (corpus.flags[tokens] & GLUED > 0) & ~gaps & ~np.roll(gaps, 1)
        columns = zip(corpus.forms[tokens].tolist(), gaps.tolist(), glued.tolist(), strict=True)
        pieces = [
            ("" if glue else " ") + ("_" if gap else corpus.vocabulary[form])
            for form, gap, glue in columns
        ]
        return ["".join(pieces[a:b]).lstrip() for a, b in pairwise(bounds_of(widths).tolist())]
