"""Turns the builder's tables into a corpus: one vocabulary, one tag for each language."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwumark.core.arrays import Array, bounds_of, changes, distinct, ranges, renumber
from mwumark.core.errors import InputError
from mwumark.core.interning import Interner
from mwumark.core.strings import Strings
from mwumark.corpus import languages
from mwumark.corpus.model import BREAK, EDGE, GLUED, PUNCTUATION, SPACER, Corpus, Segments
from mwumark.formats.documents import Extents
from mwumark.formats.tagged.alignment import LinkGroup, align
from mwumark.formats.tagged.collector import Collector
from mwumark.formats.tagged.marks import existing_marks
from mwumark.formats.tagged.spelling import SpellingError, spell
from mwumark.formats.tagged.tables import (
    DROPPED,
    JOINED,
    NONE,
    WANT_ANNOTATIONS,
    WANT_EXTENTS,
    WANT_TOKEN_IDS,
    Tables,
)
from mwumark.formats.tokeniser import is_word


@dataclass(frozen=True)
class _Order:
    """Which of the builder's tokens the corpus keeps, and in what order."""

    rows: Array | slice
    bounds: Array  # Of the segments that are kept.
    segments: Array  # The builder's row for each of them.

    @classmethod
    def of(cls, segments: Array, count: int, dropped: Array) -> Self:
        sizes = np.diff(segments["first"], append=count)
        hosts = np.flatnonzero(segments["host"] == np.arange(len(segments)))
        if len(hosts) == len(segments) and not dropped.any():
            return cls(slice(count), bounds_of(sizes), hosts)
        parts = np.argsort(segments["host"], kind="stable")
        rows = ranges(segments["first"][parts], sizes[parts])
        kept = ~dropped[rows]
        first_parts = np.flatnonzero(changes(segments["host"][parts]))
        bounds = bounds_of(sizes[parts])[np.append(first_parts, len(parts))]
        return cls(rows[kept], bounds_of(kept)[bounds], hosts)


def assemble(
    collector: Collector, defaults: Sequence[str], groups: Sequence[LinkGroup]
) -> tuple[Corpus, Extents | None]:
    """`defaults` gives each document's language, for the tokens that state none."""
    t = collector.tables
    state = t.state[0]
    count, rows = int(state["tokens"]), t.segments[: state["segments"]]
    numbers: dict[str, int] = {"": 0}
    _heed_inner_spaces(t.flags[:count], t.forms[:count], t.raw_forms.strings())
    forms = renumber(t.forms[:count], _numbered(_spelled_forms(collector), numbers))
    flags = t.flags[:count]
    order = _Order.of(rows, count, _bridge_dropped(flags, forms))
    forms, flags, rows = forms[order.rows], flags[order.rows], rows[order.segments]
    text_sizes = np.diff(order.bounds[np.searchsorted(rows["text"], np.arange(len(defaults) + 1))])

    lemmas, tags, tag_names = _annotations(collector, order, forms, numbers)
    vocabulary = list(numbers)
    bare = np.array([document.dialect.bare_punctuation for document in collector.documents])
    if bare.any():
        wordless = np.array([not is_word(form) for form in vocabulary])
        flags[wordless[forms] & np.repeat(bare, text_sizes)] |= PUNCTUATION
    _settle_spacing(flags, forms, vocabulary, text_sizes)

    names: dict[str, int] = {}
    stated = [languages.canonical(tag) for tag in t.language_tags.strings().decode()]
    numbered = np.append(_numbered(stated, names), NONE).astype(np.int16)
    fallback = _numbered(defaults, names).astype(np.int16)
    token_languages = renumber(t.languages[order.rows], numbered)
    np.copyto(token_languages, np.repeat(fallback, text_sizes), where=token_languages == NONE)
    segment_languages = numbered[rows["language"]]
    np.copyto(segment_languages, fallback[rows["text"]], where=segment_languages == NONE)
    flags[changes(token_languages)] |= BREAK
    flags[order.bounds[:-1][order.bounds[:-1] < len(flags)]] |= BREAK
    segment_languages = _commonest(segment_languages, token_languages, order.bounds)

    ids, links = align(t, rows["container"], groups, [d.source.name for d in collector.documents])
    texts = np.ascontiguousarray(rows["text"])
    segments = Segments(order.bounds, segment_languages, texts, ids, rows["close"].copy())
    token_ids = _token_ids(t, order)
    tag_sizes = None if token_ids is None else t.content_starts[order.rows]
    extents = None
    if state["wanted"] & WANT_EXTENTS:
        extents = Extents(
            _narrowed(t.starts[order.rows]), t.sizes[order.rows], token_ids, tag_sizes
        )
    marks = existing_marks(t, order.rows, segments, token_ids)
    corpus = Corpus(
        [document.source.name for document in collector.documents],
        list(names),
        vocabulary,
        forms,
        flags.astype(np.uint8) & 127,
        token_languages,
        segments,
        links,
        marks,
        lemmas,
        tags,
        tag_names,
    )
    return corpus, extents


def _numbered(texts: Sequence[str], numbers: dict[str, int]) -> Array:
    return np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.int32)


