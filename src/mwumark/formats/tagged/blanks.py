"""Tells the spaces that markup does not count as white space, such as U+00A0, from real text."""

import numpy as np

from mwumark.core.arrays import Array, Row
from mwumark.core.native import inline
from mwumark.formats.sgml.lexer import CHARACTER, ENTITY, TEXT
from mwumark.formats.tagged.tables import Tables

BLANK_ENTITIES = frozenset("nbsp ensp emsp emsp13 emsp14 numsp puncsp thinsp hairsp shy".split())

# First and last code points: spaces, and characters that only steer the layout.
_BLANK_RANGES = np.array(
    [
        (0x00, 0x20),
        (0x85, 0x85),
        (0xA0, 0xA0),
        (0xAD, 0xAD),
        (0x61C, 0x61C),
        (0x2000, 0x200F),
        (0x2028, 0x202F),
        (0x205F, 0x206F),
        (0x3000, 0x3000),
        (0xFEFF, 0xFEFF),
    ]
)


@inline
def is_blank(t: Tables, data: Array, event: Row) -> bool:
    if event["kind"] == ENTITY:
        return bool(t.blank_names[event["name"]])
    if event["kind"] != TEXT:
        return bool(event["kind"] == CHARACTER and _is_blank_character(event["name"]))
    at = event["start"]
    while at < event["end"]:
        lead = int(data[at])
        size = 1 + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0)
        code = lead & (0x7F >> size if size > 1 else 0x7F)
        for step in range(1, min(size, event["end"] - at)):
            code = code << 6 | int(data[at + step]) & 0x3F
        if not _is_blank_character(code):
            return False
        at += size
    return True


@inline
def _is_blank_character(code: int) -> bool:
    row = 0
    while row < len(_BLANK_RANGES) - 1 and code > _BLANK_RANGES[row, 1]:
        row += 1
    return bool(_BLANK_RANGES[row, 0] <= code <= _BLANK_RANGES[row, 1])
