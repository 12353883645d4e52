"""Feeds documents through the scanner and the builder, and gives their faults a place."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from mwumark.core.arrays import grown
from mwumark.core.errors import InputError
from mwumark.core.limits import MAX_DEPTH, MAX_LANGUAGES, MAX_TOKEN_BYTES, MAX_TOKENS, MIB
from mwumark.corpus.model import BREAK
from mwumark.formats.dialects import ELAN, TAG, Dialect
from mwumark.formats.documents import Document
from mwumark.formats.inputs import Opened
from mwumark.formats.sgml import lexer
from mwumark.formats.sgml.entities import Entities
from mwumark.formats.sgml.scanner import BATCH_EVENTS, Batch, MarkupFault, Scanner
from mwumark.formats.tagged import builder
from mwumark.formats.tagged.blanks import BLANK_ENTITIES
from mwumark.formats.tagged.tables import NAME_COLUMNS, NONE, STATE, WANT_TOKEN_IDS, Tables

_FAULTS = {
    builder.STRAY_END: "</{}> ends no open element",
    builder.UNCLOSED_ELEMENT: "<{}> is still open here",
    builder.CUT_SHORT: "the file is cut short: <{}> is still open",
    builder.TOO_DEEP: f"elements nest more than {MAX_DEPTH} deep, which is the limit",
    builder.LONG_TOKEN: f"this token has no end within {MAX_TOKEN_BYTES} bytes, which is the limit",
    builder.BAD_CHARACTER: "this reference names no character",
    builder.MANY_LANGUAGES: f"more than {MAX_LANGUAGES} language tags, which is the limit",
}
_REFERENCES, _WANTED, _DEPTH, _SERIAL = (
    (STATE.names or ()).index(name) for name in ("references", "wanted", "depth", "serial")
)
_LEAST_TOKEN_BYTES = 12
_NO_ATTRIBUTES = np.zeros(0, lexer.ATTRIBUTE)
# Room is made for this much at a time, so that small files seldom need to ask.
_SPARE_EVENTS, _SPARE_BYTES = 4 * BATCH_EVENTS, 2 * MIB


class Reference(NamedTuple):
    """An entity's first use, or an XInclude."""

    entity: str | None
    href: str
    offset: int
    language: int
    counted: bool  # False in a header, and for an XInclude of plain text.


