"""Kernel helpers that keep the stack of open elements, and act on each element's role."""

from mwumark.core.arrays import Array, Row
from mwumark.core.native import inline
from mwumark.corpus.model import BREAK, EDGE, GLUED
from mwumark.corpus.model import SPACER as AFTER_SPACER
from mwumark.formats.dialects import (
    BLOCK,
    CHOICE,
    CORRESP,
    EMENDATION,
    GAP,
    GROUP,
    HEADER,
    HREF,
    ID,
    INCLUDE,
    LABEL,
    MARK,
    NEXT,
    NOTE,
    OTHER,
    PARSE,
    PHRASE,
    SEGMENT,
    SENTENCE,
    SPACER,
    SPAN,
    TARGET,
    TYPE,
    UNIT,
    WORD,
)
from mwumark.formats.tagged.attributes import first_letter, pooled, says_mwu, stated_language
from mwumark.formats.tagged.tables import (
    DROPPED,
    HOLDS_MARKUP,
    INLINE,
    NONE,
    STANDOFF,
    WANT_LINKS,
    Tables,
)
from mwumark.formats.tagged.tokens import close_token, open_segment, open_token


@inline
def role_here(t: Tables, data: Array, attributes: Array, role: int) -> int:
    """What an element does where it stands, given what its name would do anywhere."""
    state = t.state[0]
    if role in (PHRASE, SPAN) and not says_mwu(t, data, attributes, TYPE):
        return OTHER
    if state["token"] != NONE:
        return GAP if role == GAP else OTHER
    if state["headers"] and role not in (INCLUDE, SPAN):
        return OTHER
    if role in (SEGMENT, BLOCK) and state["sentences"]:
        return OTHER
    return UNIT if role == PHRASE else role


@inline
def open_element(t: Tables, data: Array, attributes: Array, event: Row, role: int) -> None:
    state = t.state[0]
    state["roots"] += state["depth"] == 0
    state["depth"] += 1
    frame = t.frames[state["depth"]]
    frame["name"], frame["role"], frame["first"] = event["name"], role, state["tokens"]
    frame["start"], frame["language"] = state["base"] + event["start"], state["language"]
    language = stated_language(t, data, attributes, role)
    if language != NONE:
        state["language"] = language
    if role in (WORD, MARK):
        open_token(t, data, attributes, event, role)
        return
    _pass_tag(t, role)
    if role >= SENTENCE:
        _open_container(t, data, attributes, frame)
    elif role in (UNIT, SPAN):
        _open_mark(t, data, attributes, frame)
    elif role == HEADER:
        state["headers"] += 1
    elif role == CHOICE:
        frame["kept"] = frame["kept_end"] = frame["best"] = 0
    elif role == INCLUDE:
        reference = t.references[state["references"]]
        note_reference(t, NONE, frame["start"])
        reference["href"], reference["href_end"] = pooled(t, data, attributes, HREF)
        reference["counted"] &= first_letter(t, data, attributes, PARSE) != ord("t")


@inline
def close_element(t: Tables, content_end: int, end: int) -> None:
    """Closes the innermost element. The offsets are those around its end tag, if it has one."""
    state = t.state[0]
    frame = t.frames[state["depth"]]
    role = frame["role"]
    if role in (WORD, MARK):
        close_token(t, content_end, end)
    else:
        _pass_tag(t, role)
        if state["last_unclosed"] >= frame["first"] or role == UNIT:
            state["merge_floor"] = state["tokens"]
        if role >= SENTENCE:
            _close_container(t, frame, content_end)
        elif role in (UNIT, SPAN):
            mark = t.marks[frame["mark"]]
            mark["last"], mark["content_end"], mark["end"] = state["tokens"] - 1, content_end, end
        elif role == HEADER:
            state["headers"] -= 1
    state["language"] = frame["language"]
    state["depth"] -= 1
    if t.frames[state["depth"]]["role"] == CHOICE and state["tokens"] > frame["first"]:
        _choose(t, t.frames[state["depth"]], frame)


