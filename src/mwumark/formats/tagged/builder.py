"""The kernel that turns a document's events into rows, supplying the end tags that SGML omits."""

from mwumark.core.arrays import Array, Row
from mwumark.core.limits import MAX_DEPTH, MAX_LANGUAGES, MAX_TOKEN_BYTES
from mwumark.core.native import inline, kernel
from mwumark.corpus.model import BREAK, EDGE, GLUED, PUNCTUATION
from mwumark.corpus.model import SPACER as AFTER_SPACER
from mwumark.formats.dialects import (
    BLOCK,
    CHOICE,
    GAP,
    GROUP,
    MARK,
    PART,
    POINT,
    SEGMENT,
    SENTENCE,
    SPACER,
    UNIT,
    WORD,
)
from mwumark.formats.sgml.lexer import CDATA, CHARACTER, EMPTY, END, ENTITY, IGNORED, NO_NAME
from mwumark.formats.tagged.attributes import sort_attributes
from mwumark.formats.tagged.blanks import is_blank
from mwumark.formats.tagged.elements import close_element, note_reference, open_element, role_here
from mwumark.formats.tagged.tables import HOLDS_MARKUP, NONE, Tables
from mwumark.formats.tagged.tokens import (
    close_token,
    intern_forms,
    interrupt_token,
    interrupted_token,
    note_implied_end,
    resume_token,
)

# What `build` returns. For a fault, the state tells its offset and the name concerned.
(
    DONE,
    NO_ROOM,
    STRAY_END,
    UNCLOSED_ELEMENT,
    CUT_SHORT,
    TOO_DEEP,
    LONG_TOKEN,
    BAD_CHARACTER,
    MANY_LANGUAGES,
) = range(9)
# An event kind of our own, which the collector sends last.
DOCUMENT_END = 100

_OMISSIBLE_AT_THE_END = 1 << WORD | 1 << MARK | 1 << SEGMENT | 1 << GROUP


@kernel
def build(t: Tables, data: Array, base: int, events: Array, attributes: Array) -> int:
    """Takes one batch. After NO_ROOM, enlarge `raw_forms` and call it again with no events."""
    state = t.state[0]
    state["base"] = base
    for index in range(len(events)):
        event = events[index]
        start = base + event["start"]
        if start > state["last_end"] and state["token"] == NONE:
            state["pending"] &= ~GLUED
        state["last_end"], state["fault_at"] = base + event["end"], start
        if state["token"] != NONE and _too_long(t, state["token"]):
            return LONG_TOKEN
        if event["kind"] <= END or event["kind"] == DOCUMENT_END:
            status = _tag(t, data, attributes, event)
        else:
            status = _content(t, data, event)
        if status != DONE:
            return status
    return DONE if intern_forms(t, data) else NO_ROOM


@inline
def _too_long(t: Tables, token: int) -> bool:
    state = t.state[0]
    if state["last_end"] - t.starts[token] <= MAX_TOKEN_BYTES:
        return False
    state["fault_at"] = t.starts[token]
    return True


@inline
def _content(t: Tables, data: Array, event: Row) -> int:
    state = t.state[0]
    kind, name = event["kind"], event["name"]
    if state["token"] != NONE:
        if kind in (CDATA, IGNORED):
            t.flags[state["token"]] |= HOLDS_MARKUP
    elif kind != IGNORED:
        # Text that is in no token still parts its neighbours, unless it is another reading.
        parts = BREAK * (t.frames[max(0, state["depth"] - 1)]["role"] != CHOICE)
        between = AFTER_SPACER if is_blank(t, data, event) else EDGE | parts
        state["pending"] = (state["pending"] & ~GLUED) | between
    if kind == ENTITY and t.last_uses[name] != 2 * state["text"] + 1 + (state["headers"] == 0):
        t.last_uses[name] = 2 * state["text"] + 1 + (state["headers"] == 0)
        note_reference(t, name, state["fault_at"])
    elif kind == CHARACTER and (name == 0 or name > 0x10FFFF or 0xD800 <= name <= 0xDFFF):
        state["fault_name"] = NO_NAME
        return BAD_CHARACTER
    return DONE


