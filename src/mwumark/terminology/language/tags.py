"""Lemmas and word classes from a corpus's own annotation: MULTEXT-East, UD or Penn tags."""

import re

import numpy as np

from mwumark.core.arrays import Array, changes
from mwumark.corpus.model import Corpus
from mwumark.terminology.language.grammar import Kind
from mwumark.terminology.language.lexicon import Annotation

_UNIVERSAL = {
    Kind.NOUN: "NOUN|PROPN",
    Kind.ADJECTIVE: "ADJ",
    Kind.VERB: "VERB",
    Kind.MANNER: "ADV",
    Kind.CLOSED: "ADP|AUX|CCONJ|SCONJ|DET|PART|PRON|NUM|INTJ",
}
_PENN = {
    Kind.NOUN: "NNP?S?|NPS?",
    Kind.ADJECTIVE: "JJ[RS]?|V[BV][GN]",
    Kind.VERB: "V[BHV][DPZ]?",
    Kind.MANNER: "RB[RS]?",
    Kind.CLOSED: r"IN|DT|CC|CD|MD|TO|PRP\$?|PP\$?|W(DT|P|RB)|EX|PDT|RP",
}
# The Slovene letters of MULTEXT-East (So, Pp, Gg) are told from the English ones by the second.
_MULTEXT = {
    Kind.NOUN: "N[cp][a-z-]*|S[ol][mzs][a-z-]+",
    Kind.ADJECTIVE: "A[fgsp][a-z-]*|P[psd][nps][mzs][edm][irdtmo][nd]?",
    Kind.VERB: "Vm[a-z0-9-]*|Gg[a-z-]*",
    Kind.MANNER: "R[a-z-]*",
    Kind.CLOSED: "[SCPDTQMZKL][a-z0-9-]*|V[aocbdp][a-z0-9-]*|Gp[a-z-]*",
}
_PATTERNS = [
    (re.compile(rf"(?:^#?|\b(?:UPosTag=|mte:|msd:))(?:{pattern})(?:$|[ |])", re.ASCII), kind)
    for tagset in (_UNIVERSAL, _PENN, _MULTEXT)
    for kind, pattern in tagset.items()
]


def kind_of(tag: str) -> Kind:
    return next((kind for pattern, kind in _PATTERNS if pattern.search(tag)), Kind.UNKNOWN)


def tag_kinds(corpus: Corpus, tokens: Array) -> Array | None:
    """The Kind of each token, or None unless the tags are of a set that we can read."""
    if corpus.tags is None:
        return None
    kinds: Array = np.array([kind_of(tag) for tag in corpus.tag_names], np.int8)[
        corpus.tags[tokens]
    ]
    return kinds if np.mean(kinds == Kind.NOUN) > 0.05 else None


def annotate(corpus: Corpus, tokens: Array, words: Array, kinds: Array | None) -> Annotation:
    """The commonest lemma and Kind of each of the words, which stand at `tokens`."""
    lemmas = None
    if corpus.lemmas is not None:
        numbers = _commonest(words, corpus.lemmas[tokens]).tolist()
        lemmas = [corpus.vocabulary[lemma].lower() for lemma in numbers]
    return Annotation(lemmas, None if kinds is None else _commonest(words, kinds))


def _commonest(words: Array, values: Array) -> Array:
    pairs, counts = np.unique(words.astype(np.int64) << 32 | values, return_counts=True)
    pairs = pairs[np.lexsort((-counts, pairs >> 32))]
    commonest: Array = pairs[changes(pairs >> 32)] & 0xFFFFFFFF
    return commonest
