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
_SAMPLED_TOKENS = 500_000


def unspaced_languages(corpus: Corpus, texts: Array) -> list[int]:
    """The languages whose tokens are clauses and not words, in the texts that are flagged."""
    found = []
    for script, longest in _UNSPACED:
        written = [
            n
            for n, form in enumerate(corpus.vocabulary)
            if not form.isascii() and script.search(form)
        ]
        if not written:
            continue
        letters = np.zeros(len(corpus.vocabulary), np.int64)
        letters[written] = [len(script.findall(corpus.vocabulary[number])) for number in written]
        sizes = np.fromiter(map(len, corpus.vocabulary), np.int64)
        sample = slice(None, None, 1 + len(corpus) // _SAMPLED_TOKENS)
        counted = np.repeat(texts, np.diff(corpus.text_bounds))[sample]
        counted = counted & (corpus.flags[sample] & PUNCTUATION == 0)
        for language in range(len(corpus.languages)):
            forms = corpus.forms[sample][counted & (corpus.token_languages[sample] == language)]
            counts = np.bincount(forms, minlength=len(sizes))
            if counts @ letters > max(
                _LEAST_SHARE * (counts @ sizes), longest * counts[written].sum()
            ):
                found.append(language)
    return found
