"""Which pairs of segments are no translations of each other. Real memories have such stretches."""

import numpy as np

from mwumark.core.arrays import Array
from mwumark.terminology.bilingual.sides import FUNCTION, MARK, Side

_PRIOR_ODDS = 20.0
_BY_CHANCE = 0.15  # How many of a word's usual links it still finds in a wrong pair.
_MAX_RATE = 0.8  # Even a word that is always linked may be missing from a free translation.


def reliability(source: Side, confirmed: Array) -> Array:
    """The chance that each pair is a translation, from how many of its words found their own."""
    counts = np.bincount(source.stems)
    # A word's own link is left out of its rate, so a word that occurs once tells nothing.
    rates = (np.bincount(source.stems, confirmed)[source.stems] - confirmed) / counts[source.stems]
    rates = np.minimum(rates, _MAX_RATE)
    evidence = np.where(
        confirmed, -np.log(_BY_CHANCE), np.log((1 - rates) / (1 - _BY_CHANCE * rates))
    )
    evidence[source.kinds & (FUNCTION | MARK) > 0] = 0
    log_odds = np.add.reduceat(evidence, source.bounds[:-1]) + np.log(_PRIOR_ODDS)
    chances: Array = (1 + np.tanh(log_odds / 2)) / 2
    return chances
