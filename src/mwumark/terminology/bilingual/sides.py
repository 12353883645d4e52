"""One language of a bitext, with what the lexicon knows of the word at each place."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwumark.core.arrays import Array, bounds_of, ranges
from mwumark.core.interning import number
from mwumark.core.native import kernel
from mwumark.core.strings import Strings, concat
from mwumark.corpus.model import BREAK, GLUED, PUNCTUATION, Corpus
from mwumark.corpus.streams import NO_WORD
from mwumark.extraction.matching import occurrences
from mwumark.formats.phrases import Spelling
from mwumark.terminology.bilingual.aligner import Sentences
from mwumark.terminology.bilingual.bitext import Half
from mwumark.terminology.grammar import Role
from mwumark.terminology.lexicon import Lexicon
from mwumark.terminology.spelling import MIXER

# The kinds of a place.
MARK = 1
FUNCTION = 2
CAPITAL = 4
OPENS_RUN = 8
CLOSED_BEFORE = 16  # Punctuation or a segment's edge stands there.
CLOSED_AFTER = 32
CONTENT_BEFORE = 64  # A content word stands there.
CONTENT_AFTER = 128
FIRST = 256  # No word of its side of the pair precedes it.
LAST = 512
SPACED = 1024

_COGNATE_LETTERS = 4


@dataclass(frozen=True)
class Side:
    """The arrays from `forms` to `kinds` have a row for each place."""

    forms: Array  # Into `written`.
    words: Array  # Into `vocabulary`.
    stems: Array
    kinds: Array
    bounds: Array  # Of each pair's places.
    written: Strings  # The corpus's forms, each after a space.
    vocabulary: list[str]  # In lower case.
    lexicon: Lexicon

    def pairs_of(self, places: Array) -> Array:
        pairs: Array = np.searchsorted(self.bounds, places, "right") - 1
        return pairs

    def find(self, patterns: Sequence[Spelling]) -> tuple[Array, Array, Array]:
        """Looks for patterns of stems, of which equal ones share a number.

        The results are each pattern's number, and the number and the place of each match.
        """
        distinct: dict[Spelling, int] = {}
        numbers = np.array([distinct.setdefault(p, len(distinct)) for p in patterns], np.int64)
        edges = np.append(np.flatnonzero(self.kinds & OPENS_RUN), len(self.stems))
        found, places = occurrences(np.insert(self.stems, edges, NO_WORD), list(distinct))
        return numbers, found, places - np.searchsorted(edges + np.arange(len(edges)), places)

    def prints(self, keys: Array, starts: Array, ends: Array, skipped: int = 0) -> Array:
        """A hash of each stretch of the places' `keys`, less inner words of the `skipped` kinds."""
        prints = np.empty(len(starts), np.int64)
        starts, ends = (np.ascontiguousarray(places, np.int32) for places in (starts, ends))
        _hash_stretches(keys, self.kinds, skipped, starts, ends, prints)
        return prints

    def texts(self, starts: Array, ends: Array) -> list[str]:
        """Each stretch, spaced as the corpus spaces it."""
        places, bounds = ranges(starts, ends - starts), bounds_of(ends - starts)
        spaced = self.kinds[places] & SPACED > 0
        spaced[bounds[:-1]] = False
        words = self.written[self.forms[places]]
        return Strings(words.blob, words.starts + ~spaced, words.ends).grouped(bounds).decode()

    def content_words(self, starts: Array, ends: Array) -> Array:
        return self._sums(self._letters > 0, starts, ends)

    def letters(self, starts: Array, ends: Array) -> Array:
        """The length of each stretch's content words and numbers."""
        return self._sums(self._letters, starts, ends)

    def distance(self, starts: Array, ends: Array) -> Array:
        """How far each stretch is from the dictionary form."""
        return self._sums(self.lexicon.distances, starts, ends)

    @cached_property
    def all_letters(self) -> int:
        return int(np.bincount(self.words, minlength=len(self._letters)) @ self._letters)

    @cached_property
    def _letters(self) -> Array:
        counted = np.isin(self.lexicon.roles, (Role.CONTENT, Role.NUMBER))
        return np.where(counted, self.lexicon.spellings.sizes, 0)

    def _sums(self, values: Array, starts: Array, ends: Array) -> Array:
        """Adds up the words' `values` in each stretch."""
        sizes = ends - starts
        held = values[self.words[ranges(starts, sizes)]]
        sums: Array = np.add.reduceat(held, bounds_of(sizes)[:-1], dtype=np.float64)
        return sums


