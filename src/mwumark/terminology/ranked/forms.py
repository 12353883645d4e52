"""The attested forms of candidates, as text."""

from itertools import pairwise

import numpy as np

from mwumark.core.arrays import Array, bounds_of, first_met, ranges
from mwumark.core.strings import Strings, concat
from mwumark.corpus.model import GLUED, Corpus
from mwumark.terminology.language.grammar import Kind
from mwumark.terminology.ranked.candidates import Candidates, number_phrases
from mwumark.terminology.ranked.text import CAPITAL, INITIAL, UPPER, Text
from mwumark.terminology.tallies import means, variety


def count_forms(text: Text, found: Candidates) -> Array:
    """How many forms each candidate has, case aside."""
    numbers = number_phrases(text.words, found.places, found.ends)
    return variety(found.owners, numbers, len(found))[0]


def attested_forms(corpus: Corpus, text: Text, found: Candidates) -> list[list[str]]:
    """Each candidate's forms: that nearest to the dictionary form, then the rest by frequency."""
    numbers = number_phrases(corpus.forms[text.tokens], found.places, found.ends)
    counts = np.bincount(numbers, text.copies[found.places])
    # Forms are numbered as they are first met, so they are in the order of their candidates.
    firsts = np.flatnonzero(first_met(numbers))
    owners = found.owners[firsts]
    lengths = found.lengths[owners].astype(np.int64)
    places = ranges(found.places[firsts], lengths)
    rows = np.repeat(np.arange(len(firsts)), lengths)
    cases = text.cases[places]
    distances = np.bincount(rows, _distances(text, places, lengths))
    # A form in lower case shows that capitals are no part of the term, unless it is a rare slip.
    capitals, initials = (np.bincount(rows, cases == case) > 0 for case in (CAPITAL, INITIAL))
    votes = counts / np.select([initials, capitals], [32, 8], 1)
    # Nor is a stray form the dictionary's, if nearly all uses are of another: `Member States`.
    stray = counts * 50 < found.freqs[owners]
    best = np.lexsort((-votes, distances + stray, owners))
    bounds = bounds_of(np.bincount(owners, minlength=len(found)))
    others = np.ones(len(firsts), bool)
    others[best[bounds[:-1]]] = False
    spelled = _spell(corpus, text.tokens[places], bounds_of(lengths))
    texts = spelled[np.lexsort((-counts, others, owners))].decode()
    return [texts[start:end] for start, end in pairwise(bounds.tolist())]


def _distances(text: Text, places: Array, lengths: Array) -> Array:
    """How far each word of some phrases takes its phrase from the dictionary form."""
    lexicon, words = text.lexicon, text.words[places]
    adjectives = np.where(
        lexicon.entries["paradigm_size"] > 2,
        lexicon.entries["adjective_forms"] > 0.6,
        lexicon.kinds == Kind.ADJECTIVE,
    )[words]
    shares = lexicon.head_shares(words, bounds_of(lengths), adjectives, ~adjectives)
    distances: Array = lexicon.distances[words] * shares
    shouted = means(text.words, text.cases == UPPER, len(lexicon.roles)) < 0.5
    distances += 2 * (shouted[words] & (text.cases[places] == UPPER))
    return distances


def _spell(corpus: Corpus, tokens: Array, bounds: Array) -> Strings:
    used, rows = np.unique(corpus.forms[tokens], return_inverse=True)
    words = Strings.of(corpus.vocabulary[form] for form in used.tolist())[rows]
    spaced = corpus.flags[tokens] & GLUED == 0
    spaced[bounds[:-1]] = False
    return concat(Strings.spans(b" ", np.zeros(len(tokens)), spaced), words).grouped(bounds)
