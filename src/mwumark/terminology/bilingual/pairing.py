"""From source terms to the rows of a glossary."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from mwumark.core.parallel import ordered_map
from mwumark.corpus.model import Corpus
from mwumark.formats.tokeniser import split
from mwumark.terminology.bilingual.aligner import align
from mwumark.terminology.bilingual.bitext import bitext_of
from mwumark.terminology.bilingual.languages import language_pair
from mwumark.terminology.bilingual.mentions import find_mentions
from mwumark.terminology.bilingual.pairs import Pair
from mwumark.terminology.bilingual.reliability import reliability
from mwumark.terminology.bilingual.rows import Findings
from mwumark.terminology.bilingual.shortlist import Shortlist, shortlist
from mwumark.terminology.bilingual.sides import sentences_of, side_of
from mwumark.terminology.bilingual.spans import Projector
from mwumark.terminology.terms import Term


def pair_terms(
    corpus: Corpus, source: str, target: str, terms: Sequence[Term], jobs: int | None = None
) -> list[Pair]:
    """One pair for each term, in order. `source` and `target` are language tags."""
    corpus, first, second = language_pair(corpus, source, target)
    bitext = bitext_of(corpus, first, second)
    asked = split(unicodedata.normalize("NFC", " ".join(term.term for term in terms).lower()))
    ours, theirs = side_of(corpus, bitext.source, asked), side_of(corpus, bitext.target)
    alignment = align(*sentences_of(ours, theirs), jobs)
    bitext = replace(bitext, weights=bitext.weights * reliability(ours, alignment.confirmed))
    mentions = find_mentions(bitext, ours, terms)
    capitals = np.array([term.term[:1].isupper() for term in terms], bool)
    listing = partial(shortlist, ours, theirs, Projector.of(ours, theirs, alignment), capitals)
    parts = [vars(part).values() for part in ordered_map(listing, mentions.batches(), jobs)]
    listed = Shortlist(*map(np.concatenate, zip(*parts, strict=True)))
    return Findings(terms, bitext, ours, theirs, mentions, listed).pairs()