class Collector:
    """One collector takes all the documents of a run, so that a small file costs little."""

    def __init__(self, wanted: int) -> None:
        self.tables = Tables.empty(TAG + 1)
        self.tables.state["wanted"] = self._wanted = wanted
        self.documents: list[Document] = []
        self.profiles: dict[tuple[Entities, bool], int] = {}
        self.scanner = Scanner()
        self._roles_for: tuple[Dialect | None, int] = None, 0
        self._folded: dict[str, int] = {}
        self._room = (0, 0)
        self._end = np.array([(builder.DOCUMENT_END, lexer.NO_NAME, 0, 0, 0, 0)], lexer.EVENT)
        self._fresh = np.zeros(1, STATE)
        for name in ("token", "last_unclosed", "segment", "host", "container", "language"):
            self._fresh[name] = NONE
        self._fresh["pending"] = BREAK

    def expect(self, size: int) -> None:
        """Makes room at once for the tokens of so many bytes. Unused room costs no memory."""
        self.tables = self.tables.with_room(0, 0, size // _LEAST_TOKEN_BYTES)

    def add(self, document: Document, opened: Opened) -> list[Reference]:
        """Reads one document."""
        self._begin(document)
        prolog = document.prolog
        batch = Batch(np.zeros(0, np.uint8), 0, self._end, _NO_ATTRIBUTES)
        try:
            for batch in self.scanner.scan(opened.chunks, prolog.end, prolog.sgml, MAX_TOKEN_BYTES):
                self._build(batch, document.dialect)
            if self.tables.state[0]["depth"]:
                end = batch.events["end"][-1]
                self._end["start"] = self._end["end"] = end
                self._build(
                    Batch(batch.data, batch.base, self._end, _NO_ATTRIBUTES), document.dialect
                )
        except MarkupFault as fault:
            raise self._located(document, fault) from None
        self.documents.append(document)
        return self._references()

    def finish(self) -> Tables:
        """The tables, less the columns that only reading needed."""
        spent = ["content_ends"] + ["content_starts"] * (not self._wanted & WANT_TOKEN_IDS)
        nothing: dict[str, Any] = dict.fromkeys(spent, np.zeros(0, np.uint16))
        self.tables = replace(self.tables, **nothing)
        return self.tables

    def checkpoint(self) -> tuple[int, bytes]:
        return len(self.documents), self.tables.state.tobytes()

    def roll_back(self, checkpoint: tuple[int, bytes]) -> None:
        """Forgets the documents read since a checkpoint."""
        del self.documents[checkpoint[0] :]
        self.tables.state[:] = np.frombuffer(checkpoint[1], STATE)
        self.tables.last_uses[:] = 0

    def _begin(self, document: Document) -> None:
        sgml = document.prolog.sgml
        profile = self.profiles.setdefault((document.entities, sgml), len(self.profiles))
        # The state's fields from `depth` on are one document's; a plain view sets them fastest.
        state = self.tables.state.view(np.int64)
        state[_DEPTH:_SERIAL] = self._fresh.view(np.int64)[_DEPTH:_SERIAL]
        state[_REFERENCES:_WANTED] = 0, len(self.documents), profile, sgml, document.dialect is ELAN

    def _build(self, batch: Batch, dialect: Dialect) -> None:
        self._learn_roles(dialect)
        self._make_room(len(batch.events), len(batch.data))
        data, base, events, attributes = batch
        while (
            status := builder.build(self.tables, data, base, events, attributes)
        ) == builder.NO_ROOM:
            forms = self.tables.raw_forms.with_room(BATCH_EVENTS, MIB)
            self.tables, events = replace(self.tables, raw_forms=forms), events[:0]
        if status != builder.DONE:
            state = self.tables.state[0]
            name = self.scanner.names[state["fault_name"]] if state["fault_name"] >= 0 else ""
            raise MarkupFault(int(state["fault_at"]), _FAULTS[status].format(name))

    def _make_room(self, events: int, size: int) -> None:
        if events > self._room[0] or size > self._room[1]:
            if self.tables.state[0]["tokens"] > MAX_TOKENS:
                raise InputError(
                    f"the input has more than {MAX_TOKENS:,} tokens, which is the limit"
                )
            self._room = events + _SPARE_EVENTS, size + _SPARE_BYTES
            self.tables = self.tables.with_room(*self._room)
        self._room = self._room[0] - events, self._room[1] - size

    def _learn_roles(self, dialect: Dialect) -> None:
        names, tables = self.scanner.names, self.tables
        known_dialect, known = self._roles_for
        if (known_dialect, known) == (dialect, len(names)):
            return
        if len(names) > len(tables.last_uses):
            larger = {column: grown(getattr(tables, column), len(names)) for column in NAME_COLUMNS}
            tables = self.tables = replace(tables, **larger)  # type: ignore[arg-type]
        for index in range(known if known_dialect is dialect else 0, len(names)):
            tables.element_roles[index] = dialect.element_role(names[index])
            tables.attribute_roles[index] = dialect.attribute_role(names[index])
            tables.blank_names[index] = names[index] in BLANK_ENTITIES
            tables.folded_names[index] = self._folded.setdefault(names[index].lower(), index)
        self._roles_for = dialect, len(names)

    def _references(self) -> list[Reference]:
        rows = self.tables.references[: self.tables.state[0]["references"]].tolist()
        return [
            Reference(self.scanner.names[name], "", at, language, counted)
            if name != NONE
            else Reference(
                None, self.tables.pool[href:end].tobytes().decode(), at, language, counted
            )
            for at, href, end, name, language, counted in rows
        ]

    def _located(self, document: Document, fault: MarkupFault) -> InputError:
        start, end = self.tables.state[0][["unit_id", "unit_id_end"]].tolist()
        unit = " ".join(document.source.excerpt(start, end).split())
        return document.source.error(fault.offset, fault.message + (unit and f" (in unit {unit})"))
