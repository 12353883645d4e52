"""Markup dialects as rows of data: which elements and attributes mean what."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from mwumark.core.settings import Style
from mwumark.formats.sgml.prolog import Prolog

TEI_NAMESPACE = "http://www.tei-c.org/ns/1.0"

# What an element is to the reader. Those from SENTENCE to GROUP are containers.
(
    OTHER,
    WORD,
    MARK,  # Punctuation.
    UNIT,
    PHRASE,  # A unit if it has type="mwu".
    SPAN,  # A stand-off unit if it has type="mwu".
    PART,  # May stand inside a word, even in SGML.
    SPACER,  # Stands for a line or page break, or for nothing.
    POINT,  # Any other element that is empty, and so has no end tag in SGML.
    GAP,
    HEADER,  # Its words are not text.
    CHOICE,
    EMENDATION,  # The reading that a choice prefers.
    INCLUDE,
    SENTENCE,
    SEGMENT,  # A segment, unless it is inside a sentence.
    BLOCK,  # Likewise, but it does not count when it is empty.
    DIVISION,  # A block that may hold its own kind.
    NOTE,
    GROUP,  # A translation unit.
) = range(20)

# What an attribute is to the reader. Where a token has several tags, the highest number wins.
IGNORED, LANGUAGE, ID, CORRESP, LEMMA, TYPE, NEXT, TARGET, JOIN, HREF, PARSE, LABEL, TAG = range(13)


@dataclass(frozen=True, eq=False)
class Dialect:
    name: str
    elements: Mapping[str, int]  # By local name in lower case.
    attributes: Mapping[str, int]
    styles: tuple[Style, ...]  # The first is the default.
    id_attribute: str = "id"
    pointer_prefix: str = ""
    bare_punctuation: bool = False  # A token with no letter or digit is punctuation.

    def element_role(self, name: str) -> int:
        return self.elements.get(name.rpartition(":")[2].lower(), OTHER)

    def attribute_role(self, name: str) -> int:
        return self.attributes.get(name.lower(), IGNORED)


def _roles(table: Mapping[int, str]) -> dict[str, int]:
    return {name: role for role, names in table.items() for name in names.lower().split()}


_TEI_ELEMENTS = _roles(
    {
        WORD: "w",
        MARK: "c pc",
        UNIT: "mwu",
        PHRASE: "phr",
        SPAN: "span",
        PART: "m hi",
        SPACER: "lb pb cb milestone anchor space",
        POINT: "ptr xptr link join sym pause vocal kinesic event shift when caesura divGen index",
        GAP: "gap",
        HEADER: "teiHeader standOff",
        CHOICE: "choice app subst",
        EMENDATION: "corr reg expan lem add",
        INCLUDE: "include",
        SENTENCE: "s",
        SEGMENT: "seg",
        BLOCK: "p ab u l head item cell label speaker stage trailer byline opener closer "
        "salute signed dateline bibl",
        DIVISION: "div div0 div1 div2 div3 front body back text",
        NOTE: "note fw",
        GROUP: "tu",
    }
)
_ATTRIBUTES = _roles(
    {
        LANGUAGE: "lang xml:lang",
        ID: "id xml:id",
        CORRESP: "corresp",
        LEMMA: "lemma lem hw",
        TYPE: "type",
        NEXT: "next",
        TARGET: "target",
        JOIN: "join",
        HREF: "href",
        PARSE: "parse",
        LABEL: "n",
        TAG: "hun",
        TAG + 1: "ctag tree",
        TAG + 2: "ana",
        TAG + 3: "msd",
        TAG + 4: "pos",
        TAG + 5: "upos",
    }
)
_XCES_ELEMENTS = _roles(
    {
        WORD: "w",
        UNIT: "mwu",
        PHRASE: "phr",
        HEADER: "cesHeader meta",
        SENTENCE: "s",
        BLOCK: "p head",
        DIVISION: "div body text",
    }
)

ELAN = Dialect("ELAN", _TEI_ELEMENTS, _ATTRIBUTES, ("mwu", "phr"))
TEI_P4 = Dialect("TEI P4", _TEI_ELEMENTS, _ATTRIBUTES, ("mwu", "phr"))
TEI_P5 = Dialect("TEI P5", _TEI_ELEMENTS, _ATTRIBUTES, ("phr", "span", "mwu"), "xml:id", "#")
XCES = Dialect("XCES", _XCES_ELEMENTS, _ATTRIBUTES, ("mwu", "phr"), bare_punctuation=True)

_TRANSLATION_UNIT = re.compile(rb"<tu[\s>]", re.I)
_TEI_SIGNS = re.compile(rb"<(?:seg|pc|teiHeader)[\s>]|<c(?:\s[^<>]*)?>\s*[^<\s]")
_SENTENCE = re.compile(rb"<s[\s>]")


def detect(prolog: Prolog, head: bytes) -> Dialect:
    """The dialect of a tokenised document, from its root and its first chunk."""
    root = prolog.root.rpartition(":")[2]
    if TEI_NAMESPACE.encode() in prolog.root_tag or root in ("TEI", "teiCorpus"):
        return TEI_P4 if prolog.sgml else TEI_P5
    if _TRANSLATION_UNIT.search(head, prolog.end):
        return ELAN
    if prolog.sgml or root in ("TEI.2", "teiCorpus.2"):
        return TEI_P4
    if root in ("cesDoc", "document") or (_SENTENCE.search(head) and not _TEI_SIGNS.search(head)):
        return XCES
    return TEI_P4
