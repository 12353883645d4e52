"""The one scanner: streams a document through the lexer, a batch of events at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.interning import Interner
from mwumark.core.limits import MAX_ATTRIBUTES, MAX_MARKUP_BYTES
from mwumark.formats.sgml import lexer
from mwumark.formats.sgml.lexer import Lexer, lex

BATCH_EVENTS = 1 << 15

_FAULTS = {
    lexer.UNFINISHED: "the file is cut short inside this tag, reference or comment",
    lexer.BAD_TAG: "malformed tag",
    lexer.BAD_REFERENCE: "malformed reference; write a bare & as &amp;",
    lexer.BAD_DECLARATION: "a declaration or marked section that cannot be read here",
    lexer.CROWDED_TAG: f"a tag with more than {MAX_ATTRIBUTES} attributes, which is the limit",
}


class MarkupFault(Exception):
    """A fault at a byte offset. Whoever knows the source and the context makes it an InputError."""

    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.offset = offset
        self.message = message


class Batch(NamedTuple):
    """Its offsets count from the start of `data`, which lies at `base` in the document.

    The event and attribute arrays are the scanner's own, and the next batch overwrites them.
    """

    data: Array
    base: int
    events: Array
    attributes: Array


class Scanner:
    """It may scan many documents, one at a time; a name keeps its number in all of them."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.lexer = Lexer(
            np.empty(BATCH_EVENTS, lexer.EVENT),
            np.empty(BATCH_EVENTS + MAX_ATTRIBUTES, lexer.ATTRIBUTE),
            Interner.empty(),
            np.zeros(3, np.int64),
        )

    def scan(
        self, chunks: Iterable[bytes], start: int, sgml: bool, history: int = 0
    ) -> Iterator[Batch]:
        """The events from offset `start`, which lies in the first chunk, up to the first fault.

        Each batch's data reach at least `history` bytes back from its first event.
        """
        window, base, at, status = b"", 0, start, lexer.DONE
        for chunk in chunks:
            passed = max(0, min(at, len(window)) - history)
            window, base, at = window[passed:] + chunk, base + passed, at - passed
            data = np.frombuffer(window, np.uint8)
            while True:
                at = lex(data, at, sgml, self.lexer)
                events, attributes, status = self.lexer.counts.tolist()
                if events:
                    self._learn_names()
                    found = self.lexer.events[:events], self.lexer.attributes[:attributes]
                    yield Batch(data, base, *found)
                if status != lexer.NO_ROOM:
                    break
                names = self.lexer.names.with_room(MAX_ATTRIBUTES + 1, len(window) - at)
                self.lexer = replace(self.lexer, names=names)
            if status not in (lexer.DONE, lexer.UNFINISHED):
                break
            if len(window) - at > MAX_MARKUP_BYTES:
                limit = f"{MAX_MARKUP_BYTES >> 20} MiB"
                raise MarkupFault(base + at, f"this tag or comment runs past the limit of {limit}")
        if status != lexer.DONE:
            hint = (
                ""
                if sgml or status != lexer.BAD_TAG
                else " for XML; an SGML file should end in .sgml"
            )
            raise MarkupFault(base + at, _FAULTS[status] + hint)

    def _learn_names(self) -> None:
        table = self.lexer.names
        for start, size, *_ in table.entries[len(self.names) : len(table)].tolist():
            self.names.append(table.blob[start : start + size].tobytes().decode())
