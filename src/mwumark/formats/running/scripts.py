"""Tells when running text is in a script that has no spaces between its words."""

import re

import numpy as np

from mwumark.core.arrays import Array
from mwumark.corpus.model import PUNCTUATION, Corpus

# Each group of scripts, and the mean token length that only unsplit clauses reach.
_UNSPACED = (
    (re.compile("[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]"), 3.5),
    (re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"), 9.0),
)
_LEAST_SHARE = 0.3


def unspaced_languages(corpus: Corpus, texts: Array) -> list[int]:
    """The languages whose tokens are clauses and not words, in the texts that are flagged."""
    found = []
    for script, longest in _UNSPACED:
        if not script.search("".join(corpus.vocabulary)):
            continue
        words = (corpus.flags & PUNCTUATION == 0) & np.repeat(texts, np.diff(corpus.text_bounds))
        forms, languages = corpus.forms[words], corpus.token_languages[words]
        sizes = np.array([len(form) for form in corpus.vocabulary])[forms]
        letters = np.array([len(script.findall(form)) for form in corpus.vocabulary])[forms]
        total, in_script, tokens = (
            np.bincount(languages, n) for n in (sizes, letters, letters > 0)
        )
        unspaced = (in_script > _LEAST_SHARE * total) & (in_script > longest * tokens)
        found += np.flatnonzero(unspaced).tolist()
    return found
