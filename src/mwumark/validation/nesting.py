"""Kernel helpers that keep the stack of open elements, and supply the tags that SGML omits."""

from dataclasses import dataclass

from mwumark.core.arrays import Array
from mwumark.core.limits import MAX_DEPTH
from mwumark.core.native import Struct, inline
from mwumark.formats.dialects import GROUP, NOTE, OTHER, PHRASE, SENTENCE, UNIT, WORD
from mwumark.validation.grammar import DOCUMENT, NONE, TEXT, Grammar
from mwumark.validation.tables import (
    EMPTY_UNIT,
    GAVE_UP,
    INCOMPLETE,
    MISPLACED,
    MISPLACED_TEXT,
    NOT_EMPTY,
    NOT_OPEN,
    TOO_DEEP,
    UNCLOSED,
    UNDECLARED,
    Tables,
    report,
)

_MAX_IMPLIED_STARTS = 8


@dataclass(frozen=True, eq=False)
class Rules(Struct):
    """All that the kernel knows of one kind of document."""

    grammar: Grammar
    names: Array
    # By symbol: the depth of the outermost open element that includes or excludes it, or 0.
    included: Array
    excluded: Array


@inline
def admit(t: Tables, r: Rules, symbol: int, label: int, role: int) -> None:
    """Moves the open elements on past a child, or past text."""
    state, g = t.state[0], r.grammar
    if symbol != TEXT and not g.elements[symbol]["declared"] and (state["depth"] or not g.lax):
        allowed = True
        if not g.lax:
            report(t, UNDECLARED, label, NONE, NONE)
    else:
        allowed = _allows(r, t.frames[state["depth"]]["state"], state["depth"], symbol)
        if not allowed and g.sgml:
            allowed = _imply_tags(t, r, symbol)
    parent = t.frames[state["depth"]]
    if allowed and g.moves[parent["state"], symbol] != NONE:
        parent["state"] = g.moves[parent["state"], symbol]
    if g.lax and state["depth"]:
        allowed = parent["role"] != UNIT or role in (WORD, UNIT, PHRASE)
    if symbol != TEXT:
        parent["children"], parent["scolded"] = parent["children"] + 1, False
        if not allowed:
            report(t, MISPLACED, label, parent["label"], parent["state"])
    elif (not allowed or parent["role"] == UNIT) and not parent["scolded"]:
        parent["scolded"] = True  # One fault is enough for a stretch of text.
        report(t, MISPLACED_TEXT, NONE, parent["label"], parent["state"])


@inline
def push(t: Tables, r: Rules, symbol: int, label: int, role: int) -> None:
    state, g = t.state[0], r.grammar
    if state["depth"] == MAX_DEPTH:
        report(t, TOO_DEEP, label, NONE, NONE)
        state["status"] = GAVE_UP
        return
    parent = t.frames[state["depth"]]
    state["depth"] += 1
    state["tags"] += 1
    frame, element = t.frames[state["depth"]], g.elements[symbol]
    frame["label"], frame["symbol"], frame["role"] = label, symbol, role
    frame["same"] = r.names[label]["same"] if label >= 0 else NONE
    frame["state"], frame["order"], frame["content"] = element["start"], state["tags"], state["end"]
    frame["fragment"] = frame["children"] = frame["scolded"] = 0
    frame["segment"], frame["sentence"] = parent["segment"], parent["sentence"]
    if role in (SENTENCE, NOTE, GROUP) or (role > SENTENCE and not parent["sentence"]):
        frame["segment"], frame["sentence"] = state["tags"], role == SENTENCE
    for row in range(element["inclusions"], element["exceptions_end"]):
        depths = r.included if row < element["exclusions"] else r.excluded
        if not depths[g.exceptions[row]]:
            depths[g.exceptions[row]] = state["depth"]