def side_of(corpus: Corpus, half: Half, asked: Iterable[str] = ()) -> Side:
    """`asked` are more words for the vocabulary, which the text may have in other forms only."""
    keys, lowered = corpus.keys("lower")
    keys = keys[half.tokens]
    counts = np.bincount(keys)
    used = np.flatnonzero(counts)
    vocabulary = list(dict.fromkeys([*(lowered[key] for key in used.tolist()), *asked]))
    words = (np.cumsum(counts > 0, dtype=np.int32) - 1)[keys]
    lexicon = Lexicon.of(vocabulary, np.bincount(words, minlength=len(vocabulary)), half.language)
    forms, stems = corpus.forms[half.tokens], lexicon.stems[words]
    kinds = _kinds(corpus, half, lexicon.roles[words])
    written = concat(b" ", Strings.of(corpus.vocabulary))
    return Side(forms, words, stems, kinds, half.bounds, written, vocabulary, lexicon)


def _kinds(corpus: Corpus, half: Half, roles: Array) -> Array:
    flags = corpus.flags[half.tokens]
    marks = (flags & PUNCTUATION > 0) | (roles > Role.NUMBER)
    function = ~marks & (roles != Role.CONTENT) & (roles != Role.NUMBER)
    capitals = np.array([form[:1].isupper() for form in corpus.vocabulary])
    opens = flags & BREAK > 0
    opens[half.bounds[:-1]] = True
    ends = np.roll(opens, -1)
    content = roles == Role.CONTENT
    kinds = np.zeros(len(roles), np.int16)
    for kind, held in (
        (MARK, marks),
        (FUNCTION, function),
        (CAPITAL, capitals[corpus.forms[half.tokens]]),
        (OPENS_RUN, opens),
        (SPACED, opens | (flags & GLUED == 0)),
        (CLOSED_BEFORE, opens | np.roll(marks, 1)),
        (CLOSED_AFTER, ends | np.roll(marks, -1)),
        (CONTENT_BEFORE, ~opens & np.roll(content, 1)),
        (CONTENT_AFTER, ~ends & np.roll(content, -1)),
    ):
        kinds |= held * np.int16(kind)
    unmarked = np.flatnonzero(~marks)
    bounds = np.searchsorted(unmarked, half.bounds)
    worded = bounds[1:] > bounds[:-1]
    kinds[unmarked[bounds[:-1][worded]]] |= FIRST
    kinds[unmarked[bounds[1:][worded] - 1]] |= LAST
    return kinds


def sentences_of(source: Side, target: Side) -> tuple[Sentences, Sentences]:
    """What the aligner sees: the forms of one word are one, which makes the most of little text."""
    sides = source, target
    openings, _ = number(Strings.of(_opening(word) for side in sides for word in side.vocabulary))
    first, second = (
        Sentences(side.stems, side.bounds, spellings)
        for side, spellings in zip(sides, np.split(openings, [len(source.vocabulary)]), strict=True)
    )
    return first, second


def _opening(word: str) -> str:
    """What cognates share: the first few letters, less accents. Other tokens must be equal."""
    if not word.isalpha():
        return word
    if not word.isascii():
        word = "".join(filter(str.isalpha, unicodedata.normalize("NFD", word)))
    return word[:_COGNATE_LETTERS]


@kernel
def _hash_stretches(
    keys: Array, kinds: Array, skipped: int, starts: Array, ends: Array, out: Array
) -> None:
    for row in range(len(out)):
        digest = 1
        for at in range(starts[row], ends[row]):
            if at == starts[row] or at == ends[row] - 1 or not kinds[at] & skipped:
                digest = (digest ^ (digest >> 29) ^ (int(keys[at]) << 1)) * MIXER
        out[row] = digest