@inline
def _tag(t: Tables, data: Array, attributes: Array, event: Row) -> int:
    """Any tag closes some elements, perhaps opens one, and perhaps closes one by name."""
    state = t.state[0]
    kind, at, end = event["kind"], state["fault_at"], state["last_end"]
    state["fault_name"] = event["name"]
    role = int(t.element_roles[event["name"]]) if event["name"] != NO_NAME else 0
    if kind == DOCUMENT_END:
        if _is_cut_short(t):
            return CUT_SHORT
        keep = 0
    elif kind == END:
        keep = _depth_of(t, event["name"])
        if keep == 0:
            return _stray_end(t, role, at, end)
    else:
        keep = _depth_under(t, event["name"], role, at)
    closes_itself = kind == EMPTY or (state["sgml"] and role in (SPACER, POINT, GAP))
    while state["depth"] > keep:
        frame = t.frames[state["depth"]]
        if not state["sgml"] or frame["role"] == UNIT:
            state["fault_name"] = frame["name"]
            return UNCLOSED_ELEMENT
        state["omitted_roles"] |= 1 << int(frame["role"])
        note_implied_end(t, frame["name"], at, NONE)
        close_element(t, at, at)
    if kind < END:
        if state["depth"] == MAX_DEPTH:
            return TOO_DEEP
        sort_attributes(t, data, attributes, event)
        open_element(t, data, attributes, event, role_here(t, data, attributes, role))
        if state["language"] >= MAX_LANGUAGES:
            return MANY_LANGUAGES
        if state["token"] != NONE and _too_long(t, state["token"]):
            return LONG_TOKEN
        at = end
    if kind == END or closes_itself:
        frame = t.frames[state["depth"]]
        if kind < EMPTY or event["name"] == NO_NAME:
            note_implied_end(t, frame["name"], at, NONE)
        state["closed_roles"] |= 1 << int(frame["role"])
        close_element(t, at, end)
    return DONE


@inline
def _depth_of(t: Tables, name: int) -> int:
    """The depth of the innermost open element that an end tag names, or 0."""
    depth = int(t.state[0]["depth"])
    while depth and name != NO_NAME and not _is_named(t, depth, name):
        depth -= 1
    return depth


@inline
def _is_named(t: Tables, depth: int, name: int) -> bool:
    known = t.frames[depth]["name"]
    if known == name or not t.state[0]["sgml"]:
        return bool(known == name)
    return bool(t.folded_names[known] == t.folded_names[name])


@inline
def _depth_under(t: Tables, name: int, role: int, at: int) -> int:
    """The depth of the element that a start tag stands in. In SGML it may end some others."""
    state = t.state[0]
    if not state["sgml"]:
        return int(state["depth"])
    # As in our DTD, a word holds only parts and breaks, and punctuation holds no element.
    if state["token"] != NONE and (
        role not in (PART, SPACER) or t.flags[state["token"]] & PUNCTUATION
    ):
        interrupt_token(t, at)
    depth = int(state["depth"])
    if role == GROUP or (role == SEGMENT and state["flat"]):
        sibling = _depth_of(t, name)
        return sibling - 1 if sibling else depth
    if role in (SENTENCE, BLOCK) or (role in (WORD, MARK) and state["headers"]):
        return depth - 1 if depth and _is_named(t, depth, name) else depth
    return depth


@inline
def _stray_end(t: Tables, role: int, at: int, end: int) -> int:
    state = t.state[0]
    if state["sgml"] and role in (SPACER, POINT, GAP):
        return DONE  # We took the element for empty, which did no harm.
    if not state["sgml"] or role not in (WORD, MARK):
        return STRAY_END
    if state["token"] != NONE:
        interrupt_token(t, at)
    token = interrupted_token(t, role)
    if token == NONE:
        return STRAY_END
    if _too_long(t, token):
        return LONG_TOKEN
    resume_token(t, token)
    close_token(t, at, end)
    return DONE


@inline
def _is_cut_short(t: Tables) -> bool:
    """A last end tag may be missing only from a file with no root that omits such tags."""
    state = t.state[0]
    if state["depth"] == 0:
        return False
    for depth in range(state["depth"], 0, -1):
        state["fault_name"] = t.frames[depth]["name"]
        bit = 1 << int(t.frames[depth]["role"])
        habitual = state["omitted_roles"] & bit or not state["closed_roles"] & bit
        if not (state["sgml"] and bit & _OMISSIBLE_AT_THE_END and habitual):
            return True
    return False
