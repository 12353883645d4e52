"""A terminologist's judgement, where the labelled texts teach too little of it.

They have no tags, and their labels make no difference between a key term and a passing name.
"""

import numpy as np

from mwumark.core.arrays import Array
from mwumark.terminology.candidates import Candidates
from mwumark.terminology.features import Features
from mwumark.terminology.grammar import Kind, Role
from mwumark.terminology.text import UPPER, Text


def plausibility(features: Features, found: Candidates) -> Array:
    """What each candidate's chance is multiplied by, for not being a noun phrase."""
    text = features.text
    lexicon, first = text.lexicon, text.words[found.firsts]
    spellings = lexicon.spellings
    edges = spellings.blob[spellings.starts], spellings.blob[spellings.ends - 1]
    # Half a compound (`pre-` in `pre- and post-war`), an address or a piece of code.
    broken = (edges[0] == ord("-")) | (edges[1] == ord("-")) | (features.words["signs"] > 2)
    verbs = (lexicon.kinds == Kind.VERB) & (lexicon.entries["lemma_kind"] == Kind.VERB)
    factors = np.ones(len(found), np.float32)
    factors[broken[text.words[found.lasts]] | (spellings.sizes[first] + found.lengths == 2)] = 0.1
    factors[verbs[first] & (found.lengths > 1)] *= 0.5
    if text.kinds is not None:
        # Taggers err on technical words, so a few good occurrences are enough.
        factors *= 0.2 + 0.8 * np.minimum(1, 3 * found.mean(_is_nominal(text, text.kinds, found)))
    return factors


def importance(features: Features, found: Candidates) -> Array:
    """What puts the terms that a text is about before those, and the names, that it mentions."""
    words, last = features.words, features.text.words[found.lasts]
    # A well-known word that is never in lower case is a place, a person or a month.
    names = (words["capital"] > 0.9) | (words["capital"] < 0) & (words["proper"] > 0)
    named = names[last] & (found.lengths == 1)
    recurrence: Array = 1 - 0.7 / np.sqrt(features.text.scaled(found.counts - 1) + 1)
    return recurrence * np.where(named, 0.5, 1)


def _is_nominal(text: Text, kinds: Array, found: Candidates) -> Array:
    kinds = np.where(text.cases == UPPER, Kind.NOUN, kinds)
    # No verb follows `the` or `of`, whatever the tagger says.
    governed = np.isin(text.roles[found.places - 1], (Role.DETERMINER, Role.GENITIVE))
    first, last = np.where(governed, Kind.NOUN, kinds[found.places]), kinds[found.ends - 1]
    ends_well = last <= Kind.UNKNOWN
    if text.lexicon.grammar.head != "last":
        ends_well |= (last == Kind.ADJECTIVE) & (first == Kind.NOUN)
    nominal: Array = ends_well & (first <= Kind.ADJECTIVE)
    return nominal
