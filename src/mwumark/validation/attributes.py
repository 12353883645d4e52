"""Kernel helpers that check a tag's attributes, and gather its ids, links and pointers."""

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.interning import intern
from mwumark.core.native import inline
from mwumark.formats.dialects import PHRASE, SPAN, UNIT
from mwumark.formats.sgml.lexer import HAS_REFERENCE, NO_NAME, UNQUOTED
from mwumark.validation.grammar import (
    ANYTHING,
    CHOICE,
    FIXED,
    ID,
    IDREF,
    NEXT,
    NMTOKEN,
    NONE,
    PLAIN_ID,
    PREV,
    SEQUENCE,
    TARGET,
    TYPE,
    XML_ID,
    Grammar,
)
from mwumark.validation.nesting import Rules
from mwumark.validation.tables import (
    BAD_ID,
    BAD_POINTER,
    BAD_SEQUENCE,
    BAD_VALUE,
    MISSING_ATTRIBUTE,
    NEEDS_QUOTES,
    NO_TARGET,
    REPEATED_ATTRIBUTE,
    REPEATED_ID,
    UNKNOWN_ATTRIBUTE,
    UNKNOWN_VALUE,
    Tables,
    place_of,
    report,
    report_span,
)
from mwumark.validation.words import is_a, next_word, says

_HASH = ord("#")
_MWU, _CONT, _NON_CONT = (np.frombuffer(word, np.uint8) for word in (b"mwu", b"cont", b"non-cont"))


@inline
def is_typed_as_unit(r: Rules, data: Array, event: Array, attributes: Array) -> bool:
    for row in range(event["first"], event["last"]):
        attribute = attributes[row]
        if attribute["name"] != NO_NAME and r.names[attribute["name"]]["purpose"] == TYPE:
            return says(data, attribute["start"], attribute["end"], _MWU, 0, len(_MWU), 0)
    return False


@inline
def check_attributes(t: Tables, r: Rules, data: Array, event: Array, attributes: Array) -> None:
    """Those of the element that has just been opened."""
    state, g = t.state[0], r.grammar
    frame = t.frames[state["depth"]]
    element = g.elements[frame["symbol"]]
    # The next free row is filled in for every tag, and kept for a link of a chain.
    fragment = t.fragments[state["fragments"]]
    fragment["id"] = fragment["next"] = fragment["prev"] = NONE
    fragment["gapped"] = False
    required, pointers = 0, state["pointers"]
    for row in range(event["first"], event["last"]):
        attribute = attributes[row]
        name, rule = attribute["name"], _rule_for(r, data, element, attribute)
        state["has_references"] |= attribute["flags"] & HAS_REFERENCE
        if attribute["flags"] & UNQUOTED and not is_a(
            NMTOKEN, data, attribute["start"], attribute["end"]
        ):
            report_span(t, NEEDS_QUOTES, frame["label"], name, rule, attribute)
        if rule != NONE:
            repeated = g.rules[rule]["seen"] == frame["order"]
            g.rules[rule]["seen"], purpose = frame["order"], g.rules[rule]["purpose"]
        else:
            if element["declared"] and not g.lax:
                code = UNKNOWN_VALUE if name == NO_NAME else UNKNOWN_ATTRIBUTE
                report_span(t, code, frame["label"], name, NONE, attribute)
            if name == NO_NAME:
                continue
            same = r.names[r.names[name]["same"]]
            repeated = same["seen"] == frame["order"]
            same["seen"], purpose = frame["order"], same["purpose"]
        if repeated:
            report_span(t, REPEATED_ATTRIBUTE, frame["label"], name, rule, attribute)
        else:
            required += rule != NONE and g.rules[rule]["required"] != 0
            _check_value(t, g, data, attribute, rule, purpose)
    if required < element["required"] and not g.lax:
        for rule in range(element["rules"], element["rules_end"]):
            if g.rules[rule]["required"] and g.rules[rule]["seen"] != frame["order"]:
                report(t, MISSING_ATTRIBUTE, frame["label"], NONE, rule)
    if frame["role"] == SPAN and pointers == state["pointers"]:
        report(t, NO_TARGET, frame["label"], NONE, NONE)
    if fragment["gapped"] or fragment["next"] != NONE or fragment["prev"] != NONE:
        _keep_fragment(t, frame, fragment)


@inline
def _rule_for(r: Rules, data: Array, element: Array, attribute: Array) -> int:
    g = r.grammar
    for rule in range(element["rules"], element["rules_end"]):
        if attribute["name"] != NO_NAME:
            if g.rules[rule]["attribute"] == r.names[attribute["name"]]["attribute"]:
                return rule
        elif _is_choice(g, rule, data, int(attribute["start"]), int(attribute["end"])):
            return rule
    return NONE


@inline
def _is_choice(g: Grammar, rule: int, data: Array, start: int, end: int) -> bool:
    choices, fold = g.choices, g.sgml and g.rules[rule]["kind"] != FIXED
    row = int(g.rules[rule]["choices"])
    while row < g.rules[rule]["choices_end"]:
        if says(data, start, end, choices.blob, choices.starts[row], choices.ends[row], fold):
            return True
        row += 1
    return False


