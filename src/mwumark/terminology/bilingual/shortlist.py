"""What is shown for each term: the best form, its variants, the alternatives and an example."""

from dataclasses import dataclass

import numpy as np

from mwumark.core.arrays import Array, changes
from mwumark.terminology.bilingual.choice import form_odds
from mwumark.terminology.bilingual.mentions import Mentions
from mwumark.terminology.bilingual.sides import CAPITAL, FIRST, Side
from mwumark.terminology.bilingual.spans import Projector
from mwumark.terminology.bilingual.votes import Votes, champions, groups, totals

_MIN_ALTERNATIVE_VOTES = 0.6
_MIN_ALTERNATIVE_SHARE = 0.05  # Of the best phrase's votes.
_EXAMPLE_WORDS = 14

FORM = np.dtype([("term", "i4"), ("start", "i4"), ("end", "i4")])
CHOICE = np.dtype(
    [
        *FORM.descr,
        ("belief", "f8"),  # The phrase's share of the odds of all the term's forms.
        ("votes", "f8"),
        ("freq", "i8"),  # Of the mentions that the phrase translates.
        ("example_source", "i4"),  # The places of a mention, and of its translation.
        ("example_target", "i4"),
    ]
)


@dataclass(frozen=True)
class Shortlist:
    """Rows stand by term, the best first. Each points at one occurrence in the target."""

    choices: Array  # CHOICE
    variants: Array  # FORM: the other forms of the chosen phrase.
    alternatives: Array  # FORM: the best form of each other phrase that is worth a look.


def shortlist(
    source: Side, target: Side, projector: Projector, capitals: Array, mentions: Mentions
) -> Shortlist:
    """`capitals` tells for each term whether it is given with one."""
    votes = Votes.cast(mentions, projector, target)
    if not len(votes.mentions):
        return Shortlist(np.zeros(0, CHOICE), np.zeros(0, FORM), np.zeros(0, FORM))
    weights, likely = votes.chances * mentions.weights[votes.mentions], votes.likely
    shown = _spellings(source, target, capitals, mentions, votes)
    forms = np.zeros(len(shown), FORM)
    forms["term"] = mentions.terms[votes.mentions[shown]]
    forms["start"], forms["end"] = votes.starts[shown], votes.ends[shown]
    terms, phrases = np.cumsum(changes(forms["term"])) - 1, votes.phrases[shown]

    # A form that is nowhere among the likeliest readings has no occurrence to show for itself.
    attested = np.bincount(votes.forms, likely) > 0
    odds = form_odds(source, target, mentions, votes)
    best = champions(terms, odds * attested)
    chosen = phrases == phrases[best][terms]
    choices = np.zeros(len(best), CHOICE)
    choices[["term", "start", "end"]] = forms[best]
    choices["belief"] = np.bincount(terms, odds * chosen) / np.bincount(terms, odds)
    choices["votes"] = np.bincount(votes.phrases, weights)[phrases[best]]

    backers = np.flatnonzero(chosen[votes.forms] & likely)
    backers = backers[changes(votes.mentions[backers])]
    choices["freq"] = np.bincount(
        terms[votes.forms[backers]], mentions.copies[votes.mentions[backers]], len(best)
    )
    merits = (
        _example_merits(source, mentions, votes)
        * (chosen[votes.forms] & likely)
        * (1 + np.isin(votes.forms, best))
    )
    examples = champions(terms[votes.forms], merits)
    choices["example_source"] = mentions.starts[votes.mentions[examples]]
    choices["example_target"] = votes.starts[examples]

    variants = chosen & attested
    variants[best] = False
    # Where the chosen phrase is a candidate, a rival is only the same text with other edges.
    elsewhere = totals(votes.mentions, chosen[votes.forms]) == 0
    support = np.bincount(votes.phrases, weights * likely * elsewhere)[phrases]
    needed = np.maximum(_MIN_ALTERNATIVE_VOTES, _MIN_ALTERNATIVE_SHARE * choices["votes"])
    leads = np.zeros(len(forms), bool)
    leads[champions(phrases, odds * attested)] = True
    alternatives = leads & (support >= needed[terms])
    return Shortlist(choices, _ranked(forms, variants, odds), _ranked(forms, alternatives, support))


def _spellings(
    source: Side, target: Side, capitals: Array, mentions: Mentions, votes: Votes
) -> Array:
    """For each form, a vote that has its usual capitals where the term has the given ones."""
    alike = (source.kinds[mentions.starts] & CAPITAL > 0) == capitals[mentions.terms]
    opening = target.kinds[votes.starts] & (FIRST | CAPITAL) == FIRST | CAPITAL
    weights = votes.chances * np.where(alike[votes.mentions], 1, 0.01) * np.where(opening, 0.001, 1)
    spellings = groups(votes.forms, target.prints(target.forms, votes.starts, votes.ends))
    return champions(votes.forms, totals(spellings, weights))


def _example_merits(source: Side, mentions: Mentions, votes: Votes) -> Array:
    """A good example is sure, has the very term, and is a sentence of easy length."""
    sizes = source.bounds[mentions.pairs + 1] - source.bounds[mentions.pairs]
    ease = np.minimum(sizes / _EXAMPLE_WORDS, _EXAMPLE_WORDS / sizes) ** 0.5
    fitness = ease * (1 + mentions.exact) * np.minimum(mentions.weights, 1)
    merits: Array = votes.chances * fitness[votes.mentions]
    return merits


def _ranked(forms: Array, kept: Array, merits: Array) -> Array:
    ranked: Array = forms[kept][np.lexsort((-merits[kept], forms["term"][kept]))]
    return ranked
