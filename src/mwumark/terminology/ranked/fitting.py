"""Fits a model to texts whose terms are listed. Only this module needs LightGBM."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.errors import InputError, MwumarkError
from mwumark.corpus.model import Corpus
from mwumark.terminology.evaluation import comparable
from mwumark.terminology.ranked.candidates import Candidates, find_candidates
from mwumark.terminology.ranked.features import Features
from mwumark.terminology.ranked.forest import DEPTH, Forest, Tree
from mwumark.terminology.ranked.forms import attested_forms
from mwumark.terminology.ranked.model import Model
from mwumark.terminology.ranked.ranking import SCREEN_FLOOR, screen, second_stage
from mwumark.terminology.ranked.text import Text
from mwumark.terminology.ranked.word_features import Columns

NO_LANGUAGE = "qaa"  # A tag for private use, so no library has words for it.
_COMMON = {
    "objective": "cross_entropy",
    "max_depth": DEPTH,
    "max_bin": 31,
    "min_data_in_leaf": 40,
    "lambda_l2": 30,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
_SCREEN = {"num_iterations": 40, "learning_rate": 0.25, "num_leaves": 32, "feature_fraction": 0.6}
# Each tree sees few features, so that the model leans on no habit of a few texts.
_RANKER = {"num_iterations": 300, "learning_rate": 0.06, "num_leaves": 36, "feature_fraction": 0.1}
# Excerpts teach the model small inputs. Each is this many segments long.
_EXCERPTS = (300, 60, 60, 15, 15, 15)


@dataclass(frozen=True)
class Sample:
    """The candidates of a text or an excerpt, with their labels."""

    features: Features
    found: Candidates
    forms: Array  # How many each candidate has,
    hits: Array  # and how many of those are terms.
    weight: float
    terms: int  # In the gold list, if this is the whole text as it stands; else 0.

    @classmethod
    def of(cls, corpus: Corpus, gold: set[str], weight: float, terms: int = 0) -> Self:
        text = Text.of(corpus, 0)
        found = find_candidates(text)
        spelled = [set(map(comparable, row)) for row in attested_forms(corpus, text, found)]
        forms, hits = np.array([(len(row), len(row & gold)) for row in spelled]).T
        return cls(Features(text, found), found, forms, hits, weight, terms)


def samples_of(corpus: Corpus, gold: Sequence[str]) -> list[Sample]:
    """A text in one language: whole, in excerpts, and as if we knew nothing of its language."""
    terms = set(map(comparable, gold))
    if not len(find_candidates(Text.of(corpus, 0))):
        raise InputError("there are no words to learn from", corpus.texts[0])
    whole = Sample.of(corpus, terms, 1.0, len(terms))
    if not whole.hits.any():
        raise InputError("none of the gold terms occurs in this text", corpus.texts[0])
    unknown = replace(corpus, languages=[NO_LANGUAGE])
    parts = [(unknown, 0.15), *((part, 0.5) for part in _excerpts(corpus))]
    usable = ((part, weight) for part, weight in parts if len(Text.of(part, 0).content))
    return [whole, *(Sample.of(part, terms, weight) for part, weight in usable)]


def fit_model(samples: Sequence[Sample], notice: str) -> Model:
    random = np.random.default_rng(0)

    def thinned(sample: Sample, rows: Array, share: float) -> tuple[Array, Array]:
        """Most candidates are no terms, and a few of those stand for the rest."""
        shares = np.where(sample.hits[rows] > 0, 1, share) * min(1, 2 * sample.weight)
        taken = np.flatnonzero(random.random(len(rows)) < shares)
        return taken, (sample.weight * np.sqrt(sample.forms[rows]) / shares)[taken]

    lessons = []
    for sample in samples:
        rows, weights = thinned(sample, np.arange(len(sample.found)), 0.15)
        columns = sample.features.quick(sample.found[rows])
        lessons.append((columns, (sample.hits / sample.forms)[rows], weights))
    first = _boost(lessons, _SCREEN)
    lessons, densities, coverages = [], [], []
    for sample in samples:
        screened = screen(sample.features, sample.found, first, 1)
        passed, columns_of = second_stage(sample.features, sample.found, screened)
        rows, weights = thinned(sample, passed, 0.5)
        lessons.append((columns_of(rows), (sample.hits / sample.forms)[passed[rows]], weights))
        if sample.terms:
            reached = sample.hits[screened >= SCREEN_FLOOR].sum() + 1
            densities.append(reached / sample.features.text.distinct_words)
            coverages.append(min(1, reached / sample.terms))
    density, coverage = (_short(np.mean(values)) for values in (densities, coverages))
    return Model(notice, density, coverage, first, _boost(lessons, _RANKER))


def _excerpts(corpus: Corpus) -> Iterator[Corpus]:
    bounds = corpus.segments.bounds
    for number, size in enumerate(_EXCERPTS, 1):
        first = len(bounds) * number // (len(_EXCERPTS) + 1)
        if first + size < len(bounds):
            languages = np.full_like(corpus.token_languages, -1)
            inside = slice(bounds[first], bounds[first + size])
            languages[inside] = corpus.token_languages[inside]
            yield replace(corpus, token_languages=languages)


def _boost(lessons: Sequence[tuple[Columns, Array, Array]], settings: dict[str, float]) -> Forest:
    try:
        import lightgbm
    except ImportError as error:
        raise MwumarkError("fitting needs LightGBM: pip install lightgbm") from error
    columns, labels, weights = zip(*lessons, strict=True)
    names = sorted(columns[0])
    tables = [np.stack([part[name] for name in names], 1, dtype=np.float32) for part in columns]
    data = lightgbm.Dataset(
        np.concatenate(tables), np.concatenate(labels), weight=np.concatenate(weights)
    )
    trees = lightgbm.train(_COMMON | settings, data).dump_model()["tree_info"]
    return Forest(names, [_plain(tree["tree_structure"]) for tree in trees])


def _plain(node: dict[str, Any]) -> Tree:
    if "leaf_value" in node:
        return round(float(node["leaf_value"]), 3)
    children = _plain(node["left_child"]), _plain(node["right_child"])
    return [node["split_feature"], _short(node["threshold"]), *children]


def _short(number: float) -> float:
    return float(f"{round(number, 6):.3g}")