@inline
def pop(t: Tables, r: Rules) -> None:
    state, g = t.state[0], r.grammar
    frame = t.frames[state["depth"]]
    element = g.elements[frame["symbol"]]
    unfilled = not frame["children"] and not frame["scolded"]
    if not g.states[frame["state"]]["final"] and not g.lax:
        report(t, INCOMPLETE, frame["label"], NONE, frame["state"])
    elif frame["role"] == UNIT and not frame["children"]:
        report(t, EMPTY_UNIT, frame["label"], NONE, NONE)
    elif element["empty"] and unfilled and state["place"] > frame["content"]:
        report(t, NOT_EMPTY, frame["label"], NONE, NONE)
    if frame["fragment"]:
        t.fragments[frame["fragment"] - 1]["last"] = state["tags"]
    for row in range(element["inclusions"], element["exceptions_end"]):
        depths = r.included if row < element["exclusions"] else r.excluded
        if depths[g.exceptions[row]] == state["depth"]:
            depths[g.exceptions[row]] = 0
    state["depth"] -= 1


@inline
def close_down_to(t: Tables, r: Rules, depth: int, tagged: int) -> None:
    """Closes the elements above `depth`. Only the one at the depth `tagged` has an end tag."""
    state = t.state[0]
    while state["depth"] > depth:
        frame = t.frames[state["depth"]]
        if state["depth"] != tagged and not r.grammar.elements[frame["symbol"]]["optional_end"]:
            report(t, UNCLOSED, frame["label"], NONE, NONE)
        pop(t, r)


@inline
def end_tag(t: Tables, r: Rules, name: int) -> None:
    """`name` is negative in `</>`, which ends whatever is open."""
    state = t.state[0]
    depth = int(state["depth"])
    while name >= 0 and depth > state["floor"] and not _is_named(t.frames[depth], r.names[name]):
        depth -= 1
    if depth > state["floor"]:
        close_down_to(t, r, depth - 1, depth)
    else:
        report(t, NOT_OPEN, name, NONE, NONE)


@inline
def begin_document(t: Tables, r: Rules) -> None:
    frame = t.frames[0]
    frame["label"], frame["symbol"], frame["role"] = ~DOCUMENT, DOCUMENT, OTHER
    frame["state"], frame["scolded"] = r.grammar.elements[DOCUMENT]["start"], False


@inline
def _is_named(frame: Array, name: Array) -> bool:
    if frame["label"] < 0:
        return bool(frame["symbol"] == name["symbol"])
    return bool(frame["same"] == name["same"])


@inline
def _allows(r: Rules, model_state: int, depth: int, symbol: int) -> bool:
    if 0 < r.excluded[symbol] <= depth:
        return False
    return bool(r.grammar.moves[model_state, symbol] != NONE or 0 < r.included[symbol] <= depth)


@inline
def _includes(g: Grammar, element: Array, symbol: int) -> bool:
    row = int(element["inclusions"])
    while row < element["exclusions"] and g.exceptions[row] != symbol:
        row += 1
    return bool(row < element["exclusions"])


@inline
def _imply_tags(t: Tables, r: Rules, symbol: int) -> bool:
    """Supplies omitted end tags, then omitted start tags, if that makes a place for `symbol`."""
    state, g = t.state[0], r.grammar
    depth = int(state["depth"])
    model_state, starts = int(t.frames[depth]["state"]), 0
    while not _allows(r, model_state, depth, symbol):
        implied = g.states[model_state]["implied"]
        optional = g.elements[t.frames[depth]["symbol"]]["optional_end"]
        if implied != NONE and starts < min(_MAX_IMPLIED_STARTS, MAX_DEPTH - depth):
            model_state, starts = int(g.elements[implied]["start"]), starts + 1
            if _includes(g, g.elements[implied], symbol):
                break
        elif optional and g.states[model_state]["final"] and not starts:
            depth -= 1
            model_state = int(t.frames[depth]["state"])
        else:
            return False
    close_down_to(t, r, depth, NONE)
    for _ in range(starts):
        parent = t.frames[state["depth"]]
        implied = g.states[parent["state"]]["implied"]
        parent["state"] = g.moves[parent["state"], implied]
        push(t, r, implied, ~implied, OTHER)
    return True
