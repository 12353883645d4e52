"""Chooses among the forms that the mentions of a term vote for. docs/glossary.md has the tuning."""

import numpy as np

from mwumark.core.arrays import Array, changes
from mwumark.terminology.bilingual.mentions import Mentions
from mwumark.terminology.bilingual.sides import (
    CAPITAL,
    CLOSED_AFTER,
    CLOSED_BEFORE,
    CONTENT_AFTER,
    CONTENT_BEFORE,
    FIRST,
    LAST,
    Side,
)
from mwumark.terminology.bilingual.votes import Votes, champions

# A form's log odds are the sum of these weights times its features.
_WEIGHTS = {
    "standing": 1.0,
    "phrase": 0.6,
    "capital": 0.6,
    "closed": 0.3,
    "inflection": -1.1,
    "shortfall": -4.2,
}
# The log odds that a choice is right, from those that it beats its rivals and from Dice.
_CONFIDENCE = (-0.75, 0.7, 1.85)


def form_odds(source: Side, target: Side, mentions: Mentions, votes: Votes) -> Array:
    """The odds of each form against the others of its term."""
    features = _tallies(source, target, mentions, votes) | _shapes(source, target, mentions, votes)
    odds: Array = np.exp(sum(weight * features[name] for name, weight in _WEIGHTS.items()))
    return odds


def confidence(belief: Array, dice: Array) -> Array:
    """The chance that a phrase is right.

    `belief` is its share of the odds of all the term's forms. `dice` looks both ways: how often
    the term has this translation, and how often this phrase translates the term.
    """
    base, for_belief, for_dice = _CONFIDENCE
    odds = np.exp(base + for_dice * dice) * ((belief + 0.01) / (1.01 - belief)) ** for_belief
    chances: Array = odds / (1 + odds)
    return chances


def _tallies(source: Side, target: Side, mentions: Mentions, votes: Votes) -> dict[str, Array]:
    """Log counts of votes. A term is cited in its plain form where it stands apart."""
    first, last = source.kinds[mentions.starts], source.kinds[mentions.ends - 1]
    unnested = (first & CONTENT_BEFORE == 0) & (last & CONTENT_AFTER == 0)
    closed = (first & CLOSED_BEFORE > 0) & (last & CLOSED_AFTER > 0)
    whole = (first & FIRST > 0) & (last & LAST > 0)
    standing = 1 + 2 * unnested + 3 * closed + 3 * (first & CAPITAL > 0) + 10 * whole
    weights = votes.chances * mentions.weights[votes.mentions]
    exact = weights * mentions.exact[votes.mentions]
    capital = target.kinds[votes.starts] & CAPITAL > 0
    phrases = np.zeros(votes.forms.max(initial=-1) + 1, np.int64)
    phrases[votes.forms] = votes.phrases
    return {
        "standing": np.log(np.bincount(votes.forms, exact * standing[votes.mentions]) + 0.3),
        "phrase": np.log(np.bincount(votes.phrases, weights)[phrases] + 0.1),
        "capital": np.log(np.bincount(votes.forms, exact * capital) + 0.1),
        "closed": np.log(np.bincount(votes.forms, exact * closed[votes.mentions]) + 0.1),
    }


def _shapes(source: Side, target: Side, mentions: Mentions, votes: Votes) -> dict[str, Array]:
    """How each form compares with its term, as that is given."""
    samples = np.unique(votes.forms, return_index=True)[1]
    starts, ends = votes.starts[samples], votes.ends[samples]
    terms = np.cumsum(changes(mentions.terms)) - 1
    distances = source.distance(mentions.starts, mentions.ends)
    given, plainest = champions(terms, mentions.exact), champions(terms, -distances)
    # A plural asks for a plural. A form that the text lacks is taken for the dictionary form.
    plain = (distances[given] <= distances[plainest]) | ~mentions.exact[given]
    # Letters, not words, since one compound may translate several words.
    expected = source.letters(mentions.starts[given], mentions.ends[given])
    expected = expected * (target.all_letters + 1) / (source.all_letters + 1)
    owners = terms[votes.mentions[samples]]
    shortfall = np.log((expected[owners] + 2) / (target.letters(starts, ends) + 2))
    return {
        "inflection": target.distance(starts, ends) * plain[owners],
        "shortfall": np.maximum(shortfall, 0),
    }
