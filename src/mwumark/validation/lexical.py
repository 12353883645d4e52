"""The rules of spelling that the scanner passes over: characters, comments and references."""

import re
from collections.abc import Iterator

from mwumark.core.native import inline
from mwumark.formats.sgml.references import CHARACTER, CONTROLS, NAME, code_point

_FORBIDDEN = {False: CONTROLS, True: CONTROLS + b"\x7f"}
_ALLOWED = {sgml: bytes(set(range(256)) - set(bad)) for sgml, bad in _FORBIDDEN.items()}
_NON_CHARACTER = rb"\xef\xbf[\xbe\xbf]"
_ILLEGAL = {
    False: re.compile(rb"[%b]|%b" % (_FORBIDDEN[False], _NON_CHARACTER)),
    True: re.compile(rb"[%b]" % _FORBIDDEN[True]),
}
_COMMENT = {
    False: re.compile(rb"<!--(?:[^-]++|-(?!-))*+-->"),
    True: re.compile(rb"<!(?:--(?:[^-]++|-(?!-))*+--\s*)*+>"),
}
_INSTRUCTION = re.compile(rb"<\?(?!(?i:xml)[\s?])[A-Za-z_:\x80-\xff][\w.:\x80-\xff-]*(\s|\?>)")
_FUNCTION = re.compile(rb"&#(?![A-Za-z])|&#(?i:RE|RS|SPACE|TAB)(?![\w.-])")
_XML_DECLARATION = re.compile(
    rb"""(?:\xef\xbb\xbf)?<\?xml(?:\s+version\s*=\s*(["'])1\.\d+\1)?"""
    rb"""(?:\s+encoding\s*=\s*(["'])[\w.-]+\2)?(?:\s+standalone\s*=\s*(["'])(?:yes|no)\3)?\s*\?>"""
)
_MISCELLANY = re.compile(rb"<!--.*?--\s*>|<\?.*?\?>", re.S)
_AMPERSAND = re.compile(rf"(?:{CHARACTER}|&(?P<name>{NAME})|&)(?P<closed>;?)")


def illegal_characters(chunk: bytes, sgml: bool) -> Iterator[tuple[int, str]]:
    if chunk.translate(None, _ALLOWED[sgml]) or b"\xef" in chunk:
        for found in _ILLEGAL[sgml].finditer(chunk):
            yield found.start(), f"the character U+{ord(found[0].decode()):04X} is not allowed"


def review(markup: bytes, sgml: bool) -> str | None:
    """What is wrong with a comment, a processing instruction, or text that begins with `&#`."""
    if markup.startswith(b"<!--") and not _COMMENT[sgml].fullmatch(markup):
        return "-- is not allowed inside a comment"
    if markup.startswith(b"<?") and not sgml and not _INSTRUCTION.match(markup):
        return "a malformed processing instruction, or an XML declaration that is not first"
    if markup.startswith(b"&") and not _FUNCTION.match(markup):
        return "malformed character reference"
    return None


def prolog_faults(head: bytes, start: int, end: int, sgml: bool) -> Iterator[tuple[int, str]]:
    """Those in the comments and processing instructions between two offsets."""
    declaration = None if start else _XML_DECLARATION.match(head)
    for markup in _MISCELLANY.finditer(head, declaration.end() if declaration else start, end):
        if message := review(markup[0], sgml):
            yield markup.start(), message


def references_in(value: str, sgml: bool) -> Iterator[tuple[str | None, str | None]]:
    """For each reference in an attribute's value, an entity's name or else what is wrong."""
    for found in _AMPERSAND.finditer(value):
        if not sgml and not (found["closed"] and (found["name"] or found["number"])):
            yield None, "malformed reference; write a bare & as &amp;"
        elif found["name"]:
            yield found["name"], None
        elif found["number"] and not is_character(code_point(found["number"]), sgml):
            yield None, f"{found[0][:16]} does not refer to a character that is allowed"


@inline
def is_character(code: int, sgml: int) -> bool:
    """Whether a reference may name this code point."""
    if sgml or code > 0xFFFF:
        return code <= 0x10FFFF
    return code in (9, 10, 13) or 32 <= code < 0xD800 or 0xE000 <= code < 0xFFFE
