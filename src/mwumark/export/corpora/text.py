"""Plain text for aligners and embeddings: tokens parted by spaces, and units joined by `_`."""

from collections.abc import Iterator

import numpy as np

from mwumark.core.arrays import Array, bounds_of, changes, distinct
from mwumark.core.strings import Strings, concat
from mwumark.export.corpora.columns import NONE, Columns, either


class Text:
    def __init__(self, columns: Columns, aligned: bool) -> None:
        """If `aligned`, line k of each language translates line k of the others."""
        self._columns, self._aligned = columns, aligned
        self._words = Strings.of(word.replace(" ", "_") for word in columns.corpus.vocabulary)
        self._outermost = columns.outermost(contiguous=True)

    def chunks(self, language: int) -> Iterator[memoryview]:
        corpus = self._columns.corpus
        segments = self._columns.segments_in(language)
        lines, total = self._lines(segments)
        order = np.argsort(lines, kind="stable")
        order = order[np.diff(corpus.segments.bounds)[segments[order]] > 0]
        lines = lines[order]
        # Before each segment: a space if it goes on a line, else the ends of the lines passed.
        passed = np.diff(lines, prepend=0)
        continues = ~changes(lines)
        for block in self._columns.blocks(segments[order]):
            pieces = self._outermost[block.tokens]
            joins = either((pieces != NONE) & ~changes(pieces), "_", " ").where(block.positions > 0)
            words = concat(joins, self._words[corpus.forms[block.tokens]]).grouped(block.bounds)
            ends = bounds_of(passed[block.span])
            breaks = Strings.cut(b"\n" * int(ends[-1]), ends)
            yield concat(breaks, either(continues[block.span], " "), words).blob.data
        yield memoryview(b"\n" * (total - int(lines[-1] if len(lines) else 0)))

    def _lines(self, segments: Array) -> tuple[Array, int]:
        """The line of each segment, and how many lines there are."""
        if not self._aligned:
            return np.arange(len(segments)), len(segments)
        corpus, groups = self._columns.corpus, self._columns.groups
        # Groups come in the order of their first links, and then each segment that has none.
        first_links = len(corpus.links) + np.arange(len(groups))
        np.minimum.at(first_links, groups[corpus.links.segments], corpus.links.links)
        ranks = np.where(groups == NONE, first_links, first_links[groups])
        written = distinct(ranks[corpus.segments.languages >= 0])
        return np.searchsorted(written, ranks[segments]), len(written)
