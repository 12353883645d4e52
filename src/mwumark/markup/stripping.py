"""Takes our own markup out of a document, which gives back the bytes that it was made from."""

import numpy as np

from mwumark.core.splicing import Edits, splice, whole
from mwumark.core.strings import Strings
from mwumark.formats.documents import Document
from mwumark.formats.inputs import Input
from mwumark.formats.tagged.collector import Collector
from mwumark.formats.tagged.tables import STANDOFF, WANT_ADDED_IDS
from mwumark.markup import doctype
from mwumark.markup.destinations import Chunks


class Stripper:
    def __init__(self, everyone: bool) -> None:
        """With `everyone`, other people's units go too."""
        self._everyone = everyone
        self._collector = Collector(WANT_ADDED_IDS)
        self._empty = self._collector.checkpoint()

    def stripped(self, item: Input) -> Chunks:
        """The whole file is read and checked before any of it is given."""
        opened = item.open()
        if opened.kind != "tagged":
            return item.source.raw_chunks()
        self._collector.roll_back(self._empty)
        self._collector.add(Document.of(item, opened), opened)
        tables = self._collector.tables
        marks = tables.marks[: tables.state[0]["marks"]]
        marks = marks[(marks["ours"] != 0) | self._everyone]
        # An inline unit loses its tags, and a stand-off one its content as well.
        content = np.where(marks["kind"] == STANDOFF, marks["content_end"], marks["content"])
        prolog = np.array(doctype.removals(opened.head, opened.prolog), np.int64).reshape(-1, 2)
        # Extents do not cross, so their starts and their ends can be sorted apart.
        starts = np.sort(np.concatenate([prolog[:, 0], marks["start"], marks["content_end"]]))
        ends = np.sort(np.concatenate([prolog[:, 1], content, marks["end"]]))
        nothing = np.zeros(len(starts), np.int64)
        edits = Edits(starts, ends, Strings.spans(b"", nothing, nothing))
        return item.source.encoded(splice(item.source.chunks(), [whole(edits)]))
