"""The attested forms of candidates, as text."""

from itertools import pairwise

import numpy as np

from mwumark.core.arrays import Array, bounds_of, ranges
from mwumark.core.strings import Strings, concat
from mwumark.corpus.model import GLUED, Corpus
from mwumark.terminology.candidates import Candidates, number_phrases
from mwumark.terminology.tallies import variety
from mwumark.terminology.text import INITIAL, LOWER, UPPER, Text


def count_forms(text: Text, found: Candidates) -> Array:
    """How many forms each candidate has, case aside."""
    counts = np.ones(len(found), np.int32)
    rows = np.flatnonzero(found.counts > 1)
    some = found[rows]
    counts[rows] = variety(
        some.owners, number_phrases(text.words, some.places, some.ends), len(some)
    )[0]
    return counts


def attested_forms(corpus: Corpus, text: Text, found: Candidates) -> list[list[str]]:
    """Each candidate's forms: that nearest to the dictionary form, then the rest by frequency."""
    numbers = number_phrases(corpus.forms[text.tokens], found.places, found.ends)
    counts = np.bincount(numbers)
    # Forms are numbered as they are first met, so they are in the order of their candidates.
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(numbers), prepend=-1))
    owners = found.owners[firsts]
    lengths = found.lengths[owners].astype(np.int64)
    places = ranges(found.places[firsts], lengths)
    rows = np.repeat(np.arange(len(firsts)), lengths)
    cases = text.cases[places]
    distances = np.bincount(rows, text.lexicon.distances[text.words[places]] + 2 * (cases == UPPER))
    # A form in lower case shows that capitals are no part of the term, unless it is a rare slip.
    votes = counts * np.where(np.bincount(rows, cases != LOWER), 1, 8)
    votes = votes / np.where(np.bincount(rows, cases == INITIAL), 4, 1)
    # Nor is a stray form the dictionary's, if nearly all uses are of another: `Member States`.
    stray = counts * 50 < found.counts[owners]
    best = np.lexsort((-votes, distances + stray, owners))
    bounds = bounds_of(np.bincount(owners, minlength=len(found)))
    others = np.ones(len(firsts), bool)
    others[best[bounds[:-1]]] = False
    spelled = _spell(corpus, text.tokens[places], bounds_of(lengths))
    texts = spelled[np.lexsort((-counts, others, owners))].decode()
    return [texts[start:end] for start, end in pairwise(bounds.tolist())]


def _spell(corpus: Corpus, tokens: Array, bounds: Array) -> Strings:
    used, rows = np.unique(corpus.forms[tokens], return_inverse=True)
    words = Strings.of(corpus.vocabulary[form] for form in used.tolist())[rows]
    spaced = corpus.flags[tokens] & GLUED == 0
    spaced[bounds[:-1]] = False
    return concat(Strings.spans(b" ", np.zeros(len(tokens)), spaced), words).grouped(bounds)
