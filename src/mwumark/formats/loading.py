"""Reads each input by its kind, following includes and links, so that every file counts once."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from mwumark.core import progress
from mwumark.core.errors import InputError
from mwumark.core.limits import MAX_ENTITY_DEPTH
from mwumark.corpus import languages
from mwumark.formats import dialects, folders, naming
from mwumark.formats.documents import Document
from mwumark.formats.inputs import COMPRESSED_SUFFIXES, MARKUP_SUFFIXES, TOKEN_TAG, Input, Opened
from mwumark.formats.running.rendering import Rendered
from mwumark.formats.running.tagging import TokenTagger
from mwumark.formats.running.text import AlignedText
from mwumark.formats.sgml.entities import standard
from mwumark.formats.source import CHUNK_BYTES
from mwumark.formats.tagged.alignment import LinkGroup
from mwumark.formats.tagged.collector import Collector, Reference
from mwumark.formats.tagged.tables import WANT_ALIGNED_LINES

# The two sides of a cesAlign file, where nothing names their languages.
_SIDES = ("src", "trg")


class Loader:
    def __init__(self, wanted: int, language: str | None, tokenised: bool) -> None:
        """`language` is that of the files that have none."""
        self.collector = Collector(wanted)
        self.others: list[Input] = []
        self.link_groups: list[LinkGroup] = []
        self.misalignment: InputError | None = None
        self._aligned = wanted & WANT_ALIGNED_LINES
        self._language = language
        self._tagger = TokenTagger(tokenised)
        self._numbers: dict[object, int] = {}
        self._texts: list[Input] = []
        self._opening: list[object] = []

    def load(self, items: Sequence[Input], on_error: Callable[[InputError], None] | None) -> None:
        self.collector.expect(sum(item.size for item in items if item.suffix in MARKUP_SUFFIXES))
        with progress.stage("Reading", len(items)) as advance:
            for item in items:
                self._attempt(partial(self._file, item), on_error)
                advance(1)
        self.others = [item for item in self.others if item.identity not in self._numbers]
        groups = self._text_groups()
        with progress.stage("Tokenising", len(groups)) as advance:
            for group in groups:
                self._attempt(partial(self._text, group), on_error)
                advance(1)

    def _text_groups(self) -> list[dict[Input, str]]:
        """The plain texts with their languages, together where they translate each other."""
        beside_markup = self.collector.tables.state[0]["tokens"] > 0
        groups: dict[object, dict[Input, str]] = {}
        notes = []
        for item, stated in zip(self._texts, folders.text_languages(self._texts), strict=True):
            if beside_markup and not (item.named or stated):
                notes.append(item)
            else:
                language = stated or self._language or languages.UNDETERMINED
                groups.setdefault(_alignment_key(item), {})[item] = language
        folders.tell_passed_over(notes, "plain text with no language, beside a corpus")
        self.others += notes
        return list(groups.values())

    def _attempt(
        self, read: Callable[[], None], on_error: Callable[[InputError], None] | None
    ) -> None:
        checkpoint = self.collector.checkpoint()
        try:
            read()
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)
            self.collector.roll_back(checkpoint)
            self._opening.clear()
            self._numbers = {key: n for key, n in self._numbers.items() if n < checkpoint[0]}

    def _file(self, item: Input) -> None:
        if item.identity in self._numbers:
            return
        if not item.named and not folders.may_hold_text(item, self._language):
            self.others.append(item)
            return
        if item.suffix in naming.UNREAD_SUFFIXES:
            message = (
                f"{item.suffix} is not a corpus format that we read: give TEI, XCES, TMX or text"
            )
            raise InputError(message, item.source.name)
        opened = item.open()
        if opened.kind == "tagged":
            self._tagged(item, opened)
        elif opened.kind == "links":
            self._links(item, opened)
        elif opened.kind == "tmx":
            from mwumark.formats.running.tmx import Memory

            rendered = Rendered(item.source.name, Memory(item, opened).units(), self._tagger)
            self._rendered([item], rendered, os.path.splitext(item.plain_name)[0], "TMX")
        else:
            self._texts.append(item)

    def _tagged(self, item: Input, opened: Opened) -> int:
        """Reads a document and those that it includes, and returns its number."""
        document = Document.of(item, opened)
        if document.dialect is dialects.XCES:
            document.language = naming.tagged_language(item)
        number = self._numbers[item.identity] = len(self.collector.documents)
        self._opening.append(item.identity)
        for reference in self.collector.add(document, opened):
            if not document.prolog.doctype and standard(reference.entity or ""):
                continue
            try:
                included = self._included(document, reference)
            except (ValueError, InputError) as error:
                message = error.message if isinstance(error, InputError) else str(error)
                raise item.source.error(reference.offset, message) from None
            if included:
                self._include(document, included, reference)
        self._opening.pop()
        return number

    def _included(self, document: Document, reference: Reference) -> Input | None:
        """The file that a reference draws in, if it does."""
        item, entities, name = document.inputs[0], document.entities, reference.entity
        if name is None:
            from urllib.parse import unquote

            address = unquote(entities.expand(reference.href))
            included = (
                self._optional(partial(item.neighbour, address), reference) if address else None
            )
            if included and not reference.counted:
                self.others.append(included)
                return None
        elif reference.counted and TOKEN_TAG.search((entities.replacement(name) or "").encode()):
            raise ValueError(f"the entity &{name}; holds tokens, which cannot be marked in place")
        else:
            included = self._optional(partial(entities.included, name, item), reference)
            if included is None and not entities.knows(name):
                document.problems.append(f"the private entity &{name}; is kept as written")
        if included and included.identity in self._opening:
            raise ValueError(f"{included.source.name} includes itself")
        if included and len(self._opening) > MAX_ENTITY_DEPTH:
            raise ValueError(f"files include one another more than {MAX_ENTITY_DEPTH} deep")
        return included

    @staticmethod
    def _optional(find: Callable[[], Input | None], reference: Reference) -> Input | None:
        """A header holds no text, so a file that it lacks changes no result."""
        try:
            return find()
        except InputError:
            if reference.counted:
                raise
            return None

    def _include(self, document: Document, item: Input, reference: Reference) -> None:
        included = self.collector.documents[self._number_of(item)]
        if included not in document.includes:
            document.includes.append(included)
        included.includer = included.includer or document
        if reference.language >= 0 and not included.language:
            included.language = self.collector.tables.language_tags.strings().text(
                reference.language
            )

    def _number_of(self, item: Input) -> int:
        number = self._numbers.get(item.identity)
        if number is None:
            return self._tagged(item, item.open())
        # However it was reached first, it must stand where the file that names it expects it.
        self.collector.documents[number].output_name = item.relative
        return number

    def _links(self, item: Input, opened: Opened) -> None:
        from mwumark.formats.ces_align import read_pairings

        groups = []
        for addresses, pairing in read_pairings(item, opened).items():
            numbers = [self._number_of(self._linked(item, address)) for address in addresses]
            for number, stated, side in zip(numbers, pairing.languages, _SIDES, strict=True):
                document = self.collector.documents[number]
                document.language = stated or document.language or side
            groups.append(
                LinkGroup(item.source.name, numbers, pairing.sides, pairing.ids, pairing.lines)
            )
        self.link_groups += groups
        self.others.append(item)

    @staticmethod
    def _linked(item: Input, address: str) -> Input:
        """A link may leave off `.gz`, or keep it for a file that has been unpacked since."""
        stem, suffix = os.path.splitext(address)
        if suffix not in COMPRESSED_SUFFIXES:
            stem, suffix = address, ""
        return item.neighbour(stem, (suffix, "", *COMPRESSED_SUFFIXES))

    def _text(self, group: dict[Input, str]) -> None:
        items = list(group)
        text = AlignedText(items, list(group.values()))
        rendered = Rendered(text.name, text.units(), self._tagger)
        if (fault := text.misalignment()) and self._aligned:
            raise fault
        self.misalignment = self.misalignment or fault
        self._rendered(items, rendered, naming.text_name(items[0])[0], "text")

    def _rendered(self, items: list[Input], source: Rendered, stem: str, kind: str) -> None:
        converted = Input(source, stem + ".xml", None)
        opened = converted.open()
        if source.size > CHUNK_BYTES:
            self.collector.expect(source.size)
        document = replace(Document.of(converted, opened), inputs=items, format=kind)
        self.collector.add(document, opened)


def _alignment_key(text: Input) -> object:
    """Equal for the plain texts that translate each other line by line."""
    stem, language = naming.text_name(text)
    folder = os.path.dirname(os.path.abspath(text.source.name))
    return (folder, os.path.basename(stem)) if language else text
