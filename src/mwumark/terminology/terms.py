"""The terms of one language, best first."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from mwumark.corpus.model import Corpus
from mwumark.terminology.ranked.candidates import find_candidates
from mwumark.terminology.ranked.features import Features
from mwumark.terminology.ranked.forms import attested_forms, count_forms
from mwumark.terminology.ranked.model import Model, default_model
from mwumark.terminology.ranked.plausibility import importance, plausibility
from mwumark.terminology.ranked.ranking import SCREEN_FLOOR, calibrated, cut_off, rank
from mwumark.terminology.ranked.text import Text

_HOPELESS = 0.05


@dataclass(frozen=True)
class Term:
    lang: str
    term: str  # The attested form nearest to the dictionary form.
    variants: tuple[str, ...]  # Its other attested forms, the most frequent first.
    freq: int  # Of all its forms together.
    score: float
    status: str = ""  # A reviewer's decision.


def find_terms(
    corpus: Corpus,
    language: int,
    *,
    top: int | None = None,
    min_words: int = 1,
    min_freq: int = 1,
    stopwords: Iterable[str] = (),
    sift: Callable[[list[Term]], list[Term]] = list,
    model: Model | None = None,
    jobs: int | None = None,
) -> list[Term]:
    """The `top` best terms, or else as many as give the highest expected F1.

    `sift` drops unwanted terms, which then do not count towards `top`.
    """
    model = model or default_model()
    text = Text.of(corpus, language, stopwords)
    found = find_candidates(text)
    if not len(found):
        return []
    features = Features(text, found)
    chances = rank(features, found, model, jobs) * plausibility(features, found)
    forms = np.ones(len(found), np.int32)
    counted = np.flatnonzero((chances >= SCREEN_FLOOR) & (found.counts > 1))
    forms[counted] = count_forms(text, found[counted])
    chances = calibrated(chances, forms, model.density * text.distinct_words)
    rows = np.flatnonzero((found.lengths >= min_words) & (found.freqs >= min_freq))
    if top is None:
        # Phrases are harder to judge than words, so one threshold would leave out too many.
        kinds = rows[found.lengths[rows] == 1], rows[found.lengths[rows] > 1]
        rows = np.concatenate([k[cut_off(chances[k], forms[k], model.coverage)] for k in kinds])
        # The best of a hopeless kind is still no term.
        rows = rows[chances[rows] >= _HOPELESS * chances[rows].max(initial=0)]
    scores = chances * importance(features, found)
    rows = rows[np.argsort(-scores[rows], kind="stable")]
    terms: list[Term] = []
    done = 0
    # Spelling a term out costs more than ranking it, so we go no further down than `top` needs.
    while done < len(rows) and (top is None or len(terms) < top):
        some = rows[done : None if top is None else 2 * done + top]
        columns = (
            attested_forms(corpus, text, found[some]),
            found.freqs[some].tolist(),
            scores[some].tolist(),
        )
        terms += sift(
            [
                Term(corpus.languages[language], term, tuple(variants), freq, score)
                for (term, *variants), freq, score in zip(*columns, strict=True)
            ]
        )
        done += len(some)
    return terms[:top]
