"""Feeds documents, and all that they include, through the scanner and the kernel."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from urllib.parse import unquote

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.errors import InputError
from mwumark.core.interning import Interner, number
from mwumark.core.limits import MAX_ENTITY_DEPTH, MAX_FAULTS, MAX_MARKUP_BYTES
from mwumark.core.strings import Strings
from mwumark.formats.inputs import Input, Opened
from mwumark.formats.sgml import lexer
from mwumark.formats.sgml.entities import Entities
from mwumark.formats.sgml.references import TOO_DEEP, TOO_MUCH
from mwumark.formats.sgml.scanner import Batch, MarkupFault, Scanner
from mwumark.validation import kernel, lexical, tables
from mwumark.validation.chains import link_faults
from mwumark.validation.messages import describe
from mwumark.validation.profile import Profile
from mwumark.validation.tables import OFFSET_BITS, Tables

# Links are checked for many small documents at once, as soon as they have this many ids.
_SETTLED_IDS = 1 << 16
# Scanning an entity's text takes as long as this many more bytes would.
_ENTITY_COST = 256
_HISTORY = 2  # Enough to see a ]]> that spans two chunks.


@dataclass(eq=False)
class File:
    item: Input
    top: Input  # The document that it is, or is part of.
    faults: set[tuple[int, str]] = field(default_factory=set)


class _GivingUp(Exception):
    """The rest of the document cannot be checked. The reason has been noted as a fault."""


class Checker:
    """One checker takes all the documents of a run, so that a small file costs little."""

    def __init__(self) -> None:
        self.files: list[File] = []
        self.included: set[object] = set()  # The identities of files that others include.
        self._tables = Tables.empty()
        self._state = self._tables.state[0]
        self._scanner = Scanner()
        self._open: list[object] = []
        self._abandoned: list[range] = []
        self._faults = self._expansion = 0

    def check(self, item: Input, opened: Opened, profile: Profile) -> None:
        first = len(self.files)
        self._faults = self._expansion = 0
        self._open = []
        kernel.begin(
            self._tables, profile.rules, first << OFFSET_BITS, bool(profile.dialect.pointer_prefix)
        )
        try:
            self._file(File(item, item), opened, profile)
            self._finish(profile, 0, whole=True)
        except _GivingUp:
            self._abandoned.append(range(first, len(self.files)))
        except InputError:
            self._abandoned.append(range(first, len(self.files)))
            raise
        if len(self._tables.ids) > _SETTLED_IDS:
            self.settle()

    def settle(self) -> None:
        """Checks the links of the documents so far, and forgets their ids."""
        unread = {file for files in self._abandoned for file in files}
        for place, message in link_faults(self._tables):
            if place >> OFFSET_BITS not in unread:
                self._record(place, message)
        self._tables = replace(
            self._tables, ids=Interner.empty(), targets=np.zeros(0, tables.TARGET)
        )
        self._state["references"] = self._state["fragments"] = self._state["pointers"] = 0
        self._abandoned.clear()

    def _file(self, file: File, opened: Opened, profile: Profile) -> None:
        base = len(self.files) << OFFSET_BITS
        self.files.append(file)
        self._open.append(file.item.identity)
        prolog, doctype = opened.prolog, opened.prolog.doctype
        edges = [(0, doctype.start), (doctype.end, prolog.end)] if doctype else [(0, prolog.end)]
        for start, end in edges if prolog.end else ():
            for offset, message in lexical.prolog_faults(opened.head, start, end, profile.sgml):
                self._fault(base + offset, message)
        self._markup(
            file, self._screened(opened.chunks, base, profile.sgml), prolog.end, base, 1, profile
        )
        self._open.pop()

    def _screened(self, chunks: Iterable[bytes], place: int, sgml: bool) -> Iterator[bytes]:
        for chunk in chunks:
            for offset, message in lexical.illegal_characters(chunk, sgml):
                self._fault(place + offset, message)
            place += len(chunk)
            self._expansion -= len(chunk) * (len(self._open) == 1)
            yield chunk

    def _markup(
        self,
        file: File,
        chunks: Iterator[bytes],
        start: int,
        base: int,
        stride: int,
        profile: Profile,
    ) -> None:
        """Checks the events of a file or an entity, and reads on after a malformed one."""
        latest, passed, origin = b"", 0, 0

        def watched() -> Iterator[bytes]:
            nonlocal latest, passed
            for chunk in chunks:
                latest, passed = chunk, passed + len(latest)
                yield chunk
            latest = b""

        rest = watched()
        feed: Iterable[bytes] = rest
        while True:
            try:
                for batch in self._scanner.scan(feed, start, profile.sgml, _HISTORY):
                    self._batch(file, batch, base + stride * (origin + batch.base), stride, profile)
                return
            except MarkupFault as fault:
                self._fault(base + stride * (origin + fault.offset), fault.message)
                if not latest or "limit" in fault.message:
                    raise _GivingUp from None
                start, origin = max(0, origin + fault.offset + 1 - passed), passed
                feed = chain([latest], rest)

    def _batch(self, file: File, batch: Batch, base: int, stride: int, profile: Profile) -> None:
        state, (data, _, events, attributes) = self._state, batch
        profile.learn(self._scanner.names)
        index, has_references = 0, False
        while index < len(events):
            state["base"], state["stride"] = base, stride
            index = kernel.check(self._tables, profile.rules, data, events, attributes, index)
            if state["faults"]:
                self._collect(data, profile)
            if state["has_references"]:
                has_references, state["has_references"] = True, 0
            status = state["status"]
            if status == tables.GAVE_UP:
                raise _GivingUp
            if status == tables.NO_ROOM:
                self._tables = self._tables.with_room(
                    int(events[index]["end"] - events[index]["start"])
                )
            elif status != tables.DONE and not self._settles_entity(events[index], profile):
                if events is batch.events:  # The scanner is about to reuse its arrays.
                    events, attributes = events.copy(), attributes.copy()
                self._follow(file, data, events[index], attributes, profile)
                index += 1
        if has_references:
            self._check_values(data, attributes, base, stride, profile)

    def _settles_entity(self, event: Array, profile: Profile) -> bool:
        """Whether the event is an entity that the kernel can deal with from now on."""
        if event["kind"] != lexer.ENTITY:
            return False
        try:
            kind = profile.entity_class(self._scanner.names[event["name"]])
        except ValueError as error:
            raise self._fatal(int(self._state["place"]), str(error)) from None
        profile.rules.names[event["name"]]["entity"] = kind
        return kind != tables.UNSETTLED

    def _follow(
        self, file: File, data: Array, event: Array, attributes: Array, profile: Profile
    ) -> None:
        """Checks what an entity or an XInclude stands for."""
        state, names = self._state, self._scanner.names
        place, end, floor = int(state["place"]), state["end"], state["floor"]
        if not profile.sgml:
            state["floor"] = state["depth"]
        try:
            if event["kind"] == lexer.ENTITY:
                self._entity(file, names[event["name"]], place, profile)
            else:
                rows = attributes[event["first"] : event["last"]].tolist()
                values = {names[name]: data[a:b].tobytes().decode() for name, a, b, _ in rows}
                if values.get("href") and values.get("parse") != "text":
                    address = unquote(profile.entities.expand(values["href"]))
                    self._include(file, file.item.neighbour(address), place, profile, True)
        except InputError as error:
            self._fault(place, error.message if error.file == file.item.source.name else str(error))
        except ValueError as error:
            raise self._fatal(place, str(error)) from None
        if not profile.sgml:
            self._finish(profile, int(state["floor"]), whole=False)
        state["end"], state["floor"] = end, floor

    def _entity(self, file: File, name: str, place: int, profile: Profile) -> None:
        entity = profile.entities.dtd.entities.get(name)
        if included := profile.entities.included(name, file.item):
            self._include(file, included, place, profile, False)
        elif entity is None:
            self._fault(place, f"the entity &{name}; is not declared")
        elif entity.text is None:
            self._fault(place, f"the entity &{name}; names no file of markup")
        else:
            # The space closes a reference at the very end, as the end of an entity does.
            text = entity.text.encode() + b" "
            self._spend(len(text), place)
            self._markup(file, iter([text]), 0, place, 0, profile)

    def _include(self, outer: File, item: Input, place: int, profile: Profile, whole: bool) -> None:
        """`whole` says that the file is a document, with entities of its own."""
        if item.identity in self._open:
            raise self._fatal(place, f"{item.relative} includes itself")
        if len(self._open) > MAX_ENTITY_DEPTH:
            raise self._fatal(place, TOO_DEEP)
        opened = item.open()
        if item.identity in self.included:
            self._spend(len(opened.head), place)
        self.included.add(item.identity)
        if whole and opened.prolog.doctype:
            profile = Profile(profile.compiled, profile.dialect, Entities.of(item, opened.prolog))
        depth = len(self._open)
        try:
            self._file(File(item, outer.top), opened, profile)
        finally:
            del self._open[depth:]

    def _spend(self, size: int, place: int) -> None:
        self._expansion += size + _ENTITY_COST
        if self._expansion > MAX_MARKUP_BYTES:
            raise self._fatal(place, TOO_MUCH)

    def _check_values(
        self, data: Array, attributes: Array, base: int, stride: int, profile: Profile
    ) -> None:
        rows = attributes[attributes["flags"] & lexer.HAS_REFERENCE != 0]
        numbers, values = number(Strings.spans(data, rows["start"], rows["end"]))
        for index, value in enumerate(values.decode()):
            if message := profile.value_fault(value):
                for start in rows["start"][numbers == index].tolist():
                    self._fault(base + stride * start, message)

    def _finish(self, profile: Profile, depth: int, whole: bool) -> None:
        kernel.finish(self._tables, profile.rules, depth, whole)
        if self._state["faults"]:
            self._collect(np.zeros(0, np.uint8), profile)

    def _collect(self, data: Array, profile: Profile) -> None:
        rows = self._tables.faults[: self._state["faults"]].tolist()
        self._state["faults"] = 0
        for code, place, label, other, detail, start, end in rows:
            if code == tables.REVIEW:
                markup = data[start : max(end, start + 8 * (end == start + 1))].tobytes()
                message = lexical.review(markup, profile.sgml)
            else:
                value = data[start:end].tobytes().decode(errors="replace")
                names = self._scanner.names
                message = describe(profile.compiled, names, code, label, other, detail, value)
            if message:
                self._fault(place, message)

    def _fault(self, place: int, message: str) -> None:
        self._record(place, message)
        self._faults += 1
        if self._faults == MAX_FAULTS:
            raise self._fatal(place, f"giving up after {MAX_FAULTS:,} faults, which is the limit")

    def _fatal(self, place: int, message: str) -> _GivingUp:
        self._record(place, message)
        return _GivingUp()

    def _record(self, place: int, message: str) -> None:
        file, offset = divmod(place, 1 << OFFSET_BITS)
        self.files[file].faults.add((offset, message))
