"""The term filter of the ELAN paper's section 7.2: trim SENTA's units, keep those with keywords."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.progress import notice
from mwumark.core.settings import Settings
from mwumark.corpus.model import Corpus
from mwumark.corpus.streams import NO_WORD, stream
from mwumark.extraction.matching import occurrences
from mwumark.extraction.senta import elect
from mwumark.terminology.language.lexicon import Lexicon
from mwumark.terminology.terms import Term

STOP_WORDS = 100
# In one technical text, some of the most frequent words are its subject: those that it uses this
# many times as often as general language does.
_SUBJECT = 10


def count_words(corpus: Corpus, languages: Iterable[int]) -> Counter[str]:
    """The lower-case words of a reference."""
    keys, vocabulary = corpus.keys("lower")
    counts: Counter[str] = Counter()
    for language in languages:
        words = stream(corpus, keys, language).words
        used, freqs = np.unique(words[words != NO_WORD], return_counts=True)
        counts.update(dict(zip(map(vocabulary.__getitem__, used), freqs.tolist(), strict=True)))
    return counts


def paper_terms(
    corpus: Corpus,
    language: int,
    *,
    stopwords: Iterable[str] = (),
    reference: Mapping[str, int] | None = None,
    jobs: int | None = None,
) -> list[Term]:
    """Multiword terms, scored by the Mutual Expectation of the best unit that each comes from."""
    lang = corpus.languages[language]
    found = stream(corpus, corpus.forms, language)
    inside = found.words != NO_WORD
    keys, vocabulary = corpus.keys("lower")
    used, numbers, counts = np.unique(
        keys[found.tokens[inside]], return_inverse=True, return_counts=True
    )
    if not len(used):
        return []
    words = [vocabulary[key] for key in used.tolist()]
    lexicon = Lexicon.of(words, counts, lang)
    general = np.where(lexicon.zipf > 0, 10.0 ** (lexicon.zipf - 9), 0)
    stop = _stop_words(words, counts, general, lexicon, stopwords)
    texts = corpus.texts_of(found.tokens[inside])
    if reference is not None:
        usual = np.array([reference.get(word, 0) for word in words]) / sum(reference.values())
        key = (counts / counts.sum() > usual)[numbers]
    elif texts[0] != texts[-1]:
        key = _above_other_texts(numbers, texts, counts)
    else:
        if not general.any():
            notice(f"no word frequencies for {lang!r}, so every word is a keyword; see --reference")
        key = (counts / counts.sum() > general)[numbers]
    stops, keywords = np.zeros((2, len(inside)), bool)
    stops[inside], keywords[inside] = stop[numbers], key & ~stop[numbers]
    scores = _trimmed_units(found.words, stops, jobs)
    patterns = list(scores)
    matched, places = occurrences(found.words, patterns)
    lengths = np.array([len(pattern) for pattern in patterns], np.int64)[matched]
    totals = np.cumsum(keywords)
    # One keyword for two words, two for three or four, and so three for five or six.
    enough = totals[places + lengths - 1] - totals[places - 1] >= (lengths + 1) // 2
    freqs = np.bincount(matched).tolist()
    forms = defaultdict(list)
    for row in np.unique(matched[enough]).tolist():
        form = " ".join(corpus.vocabulary[word] for word in patterns[row])
        forms[form.lower()].append((freqs[row], scores[patterns[row]], form))
    terms = []
    for cased in forms.values():
        form_freqs, form_scores, (term, *variants) = zip(*sorted(cased, reverse=True), strict=True)
        terms.append(Term(lang, term, tuple(variants), sum(form_freqs), max(form_scores)))
    return sorted(terms, key=lambda term: (-term.score, term.term))


def _stop_words(
    words: list[str], counts: Array, general: Array, lexicon: Lexicon, added: Iterable[str]
) -> Array:
    stop = np.zeros(len(words), bool)
    stop[np.argsort(-counts, kind="stable")[:STOP_WORDS]] = True
    if general.any():
        stop &= lexicon.stop | (counts / counts.sum() < _SUBJECT * general)
    given = set(map(str.lower, added))
    stop[[word in given for word in words]] = True
    return stop


def _above_other_texts(words: Array, texts: Array, counts: Array) -> Array:
    """For each token, whether its word is more frequent in its text than in the others."""
    _, pairs, here = np.unique(texts * len(counts) + words, return_inverse=True, return_counts=True)
    # A share is above that of the other texts exactly when it is above that of all texts.
    above: Array = here[pairs] * len(words) > counts[words] * np.bincount(texts)[texts]
    return above


def _trimmed_units(words: Array, stops: Array, jobs: int | None) -> dict[tuple[int, ...], float]:
    """The contiguous units less the stop words at their ends, if two words remain, with scores."""
    units = elect(words, Settings(contiguous=True), jobs)
    starts = units.places
    ends = starts + np.bitwise_count(units.masks)
    plain = np.flatnonzero(~stops)
    starts = plain[np.searchsorted(plain, starts)]
    ends = plain[np.searchsorted(plain, ends) - 1] + 1
    scores: dict[tuple[int, ...], float] = {}
    for start, end, score in zip(starts, ends, units.scores.tolist(), strict=True):
        if end - start > 1:
            pattern = tuple(words[start:end].tolist())
            scores[pattern] = max(score, scores.get(pattern, 0))
    return scores