@inline
def note_reference(t: Tables, name: int, at: int) -> None:
    state = t.state[0]
    reference = t.references[state["references"]]
    reference["name"], reference["at"], reference["language"] = name, at, state["language"]
    reference["counted"] = state["headers"] == 0
    state["references"] += 1


@inline
def _pass_tag(t: Tables, role: int) -> None:
    """Records what a tag that is no token's means for the tokens around it."""
    state = t.state[0]
    if state["token"] != NONE:
        t.flags[state["token"]] |= HOLDS_MARKUP
    if role == SPACER:
        state["pending"] = (state["pending"] & ~GLUED) | AFTER_SPACER
    elif role in (GAP, INCLUDE):
        state["pending"] |= EDGE | BREAK
    elif role != UNIT:
        state["pending"] |= EDGE


@inline
def _open_container(t: Tables, data: Array, attributes: Array, frame: Row) -> None:
    state = t.state[0]
    frame["container"], frame["segment"] = state["container"], state["host"]
    frame["unit_id"], frame["unit_id_end"] = state["unit_id"], state["unit_id_end"]
    frame["mark"], frame["sentences"] = state["segments"], state["sentences"]
    frame["pending"] = state["pending"]
    if t.values[ID] == NONE and frame["role"] == GROUP:
        t.values[ID] = t.values[LABEL]
    if t.values[ID] != NONE:
        value = attributes[t.values[ID]]
        state["unit_id"] = state["base"] + value["start"]
        state["unit_id_end"] = state["base"] + value["end"]
    if state["wanted"] & WANT_LINKS:
        row = t.containers[state["containers"]]
        row["parent"], row["role"], row["text"] = state["container"], frame["role"], state["text"]
        row["id"], row["id_end"] = pooled(t, data, attributes, ID)
        row["corresp"], row["corresp_end"] = pooled(t, data, attributes, CORRESP)
        state["container"] = state["containers"]
        state["containers"] += 1
    state["segment"] = state["host"] = NONE
    if frame["role"] in (SENTENCE, NOTE, GROUP):
        state["sentences"] = frame["role"] == SENTENCE


@inline
def _close_container(t: Tables, frame: Row, content_end: int) -> None:
    state = t.state[0]
    if state["host"] != NONE:
        t.segments[state["host"]]["close"] = content_end
    elif frame["role"] in (SENTENCE, SEGMENT) and frame["mark"] == state["segments"]:
        open_segment(t, content_end)
    state["container"], state["sentences"] = frame["container"], frame["sentences"]
    state["unit_id"], state["unit_id_end"] = frame["unit_id"], frame["unit_id_end"]
    state["segment"] = state["host"] = NONE
    if frame["role"] == NOTE:  # The run that it interrupted goes on.
        state["host"], state["pending"] = frame["segment"], frame["pending"]


@inline
def _open_mark(t: Tables, data: Array, attributes: Array, frame: Row) -> None:
    state = t.state[0]
    frame["mark"] = state["marks"]
    state["marks"] += 1
    mark = t.marks[frame["mark"]]
    mark["start"], mark["content"] = frame["start"], state["last_end"]
    mark["first"], mark["text"], mark["ours"] = state["tokens"], state["text"], state["signed"] > 0
    mark["kind"] = STANDOFF if frame["role"] == SPAN else INLINE
    mark["id"], mark["id_end"] = pooled(t, data, attributes, ID)
    mark["next"], mark["next_end"] = pooled(
        t, data, attributes, TARGET if frame["role"] == SPAN else NEXT
    )
    if state["sgml"]:  # It ignores the case of ids.
        for at in range(mark["id"], mark["next_end"]):
            t.pool[at] |= 32


@inline
def _choose(t: Tables, choice: Row, reading: Row) -> None:
    """Keeps the first reading that has tokens, unless the editor's own follows."""
    rank = 2 if reading["role"] == EMENDATION else 1
    first, end = int(reading["first"]), int(t.state[0]["tokens"])
    if rank > choice["best"]:
        loser, loser_end = int(choice["kept"]), int(choice["kept_end"])
        choice["kept"], choice["kept_end"], choice["best"] = first, end, rank
        first, end = loser, loser_end
    for token in range(first, end):
        t.flags[token] |= DROPPED
