"""The kernel's workspace, and the faults that it reports."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mwumark.core.arrays import Array, grown
from mwumark.core.interning import Interner
from mwumark.core.limits import MAX_DEPTH, MAX_FAULTS
from mwumark.core.native import Struct, inline
from mwumark.validation.grammar import columns

# A place is a file's number and an offset in it, in one integer.
OFFSET_BITS = 40

(
    REVIEW,  # No fault yet: markup that is rare enough for Python to look at.
    UNDECLARED,
    MISPLACED,
    MISPLACED_TEXT,
    INCOMPLETE,
    UNCLOSED,
    NOT_OPEN,
    NOT_EMPTY,
    SELF_CLOSED,
    EMPTY_UNIT,
    SECTION_END,
    BAD_CHARACTER,
    UNKNOWN_ATTRIBUTE,
    UNKNOWN_VALUE,
    REPEATED_ATTRIBUTE,
    MISSING_ATTRIBUTE,
    NEEDS_QUOTES,
    BAD_VALUE,
    BAD_ID,
    REPEATED_ID,
    BAD_SEQUENCE,
    BAD_POINTER,
    NO_TARGET,
    TOO_DEEP,
) = range(24)

# Why the kernel stopped.
DONE, NO_ROOM, AT_ENTITY, AT_INCLUDE, GAVE_UP = range(5)
# What an entity stands for. The kernel stops at one that is anything else, or is new.
UNSETTLED, CHARACTERS, BLANK = range(3)

# `tags` counts start tags, which gives each element its order in the document. Events lie at
# `base` plus `stride` times their offset; the stride is 0 in the text of an internal entity.
# End tags cannot reach the elements up to `floor`, which were opened outside the current entity.
STATE = columns(
    "base stride floor scope hashes depth tags place end status needed faults has_references "
    "references fragments pointers",
    "i8",
)
# A label is a name's number, or else ~symbol for an element whose start tag was omitted.
FRAME = columns(
    "label same symbol state role order content segment sentence fragment children scolded", "i8"
)
# By a name's number. `same` is equal for names that differ only in a case that does not count.
NAMES = columns("same symbol role attribute purpose entity seen", "i8")
FAULT = columns("code place label other detail start end", "i8")
# By an id's number. `order` is 0 until an element has the id, and `fragment` counts from 1.
TARGET = np.dtype([("order", "i8"), ("segment", "i8"), ("fragment", "i4"), ("role", "i4")])
REFERENCE = columns("place id", "i8")
FRAGMENT = columns("place id next prev gapped segment order last", "i8")
POINTER = columns("place id span", "i8")


@dataclass(frozen=True, eq=False)
class Tables(Struct):
    state: Array
    frames: Array  # The open elements, above one that stands for the document.
    faults: Array
    ids: Interner  # Salted by `scope`, so that many documents can share it.
    targets: Array
    references: Array  # To ids that were not yet known.
    fragments: Array  # The units that are, or should be, links of a chain.
    pointers: Array  # The targets of stand-off units.
    folded: Array  # Room for an id in lower case.

    @classmethod
    def empty(cls) -> Self:
        return cls(
            np.zeros(1, STATE),
            np.zeros(MAX_DEPTH + 1, FRAME),
            np.empty(MAX_FAULTS, FAULT),
            Interner.empty(),
            np.zeros(0, TARGET),
            np.zeros(0, REFERENCE),
            np.zeros(0, FRAGMENT),
            np.zeros(0, POINTER),
            np.zeros(0, np.uint8),
        )

    def with_room(self, size: int) -> "Tables":
        """With room for the tag, of `size` bytes, at which the kernel stopped."""
        state = self.state[0]
        words = int(state["needed"])
        ids = self.ids.with_room(words, size)
        return replace(
            self,
            ids=ids,
            targets=grown(self.targets, len(ids.entries)),
            references=grown(self.references, state["references"] + words),
            fragments=grown(self.fragments, state["fragments"] + 1),
            pointers=grown(self.pointers, state["pointers"] + words),
            folded=grown(self.folded, size),
        )


@inline
def has_room(t: Tables, words: int, size: int) -> bool:
    state = t.state[0]
    return bool(
        t.ids.used[0] + words <= len(t.targets)
        and t.ids.used[1] + size <= len(t.ids.blob)
        and state["references"] + words <= len(t.references)
        and state["fragments"] < len(t.fragments)
        and state["pointers"] + words <= len(t.pointers)
        and size <= len(t.folded)
    )


@inline
def report(t: Tables, code: int, label: int, other: int, detail: int) -> Array:
    """Notes a fault at the current event. A full table overwrites its last row."""
    state = t.state[0]
    state["faults"] = min(state["faults"] + 1, len(t.faults))
    fault: Array = t.faults[state["faults"] - 1]
    fault["code"], fault["place"] = code, state["place"]
    fault["label"], fault["other"], fault["detail"] = label, other, detail
    fault["start"] = fault["end"] = 0
    return fault


@inline
def report_span(t: Tables, code: int, label: int, other: int, detail: int, span: Array) -> None:
    """Notes a fault in an event or an attribute's value, whose text the message may quote."""
    fault = report(t, code, label, other, detail)
    fault["start"], fault["end"] = span["start"], span["end"]
    fault["place"] = place_of(t, span)


@inline
def place_of(t: Tables, span: Array) -> int:
    return int(t.state[0]["base"] + t.state[0]["stride"] * span["start"])