@inline
def _check_value(
    t: Tables, g: Grammar, data: Array, attribute: Array, rule: int, purpose: int
) -> None:
    frame = t.frames[t.state[0]["depth"]]
    role, kind = frame["role"], ANYTHING if rule == NONE else int(g.rules[rule]["kind"])
    is_unit = role in (UNIT, PHRASE)
    is_link = (is_unit and purpose in (NEXT, PREV)) or (role == SPAN and purpose == TARGET)
    # With no DTD, `id` need not be unique. An undeclared element's id is kept, to spare faults.
    if purpose == XML_ID or (purpose == PLAIN_ID and (is_unit or (rule == NONE and not g.lax))):
        kind = ID
    elif role == UNIT and purpose == SEQUENCE:
        _note_sequence(t, g, data, attribute)
        return
    if kind == ANYTHING and not is_link:
        return
    limit, words, valid = int(attribute["end"]), 0, True
    start, end = int(attribute["start"]), limit
    if kind != FIXED:
        start, end = next_word(data, start, limit)
    while start < limit:
        words += 1
        valid &= (
            _is_choice(g, rule, data, start, end)
            if kind in (CHOICE, FIXED)
            else is_a(kind, data, start, end)
        )
        if is_link or kind in (ID, IDREF):
            _note_id(t, g, data, attribute, start, end, purpose if is_link else NONE, kind == ID)
        start, end = next_word(data, end, limit)
    plural = (rule != NONE and g.rules[rule]["plural"]) or (is_link and role == SPAN)
    if kind == FIXED and not words:
        valid = _is_choice(g, rule, data, limit, limit)
    elif words != 1 and not (words and plural):
        valid = False
    # What references stand for is not known here; Python checks that they are sound.
    if not valid and not attribute["flags"] & HAS_REFERENCE:
        code = BAD_ID if kind == ID else BAD_POINTER if kind == ANYTHING else BAD_VALUE
        report_span(t, code, frame["label"], int(attribute["name"]), rule, attribute)


@inline
def _note_sequence(t: Tables, g: Grammar, data: Array, attribute: Array) -> None:
    limit = int(attribute["end"])
    start, end = next_word(data, int(attribute["start"]), limit)
    alone = next_word(data, end, limit)[0] == limit
    gapped = says(data, start, end, _NON_CONT, 0, len(_NON_CONT), g.sgml)
    t.fragments[t.state[0]["fragments"]]["gapped"] = gapped
    if not (alone and (gapped or says(data, start, end, _CONT, 0, len(_CONT), g.sgml))):
        report_span(t, BAD_SEQUENCE, NONE, NONE, NONE, attribute)


@inline
def _note_id(
    t: Tables, g: Grammar, data: Array, attribute: Array, start: int, end: int, link: int, own: bool
) -> None:
    """An element's `own` id, or one that it refers to. `link` is the purpose of a unit's link."""
    state = t.state[0]
    frame, fragment = t.frames[state["depth"]], t.fragments[state["fragments"]]
    if link != NONE and data[start] == _HASH:
        start += 1
    elif link != NONE and state["hashes"] and frame["role"] != UNIT:
        report_span(t, BAD_POINTER, frame["label"], int(attribute["name"]), NONE, attribute)
    for at in range(start, end):
        upper = g.sgml and ord("A") <= data[at] <= ord("Z")
        t.folded[at - start] = data[at] | 32 if upper else data[at]
    number = intern(t.ids, t.folded, 0, end - start, state["scope"])
    target = t.targets[number]
    if link == NEXT:
        fragment["next"] = number
    elif link == PREV:
        fragment["prev"] = number
    elif link == TARGET:
        pointer = t.pointers[state["pointers"]]
        pointer["place"], pointer["id"] = place_of(t, attribute), number
        pointer["span"] = frame["order"]
        state["pointers"] += 1
    elif not own:
        if not target["order"]:
            reference = t.references[state["references"]]
            reference["place"], reference["id"] = place_of(t, attribute), number
            state["references"] += 1
    elif target["order"] and target["order"] != frame["order"]:
        report_span(t, REPEATED_ID, frame["label"], int(attribute["name"]), NONE, attribute)
    else:
        target["order"], target["segment"] = frame["order"], frame["segment"]
        target["role"], fragment["id"] = frame["role"], number


@inline
def _keep_fragment(t: Tables, frame: Array, fragment: Array) -> None:
    state = t.state[0]
    state["fragments"] += 1
    frame["fragment"] = state["fragments"]
    fragment["gapped"] |= frame["role"] == PHRASE  # It has no other way to say so than a link.
    fragment["place"], fragment["segment"] = state["place"], frame["segment"]
    fragment["order"] = fragment["last"] = frame["order"]
    if fragment["id"] != NONE:
        t.targets[fragment["id"]]["fragment"] = state["fragments"]
