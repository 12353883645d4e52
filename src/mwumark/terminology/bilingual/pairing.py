"""From source terms to the rows of a glossary."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.parallel import ordered_map
from mwumark.corpus.model import Corpus
from mwumark.formats.tokeniser import split
from mwumark.terminology.bilingual.aligner import align
from mwumark.terminology.bilingual.bitext import Bitext, bitext_of
from mwumark.terminology.bilingual.choice import confidence
from mwumark.terminology.bilingual.languages import language_pair
from mwumark.terminology.bilingual.mentions import Mentions, find_mentions
from mwumark.terminology.bilingual.pairs import Pair
from mwumark.terminology.bilingual.shortlist import FORM, Shortlist, shortlist
from mwumark.terminology.bilingual.sides import CAPITAL, Side, sentences_of, side_of
from mwumark.terminology.bilingual.spans import Projector
from mwumark.terminology.bilingual.votes import champions, groups
from mwumark.terminology.terms import Term

MIN_CONFIDENCE = 0.3
_MAX_ALTERNATIVES = 3
_MAX_VARIANTS = 12
_EXAMPLE_REACH = 50  # Tokens on either side of the term.


def pair_terms(
    corpus: Corpus, source: str, target: str, terms: Sequence[Term], jobs: int | None = None
) -> list[Pair]:
    """One pair for each term, in order. `source` and `target` are language tags."""
    corpus, first, second = language_pair(corpus, source, target)
    bitext = bitext_of(corpus, first, second)
    asked = split(unicodedata.normalize("NFC", " ".join(term.term for term in terms)).lower())
    ours, theirs = side_of(corpus, bitext.source, asked), side_of(corpus, bitext.target)
    mentions = find_mentions(bitext, ours, terms)
    if not len(mentions):
        return [Pair(term.term, source_variants=term.variants) for term in terms]
    projector = Projector.of(ours, theirs, align(*sentences_of(ours, theirs), jobs))
    capitals = np.array([term.term[:1].isupper() for term in terms])
    listing = partial(shortlist, ours, theirs, projector, capitals)
    parts = [vars(part).values() for part in ordered_map(listing, mentions.batches(), jobs)]
    listed = Shortlist(*map(np.concatenate, zip(*parts, strict=True)))
    return _rows(corpus, bitext, ours, theirs, terms, mentions, listed)


def _rows(
    corpus: Corpus,
    bitext: Bitext,
    source: Side,
    target: Side,
    terms: Sequence[Term],
    mentions: Mentions,
    listed: Shortlist,
) -> list[Pair]:
    choices = listed.choices
    chosen = choices["term"]
    forms = np.concatenate([choices[list(FORM.names)].astype(FORM), listed.variants])
    target_freqs, target_weights = _frequencies(bitext, target, forms, len(terms))
    source_freqs = np.bincount(mentions.terms, mentions.copies, len(terms)).astype(int).tolist()
    source_weights = np.bincount(mentions.terms, mentions.weights)
    dice = 2 * choices["votes"] / (source_weights[chosen] + target_weights[chosen] + 1)
    scores = confidence(choices["belief"], np.minimum(dice, 1)).round(3)

    attested = _texts(source, _other_forms(source, terms, mentions), _MAX_VARIANTS)
    targets = _texts(target, forms, 1 + _MAX_VARIANTS)
    alternatives = _texts(target, listed.alternatives, _MAX_ALTERNATIVES)
    pairs = source.pairs_of(choices["example_source"])
    details = zip(
        scores.tolist(),
        target_freqs[chosen].tolist(),
        choices["freq"].tolist(),
        _examples(source, pairs, choices["example_source"]),
        _examples(target, pairs, choices["example_target"]),
        corpus.links.ids[bitext.links[pairs]].decode(),
        strict=True,
    )
    found = dict(zip(chosen.tolist(), details, strict=True))
    rows = []
    for index, term in enumerate(terms):
        score, target_freq, pair_freq, *example = found.get(index, (0.0, 0, 0, "", "", ""))
        best, others = targets[index][:1], alternatives[index]
        offered = bool(best) and score >= MIN_CONFIDENCE
        rows.append(
            Pair(
                term.term,
                best[0] if offered else "",
                others if offered else (best + others)[:_MAX_ALTERNATIVES],
                score,
                source_freqs[index],
                target_freq if offered else 0,
                min(pair_freq, target_freq) if offered else 0,
                term.variants or attested[index],
                targets[index][1:] if offered else (),
                *example,
            )
        )
    return rows


def _frequencies(bitext: Bitext, side: Side, forms: Array, terms: int) -> tuple[Array, Array]:
    """For each term, how often its target occurs in any form: plainly, and weighed as evidence."""
    spans = zip(forms["start"].tolist(), forms["end"].tolist(), strict=True)
    numbers, found, places = side.find([tuple(side.stems[a:b].tolist()) for a, b in spans])
    pairs = side.pairs_of(places)
    owners, numbers = np.divmod(
        np.unique(forms["term"] * np.int64(len(forms)) + numbers), len(forms)
    )
    freqs, weights = (
        np.bincount(owners, np.bincount(found, values[pairs])[numbers], terms)
        for values in (bitext.copies, bitext.weights)
    )
    return freqs.astype(int), weights


def _other_forms(side: Side, terms: Sequence[Term], mentions: Mentions) -> Array:
    """The inflected forms of the terms that name none themselves, the most frequent first."""
    bare = np.array([not term.variants for term in terms])
    rows = np.flatnonzero(bare[mentions.terms] & ~mentions.exact)
    owners, starts, ends = mentions.terms[rows], mentions.starts[rows], mentions.ends[rows]
    numbers = groups(owners, side.prints(side.words, starts, ends))
    samples = champions(numbers, side.kinds[starts] & CAPITAL == 0)
    samples = samples[np.lexsort((-np.bincount(numbers), owners[samples]))]
    return np.rec.fromarrays([owners[samples], starts[samples], ends[samples]], dtype=FORM)


def _texts(side: Side, forms: Array, most: int) -> dict[int, tuple[str, ...]]:
    """The text of the first forms of each term."""
    texts: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for term, text in zip(
        forms["term"].tolist(), side.texts(forms["start"], forms["end"]), strict=True
    ):
        if len(texts[term]) < most:
            texts[term] += (text,)
    return texts


def _examples(side: Side, pairs: Array, places: Array) -> list[str]:
    """The text of one side of each pair; of a long one, only what is near the place."""
    firsts, lasts = side.bounds[pairs], side.bounds[pairs + 1]
    starts = np.maximum(firsts, places - _EXAMPLE_REACH)
    ends = np.minimum(lasts, places + _EXAMPLE_REACH)
    cuts = (starts > firsts).tolist(), (ends < lasts).tolist()
    return [
        f"{'… ' * before}{text}{' …' * after}"
        for text, before, after in zip(side.texts(starts, ends), *cuts, strict=True)
    ]
