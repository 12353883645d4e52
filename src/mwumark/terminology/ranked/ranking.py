"""Scores candidates in two stages, and decides how many of them to list."""

from collections.abc import Callable

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.errors import InputError
from mwumark.core.parallel import ordered_map
from mwumark.terminology.ranked.candidates import Candidates
from mwumark.terminology.ranked.features import Features
from mwumark.terminology.ranked.forest import Forest, logistic
from mwumark.terminology.ranked.model import Model
from mwumark.terminology.ranked.relations import relations
from mwumark.terminology.ranked.word_features import Columns

# A candidate that the screen gives a lower chance goes no further.
SCREEN_FLOOR = 0.02
_BATCH = 20_000


def screen(features: Features, found: Candidates, forest: Forest, jobs: int | None) -> Array:
    return _predict(forest, lambda rows: features.quick(found[rows]), len(found), jobs)


def second_stage(
    features: Features, found: Candidates, screened: Array
) -> tuple[Array, Callable[[Array], Columns]]:
    """The rows that pass the screen, and what makes the columns for any of those."""
    passed = np.flatnonzero(screened >= SCREEN_FLOOR)
    kept = found[passed]
    related = relations(features.text, kept, screened[passed])
    return passed, lambda rows: features.full(kept[rows]) | {n: c[rows] for n, c in related.items()}


def rank(features: Features, found: Candidates, model: Model, jobs: int | None) -> Array:
    """The chance that each candidate is a term."""
    chances = screen(features, found, model.screen, jobs)
    passed, columns = second_stage(features, found, chances)
    chances[passed] = _predict(model.ranker, columns, len(passed), jobs)
    return chances


def calibrated(chances: Array, forms: Array, usual: float) -> Array:
    """Shifts all odds, so that the terms expected are midway between their own count and `usual`.

    Each text misleads the trees in its own way, while terms keep fairly in step with vocabulary.
    """
    wanted = np.sqrt((chances * forms).sum() * usual)
    odds = np.log(chances / (1 - chances))
    for _ in range(8):
        odds += np.float32(np.log(wanted / (logistic(odds) * forms).sum()))
    return logistic(odds)


def cut_off(chances: Array, forms: Array, coverage: float) -> Array:
    """The rows of the likeliest candidates, as many as give the highest expected F1."""
    if not len(chances):
        return np.zeros(0, np.int64)
    # Most candidates are far below any peak, and sorting them would take longer than the rest.
    order = np.flatnonzero(chances >= chances.max() / 100)
    order = order[np.argsort(-chances[order])]
    hits = np.cumsum(chances[order] * forms[order], dtype=np.float64)
    expected = np.sum(chances * forms, dtype=np.float64) / coverage
    last = order[np.argmax(hits / (np.cumsum(forms[order]) + expected))]
    return np.flatnonzero(chances >= chances[last])


def _predict(
    forest: Forest, columns: Callable[[Array], Columns], size: int, jobs: int | None
) -> Array:
    def predict(first: int) -> Array:
        made = columns(np.arange(first, min(first + _BATCH, size)))
        if unknown := set(forest.features) - made.keys():
            raise InputError(f"the model needs {min(unknown)!r}, which is no feature; fit it again")
        return forest.predict(made)

    batches = ordered_map(predict, list(range(0, size, _BATCH)), jobs)
    return np.concatenate([np.zeros(0, np.float32), *batches])
