"""What is shown for each term: the best form, its variants, the alternatives and an example."""

from dataclasses import dataclass

import numpy as np

from mwumark.core.arrays import Array, changes
from mwumark.terminology.bilingual.choice import anchoring, form_odds
from mwumark.terminology.bilingual.mentions import Mentions
from mwumark.terminology.bilingual.sides import CAPITAL, FIRST, Side
from mwumark.terminology.bilingual.spans import Projector
from mwumark.terminology.bilingual.stretches import Stretches
from mwumark.terminology.bilingual.votes import Votes, champions, totals

# An alternative needs about two mentions, or one where the choice itself has few.
_ALTERNATIVE_VOTES = 1.3
_ALTERNATIVE_SHARES = 0.04, 0.2  # Of the choice's votes: always needed, and always enough.
_EXAMPLE_TOKENS = 14

FORM = np.dtype([("term", "i4"), ("start", "i4"), ("end", "i4")])
_CHOICE = np.dtype(
    [
        ("form", FORM),
        ("belief", "f8"),  # The phrase's share of the odds of all the term's forms.
        ("votes", "f8"),
        ("anchoring", "f8"),  # Of the example.
        ("freq", "i8"),  # Of the mentions that the phrase translates.
        ("example_source", "i4"),  # The places of a mention, and of its translation.
        ("example_target", "i4"),
    ]
)


@dataclass(frozen=True)
class Shortlist:
    """Rows stand by term, the best first. A FORM points at one occurrence in the target."""

    choices: Array
    variants: Array  # The other forms of the chosen phrase.
    alternatives: Array  # The best form of each other phrase that is worth a look.


def shortlist(
    source: Side, target: Side, projector: Projector, capitals: Array, mentions: Mentions
) -> Shortlist:
    """`capitals` tells for each term whether it is given with one."""
    votes = Votes.cast(mentions, projector, target)
    forms = _forms(source, target, capitals, mentions, votes)
    terms, phrases = np.cumsum(changes(forms["term"])) - 1, votes.phrases[votes.samples]
    odds = form_odds(source, target, mentions, votes)
    # A form that is no mention's likely reading would be shown with a frequency of 0.
    shown = odds * (np.bincount(votes.forms, votes.likely) > 0)
    best = champions(terms, shown)
    is_best, chosen = np.arange(len(forms)) == best[terms], phrases == phrases[best][terms]

    choices = np.zeros(len(best), _CHOICE)
    choices["form"] = forms[best]
    choices["belief"] = np.bincount(terms, odds * chosen) / np.bincount(terms, odds)
    choices["votes"] = np.bincount(votes.phrases, votes.weights)[phrases[best]]
    backers = np.flatnonzero(chosen[votes.forms] & votes.likely)
    voters, owners = votes.mentions[backers], terms[votes.forms[backers]]
    choices["freq"] = np.bincount(owners, mentions.copies[voters] * changes(voters))
    merits = _example_merits(source, mentions)[voters] * (1 + is_best[votes.forms[backers]])
    examples = backers[champions(owners, merits * votes.chances[backers])]
    cited = Stretches(source, mentions.starts, mentions.ends)[votes.mentions[examples]]
    choices["example_source"], choices["example_target"] = (
        cited.starts,
        votes.spans.starts[examples],
    )
    choices["anchoring"] = anchoring(cited, projector.alignment.confirmed)

    # Where the chosen phrase is a candidate, a rival is only the same text with other edges.
    elsewhere = totals(votes.mentions, chosen[votes.forms]) == 0
    support = np.bincount(votes.phrases, votes.weights * votes.likely * elsewhere)[phrases]
    needed = np.clip(_ALTERNATIVE_VOTES, *np.outer(_ALTERNATIVE_SHARES, choices["votes"]))
    leads = champions(phrases, shown)
    leads = leads[support[leads] > np.maximum(needed, 0.5)[terms[leads]]]
    variants = np.flatnonzero(chosen & ~is_best & (shown > 0))
    return Shortlist(choices, _ranked(forms, variants, odds), _ranked(forms, leads, support))


def _forms(source: Side, target: Side, capitals: Array, mentions: Mentions, votes: Votes) -> Array:
    """Each form, with the capitals that it usually has where the term has the given ones."""
    alike = (source.kinds[mentions.starts] & CAPITAL > 0) == capitals[mentions.terms]
    kinds, terms = target.kinds[votes.spans.starts], mentions.terms[votes.mentions]
    capital = kinds & CAPITAL > 0
    doubts = 2 * ~alike[votes.mentions] + capital * (3 * (kinds & FIRST > 0) + ~capitals[terms])
    weights = votes.chances * 0.1**doubts
    spellings = votes.spans.numbered(votes.forms, target.forms)
    usual = champions(votes.forms, totals(spellings, weights))
    columns = terms, votes.spans.starts, votes.spans.ends
    return np.rec.fromarrays([column[usual] for column in columns], dtype=FORM)


def _example_merits(source: Side, mentions: Mentions) -> Array:
    """A good example has the very term, in a translated sentence of easy length."""
    sizes = source.bounds[mentions.pairs + 1] - source.bounds[mentions.pairs]
    ease = np.minimum(sizes / _EXAMPLE_TOKENS, _EXAMPLE_TOKENS / sizes) ** 0.5
    merits: Array = ease * (1 + mentions.exact) * np.minimum(mentions.weights, 1)
    return merits


def _ranked(forms: Array, rows: Array, merits: Array) -> Array:
    ranked: Array = forms[rows[np.lexsort((-merits[rows], forms["term"][rows]))]]
    return ranked
