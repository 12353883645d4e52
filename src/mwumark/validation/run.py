"""Validates a list of files, so that each counts once, however it is reached."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from mwumark.core import progress
from mwumark.core.errors import InputError
from mwumark.formats import dialects, naming
from mwumark.formats.companions import is_companion
from mwumark.formats.inputs import COMPRESSED_SUFFIXES, Input, Opened
from mwumark.formats.sgml.dtd import BUNDLED, Dtd
from mwumark.formats.sgml.entities import ELAN_HEADER, Entities
from mwumark.formats.source import Source
from mwumark.markup.doctype.admission import is_part, top_level
from mwumark.validation.checker import Checker, File
from mwumark.validation.grammar import Compiled
from mwumark.validation.profile import Profile
from mwumark.validation.results import CheckedFile, Fault, Validation
from mwumark.validation.selection import Selection, select

if TYPE_CHECKING:
    from mwumark.validation.relaxng import Schema

_NO_MARKUP = "there is no SGML or XML here to validate; `mwumark normalise` turns text into XML"


class Run:
    def __init__(self, dtd: str | None, schema: "Schema | None") -> None:
        self._dtd = dtd
        self._schema = schema
        self._checker = Checker()
        self._profiles: dict[tuple[object, ...], Profile] = {}
        self._selections: dict[object, Selection | None] = {}  # By a document's identity.
        self._more_faults: dict[Input, list[Fault]] = defaultdict(list)

    def validate(
        self, items: Sequence[Input], on_error: Callable[[InputError], None] | None
    ) -> Validation:
        items = [
            one
            for one in items
            if one.named or (naming.may_be_tagged(one) and not is_companion(one))
        ]
        errors: list[InputError] = []
        with progress.stage("Validating", len(items)) as advance:
            for item in items:
                try:
                    self._document(item)
                except InputError as error:
                    if on_error is None:
                        raise
                    on_error(error)
                    errors.append(error)
                    self._selections.pop(item.identity, None)
                advance(1)
        self._checker.settle()
        files = tuple(self._results({item.identity for item in items}))
        if not files and not errors:
            raise InputError(_NO_MARKUP)
        return Validation(files)

    def _is_done(self, item: Input) -> bool:
        return item.identity in self._selections or item.identity in self._checker.included

    def _document(self, item: Input) -> None:
        if self._is_done(item):
            return
        first = len(self._checker.files)
        try:
            self._check(item, item.open())
        except InputError as error:
            if error.line is None:
                raise
            # What has a place is a fault like any other, though it hides those that follow.
            self._more_faults[item].append(
                Fault(str(error.file), error.line, error.column or 1, error.message)
            )
            self._selections.setdefault(item.identity, None)
            if not any(file.item is item for file in self._checker.files[first:]):
                self._checker.files.append(File(item, item))

    def _check(self, item: Input, opened: Opened) -> None:
        prolog = opened.prolog
        if opened.kind == "text":
            if item.named:
                raise InputError(_NO_MARKUP, item.source.name)
            return
        if is_part(prolog) and (header := _header_of(item)):
            self._document(header)
            if self._is_done(item):
                return
        if self._schema and prolog.sgml:
            message = "RELAX NG is for XML, and this is SGML; `mwumark export --to xml` converts it"
            raise InputError(message, item.source.name)
        dialect = dialects.detect(prolog, opened.head)
        selection = select(item, opened, dialect, self._dtd, self._schema is not None)
        self._selections[item.identity] = selection
        if selection.dtd.problems:
            self._more_faults[item] += _dtd_faults(selection.dtd, item, opened)
        lax, declared = selection.name is None, prolog.doctype is not None
        root = selection.dtd.fold(
            prolog.doctype.root if prolog.doctype and not lax else prolog.root
        )
        key = (selection.dtd, lax, root, declared, dialect)
        if key not in self._profiles:
            try:
                compiled = Compiled(selection.dtd, top_level(root, declared), lax)
            except ValueError as error:
                raise InputError(f"its DTD cannot be used: {error}", item.source.name) from None
            self._profiles[key] = Profile(compiled, dialect, Entities(selection.dtd))
        self._checker.check(item, opened, self._profiles[key])
        if self._schema:
            self._more_faults[item] += self._schema.faults(item)

    def _results(self, wanted: set[object]) -> Iterator[CheckedFile]:
        """For the files that were asked for, and those that they include."""
        merged: dict[object, File] = {}
        for file in self._checker.files:
            top = file.top.identity
            if top not in self._selections or wanted.isdisjoint((file.item.identity, top)):
                continue
            # A file may have been checked alone before it turned out to be part of another.
            if top not in self._checker.included:
                merged.setdefault(file.item.identity, file).faults |= file.faults
        for file in merged.values():
            source, selection = file.item.source, self._selections[file.top.identity]
            faults = self._more_faults.get(file.item, [])
            if file.faults:
                found = sorted(file.faults)
                places = source.locate([offset for offset, _ in found])
                faults += [
                    Fault(source.name, *place, one[1])
                    for place, one in zip(places, found, strict=True)
                ]
            yield CheckedFile(
                source.name,
                selection.name if selection else None,
                self._schema.name if self._schema else None,
                selection.absent if selection else None,
                tuple(sorted(faults, key=lambda fault: fault[:3])),
            )


def _header_of(part: Input) -> Input | None:
    """The file that includes half of an ELAN 2.0 text, and so completes its links."""
    name = os.path.basename(part.plain_name)
    if not name.endswith(".tei") or name.endswith(ELAN_HEADER):
        return None
    try:
        header = part.neighbour(name.rpartition("-")[0] + ELAN_HEADER, ("", *COMPRESSED_SUFFIXES))
        entities = Entities.of(header, header.open().prolog)
        for entity in entities.file_names(header):
            entities.included(entity, header)  # Fails if the other half is missing.
        return header
    except InputError:
        return None


def _dtd_faults(dtd: Dtd, item: Input, opened: Opened) -> Iterator[Fault]:
    subset_start = (opened.prolog.doctype and opened.prolog.doctype.subset_start) or 0
    for file in dict.fromkeys(problem.file for problem in dtd.problems):
        # Where ours stands in for an absent DTD, the document's own declarations override it.
        if file is not None and file.startswith(BUNDLED):
            continue
        source = item.source if file is None else Source(file, encoding=item.source.given_encoding)
        problems = sorted(problem[1:] for problem in dtd.problems if problem.file == file)
        places = source.locate([offset + subset_start * (file is None) for offset, _ in problems])
        for place, (_, message) in zip(places, problems, strict=True):
            yield Fault(source.name, *place, message)
