"""The rows that the builder fills as it reads, for all documents of a run together."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import DTypeLike

from mwumark.core.arrays import Array, grown
from mwumark.core.interning import Interner
from mwumark.core.limits import MAX_DEPTH
from mwumark.core.native import Struct

# Token flags that last only until the corpus is assembled; they follow the model's own.
UNCLOSED, DROPPED, JOINED, HOLDS_MARKUP = 128, 256, 512, 1024
# What to keep besides the tokens.
WANT_LINKS, WANT_ANNOTATIONS, WANT_EXTENTS, WANT_TOKEN_IDS = 1, 2, 4, 8
WANT_IMPLIED_ENDS, WANT_ADDED_IDS = 16, 32
WANT_ALIGNED_LINES = 64  # Line-aligned files of unequal length are unreadable.
NONE = -1


def _row(offsets: str, numbers: str = "") -> np.dtype[np.void]:
    """Offsets, in a document or in the pool, take 64 bits, and other numbers take 32."""
    columns = [(name, "i8") for name in offsets.split()]
    return np.dtype(columns + [(name, "i4") for name in numbers.split()], align=True)


# An open element. The fields from `language` to `pending` are the state to go back to when it
# ends, and the last three tell which reading a choice keeps.
FRAME = _row(
    "start unit_id unit_id_end",
    "name role first language container segment sentences pending mark kept kept_end best",
)
# Segments are made as tokens need them. One that goes on after a note names its first part `host`.
SEGMENT = _row("close", "first container language text host")
CONTAINER = _row("id id_end corresp corresp_end", "parent role text")
# A stand-off mark has no tokens of its own; its targets stand in place of `next`.
MARK = _row("start content content_end end id id_end next next_end", "first last text kind ours")
INLINE, STANDOFF, ADDED_ID = range(3)
# An entity's first use in a document, or an XInclude (whose name is NONE).
REFERENCE = _row("at href href_end", "name language counted")
IMPLIED_END = _row("at", "name token")
TOKEN_ID = _row("id id_end")

# The first six count rows and pool bytes; `interned` is how many tokens have their form.
STATE = _row(
    "tokens segments containers marks implied_ends pool interned references "
    "text profile sgml flat wanted base "
    "depth token token_depth pending last_end last_unclosed merge_floor "
    "segment host container language headers sentences unit_id unit_id_end "
    "closed_roles omitted_roles roots signed serial fault_at fault_name"
)

NAME_COLUMNS: dict[str, DTypeLike] = dict.fromkeys(
    ["element_roles", "attribute_roles", "folded_names", "blank_names", "last_uses"], "i4"
)
_TOKEN_COLUMNS: dict[str, DTypeLike] = {
    **dict.fromkeys(["sizes", "content_starts", "content_ends", "flags"], "u2"),
    **dict.fromkeys(["forms", "lemmas", "tags"], "i4"),
    "starts": "i8",
    "languages": "i2",
    "token_ids": TOKEN_ID,
}
_ROWS: dict[str, DTypeLike] = {
    "segments": SEGMENT,
    "containers": CONTAINER,
    "marks": MARK,
    "references": REFERENCE,
    "implied_ends": IMPLIED_END,
    "pool": "u1",
}


@dataclass(frozen=True, eq=False)
class Tables(Struct):
    state: Array
    frames: Array
    values: Array  # The attribute row for each attribute role in the current tag, or NONE.
    # For each name that the scanner has met:
    element_roles: Array
    attribute_roles: Array
    folded_names: Array
    blank_names: Array  # Whether it is an entity for a space.
    last_uses: Array  # The last text that used the name as an entity.
    # For each token:
    starts: Array
    sizes: Array
    content_starts: Array  # From the token's start.
    content_ends: Array
    flags: Array
    languages: Array
    forms: Array
    lemmas: Array  # One more than the number in `annotations`, or 0.
    tags: Array
    token_ids: Array
    # Other rows:
    segments: Array
    containers: Array
    marks: Array
    references: Array
    implied_ends: Array
    pool: Array  # Ids and pointers, as written.
    raw_forms: Interner
    annotations: Interner
    language_tags: Interner

    @classmethod
    def empty(cls, attribute_roles: int) -> Self:
        return cls(
            state=np.zeros(1, STATE),
            frames=np.zeros(MAX_DEPTH + 1, FRAME),
            values=np.zeros(attribute_roles, np.int32),
            **{
                name: np.zeros(0, kind)
                for name, kind in (NAME_COLUMNS | _TOKEN_COLUMNS | _ROWS).items()
            },
            raw_forms=Interner.empty(),
            annotations=Interner.empty(),
            language_tags=Interner.empty(),
        )

    def with_room(self, events: int, size: int, tokens: int = 0) -> "Tables":
        """These tables, or larger ones, with room for what some events in `size` bytes can add."""
        state = self.state[0]
        needed = dict.fromkeys(_TOKEN_COLUMNS, state["tokens"] + events + tokens)
        if not state["wanted"] & WANT_ANNOTATIONS:
            del needed["lemmas"], needed["tags"]
        if not state["wanted"] & WANT_TOKEN_IDS:
            del needed["token_ids"]
        # An end tag may close every open element.
        needed |= {name: state[name] + events + MAX_DEPTH for name in _ROWS}
        needed["pool"] = state["pool"] + size
        return replace(
            self,
            **{name: grown(getattr(self, name), rows) for name, rows in needed.items()},  # type: ignore[arg-type]
            annotations=self.annotations.with_room(2 * events, size),
            language_tags=self.language_tags.with_room(events, size),
        )
