"""A document as plain UTF-8 XML: every tag written out, every entity resolved, and no DOCTYPE."""

import os
import re
from collections.abc import Iterator
from functools import cache
from html import escape
from itertools import chain

import numpy as np

from mwumark.core.arrays import Array, bounds_of
from mwumark.core.interning import number
from mwumark.core.splicing import Edits, Part, splice, whole
from mwumark.core.strings import Strings, stack
from mwumark.formats.dialects import GAP, GROUP, HEADER, POINT, SPACER
from mwumark.formats.documents import Document
from mwumark.formats.sgml import lexer
from mwumark.formats.sgml.declarations import bundled
from mwumark.formats.sgml.dtd import ELAN_DTD
from mwumark.formats.sgml.references import CONTROLS, NOT_XML, REFERENCE
from mwumark.formats.sgml.scanner import Batch
from mwumark.formats.tagged.collector import Collector
from mwumark.formats.tagged.tables import NONE, WANT_IMPLIED_ENDS

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_COMMENT = re.compile(r"<!--(.*?)--\s*>", re.S)
_XINCLUDE = '<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="{}"/>'


def xml_name(document: Document) -> str:
    """Where a document goes in an output folder."""
    return os.path.splitext(re.sub(r"\.(gz|xz|bz2)$", "", document.output_name))[0] + ".xml"


class XmlWriter:
    def __init__(self) -> None:
        self._collector = Collector(WANT_IMPLIED_ENDS)
        self._empty = self._collector.checkpoint()
        self._spellings: dict[str, str] = {}

    def chunks(self, document: Document) -> Iterator[bytes | memoryview]:
        if document.converted:
            yield from document.source.chunks()
            return
        opened = document.inputs[0].open()
        self._collector.roll_back(self._empty)
        self._collector.add(document, opened)
        tables = self._collector.tables
        implied = tables.implied_ends[: tables.state[0]["implied_ends"]]
        implied = implied[implied["name"] != NONE]

        prolog, doctype = document.prolog, document.prolog.doctype
        head = opened.head[: prolog.end]
        head = head[: doctype.start] + head[doctype.end :] if doctype else head
        start = _DECLARATION + "".join(
            _comment(text) + "\n" for text in _COMMENT.findall(head.decode())
        )
        role = document.dialect.element_role(prolog.root)
        end = ""
        if tables.state[0]["roots"] > 1 or role == GROUP:
            root = "TEI.2" if role == HEADER else "body"
            start, end = f"{start}<{root}>\n", f"</{root}>\n"
        first = whole(Edits.of([(0, prolog.end, start.encode())]))
        parts = self._parts(document, implied[np.argsort(implied["at"], kind="stable")])
        yield from splice(document.source.chunks(), chain([first], parts))
        yield end.encode()

    def _parts(self, document: Document, implied: Array) -> Iterator[Part]:
        scanner, prolog = self._collector.scanner, document.prolog
        names = [self._spelling(name) if prolog.sgml else name for name in scanner.names]
        # SGML's empty elements get an implied end, so an end tag of their own must go.
        empty = [document.dialect.element_role(name) in (SPACER, POINT, GAP) for name in names]
        renamed = np.array([*(a != b for a, b in zip(names, scanner.names, strict=True)), True])
        dropped = np.array([*empty, True]) & prolog.sgml
        end_tags = Strings.of(f"</{name}>" for name in names)
        done = 0
        for batch in scanner.scan(document.source.chunks(), prolog.end, prolog.sgml):
            events = batch.events[_untidy(batch, renamed, dropped)]
            numbers, _ = number(Strings.spans(batch.data, events["start"], events["end"]))
            examples = events[np.unique(numbers, return_index=True)[1]].tolist()
            texts = Strings.of(
                _tidied(document, batch, event, names, dropped) for event in examples
            )
            reached = int(
                np.searchsorted(implied["at"], batch.base + int(batch.events["end"][-1]), "right")
            )
            ends, done = implied[done:reached], reached
            starts, stops = (
                np.concatenate([ends["at"], events[edge].astype(np.int64) + batch.base])
                for edge in ("start", "end")
            )
            order = np.argsort(starts, kind="stable")
            yield whole(
                Edits(
                    starts[order],
                    stops[order],
                    stack([end_tags[ends["name"]], texts[numbers]])[order],
                )
            )

    def _spelling(self, name: str) -> str:
        """SGML ignores case, so a name is spelt as TEI does, else as it was first written."""
        written = name.lower() if name.isupper() else name
        return self._spellings.setdefault(name.lower(), _tei_names().get(name.lower(), written))


