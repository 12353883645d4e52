"""One language of a bitext, with what the lexicon knows of the word at each place."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.interning import number
from mwumark.core.strings import Strings, concat
from mwumark.corpus.model import BREAK, GLUED, PUNCTUATION, Corpus
from mwumark.corpus.streams import NO_WORD
from mwumark.extraction.matching import occurrences
from mwumark.terminology.bilingual.bitext import Half
from mwumark.terminology.bilingual.cells import Sentences
from mwumark.terminology.language.grammar import Kind, Role
from mwumark.terminology.language.lexicon import Annotation, Lexicon
from mwumark.terminology.language.tags import annotate, tag_kinds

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

    def find(self, patterns: Sequence[tuple[int, ...]]) -> tuple[Array, Array, Array]:
        """Looks for patterns of stems, of which equal ones share a number.

        The results are each pattern's number, and the number and the place of each match.
        """
        distinct: dict[tuple[int, ...], int] = {}
        numbers = np.array([distinct.setdefault(p, len(distinct)) for p in patterns], np.int64)
        edges = np.append(np.flatnonzero(self.kinds & OPENS_RUN), len(self.stems))
        found, places = occurrences(np.insert(self.stems, edges, NO_WORD), list(distinct))
        return numbers, found, places - np.searchsorted(edges + np.arange(len(edges)), places)

    @cached_property
    def letters(self) -> int:
        """The length of all the content words, and 1."""
        sizes = self.lexicon.spellings.sizes[self.words[self.kinds & (FUNCTION | MARK) == 0]]
        return int(sizes.sum()) + 1

    def common(self, places: Array) -> Array:
        """Whether the word at each place is no name, and so needs no capital of its own."""
        if self.lexicon.grammar.capitalised_nouns:
            return np.zeros(len(places), bool)
        content, capitals = self.kinds & (FUNCTION | MARK) == 0, self.kinds & CAPITAL > 0
        inner = content & (self.kinds & CLOSED_BEFORE == 0)
        inner &= np.roll(self.lexicon.roles[self.words] != Role.NUMBER, 1)
        lower, named = np.zeros((2, len(self.vocabulary)), bool)
        lower[self.stems[~capitals]] = named[self.stems[inner & capitals]] = True
        common: Array = (lower | ~named)[self.stems[places]]
        return common


def side_of(corpus: Corpus, half: Half, asked: Iterable[str] = ()) -> Side:
    """`asked` are more words for the vocabulary, which the text may have in other forms only."""
    keys, lowered = corpus.keys("lower")
    keys = keys[half.tokens]
    counts = np.bincount(keys)
    used = np.flatnonzero(counts)
    vocabulary = list(dict.fromkeys([*(lowered[key] for key in used.tolist()), *asked]))
    words = (np.cumsum(counts > 0, dtype=np.int32) - 1)[keys]
    annotation = _annotation(corpus, half, words, vocabulary[len(used) :])
    counts = np.bincount(words, minlength=len(vocabulary))
    lexicon = Lexicon.of(vocabulary, counts, half.language, annotation=annotation)
    forms, stems = corpus.forms[half.tokens], lexicon.stems[words]
    kinds = _kinds(corpus, half, lexicon.roles[words])
    written = concat(b" ", Strings.of(corpus.vocabulary))
    return Side(forms, words, stems, kinds, half.bounds, written, vocabulary, lexicon)


def _annotation(corpus: Corpus, half: Half, words: Array, absent: list[str]) -> Annotation:
    found = annotate(corpus, half.tokens, words, tag_kinds(corpus, half.tokens))
    unknown = np.full(len(absent), Kind.UNKNOWN)
    return Annotation(
        None if found.lemmas is None else [*found.lemmas, *absent],
        None if found.kinds is None else np.concatenate([found.kinds, unknown]),
    )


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
