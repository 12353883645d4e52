"""General language: how common each word is (wordfreq), and its dictionary form (simplemma).

Loading those libraries takes longer than ranking a million words, so what we need of a language is
worked out once and cached as one table, sorted by the words' fingerprints.
"""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.cache import cached
from mwumark.core.progress import waiting
from mwumark.core.strings import Strings
from mwumark.terminology.language.grammar import Grammar, Kind, grammar_of
from mwumark.terminology.language.spelling import find, fingerprints, splits

# A paradigm is all the forms of a lemma. Frequencies are Zipf values: log10 of the count in a
# billion words, or 0 for a word that is not listed.
ENTRY = np.dtype(
    [
        ("lemma", "<i8"),  # Its fingerprint; 0 where the dictionary lacks the word.
        ("zipf", "<f2"),
        ("paradigm_zipf", "<f2"),
        ("paradigm_size", "<f2"),
        ("verb_forms", "<f2"),  # The share of the paradigm's forms that look like verbs.
        ("verb_uses", "<f2"),  # The same, by frequency.
        ("adjective_forms", "<f2"),
        ("lemma_kind", "i1"),
        ("proper", "?"),  # The dictionary writes it with a capital only.
        ("stop", "?"),
        ("annotated", "?"),  # The lemma is not the dictionary's, but the corpus's own.
    ]
)
# Published stop lists hold content words too; those are seldom this common.
_STOP_ZIPF = 5.0
# Some dictionaries list millions of forms. Of those we keep the common ones, or else the shortest.
_LARGE_DICTIONARY = 500_000
_LIBRARIES = ("wordfreq", "simplemma", "stopwordsiso")
# The libraries' codes, where they are not the usual ones.
_CODES = dict.fromkeys(("no", "nb"), ("nb", "nb", "no"))
_CODES |= dict.fromkeys(("bs", "hr", "sr"), ("sh", "hbs", "hr"))


def look_up(language: str, words: Strings) -> Array:
    """An ENTRY for each lower-case word, all zeros where nothing is known."""
    prints, entries = _table(language)
    places = find(prints, fingerprints(words))
    found = np.zeros(len(words), ENTRY)
    found[places >= 0] = entries[places[places >= 0]]
    return found


def kinds_of(words: Strings, grammar: Grammar) -> Array:
    """Each word's Kind, as far as its ending tells."""
    rows, endings, _ = splits(words, grammar.kinds, 3)
    kinds = np.full(len(words), Kind.UNKNOWN, np.int8)
    kinds[rows] = np.array(list(grammar.kinds.values()), np.int8)[endings]
    return kinds


@cache
def _table(language: str) -> tuple[Array, Array]:
    specs = filter(None, map(find_spec, _LIBRARIES))
    installed = [os.path.getmtime(spec.origin) for spec in specs if spec.origin]
    facts = language, grammar_of(language).kinds, installed, Path(__file__).read_bytes()
    digest = hashlib.blake2b(repr(facts).encode(), digest_size=10).hexdigest()
    data = cached(f"language_{digest}.bin", lambda: _compile(language))
    size = len(data) // (8 + ENTRY.itemsize)
    return np.frombuffer(data, "<i8", size), np.frombuffer(data, ENTRY, size, 8 * size)


def _compile(language: str) -> bytes:
    waiting(f"preparing the word lists of {language!r}, once")
    frequencies, dictionary, stop_words = _load(language)
    lemma_of = {form.lower(): lemma.lower() for form, lemma in dictionary.items()}
    lemma_of |= {form: lemma.lower() for form, lemma in dictionary.items() if form.islower()}
    listed = list(frequencies | lemma_of | dict.fromkeys(stop_words))
    words, lemmas = Strings.of(listed), Strings.of(lemma_of.get(word, word) for word in listed)
    counts = np.array([frequencies.get(word, 0.0) for word in listed]) * 1e9
    kinds = kinds_of(words, grammar_of(language))
    _, paradigms = np.unique(fingerprints(lemmas), return_inverse=True)

    def total(values: Array) -> Array:
        return np.bincount(paradigms, values)[paradigms]

    entries = np.zeros(len(listed), ENTRY)
    entries["lemma"] = np.where([word in lemma_of for word in listed], fingerprints(lemmas), 0)
    entries["zipf"] = np.log10(counts + 1)
    entries["paradigm_zipf"] = np.log10(total(counts) + 1)
    entries["paradigm_size"] = sizes = np.minimum(total(np.ones(len(listed))), 1000)
    entries["verb_forms"] = total(kinds == Kind.VERB) / sizes
    entries["verb_uses"] = total((counts + 1) * (kinds == Kind.VERB)) / total(counts + 1)
    entries["adjective_forms"] = total(kinds == Kind.ADJECTIVE) / sizes
    entries["lemma_kind"] = kinds_of(lemmas, grammar_of(language))
    entries["proper"] = [w in lemma_of and not dictionary.get(w, "").islower() for w in listed]
    common = entries["zipf"] >= (_STOP_ZIPF if frequencies else 0)
    entries["stop"] = common & np.array([word in stop_words for word in listed], bool)
    prints = fingerprints(words)
    order = np.argsort(prints)
    return prints[order].astype("<i8").tobytes() + entries[order].tobytes()


def _load(language: str) -> tuple[dict[str, float], dict[str, str], set[str]]:
    import stopwordsiso
    import wordfreq
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    counted, lemmatised, listed = _CODES.get(language, (language,) * 3)
    # wordfreq would answer for a language that it lacks with the nearest one that it has.
    has_counts = counted in wordfreq.available_languages()
    frequencies = wordfreq.get_frequency_dict(counted) if has_counts else {}
    dictionary: Mapping[str, str] = {}
    with suppress(ValueError):
        dictionary = DefaultDictionaryFactory().get_dictionary(lemmatised)
    if len(dictionary) > _LARGE_DICTIONARY:
        common = frequencies or sorted(dictionary, key=len)[:_LARGE_DICTIONARY]
        forms = (form for word in common for form in (word, word.capitalize()))
        dictionary = {form: lemma for form in forms if (lemma := dictionary.get(form))}
    return frequencies, dict(dictionary), stopwordsiso.stopwords(listed)