@cache
def _tei_names() -> dict[str, str]:
    dtd = bundled(ELAN_DTD[False], False)
    names = chain(dtd.elements, *dtd.attributes.values())
    return {name.lower(): name for name in names}


def _untidy(batch: Batch, renamed: Array, dropped: Array) -> Array:
    """Which events cannot stand in plain XML as they are."""
    events, attributes = batch.events, batch.attributes
    kinds = events["kind"]
    is_tag = kinds <= lexer.END
    names = np.where(is_tag, events["name"], 0)
    odd = bounds_of((attributes["flags"] != 0) | renamed[attributes["name"]])
    odd_tag = renamed[names] | (odd[events["last"]] > odd[events["first"]])
    odd_tag |= dropped[names] & (kinds == lexer.END)
    data = batch.data[events["start"][0] : events["end"][-1]].tobytes()
    suspect = b"]]>" in data or len(data.translate(None, CONTROLS)) < len(data)
    odd_text = suspect | np.isin(batch.data[events["start"]], list(b"<&"))
    return np.where(is_tag, odd_tag, odd_text)


def _tidied(
    document: Document, batch: Batch, event: tuple[int, ...], names: list[str], dropped: Array
) -> str:
    kind, name, start, end, first, last = event
    raw = batch.data[start:end].tobytes().decode()
    if kind == lexer.END:
        return "" if dropped[name] else f"</{names[name]}>"
    if kind < lexer.END:
        values = {}
        for attribute, value_start, value_end, _ in batch.attributes[first:last].tolist():
            value = document.entities.expand(batch.data[value_start:value_end].tobytes().decode())
            bare = "sequence" if value.lower() in ("cont", "non-cont") else "type"
            values[bare if attribute == lexer.NO_NAME else names[attribute]] = value
        written = "".join(
            f' {key}="{_text(value).replace(chr(34), "&quot;")}"' for key, value in values.items()
        )
        return f"<{names[name]}{written}{'/' * (kind == lexer.EMPTY)}>"
    if kind == lexer.CDATA:
        return _text(raw[raw.index("[", 3) + 1 : -3])
    if kind == lexer.IGNORED:
        if raw.startswith("<?"):
            return "" if raw[2:5].lower() == "xml" else raw[:-1].removesuffix("?") + "?>"
        return "".join(map(_comment, _COMMENT.findall(raw))) if raw.startswith("<!--") else ""
    for included in document.includes if kind == lexer.ENTITY else ():
        item = document.entities.included(raw.strip("&;"), document.inputs[0])
        if item and item.identity == included.inputs[0].identity:
            folder = os.path.dirname(document.output_name) or os.curdir
            return _XINCLUDE.format(
                escape(os.path.relpath(xml_name(included), folder).replace(os.sep, "/"))
            )
    if kind == lexer.TEXT:
        return _text(raw)
    # An entity may hold tags, which stay tags.
    references = REFERENCE[document.prolog.sgml]
    return references.sub(
        lambda found: _text(document.entities.expand(found[0])), document.entities.unfold(raw)
    )


def _text(text: str) -> str:
    return escape(NOT_XML.sub(" ", text), quote=False)


def _comment(text: str) -> str:
    return f"<!--{re.sub('-(?=-|$)', '- ', NOT_XML.sub(' ', text))}-->"
