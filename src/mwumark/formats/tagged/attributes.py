"""Kernel helpers that read the attributes of the tag in hand."""

import numpy as np

from mwumark.core.arrays import Array, Row
from mwumark.core.interning import intern
from mwumark.core.native import inline
from mwumark.core.strings import copy_bytes
from mwumark.formats.dialects import GROUP, ID, LANGUAGE, TAG
from mwumark.formats.signature import serial_in
from mwumark.formats.tagged.tables import ADDED_ID, NONE, Tables

_MWU = np.frombuffer(b"mwu", np.uint8)


@inline
def sort_attributes(t: Tables, data: Array, attributes: Array, event: Row) -> None:
    """Notes in `t.values` which attribute plays each role."""
    for role in range(TAG + 1):
        t.values[role] = NONE
    best_tag = 0
    for row in range(event["first"], event["last"]):
        name = attributes[row]["name"]
        role = int(t.attribute_roles[name]) if name >= 0 else 0
        if role < TAG or role > best_tag:
            t.values[min(role, TAG)] = row
            best_tag = max(best_tag, role)
    state = t.state[0]
    state["signed"] = 0
    if t.values[ID] != NONE:
        value = attributes[t.values[ID]]
        state["signed"] = serial_in(data, value["start"], value["end"])
        state["serial"] = max(state["serial"], state["signed"])


@inline
def note_added_id(t: Tables, data: Array, attributes: Array) -> None:
    """Records the extent of a quoted id attribute, with the space before it."""
    state, value = t.state[0], attributes[t.values[ID]]
    start = value["start"] - 1
    while data[start] <= ord(" ") or data[start] in (ord("="), ord('"'), ord("'")):
        start -= 1
    while data[start] > ord(" "):
        start -= 1
    mark = t.marks[state["marks"]]
    mark["kind"], mark["ours"], mark["start"] = ADDED_ID, True, state["base"] + start
    mark["content"] = mark["content_end"] = mark["end"] = state["base"] + value["end"] + 1
    state["marks"] += 1


@inline
def first_letter(t: Tables, data: Array, attributes: Array, role: int) -> int:
    """The first letter of a value, in lower case, or 0."""
    return int(data[attributes[t.values[role]]["start"]]) | 32 if t.values[role] != NONE else 0


@inline
def says_mwu(t: Tables, data: Array, attributes: Array, role: int) -> bool:
    if t.values[role] == NONE:
        return False
    value = attributes[t.values[role]]
    same = 0
    while (
        same < min(3, value["end"] - value["start"]) and data[value["start"] + same] == _MWU[same]
    ):
        same += 1
    return bool(same == 3 == value["end"] - value["start"])


@inline
def pooled(t: Tables, data: Array, attributes: Array, role: int) -> tuple[int, int]:
    """Copies a value to the pool, and returns its extent there. A missing value is empty."""
    state = t.state[0]
    start = int(state["pool"])
    if t.values[role] != NONE:
        value = attributes[t.values[role]]
        state["pool"] = copy_bytes(data, int(value["start"]), int(value["end"]), t.pool, start)
    return start, int(state["pool"])


@inline
def annotation(t: Tables, data: Array, attributes: Array, role: int) -> int:
    """One more than the number of a value among the annotations, or 0 if it is missing."""
    if t.values[role] == NONE:
        return 0
    value = attributes[t.values[role]]
    start, end = int(value["start"]), int(value["end"])
    return 1 + intern(t.annotations, data, start, end, t.state[0]["profile"])


@inline
def stated_language(t: Tables, data: Array, attributes: Array, element: int) -> int:
    """The number of the tag's own language, or NONE."""
    if t.values[LANGUAGE] == NONE:
        return NONE
    value = attributes[t.values[LANGUAGE]]
    start, end = int(value["start"]), int(value["end"])
    if element == GROUP:
        for at in range(start, end):
            if data[at] == ord("-"):  # On a translation unit, `sl-en` is a direction.
                return NONE
    return intern(t.language_tags, data, start, end, 0)
