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
from mwumark.terminology.bilingual.stretches import Stretches
from mwumark.terminology.bilingual.votes import Votes, champions, highest, totals

# A form's log odds are the sum of these weights times its features.
_WEIGHTS = {
    "phrase": 0.8,
    "standing": 0.8,
    "capital": 0.55,
    "closed": 0.5,
    "inflection": -0.5,
    "shortfall": -3.8,
    "nounless": -1.5,
}
_HEAD_WEIGHT = -4.0
# The same for the log odds that a choice is right.
_CONFIDENCE = {"base": -3.5, "belief": 0.46, "dice": 3.9, "anchoring": 2.1, "scarcity": -0.4}
_NEAR = 10  # Tokens.


def form_odds(source: Side, target: Side, mentions: Mentions, votes: Votes) -> Array:
    """The odds of each form against the others of its term."""
    features = _tallies(source, target, mentions, votes) | _shapes(source, target, mentions, votes)
    odds = np.exp(sum(weight * features[name] for name, weight in _WEIGHTS.items()))
    # A phrase's odds go to its dictionary form, but do not depend on how common that is.
    phrases, nearness = votes.phrases[votes.samples], _HEAD_WEIGHT * features["head"]
    shares = odds * np.exp(nearness - highest(phrases, nearness))
    shared: Array = shares * (totals(phrases, odds) / totals(phrases, shares))
    return shared


def confidence(choices: Array, dice: Array) -> Array:
    """The chance that each choice is right, inflection aside.

    `dice` looks both ways: how often the term has this translation, and how often the phrase
    translates this term.
    """
    features = {
        "base": 1.0,
        "belief": np.log((choices["belief"] + 0.01) / (1.01 - choices["belief"])),
        "dice": np.sqrt(dice),
        "anchoring": choices["anchoring"],
        "scarcity": -np.log(np.clip(choices["votes"], 1e-9, 1)),
    }
    log_odds = sum(weight * features[name] for name, weight in _CONFIDENCE.items())
    chances: Array = 1 / (1 + np.exp(-log_odds))
    return chances


def anchoring(mentions: Stretches, confirmed: Array) -> Array:
    """The share of the words in and near each mention whose links are borne out elsewhere.

    Among those, a new word is found by elimination. Without them, word order alone is the guide.
    """
    near = mentions.widened(_NEAR)
    shares: Array = (near.content_words(confirmed) + 0.5) / (near.content_words() + 1)
    return shares


def _tallies(source: Side, target: Side, mentions: Mentions, votes: Votes) -> dict[str, Array]:
    """Log counts of votes. A term is cited in its plain form where it stands apart."""
    first, last = source.kinds[mentions.starts], source.kinds[mentions.ends - 1]
    unnested = (first & CONTENT_BEFORE == 0) & (last & CONTENT_AFTER == 0)
    closed = (first & CLOSED_BEFORE > 0) & (last & CLOSED_AFTER > 0)
    whole = (first & FIRST > 0) & (last & LAST > 0)
    standing = 1 + 2 * unnested + 3 * closed + 3 * (first & CAPITAL > 0) + 10 * whole
    exact = votes.weights * mentions.exact[votes.mentions]
    capital = target.kinds[votes.spans.starts] & CAPITAL > 0
    return {
        "phrase": np.log(totals(votes.phrases, votes.weights)[votes.samples] + 0.1),
        "standing": np.log(np.bincount(votes.forms, exact * standing[votes.mentions]) + 0.3),
        "capital": np.log(np.bincount(votes.forms, exact * capital) + 0.1),
        "closed": np.log(np.bincount(votes.forms, exact * closed[votes.mentions]) + 0.1),
    }


def _shapes(source: Side, target: Side, mentions: Mentions, votes: Votes) -> dict[str, Array]:
    """How each form compares with its term, as that is given."""
    forms, mentioned = votes.spans[votes.samples], Stretches(source, mentions.starts, mentions.ends)
    terms = np.cumsum(changes(mentions.terms)) - 1
    given = champions(terms, mentions.exact)[terms[votes.mentions[votes.samples]]]
    # A term is taken for a plural where the text has it in a plainer form too.
    plainness = -mentioned.inflection()
    plural = (mentions.exact & (plainness < highest(terms, plainness)))[given]
    # Letters, not words, since one compound may translate several words.
    expected = mentioned[given].letters() * target.letters / source.letters
    return {
        "inflection": forms.inflection() * ~plural,
        "head": forms.head_inflection(plural),
        "shortfall": np.maximum(np.log((expected + 2) / (forms.letters() + 2)), 0),
        "nounless": forms.nouns() == 0,
    }
