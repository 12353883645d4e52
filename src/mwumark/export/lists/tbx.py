"""Term bases in TBX-Basic: version 2 (ISO 30042:2008) and version 3 (ISO 30042:2019)."""

from collections.abc import Sequence
from dataclasses import dataclass

from lxml import etree

from mwumark.formats.lists.entries import Entry, Side
from mwumark.formats.lists.seals import BLANK_SEAL, with_seal
from mwumark.formats.sgml.references import NOT_XML

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass(frozen=True)
class Version:
    namespace: str | None
    root: str
    attributes: dict[str, str]
    header: str
    concept: str
    language: str
    term: str


TBX2 = Version(None, "martif", {"type": "TBX"}, "martifHeader", "termEntry", "langSet", "tig")
TBX3 = Version(
    "urn:iso:std:iso:30042:ed-2",
    "tbx",
    {"type": "TBX-Basic", "style": "dca"},
    *("tbxHeader", "conceptEntry", "langSec", "termSec"),
)


def tbx(entries: Sequence[Entry], version: Version, signature: str) -> bytes:
    """One concept for each entry. Every side must name its language."""
    root = etree.Element(
        etree.QName(version.namespace, version.root),
        {**version.attributes, _XML_LANG: entries[0].source.lang or ""},
        nsmap={None: version.namespace} if version.namespace else None,
    )
    source = _child(_child(_child(root, version.header), "fileDesc"), "sourceDesc")
    _child(source, "p", f"{signature} {BLANK_SEAL}")
    body = _child(_child(root, "text"), "body")
    for number, entry in enumerate(entries, 1):
        concept = _child(body, version.concept, id=f"c{number}")
        if entry.row["note"]:
            _child(concept, "note", entry.row["note"])
        _language(concept, entry, entry.source, entry.row["example_source"], version)
        if entry.target:
            _language(concept, entry, entry.target, entry.row["example_target"], version)
    text = etree.tostring(root, encoding="unicode", pretty_print=True)
    return with_seal(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}')


def _language(
    concept: etree._Element, entry: Entry, side: Side, example: str, version: Version
) -> None:
    language = _child(concept, version.language, **{_XML_LANG: side.lang or ""})
    for place, text in enumerate((side.text, *side.synonyms)):
        term = _child(language, version.term)
        _child(term, "term", text)
        if entry.status:
            standing = "admittedTerm" if place else "preferredTerm"
            _child(term, "termNote", f"{standing}-admn-sts", type="administrativeStatus")
        # The example of a corrected row may show the words that were replaced.
        if not place and any(form.lower() in example.lower() for form in (text, *side.variants)):
            _child(term, "descrip", example, type="context")


def _child(
    parent: etree._Element, name: str, text: str | None = None, **attributes: str
) -> etree._Element:
    child = etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name), attributes)
    child.text = text and NOT_XML.sub(" ", text)
    return child
