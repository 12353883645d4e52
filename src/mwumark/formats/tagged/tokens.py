"""Kernel helpers that open, close and merge tokens, and make the segments that hold them."""

from mwumark.core.arrays import Array, Row
from mwumark.core.interning import FULL, intern
from mwumark.core.native import inline
from mwumark.corpus.model import GLUED, IDENTIFIED, PUNCTUATION, UNWRAPPABLE
from mwumark.formats.dialects import CHOICE, ID, JOIN, LEMMA, MARK, TAG
from mwumark.formats.tagged.attributes import annotation, first_letter, note_added_id, pooled
from mwumark.formats.tagged.tables import (
    HOLDS_MARKUP,
    JOINED,
    NONE,
    UNCLOSED,
    WANT_ADDED_IDS,
    WANT_ANNOTATIONS,
    WANT_IMPLIED_ENDS,
    WANT_TOKEN_IDS,
    Tables,
)

# In `pending`: the last token asked to be joined to the next.
_JOINS_NEXT = 1 << 16


@inline
def open_segment(t: Tables, close: int) -> None:
    state = t.state[0]
    segment = t.segments[state["segments"]]
    segment["first"], segment["text"], segment["close"] = state["tokens"], state["text"], close
    segment["container"], segment["language"] = state["container"], state["language"]
    if state["host"] == NONE:
        state["host"] = state["segments"]
    segment["host"] = state["host"]
    state["segment"] = state["segments"]
    state["segments"] += 1


@inline
def open_token(t: Tables, data: Array, attributes: Array, event: Row, role: int) -> None:
    state = t.state[0]
    if state["segment"] == NONE:
        open_segment(t, 0)
    token = state["tokens"]
    join = first_letter(t, data, attributes, JOIN)  # left, right, both
    flags = state["pending"] & (_JOINS_NEXT - 1)
    if state["pending"] & _JOINS_NEXT or join in (ord("l"), ord("b")):
        flags |= JOINED
    if role == MARK:
        flags |= PUNCTUATION
    if t.values[ID] != NONE:
        flags |= IDENTIFIED
    if t.frames[state["depth"] - 1]["role"] == CHOICE:
        flags |= UNWRAPPABLE
    t.flags[token], t.languages[token] = flags, state["language"]
    t.starts[token] = state["base"] + event["start"]
    t.content_starts[token] = (event["end"] - event["start"]) & 0xFFFF
    if state["wanted"] & WANT_ANNOTATIONS:
        t.lemmas[token] = annotation(t, data, attributes, LEMMA)
        t.tags[token] = annotation(t, data, attributes, TAG)
    if state["wanted"] & WANT_TOKEN_IDS:
        t.token_ids[token]["id"], t.token_ids[token]["id_end"] = pooled(t, data, attributes, ID)
    if state["wanted"] & WANT_ADDED_IDS and state["signed"] and not state["sgml"]:
        note_added_id(t, data, attributes)
    state["pending"] = GLUED | (_JOINS_NEXT if join in (ord("r"), ord("b")) else 0)
    state["token"], state["token_depth"] = token, state["depth"]
    state["tokens"] += 1


@inline
def close_token(t: Tables, content_end: int, end: int) -> None:
    state = t.state[0]
    token = state["token"]
    t.content_ends[token], t.sizes[token] = content_end - t.starts[token], end - t.starts[token]
    t.segments[state["host"]]["close"] = end
    state["token"] = NONE


@inline
def note_implied_end(t: Tables, name: int, at: int, token: int) -> None:
    state = t.state[0]
    if state["wanted"] & WANT_IMPLIED_ENDS:
        row = t.implied_ends[state["implied_ends"]]
        row["at"], row["name"], row["token"] = at, name, token
        state["implied_ends"] += 1


@inline
def interrupt_token(t: Tables, at: int) -> None:
    """SGML: another token or a segment begins, so the open token ends, unless it has an end tag."""
    state = t.state[0]
    token, depth = state["token"], state["token_depth"]
    if depth < state["depth"]:  # Elements that opened in the token belong after it.
        at = t.frames[depth + 1]["start"]
    note_implied_end(t, t.frames[depth]["name"], at, token)
    state["omitted_roles"] |= 1 << int(t.frames[depth]["role"])
    state["language"] = (
        t.frames[depth]["language"] if depth == state["depth"] else state["language"]
    )
    for inner in range(depth, state["depth"]):
        t.frames[inner] = t.frames[inner + 1]
    state["depth"] -= 1
    t.flags[token] |= UNCLOSED
    state["last_unclosed"] = token
    close_token(t, at, at)


@inline
def interrupted_token(t: Tables, role: int) -> int:
    """SGML: the interrupted token that a stray end tag belongs to, or NONE."""
    state = t.state[0]
    if state["segment"] == NONE:
        return NONE
    floor = max(state["merge_floor"], int(t.frames[state["depth"]]["first"]))
    floor = max(floor, int(t.segments[state["segment"]]["first"]))
    wanted = UNCLOSED | (PUNCTUATION if role == MARK else 0)
    for token in range(state["tokens"] - 1, floor - 1, -1):
        if t.flags[token] & (UNCLOSED | PUNCTUATION) == wanted:
            return token
    return NONE


@inline
def resume_token(t: Tables, token: int) -> None:
    """SGML: an interrupted token has an end tag after all, so the tokens since are part of it."""
    state = t.state[0]
    t.flags[token] = (t.flags[token] ^ UNCLOSED) | HOLDS_MARKUP
    state["token"], state["tokens"], state["pending"] = token, token + 1, GLUED
    state["interned"] = min(state["interned"], token)
    for row in range(state["implied_ends"] - 1, -1, -1):
        if t.implied_ends[row]["token"] == token:
            t.implied_ends[row]["name"] = NONE
            break


@inline
def intern_forms(t: Tables, data: Array) -> bool:
    """Numbers the raw content of the tokens closed since the last call. False if room ran out."""
    state = t.state[0]
    closed = state["tokens"] if state["token"] == NONE else state["token"]
    for token in range(state["interned"], closed):
        start = t.starts[token] - state["base"]
        first, last = start + t.content_starts[token], start + t.content_ends[token]
        salt = 2 * state["profile"] + (t.flags[token] & HOLDS_MARKUP != 0)
        t.forms[token] = intern(t.raw_forms, data, first, last, salt)
        if t.forms[token] == FULL:
            return False
        state["interned"] = token + 1
    return True
