"""The kernel that cuts SGML or XML bytes into events. It knows nothing of nesting or dialects."""

from dataclasses import dataclass

import numpy as np

from mwumark.core.arrays import Array, Row
from mwumark.core.interning import FULL, Interner, intern
from mwumark.core.limits import MAX_ATTRIBUTES
from mwumark.core.native import Struct, inline, kernel

# Event kinds. White space between events makes no event: it shows as a gap in the offsets.
START, EMPTY, END, TEXT, CDATA, ENTITY, CHARACTER, IGNORED = range(8)

# `name` numbers an element's or an entity's name as written (NO_NAME in `</>`), or is the code
# point of a CHARACTER. IGNORED is a comment, a processing instruction or an ignored section.
# A tag's attributes are the rows from `first` up to `last`.
EVENT = np.dtype([(field, "i4") for field in ("kind", "name", "start", "end", "first", "last")])
# The offsets are the value's, inside any quotes. The name is NO_NAME in `<w dig>`.
ATTRIBUTE = np.dtype([(field, "i4") for field in ("name", "start", "end", "flags")])
NO_NAME = -1
UNQUOTED, HAS_REFERENCE, SGML_ONLY = 1, 2, 4  # The last: it holds a `<`, or no space precedes it.

# Why scanning stopped. The steps below return these in place of an offset.
DONE, UNFINISHED, NO_ROOM, BAD_TAG, BAD_REFERENCE, BAD_DECLARATION, CROWDED_TAG = range(0, -7, -1)
EVENTS, ATTRIBUTES, STATUS = range(3)

_SPACE, _NAME_START, _NAME, _MARKUP, _ENDS_VALUE = 1, 2, 4, 8, 16
_LESS, _GREATER, _SLASH, _AMPERSAND, _BANG, _QUESTION, _EQUALS = b"<>/&!?="
_QUOTE, _APOSTROPHE, _HYPHEN, _HASH, _SEMICOLON, _OPEN, _CLOSE = b"\"'-#;[]"
_CDATA, _IGNORE = np.frombuffer(b"cdata", np.uint8), np.frombuffer(b"ignore", np.uint8)


def _character_classes() -> Array:
    letters = bytes([*range(65, 91), *range(97, 123), *range(128, 256)]) + b"_:"
    classes = np.zeros(256, np.uint8)
    for members, flags in (
        (b" \t\r\n", _SPACE | _ENDS_VALUE),
        (letters, _NAME_START | _NAME),
        (b"0123456789.-", _NAME),
        (b"<&", _MARKUP),
        (b"<>\"'", _ENDS_VALUE),
    ):
        classes[list(members)] |= flags
    return classes


_CLASSES = _character_classes()


@dataclass(frozen=True, eq=False)
class Lexer(Struct):
    events: Array
    attributes: Array
    names: Interner
    counts: Array  # Indexed by EVENTS, ATTRIBUTES and STATUS.


@kernel
def lex(data: Array, at: int, sgml: int, lexer: Lexer) -> int:
    """Fills `lexer` with the events from `at` on, and returns the offset of what it left."""
    count = attributes = 0
    status = DONE
    while True:
        at = _skip(data, at, _SPACE)
        if at == len(data):
            break
        if count == len(lexer.events) or attributes + MAX_ATTRIBUTES > len(lexer.attributes):
            status = NO_ROOM
            break
        event = lexer.events[count]
        event["kind"], event["name"] = TEXT, NO_NAME
        event["first"] = event["last"] = attributes
        byte = _byte(data, at)
        if byte == _LESS:
            end = _markup(data, at, sgml, lexer, event)
        elif byte == _AMPERSAND:
            end = _reference(data, at, sgml, lexer, event)
        else:
            end = at + 1
            while end < len(data) and not _CLASSES[_byte(data, end)] & _MARKUP:
                end += 1
        if end < 0:
            status = end
            break
        event["start"], event["end"] = at, end
        attributes = int(event["last"])
        count += 1
        at = end
    lexer.counts[EVENTS], lexer.counts[ATTRIBUTES], lexer.counts[STATUS] = count, attributes, status
    return at


