"""The units that documents mark already, inline or stand-off."""

import numpy as np

from mwumark.core.arrays import Array, changes, components, distinct
from mwumark.core.interning import look_up
from mwumark.core.strings import Strings
from mwumark.corpus.model import Marks, Segments
from mwumark.formats.tagged.tables import INLINE, NONE, STANDOFF, Tables


def existing_marks(
    t: Tables, kept: Array | slice, segments: Segments, token_ids: Strings | None
) -> Marks:
    """`kept` gives the builder's row for each token of the corpus."""
    rows = t.marks[: t.state[0]["marks"]]
    if not len(rows):
        return Marks(*np.zeros((5, 0), np.int64))
    pieces = _inline(t, rows[rows["kind"] == INLINE], kept)
    if token_ids is not None:
        standoff = _standoff(t, rows[rows["kind"] == STANDOFF], segments, token_ids)
        standoff[0] += len(rows)
        pieces = np.concatenate([pieces, standoff], axis=1)
    pieces = pieces[:, np.lexsort((-pieces[2], pieces[1]))]
    _, first_pieces, units = np.unique(pieces[0], return_index=True, return_inverse=True)
    return Marks(
        np.argsort(np.argsort(first_pieces))[units], *map(np.ascontiguousarray, pieces[1:])
    )


def pointed_ids(pointers: Strings) -> Strings:
    """Pointers without the `#` that TEI P5 puts before an id."""
    if not len(pointers.blob):
        return pointers
    marked = (pointers.sizes > 0) & (pointers.blob.take(pointers.starts, mode="clip") == ord("#"))
    return Strings.spans(pointers.blob, pointers.starts + marked, pointers.ends)


def _inline(t: Tables, rows: Array, kept: Array | slice) -> Array:
    """The columns of `Marks`, with any numbers for the units."""
    pool = t.pool[: t.state[0]["pool"]]
    linking = np.flatnonzero(rows["next_end"] > rows["next"])
    nexts = pointed_ids(Strings.spans(pool, rows["next"], rows["next_end"])[linking])
    ids = Strings.spans(pool, rows["id"], rows["id_end"])
    linked = look_up(nexts, rows["text"][linking], ids, rows["text"])
    units = components(len(rows), linking[linked >= 0], linked[linked >= 0])
    firsts, lasts = rows["first"], rows["last"]
    filled = firsts <= lasts
    if not isinstance(kept, slice) and len(kept):
        places = np.argsort(kept)
        inner = (
            np.searchsorted(kept[places], firsts),
            np.searchsorted(kept[places], lasts, "right") - 1,
        )
        firsts, lasts = (places[np.clip(edge, 0, len(kept) - 1)] for edge in inner)
        filled = (inner[0] <= inner[1]) & (firsts <= lasts)
    return np.array([units, firsts, lasts, rows["start"], rows["end"]], np.int64)[:, filled]


def _standoff(t: Tables, rows: Array, segments: Segments, token_ids: Strings) -> Array:
    units, targets = Strings.spans(t.pool, rows["next"], rows["next_end"]).words()
    token_texts = np.repeat(segments.texts, np.diff(segments.bounds))
    tokens = look_up(pointed_ids(targets), rows["text"][units], token_ids, token_texts)
    pairs = distinct(units[tokens >= 0] << 32 | tokens[tokens >= 0])
    opening = np.flatnonzero(changes(pairs - np.arange(len(pairs))))
    closing = np.append(opening[1:], len(pairs))[: len(opening)] - 1
    nowhere = np.full(len(opening), NONE)
    tokens = pairs & 0xFFFFFFFF
    return np.array([pairs[opening] >> 32, tokens[opening], tokens[closing], nowhere, nowhere])
