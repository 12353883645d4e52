"""A terminologist's judgement, where the labelled texts teach too little of it.

They have no tags, and their labels make no difference between a key term and a passing name.
"""

import numpy as np

from mwumark.core.arrays import Array
from mwumark.terminology.language.grammar import Kind, Role
from mwumark.terminology.ranked.candidates import Candidates
from mwumark.terminology.ranked.features import Features
from mwumark.terminology.ranked.text import CAPITAL, INITIAL, UPPER, Text
from mwumark.terminology.tallies import variety


def plausibility(features: Features, found: Candidates) -> Array:
    """What each candidate's chance is multiplied by, for not being a noun phrase."""
    text = features.text
    lexicon, first = text.lexicon, text.words[found.firsts]
    spellings = lexicon.spellings
    edges = spellings.blob[spellings.starts], spellings.blob[spellings.ends - 1]
    # Half a compound (`pre-` in `pre- and post-war`), an address or a piece of code.
    broken = (edges[0] == ord("-")) | (edges[1] == ord("-")) | (features.words["signs"] > 2)
    factors = np.ones(len(found), np.float32)
    factors[broken[text.words[found.lasts]] | (spellings.sizes[first] + found.lengths == 2)] = 0.1
    factors[_verbs(text)[first] & (found.lengths > 1)] *= 0.5
    factors[_is_part_of_name(text, found)] *= 0.6
    factors[_is_bound(text, found) & (found.lengths == 1) & (found.freqs > 2)] *= 0.05
    if text.kinds is not None:
        # Taggers err on technical words, so a few good occurrences are enough.
        nominal = found.mean(_is_nominal(text, text.kinds, found))
        factors *= np.clip(3 * nominal, 0.2 / found.counts**2, 1)
    return factors


def importance(features: Features, found: Candidates) -> Array:
    """What puts the terms that a text is about before those, and the names, that it mentions."""
    words, last = features.words, features.text.words[found.lasts]
    # A well-known word that is never in lower case is a place, a person or a month.
    names = (words["capital"] > 0.9) | (words["capital"] < 0) & (words["proper"] > 0)
    minor = (names | _verbs(features.text))[last] & (found.lengths == 1)
    minor |= _is_bound(features.text, found)
    recurrence: Array = 1 - 0.7 / np.sqrt(features.text.scaled(found.counts - 1) + 1)
    return recurrence * np.where(minor, 0.5, 1)


def _verbs(text: Text) -> Array:
    lexicon = text.lexicon
    verbs: Array = (lexicon.kinds == Kind.VERB) & (lexicon.entries["lemma_kind"] == Kind.VERB)
    return verbs


def _is_part_of_name(text: Text, found: Candidates) -> Array:
    """Whether capitals always run on past an edge, as they do past `Josip Broz`."""
    capitals = np.isin(text.cases, (CAPITAL, INITIAL)) & (text.roles == Role.CONTENT)
    joins = capitals[:-1] & capitals[1:]
    always: Array = found.mean(joins[found.places - 1] | joins[found.ends - 1]) == 1
    return always


def _is_bound(text: Text, found: Candidates) -> Array:
    """Whether each recurs, but never without the same word beside it, as `stainless` does."""
    bound = np.zeros(len(found), bool)
    rows = np.flatnonzero(found.counts > 1)
    recurring = found[rows]
    for places in (recurring.places - 1, recurring.ends):
        stems = text.lexicon.stems[text.words[places]]
        alike = variety(recurring.owners, stems, len(recurring))[0] == 1
        bound[rows] |= alike & (text.roles[places[recurring.bounds[:-1]]] == Role.CONTENT)
    return bound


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
