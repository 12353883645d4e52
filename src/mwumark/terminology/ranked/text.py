"""One language of a corpus, as the term ranker sees it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from mwumark.core.arrays import Array, first_met
from mwumark.core.interning import number
from mwumark.core.strings import Strings
from mwumark.corpus.model import GLUED, Corpus
from mwumark.corpus.streams import stream
from mwumark.terminology.language.grammar import Kind, Role
from mwumark.terminology.language.lexicon import Lexicon
from mwumark.terminology.language.tags import annotate, tag_kinds

LOWER, CAPITAL, UPPER, INITIAL = range(4)  # INITIAL: a capital that the word's place explains.
# The size of the texts that the model learnt from. Counts in larger ones are scaled towards it.
USUAL_SIZE = 60_000


@dataclass(frozen=True)
class Text:
    """Arrays have a row for each place: a token, or an edge between segments and at both ends.

    A segment that repeats an earlier one, numbers aside, is left out, since it is no new evidence.
    """

    words: Array  # Into the lexicon, whose word 0 is the edge.
    tokens: Array  # Into the corpus.
    roles: Array
    cases: Array
    copies: Array  # How often the place's segment occurs.
    kinds: Array | None  # From the corpus's tags, where it has any.
    lexicon: Lexicon

    @classmethod
    def of(cls, corpus: Corpus, language: int, stopwords: Iterable[str] = ()) -> Self:
        keys, vocabulary = corpus.keys("lower")
        found = stream(corpus, keys, language, punctuation=True)
        counts = np.bincount(found.words + 1)
        used = np.flatnonzero(counts)
        words = (np.cumsum(counts > 0, dtype=np.int32) - 1)[found.words + 1]
        tokens = np.where(words > 0, found.tokens, 0)
        kinds = tag_kinds(corpus, tokens)
        lexicon = Lexicon.of(
            ["", *(vocabulary[key] for key in (used[1:] - 1).tolist())],
            counts[used],
            corpus.languages[language],
            stopwords,
            annotate(corpus, tokens, words, kinds),
        )
        lexicon.roles[0] = Role.EDGE
        copies = _copies(corpus.forms[tokens], lexicon.roles[words])
        kept = copies > 0
        words, tokens, kinds = words[kept], tokens[kept], None if kinds is None else kinds[kept]
        roles = lexicon.roles[words]
        # Where the text keeps its spacing, a hyphen with a space before it is a dash.
        glued = corpus.flags[tokens] & GLUED > 0
        roles[(roles == Role.HYPHEN) & ~glued & glued.any()] = Role.MARK
        cases = _cases(corpus, corpus.forms[tokens], roles)
        if lexicon.grammar.capitalised_nouns:
            # There a capital marks no name, but serves as a tag.
            if kinds is None:
                kinds = np.where(cases == LOWER, Kind.ADJECTIVE, Kind.NOUN)
            cases[cases == CAPITAL] = LOWER
        return cls(words, tokens, roles, cases, copies[kept], kinds, lexicon)

    @cached_property
    def content(self) -> Array:
        """The places of the content words."""
        return np.flatnonzero(self.roles == Role.CONTENT)

    @cached_property
    def size(self) -> int:
        return max(1, int(np.count_nonzero(self.roles != Role.EDGE)))

    @property
    def distinct_words(self) -> int:
        return int(np.count_nonzero(self.lexicon.roles == Role.CONTENT))

    def scaled(self, counts: Array) -> Array:
        """Counts as the model takes them. Terms grow in number about as the root of the size."""
        return counts.astype(np.float32) / np.float32(max(1, self.size / USUAL_SIZE) ** 0.5)


def _cases(corpus: Corpus, forms: Array, roles: Array) -> Array:
    by_form = np.zeros(len(corpus.vocabulary), np.int8)
    used = np.flatnonzero(np.bincount(forms))
    by_form[used] = [
        LOWER if form.islower() else UPPER if form[1:] != form[1:].lower() else form[:1].isupper()
        for form in map(corpus.vocabulary.__getitem__, used.tolist())
    ]
    cases = by_form[forms]
    before, earlier = np.roll(roles, 1), np.roll(roles, 2)
    opening = (before == Role.EDGE) | (earlier == Role.EDGE) & (before >= Role.NUMBER)
    cases[opening & (cases == CAPITAL)] = INITIAL
    return cases


def _copies(forms: Array, roles: Array) -> Array:
    """For each place, how often its segment occurs, or 0 if it has occurred before."""
    edges = np.flatnonzero(roles == Role.EDGE)
    masked = np.where((roles == Role.NUMBER) | (roles == Role.EDGE), np.int32(-1), forms)
    numbers, _ = number(Strings.cut(masked.view(np.uint8), edges * masked.itemsize))
    # Segments are numbered as they are first met.
    new = first_met(numbers)
    counts = np.append(np.bincount(numbers)[numbers] * new, 1).astype(np.int32)
    return np.repeat(counts, np.diff(edges, append=len(roles)))
