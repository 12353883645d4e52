"""Which words of a vocabulary are forms of one noun or adjective.

Verb forms stay apart, since `training` is another term than `train`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwumark.core.arrays import Array, changes
from mwumark.core.interning import number
from mwumark.core.strings import Strings
from mwumark.terminology.language.grammar import Kind
from mwumark.terminology.language.spelling import find, fingerprints, heads, splits, tails

_SHORTEST_STEM = 3
_GUESSED_ENDINGS = 12


@dataclass(frozen=True)
class Inflection:
    """A class or a stem is numbered by one of its words."""

    classes: Array  # Forms of one word.
    stems: Array  # Looser: words that are one where they stand in the same phrase.
    endings: Array  # The ending's place in its declension.
    distances: Array  # From the dictionary form.


def inflect(words: Strings, declensions: Sequence[Sequence[str]], entries: Array) -> Inflection:
    """`entries` are the words' rows of the general-language table."""
    prints, lemmas, alone = fingerprints(words), entries["lemma"], np.arange(len(words))
    if declensions:
        stems, endings, declined = _stems(words, declensions)
    else:
        stems, endings, declined = _stems(words, [[""] if lemmas.any() else _guess_endings(words)])
        declined[:] = True
    # The dictionary counts where the text has the lemma too: a text uses one of a form's readings.
    order = np.argsort(prints)
    places = find(prints[order], lemmas)
    known = (places >= 0) & ((entries["paradigm_size"] > 1) | entries["annotated"])
    paradigms = np.where(known, order[places], alone)
    nominal = (entries["verb_forms"] < 0.3) & (entries["lemma_kind"] != Kind.VERB)
    stems = _joined(stems, np.where(declined & nominal, paradigms, alone))
    trusted = entries["annotated"] if declensions else lemmas != 0
    stems = _joined(stems, _leaders(np.where(trusted, lemmas, prints)))
    # Words of one stem part only where they have lemmas of their own; the rest join the commonest.
    known &= stems[paradigms] == stems
    order = np.lexsort((-entries["paradigm_zipf"], ~known, stems))
    firsts = order[changes(stems[order])]
    hosts = np.zeros(len(words), np.int64)
    hosts[stems[firsts]] = np.where(known, paradigms, alone)[firsts]
    # `vlada` is listed as a form of a verb, but `vlade` shows that it is a noun's lemma too.
    is_lemma = find(np.sort(lemmas), prints) >= 0
    # A bare stem that is known not to be the lemma is an oblique form, as `kvot` is of `kvota`.
    ranks = np.where((lemmas != 0) & nominal & ~is_lemma & (endings == 0), 6, endings)
    distances = ~is_lemma + np.minimum(ranks, 12) / 8
    classes = np.where(known, paradigms, hosts[stems])
    return Inflection(classes, stems, endings, distances.astype(np.float32))


def _stems(words: Strings, declensions: Sequence[Sequence[str]]) -> tuple[Array, Array, Array]:
    """Each word's stem and ending, and whether it has any of the endings.

    A word is cut where most other words share the stem: `sistem` is not `sist` + `em`.
    """
    cuts = [splits(words, endings, _SHORTEST_STEM) for endings in ([""], *declensions)]
    rows, endings, sizes = np.concatenate(cuts, axis=1)
    salts = np.repeat(np.arange(len(cuts)), [len(cut[0]) for cut in cuts])
    stems, _ = number(heads(words[rows], sizes), salts)
    order = np.lexsort((-sizes, -np.bincount(stems)[stems], rows))
    best = order[changes(rows[order])]
    declined = np.bincount(rows, sizes < words.sizes[rows], len(words)) > 0
    return _leaders(stems[best]), endings[best], declined


def _guess_endings(words: Strings) -> list[str]:
    """The short endings that most often alternate after a long stem."""
    long = words[words.sizes >= 6]
    cuts = [(heads(long, long.sizes - size), tails(long, size)) for size in range(3)]
    stems = np.sort(np.concatenate([fingerprints(stem) for stem, _ in cuts[:2]]))
    shared = stems[~changes(stems)]
    counts: dict[str, int] = {}
    for stem, ending in cuts[1:]:
        whole = ending.blob[ending.starts] & 0xC0 != 0x80  # Not the middle of a character.
        numbers, names = number(ending[whole & (find(shared, fingerprints(stem)) >= 0)])
        counts |= zip(names.decode(), np.bincount(numbers).tolist(), strict=True)
    usual = [end for end, count in counts.items() if end.isalpha() and count > 2 + len(long) / 200]
    return ["", *sorted(usual, key=lambda end: -counts[end])[:_GUESSED_ENDINGS]]


def _leaders(keys: Array) -> Array:
    """For each row, the first row with the same key."""
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    leaders: Array = firsts[groups]
    return leaders


def _joined(first: Array, second: Array) -> Array:
    """The groups that two groupings by leaders make together, through at most a few links."""
    leaders = first
    for groups in (second, first):
        least = leaders.copy()
        np.minimum.at(least, groups, leaders)
        leaders = least[groups]
    return leaders
