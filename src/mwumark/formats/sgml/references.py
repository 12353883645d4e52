"""The syntax of character and entity references."""

import re
import sys

from mwumark.core.limits import MAX_ENTITY_CHARACTERS, MAX_ENTITY_DEPTH, MAX_MARKUP_BYTES

NAME = r"(?:[A-Za-z_:]|[^\0-\x7f])(?:[\w.:-]|[^\0-\x7f])*+"
CHARACTER = r"&#(?P<number>[0-9]+|[xX][0-9A-Fa-f]+)"
# By whether the syntax is SGML, where a line end or nothing at all may close a reference.
CLOSE = {False: ";", True: r"(?:;|\r?\n)?"}
REFERENCE = {
    sgml: re.compile(rf"(?:{CHARACTER}|&(?P<name>{NAME})){close}") for sgml, close in CLOSE.items()
}
# The control characters that XML forbids.
CONTROLS = bytes({*range(32)} - {*b"\t\n\r"})
CONTROLS_AS_SPACES = bytes.maketrans(CONTROLS, b" " * len(CONTROLS))
NOT_XML = re.compile(f"[{CONTROLS.decode()}\ufffe\uffff]")

TOO_LONG = f"entities expand past the limit of {MAX_ENTITY_CHARACTERS:,} characters"
TOO_MUCH = f"entities expand past the limit of {MAX_MARKUP_BYTES >> 20} MiB in all"
TOO_DEEP = f"entities nest past the limit of {MAX_ENTITY_DEPTH} levels"


def code_point(number: str) -> int:
    digits = number.lstrip("xX").lstrip("0")[:8] or "0"  # Eight digits are too many already.
    return int(digits, 16 if number[0] in "xX" else 10)


def character(number: str) -> str:
    """The character that `&#number;` stands for."""
    code = code_point(number)
    if not 0 < code <= sys.maxunicode or 0xD800 <= code <= 0xDFFF:
        raise ValueError(f"&#{number[:12]}; is not a Unicode character")
    return chr(code)
