"""The signed declarations that extend a TEI P4 DOCTYPE with `<mwu>`."""

import re
from functools import lru_cache

from mwumark.core.settings import Style
from mwumark.formats.documents import Document
from mwumark.formats.sgml.dtd import Dtd, Entity
from mwumark.formats.sgml.prolog import Prolog
from mwumark.markup.doctype.admission import is_whole, unit_module
from mwumark.markup.doctype.printing import element_declarations

# The first opening says that the brackets around the insertion are ours as well.
_OPENS_SUBSET, _OPENS, _CLOSES = b"<!--mwumark subset-->", b"<!--mwumark-->", b"<!--/mwumark-->"
_OURS = rb'<!ENTITY % x\.seg "[^"]*">\s*<!ELEMENT mwu [^>]*>\s*<!ATTLIST mwu [^>]*>' + _CLOSES
_INSERTION = re.compile(
    rb"\[%b%b\]|(?:%b|%b)%b" % (_OPENS_SUBSET, _OURS, _OPENS_SUBSET, _OPENS, _OURS)
)
_TEI_MAIN_DTD = re.compile(r"//TEI.*//DTD Main|(^|[ /\\])tei2\.dtd$", re.I)
_CLASS_MEMBERS = re.compile(r"(\s*[\w.:-]+\s*\|)*\s*")


def extension(document: Document, style: Style) -> list[tuple[int, bytes]]:
    """What to insert in the prolog, by offset."""
    doctype, dtd = document.prolog.doctype, document.entities.dtd
    if doctype is None or style != "mwu" or "mwu" in dtd.elements:
        return []
    if not is_extensible(dtd, document.prolog):
        return []
    if doctype.subset_start is None:
        return [(doctype.end - 1, b"[%b%b%b]" % (_OPENS_SUBSET, _declarations(dtd), _CLOSES))]
    return [(doctype.subset_start, _OPENS + _declarations(dtd) + _CLOSES)]


def removals(head: bytes, prolog: Prolog) -> list[tuple[int, int]]:
    """The byte ranges of what `extension` inserted."""
    if prolog.doctype is None:
        return []
    found = _INSERTION.finditer(head, prolog.doctype.start, prolog.doctype.end)
    return [insertion.span() for insertion in found]


def is_extensible(dtd: Dtd, prolog: Prolog) -> bool:
    """Whether the DOCTYPE calls up TEI's modular DTD, and the value of its class is known."""
    if prolog.doctype is None or not _CLASS_MEMBERS.fullmatch(_members(dtd)):
        return False
    if dtd.parameters.get("TEI.extensions.ent") in dtd.absent:
        return False
    if is_whole(dtd, prolog):
        segments = dtd.parameters.get("m.seg", Entity(None)).text or ""
        return "x.seg" in dtd.parameters and segments.startswith(_members(dtd)) and bool(segments)
    address = f"{prolog.doctype.public or ''} {prolog.doctype.system or ''}".strip()
    return "TEI.analysis" in dtd.parameters or bool(_TEI_MAIN_DTD.search(address))


def _members(dtd: Dtd) -> str:
    """The elements that the user has added to the class of segments, each followed by a bar."""
    return dtd.parameters.get("x.seg", Entity("")).text or ""


@lru_cache(maxsize=64)
def _declarations(dtd: Dtd) -> bytes:
    # An entity's first declaration is the one that counts, so ours repeats the user's value.
    members = " ".join(["mwu", "|", *_members(dtd).split()])
    unit = "".join(element_declarations(unit_module(dtd.sgml)))
    return f'<!ENTITY % x.seg "{members}">{unit}'.encode()
