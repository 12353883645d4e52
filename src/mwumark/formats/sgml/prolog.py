"""What stands before a document's first element, and whether the document is SGML or XML."""

import re
from dataclasses import dataclass

from mwumark.formats.source import CHUNK_BYTES, Source

_LITERAL = rb"""(?:"[^"]*"|'[^']*')"""
_COMMENT = rb"<!--.*?--\s*>"
_DECLARATION = rb"<![A-Za-z](?:" + _LITERAL + rb"""|\s--.*?--|[^>"'])*+>"""
_MISCELLANY = re.compile(
    rb"(?:\xef\xbb\xbf|\s+|<\?xml-.*?\?>|<\?[^>]*>|<!>|(?=<!(?i:SGML)\s)%b|%b)*+"
    % (_DECLARATION, _COMMENT),
    re.S,
)
_DOCTYPE = re.compile(
    rb"(?i:<!DOCTYPE)\s+(?P<root>[^\s\[>]+)"
    rb"(?:\s+(?:(?i:PUBLIC)\s*(?P<public>%b)|(?i:SYSTEM))\s*(?P<system>%b)?)?\s*(?:--.*?--\s*)*"
    % (_LITERAL, _LITERAL)
    + rb"(?:\[(?P<subset>(?:%b|%b|<\?[^>]*>|<!\[|\]\]>|[^\]])*+)\]\s*)?>"
    % (_COMMENT, _DECLARATION),
    re.S,
)
_ROOT = re.compile(rb"<([^\s<>/!?]+)[^<>]*")
_XML_SIGNS = re.compile(rb"(?:\xef\xbb\xbf)?\s*<\?xml\s")
_SGML_SIGNS = re.compile(rb"<(?i:tu)[\s>]|<\w+\s+\w+=\w|</>|<!(?i:SGML)\s")
_SNIFFED_BYTES = 1 << 16


@dataclass(frozen=True)
class Doctype:
    root: str
    public: str | None
    system: str | None
    subset: str | None
    start: int
    end: int
    subset_start: int | None  # Just past the opening bracket.


@dataclass(frozen=True)
class Prolog:
    sgml: bool
    doctype: Doctype | None
    end: int  # Where the scanner takes over.
    root: str  # As written; empty where no element follows.
    root_tag: bytes


def read_prolog(source: Source, head: bytes, suffix: str) -> Prolog:
    """Parses the first chunk of `source`. `suffix` is its name's, less any for compression."""
    doctype = None
    end = _skip(head, 0)
    if head[end : end + 9].upper() == b"<!DOCTYPE":
        doctype = _doctype(source, head, end)
        end = _skip(head, doctype.end)
    root = _ROOT.match(head, end)
    name, tag = (root[1].decode(errors="replace"), root[0]) if root else ("", b"")
    if _XML_SIGNS.match(head) or suffix in (".xml", ".xces", ".tmx") or b"xmlns" in tag:
        sgml = False
    elif suffix in (".sgml", ".sgm") or (doctype and doctype.public and doctype.system is None):
        sgml = True
    else:
        sgml = bool(_SGML_SIGNS.search(head, 0, end + _SNIFFED_BYTES)) and name != "tmx"
    return Prolog(sgml, doctype, end, name, tag)


def _skip(head: bytes, at: int) -> int:
    miscellany = _MISCELLANY.match(head, at)
    assert miscellany  # The pattern matches the empty string.
    return miscellany.end()


def _doctype(source: Source, head: bytes, at: int) -> Doctype:
    found = _DOCTYPE.match(head, at)
    if not found:
        limit = f"{CHUNK_BYTES >> 20} MiB"
        raise source.error(at, f"the DOCTYPE is malformed, cut short or over the limit of {limit}")
    public, system = (
        value[1:-1].decode() if value else None for value in found.group("public", "system")
    )
    subset = found["subset"]
    return Doctype(
        found["root"].decode(),
        public,
        system,
        None if subset is None else subset.decode(),
        at,
        found.end(),
        None if subset is None else found.start("subset"),
    )