@inline
def _byte(data: Array, at: int) -> int:
    return int(data[np.uint64(at)])


@inline
def _skip(data: Array, at: int, wanted: int) -> int:
    while at < len(data) and _CLASSES[_byte(data, at)] & wanted:
        at += 1
    return at


@inline
def _markup(data: Array, at: int, sgml: int, lexer: Lexer, event: Row) -> int:
    if at + 1 == len(data):
        return UNFINISHED
    second = _byte(data, at + 1)
    closing = second == _SLASH
    if closing and sgml:
        if at + 2 == len(data):
            return UNFINISHED
        third = _byte(data, at + 2)
        closing = third == _GREATER or _CLASSES[third] & _NAME_START != 0
    if closing or _CLASSES[second] & _NAME_START:
        return _tag(data, at + 1 + closing, closing, sgml, lexer, event)
    if second == _BANG:
        event["kind"] = IGNORED
        return _declaration(data, at + 2, sgml, event)
    if second == _QUESTION:
        event["kind"] = IGNORED
        return _past_close(data, at + 2, _QUESTION, 1 - sgml, False)
    # In SGML a `<` that opens nothing is text.
    return at + 1 if sgml and second != _GREATER else BAD_TAG


@inline
def _tag(data: Array, start: int, closing: bool, sgml: int, lexer: Lexer, event: Row) -> int:
    at = _skip(data, start, _NAME)
    if at == len(data):
        return UNFINISHED
    if at > start:
        event["name"] = intern(lexer.names, data, start, at, 0)
        if event["name"] == FULL:
            return NO_ROOM
    elif not sgml or _byte(data, at) != _GREATER:
        return BAD_TAG
    event["kind"] = END if closing else START
    while True:
        after = _skip(data, at, _SPACE)
        if after == len(data):
            return UNFINISHED
        if _byte(data, after) == _GREATER:
            return after + 1
        if closing:
            return BAD_TAG
        if _byte(data, after) == _SLASH:
            event["kind"] = EMPTY
            if after + 1 == len(data):
                return UNFINISHED
            return after + 2 if _byte(data, after + 1) == _GREATER else BAD_TAG
        if after == at and not sgml:
            return BAD_TAG
        if event["last"] - event["first"] == MAX_ATTRIBUTES:
            return CROWDED_TAG
        at = _attribute(data, after, sgml, lexer, lexer.attributes[event["last"]])
        if at < 0:
            return at
        event["last"] += 1


@inline
def _attribute(data: Array, start: int, sgml: int, lexer: Lexer, attribute: Row) -> int:
    name_end = _skip(data, start, _NAME)
    at = _skip(data, name_end, _SPACE)
    if at == len(data):
        return UNFINISHED
    if name_end == start:
        return BAD_TAG
    if _byte(data, at) != _EQUALS:
        attribute["name"], attribute["flags"] = NO_NAME, UNQUOTED
        attribute["start"], attribute["end"] = start, name_end
        return name_end if sgml else BAD_TAG
    attribute["name"] = intern(lexer.names, data, start, name_end, 0)
    if attribute["name"] == FULL:
        return NO_ROOM
    at = _skip(data, at + 1, _SPACE)
    if at == len(data):
        return UNFINISHED
    quote = _byte(data, at)
    end = at + 1
    if quote in (_QUOTE, _APOSTROPHE):
        flags = 0 if _CLASSES[_byte(data, start - 1)] & _SPACE else SGML_ONLY
        while end < len(data) and _byte(data, end) != quote:
            if _CLASSES[_byte(data, end)] & _MARKUP:
                if _byte(data, end) == _AMPERSAND:
                    flags |= HAS_REFERENCE
                elif sgml:
                    flags |= SGML_ONLY
                else:
                    return BAD_TAG
            end += 1
        attribute["start"], attribute["end"], attribute["flags"] = at + 1, end, flags
        return end + 1 if end < len(data) else UNFINISHED
    if not sgml or _CLASSES[quote] & _ENDS_VALUE:
        return BAD_TAG
    while end < len(data) and not _CLASSES[_byte(data, end)] & _ENDS_VALUE:
        end += 1
    if end == len(data):
        return UNFINISHED
    if _byte(data, end - 1) == _SLASH and _byte(data, end) == _GREATER:
        end -= 1
    attribute["start"], attribute["end"], attribute["flags"] = at, end, UNQUOTED
    return end


