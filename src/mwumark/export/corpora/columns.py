"""What the token-by-token formats share: blocks of segments, and each token's units."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from mwumark.core.arrays import Array, bounds_of, changes, components, ranges
from mwumark.core.native import kernel
from mwumark.core.strings import Strings
from mwumark.corpus.model import GLUED, Corpus

_BLOCK_TOKENS = 1 << 16
NONE = -1


@dataclass(frozen=True)
class Block:
    """Some segments and their tokens. Segment k has the rows `bounds[k]` up to `bounds[k + 1]`."""

    span: slice  # Which of all the segments that are being written.
    segments: Array
    tokens: Array
    bounds: Array

    def spread(self, values: Array) -> Array:
        """Each segment's value, for each of its tokens."""
        return np.repeat(values, np.diff(self.bounds))

    @property
    def positions(self) -> Array:
        """Each token's place in its segment, from 0."""
        positions: Array = np.arange(len(self.tokens)) - self.spread(self.bounds[:-1])
        return positions


class Columns:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus

    def segments_in(self, language: int) -> Array:
        return np.flatnonzero(self.corpus.segments.languages == language)

    def blocks(self, segments: Array) -> Iterator[Block]:
        starts = self.corpus.segments.bounds[segments]
        sizes = self.corpus.segments.bounds[segments + 1] - starts
        cuts = np.flatnonzero(changes(bounds_of(sizes)[:-1] // _BLOCK_TOKENS)).tolist()
        for span in (slice(*ends) for ends in pairwise([*cuts, len(segments)])):
            yield Block(
                span, segments[span], ranges(starts[span], sizes[span]), bounds_of(sizes[span])
            )

    def glued(self, block: Block) -> Array:
        """Whether each token follows the one before it in its segment with no space."""
        glued: Array = (self.corpus.flags[block.tokens] & GLUED != 0) & (block.positions > 0)
        return glued

    def units_at(self, tokens: Array) -> tuple[Array, Array]:
        """The units that hold each token, outermost first, and the bounds of each token's."""
        units, bounds = self._membership
        sizes = bounds[tokens + 1] - bounds[tokens]
        return units[ranges(bounds[tokens], sizes)], bounds_of(sizes)

    def outermost(self, contiguous: bool) -> Array:
        """For each token, the outermost piece that holds it, or NONE.

        Where stand-off units overlap, the one that begins first wins.
        """
        marks, segments = self.corpus.marks, self.corpus.segments
        eligible = marks.lasts < segments.bounds[segments.of_tokens(marks.firsts) + 1]
        pieces = np.full(len(self.corpus), NONE, np.int32)
        _cover(marks.firsts, marks.lasts, eligible & ~(marks.gapped & contiguous), pieces)
        return pieces

    @cached_property
    def groups(self) -> Array:
        """For each segment, the first of those that links join it to; NONE if it is in no link."""
        links = self.corpus.links
        heads = links.segments[changes(links.links)][links.links]
        roots = components(len(self.corpus.segments), heads, links.segments)
        return np.where(np.bincount(links.segments, minlength=len(roots)), roots, NONE)

    @cached_property
    def _membership(self) -> tuple[Array, Array]:
        marks = self.corpus.marks
        sizes = marks.lasts - marks.firsts + 1
        tokens = ranges(marks.firsts, sizes)
        units = np.repeat(marks.units, sizes)[np.argsort(tokens, kind="stable")]
        return units, bounds_of(np.bincount(tokens, minlength=len(self.corpus)))


def either(condition: Array, yes: str, no: str = "") -> Strings:
    return Strings.of([no, yes])[condition.astype(np.intp)]


@kernel
def _cover(firsts: Array, lasts: Array, eligible: Array, pieces: Array) -> None:
    for piece in range(len(firsts)):
        if eligible[piece] and pieces[firsts[piece]] == NONE:
            for token in range(firsts[piece], lasts[piece] + 1):
                pieces[token] = piece
