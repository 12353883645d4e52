"""Fingerprints and endings of whole vocabularies at once."""

from collections.abc import Iterable

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.native import kernel
from mwumark.core.strings import Strings

# An odd multiplier that spreads bits well. Products wrap round in 64 bits.
MIXER = 0x2545F4914F6CDD1D


def fingerprints(strings: Strings) -> Array:
    """A 64-bit hash of each string, the same on every machine."""
    prints = np.empty(len(strings), np.int64)
    _fingerprint(strings, prints)
    return prints


def find(ordered: Array, wanted: Array) -> Array:
    """The place of each wanted value in a sorted array, or -1."""
    if not len(ordered):
        return np.full(len(wanted), -1)
    places = np.minimum(np.searchsorted(ordered, wanted), len(ordered) - 1)
    return np.where(ordered[places] == wanted, places, -1)


def heads(words: Strings, sizes: Array | int) -> Strings:
    """The first bytes of each word."""
    return Strings.spans(words.blob, words.starts, np.minimum(words.starts + sizes, words.ends))


def tails(words: Strings, sizes: Array | int) -> Strings:
    """The last bytes of each word."""
    return Strings.spans(words.blob, np.maximum(words.ends - sizes, words.starts), words.ends)


def splits(words: Strings, endings: Iterable[str], shortest_stem: int) -> tuple[Array, ...]:
    """Each way to cut a word into a stem and one of the endings, shortest endings first.

    The columns are the word's row, the ending's number and the stem's size in bytes.
    """
    listed = Strings.of(endings)
    prints = fingerprints(listed)
    order = np.argsort(prints)
    found = [np.zeros((3, 0), np.int64)]
    for size in sorted(set(listed.sizes.tolist())):
        places = find(prints[order], fingerprints(tails(words, size)))
        stems = words.sizes - size
        rows = np.flatnonzero((places >= 0) & ((stems >= shortest_stem) | (size == 0)))
        found.append(np.stack([rows, order[places[rows]], stems[rows]]))
    return tuple(np.concatenate(found, axis=1))


@kernel
def _fingerprint(strings: Strings, prints: Array) -> None:
    for row in range(len(prints)):
        digest = 1
        for at in range(strings.starts[row], strings.ends[row]):
            digest = (digest ^ (digest >> 29) ^ int(strings.blob[at])) * MIXER
        prints[row] = digest
