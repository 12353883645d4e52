"""How a language's units are translated: by a unit, a word or some other phrase."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from mwumark.corpus.model import Corpus
from mwumark.export.report.units import Units
from mwumark.terminology.bilingual.pairing import pair_terms
from mwumark.terminology.terms import Term

# The share is estimated from this many units, and as many of the best are translated for show.
SAMPLED_UNITS = 20_000


@dataclass(frozen=True)
class Share:
    into: str
    sampled: int
    whole: bool  # The sample is all the contiguous units.
    units: int
    words: int
    phrases: int  # The rest of the sample got no translation.


@dataclass(frozen=True)
class Translations:
    share: Share | None
    forms: dict[int, tuple[str, ...]]  # By the unit's rank.


def translate_units(
    corpus: Corpus, units: list[Units], language: int, partner: int, jobs: int | None
) -> Translations:
    own, theirs = units[language], units[partner]
    contiguous = np.flatnonzero(~own.gapped)
    size = min(SAMPLED_UNITS, len(contiguous))
    if not len(own):
        return Translations(None, {})
    # Even steps down the ranking give good and poor units their due weight.
    sample = contiguous[np.arange(size) * len(contiguous) // max(size, 1)]
    ranks = np.union1d(sample, np.arange(min(SAMPLED_UNITS, len(own))))
    source, target = corpus.languages[language], corpus.languages[partner]
    terms = [Term(source, phrase, (), 0, 0.0) for phrase in own.phrases(corpus, ranks)]
    pairs = {pair.source: pair for pair in pair_terms(corpus, source, target, terms, jobs)}
    forms = {
        rank: (pair.target, *pair.target_variants)
        for rank, term in zip(ranks.tolist(), terms, strict=True)
        if (pair := pairs.get(term.term)) and pair.target
    }
    known = set(map(_folded, theirs.phrases(corpus, np.flatnonzero(~theirs.gapped))))
    kinds = Counter(_kind(forms[rank], known) for rank in sample.tolist() if rank in forms)
    share = Share(
        target, size, size == len(contiguous), kinds["unit"], kinds["word"], kinds["phrase"]
    )
    return Translations(share if size else None, forms)


def _kind(forms: tuple[str, ...], units: set[str]) -> str:
    if " " not in forms[0] and _folded(forms[0]) not in units:
        return "word"
    return "phrase" if units.isdisjoint(map(_folded, forms)) else "unit"


def _folded(phrase: str) -> str:
    return " ".join(phrase.lower().split())