def _spelled_forms(collector: Collector) -> list[str]:
    t = collector.tables
    try:
        return _spelled(t.raw_forms, t.raw_forms.salts(), collector)
    except SpellingError as error:
        token = np.argmax(t.forms == error.index)
        segments = t.segments[: t.state[0]["segments"]]
        text = segments["text"][np.searchsorted(segments["first"], token, "right") - 1]
        raise collector.documents[text].source.error(int(t.starts[token]), str(error)) from None


def _spelled(table: Interner, salts: Array, collector: Collector) -> list[str]:
    return spell(table.strings().decode(), salts.tolist(), list(collector.profiles))


def _annotations(
    collector: Collector, order: _Order, forms: Array, numbers: dict[str, int]
) -> tuple[Array | None, Array | None, list[str]]:
    t = collector.tables
    if not t.state[0]["wanted"] & WANT_ANNOTATIONS or not len(t.annotations):
        return None, None, [""]
    try:
        values = ["", *_spelled(t.annotations, 2 * t.annotations.salts(), collector)]
    except SpellingError as error:
        raise InputError(
            f"in a lemma or a tag: {error}", collector.documents[0].source.name
        ) from None
    tag_numbers = {"": 0}
    columns = []
    for column, known in ((t.lemmas[order.rows], numbers), (t.tags[order.rows], tag_numbers)):
        used = np.flatnonzero(np.bincount(column, minlength=1))
        renumbered = np.zeros(len(values), np.int32)
        renumbered[used] = _numbered([values[value] for value in used.tolist()], known)
        columns.append(renumbered[column])
    lemmas, tags = columns
    return (
        np.where(lemmas, lemmas, forms) if lemmas.any() else None,
        tags if tags.any() else None,
        list(tag_numbers),
    )


def _heed_inner_spaces(flags: Array, forms: Array, raw: Strings) -> None:
    """Some corpora write the space inside the token, as in `<w>pump </w>`."""
    blob = np.append(raw.blob, np.uint8(0))
    leading, trailing = (
        (blob[at] <= ord(" ")) & (raw.sizes > 0) for at in (raw.starts, raw.ends - 1)
    )
    if leading.any() or trailing.any():
        flags[leading[forms] | np.roll(trailing[forms], 1)] &= ~np.uint16(GLUED)


def _bridge_dropped(flags: Array, forms: Array) -> Array:
    """Finds the empty tokens and the rejected readings, and hands their flags to the next token."""
    dropped: Array = (forms == 0) | (flags & DROPPED != 0)
    rows = np.flatnonzero(dropped)
    if len(rows):
        is_space = flags[rows] & (PUNCTUATION | DROPPED) == PUNCTUATION
        passed = flags[rows] & (BREAK | EDGE) | np.where(is_space, SPACER, EDGE).astype(np.uint16)
        stretches = np.flatnonzero(changes(rows - np.arange(len(rows))))
        heirs = rows[np.append(stretches[1:], len(rows)) - 1] + 1
        inside = heirs < len(flags)
        inherited = np.bitwise_or.reduceat(passed, stretches)[inside]
        flags[heirs[inside]] = flags[heirs[inside]] & ~np.uint16(GLUED) | inherited
    return dropped


def _settle_spacing(flags: Array, forms: Array, vocabulary: list[str], text_sizes: Array) -> None:
    """A text that uses `join` says it all that way. Elsewhere, adjacent tags mean no space,
    except between two letters, where the markup has merely been packed."""
    joined = flags & JOINED != 0
    if joined.any():
        uses_join = np.diff(bounds_of(joined)[bounds_of(text_sizes)]) > 0
        flags[np.repeat(uses_join, text_sizes)] &= ~np.uint16(GLUED)
    packed = np.flatnonzero(flags[1:] & (GLUED | PUNCTUATION) == GLUED) + 1
    packed = packed[flags[packed - 1] & PUNCTUATION == 0]
    if len(packed):
        ends = np.array([(form[:1].isalnum(), form[-1:].isalnum()) for form in vocabulary])
        flags[packed[ends[forms[packed], 0] & ends[forms[packed - 1], 1]]] &= ~np.uint16(GLUED)
    flags[joined] |= GLUED


def _commonest(stated: Array, token_languages: Array, bounds: Array) -> Array:
    """A segment's language is that of most of its tokens."""
    filled = np.flatnonzero(np.diff(bounds))
    stated[filled] = token_languages[bounds[filled]]
    switches = np.flatnonzero(changes(token_languages))
    holders = np.searchsorted(bounds, switches, "right") - 1
    for segment in distinct(holders[bounds[holders] != switches]).tolist():
        stated[segment] = np.bincount(
            token_languages[bounds[segment] : bounds[segment + 1]]
        ).argmax()
    return stated


def _narrowed(offsets: Array) -> Array:
    """They stay in memory while units are extracted, so half the size is worth having."""
    return offsets.astype(np.int32) if offsets.max(initial=0) < 1 << 30 else offsets


def _token_ids(t: Tables, order: _Order) -> Strings | None:
    if not t.state[0]["wanted"] & WANT_TOKEN_IDS:
        return None
    rows = t.token_ids[order.rows]
    return Strings.spans(t.pool, rows["id"], rows["id_end"])
