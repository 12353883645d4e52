"""The kernel that checks a stream of the scanner's events."""

from mwumark.core.arrays import Array
from mwumark.core.native import inline, kernel
from mwumark.formats.dialects import GAP, INCLUDE, OTHER, PHRASE, POINT, SPACER, SPAN
from mwumark.formats.sgml.lexer import CDATA, CHARACTER, EMPTY, END, ENTITY, IGNORED, START
from mwumark.validation.attributes import check_attributes, is_typed_as_unit
from mwumark.validation.grammar import DOCUMENT, NONE, TEXT
from mwumark.validation.lexical import is_character
from mwumark.validation.nesting import (
    Rules,
    admit,
    begin_document,
    close_down_to,
    end_tag,
    pop,
    push,
)
from mwumark.validation.tables import (
    AT_ENTITY,
    AT_INCLUDE,
    BAD_CHARACTER,
    BLANK,
    DONE,
    INCOMPLETE,
    NO_ROOM,
    REVIEW,
    SECTION_END,
    SELF_CLOSED,
    UNSETTLED,
    Tables,
    has_room,
    place_of,
    report,
    report_span,
)
from mwumark.validation.words import count_words

_AMPERSAND, _HASH, _GREATER, _BRACKET = b"&#>]"
_LONG_TAG = 1024


@kernel
def check(t: Tables, r: Rules, data: Array, events: Array, attributes: Array, first: int) -> int:
    """Checks the events from `first` on. Returns the index of the one it stopped at, if any."""
    state, g = t.state[0], r.grammar
    state["status"] = DONE
    for index in range(first, len(events)):
        event = events[index]
        kind, size = event["kind"], event["end"] - event["start"]
        state["place"] = place_of(t, event)
        state["end"] = state["place"] + state["stride"] * size
        is_tag = kind in (START, EMPTY)
        if is_tag and not g.elements[t.frames[state["depth"]]["symbol"]]["raw"]:
            words = size if size < _LONG_TAG else count_words(data, event["start"], event["end"])
            state["needed"] = words + 2 * (event["last"] - event["first"])
            if has_room(t, state["needed"], size):
                _start_tag(t, r, data, event, attributes)
            else:
                state["status"] = NO_ROOM
        elif kind == END:
            end_tag(t, r, event["name"])
        elif kind == IGNORED:
            report_span(t, REVIEW, NONE, NONE, NONE, event)
        elif kind == ENTITY and r.names[event["name"]]["entity"] == UNSETTLED:
            state["status"] = AT_ENTITY
        elif kind != ENTITY or r.names[event["name"]]["entity"] != BLANK:
            _text(t, r, data, event)
        if state["status"] != DONE:
            return index
    return len(events)


@kernel
def finish(t: Tables, r: Rules, depth: int, whole: int) -> None:
    """Closes what is open above `depth`. If `whole`, the document is over."""
    state = t.state[0]
    state["place"] = state["end"]
    close_down_to(t, r, depth, NONE)
    if whole and not r.grammar.states[t.frames[0]["state"]]["final"]:
        report(t, INCOMPLETE, ~DOCUMENT, NONE, t.frames[0]["state"])


@kernel
def begin(t: Tables, r: Rules, place: int, hashes: int) -> None:
    """Starts a document. `hashes` says that its pointers begin with #."""
    state = t.state[0]
    state["base"] = state["end"] = place
    state["scope"], state["stride"], state["hashes"] = state["scope"] + 1, 1, hashes
    state["depth"] = state["floor"] = 0
    for symbol in r.grammar.exceptions:
        r.included[symbol] = r.excluded[symbol] = 0
    begin_document(t, r)


@inline
def _start_tag(t: Tables, r: Rules, data: Array, event: Array, attributes: Array) -> None:
    state, g = t.state[0], r.grammar
    label = int(event["name"])
    symbol, role = r.names[label]["symbol"], int(r.names[label]["role"])
    if role in (PHRASE, SPAN) and not is_typed_as_unit(r, data, event, attributes):
        role = OTHER
    admit(t, r, symbol, label, role)
    push(t, r, symbol, label, role)
    if state["status"] != DONE:
        return
    check_attributes(t, r, data, event, attributes)
    element = g.elements[symbol]
    empty = element["empty"] or (not element["declared"] and role in (POINT, SPACER, GAP))
    if event["kind"] == EMPTY and g.sgml and not empty:
        report(t, SELF_CLOSED, label, NONE, NONE)
    if event["kind"] == EMPTY or (g.sgml and empty):
        pop(t, r)
    parent = t.frames[state["depth"]]
    # To SGML the slash of <gap/> ends the tag, and the > is text.
    if event["kind"] == EMPTY and g.sgml and empty and g.moves[parent["state"], TEXT] == NONE:
        report(t, SELF_CLOSED, label, NONE, NONE)
    if role == INCLUDE and g.lax and not g.sgml:
        state["status"] = AT_INCLUDE


@inline
def _text(t: Tables, r: Rules, data: Array, event: Array) -> None:
    admit(t, r, TEXT, NONE, OTHER)
    kind, start, code = event["kind"], int(event["start"]), int(event["name"])
    if kind == CHARACTER:
        sgml = r.grammar.sgml
        if not is_character(code, sgml) or (data[start + 2] == ord("X") and not sgml):
            report_span(t, BAD_CHARACTER, NONE, NONE, NONE, event)
    elif kind not in (ENTITY, CDATA):
        if data[start] == _AMPERSAND and data[start + 1] == _HASH:
            report_span(t, REVIEW, NONE, NONE, NONE, event)
        for at in range(max(start, 2), int(event["end"])):
            if data[at] == _GREATER and data[at - 1] == _BRACKET and data[at - 2] == _BRACKET:
                report_span(t, SECTION_END, NONE, NONE, NONE, event)