@inline
def _reference(data: Array, at: int, sgml: int, lexer: Lexer, event: Row) -> int:
    """An entity or character reference. SGML may leave off the semicolon, and has bare `&`."""
    if at + 1 == len(data):
        return UNFINISHED
    numeric = _byte(data, at + 1) == _HASH
    start = at + 1 + numeric
    end = _skip(data, start, _NAME)
    if end == len(data):
        return UNFINISHED
    if numeric:
        end = _code_point(data, start, end, event)
    elif _CLASSES[_byte(data, start)] & _NAME_START:
        event["kind"], event["name"] = ENTITY, intern(lexer.names, data, start, end, 0)
        if event["name"] == FULL:
            return NO_ROOM
    if event["kind"] == TEXT:
        return at + 1 if sgml else BAD_REFERENCE
    if _byte(data, end) == _SEMICOLON:
        return end + 1
    return end if sgml else BAD_REFERENCE


@inline
def _code_point(data: Array, start: int, limit: int, event: Row) -> int:
    radix = 16 if _byte(data, start) | 32 == ord("x") else 10
    end = start + (radix == 16)
    value = 0
    while end < limit:
        byte = _byte(data, end)
        digit = byte - ord("0") if byte <= ord("9") else (byte | 32) - ord("a") + 10
        if not 0 <= digit < radix or byte == ord(":"):
            break
        value = min(value * radix + digit, 0x110000)
        event["kind"], event["name"] = CHARACTER, value
        end += 1
    return end


@inline
def _declaration(data: Array, at: int, sgml: int, event: Row) -> int:
    """What follows `<!`: a comment or a marked section."""
    if at + 1 >= len(data):
        return UNFINISHED
    if _byte(data, at) == _HYPHEN and _byte(data, at + 1) == _HYPHEN:
        return _past_close(data, at + 2, _HYPHEN, 2, sgml != 0)
    if _byte(data, at) == _GREATER and sgml:
        return at + 1
    if _byte(data, at) != _OPEN:
        return BAD_DECLARATION
    start = _skip(data, at + 1, _SPACE)
    end = _skip(data, start, _NAME)
    bracket = _skip(data, end, _SPACE)
    if bracket == len(data):
        return UNFINISHED
    if _is_keyword(data, start, end, _CDATA):
        event["kind"] = CDATA
    elif not (sgml and _is_keyword(data, start, end, _IGNORE)):
        return BAD_DECLARATION
    if _byte(data, bracket) != _OPEN:
        return BAD_DECLARATION
    return _past_close(data, bracket + 1, _CLOSE, 2, False)


@inline
def _is_keyword(data: Array, start: int, end: int, keyword: Array) -> bool:
    same = 0
    while same < min(len(keyword), end - start) and _byte(data, start + same) | 32 == keyword[same]:
        same += 1
    return same == len(keyword) == end - start


@inline
def _past_close(data: Array, at: int, mark: int, needed: int, spaced: bool) -> int:
    """The offset after the first `>` that follows `needed` marks, as in `-->`, `]]>` or `?>`."""
    marks = 0
    for end in range(at, len(data)):
        byte = _byte(data, end)
        if byte == _GREATER and marks >= needed:
            return end + 1
        if byte == mark:
            marks += 1
        elif not (spaced and marks >= needed and _CLASSES[byte] & _SPACE):
            marks = 0
    return UNFINISHED
