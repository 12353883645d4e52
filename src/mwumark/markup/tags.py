"""Writes the tags for a block's pieces, as insertions at byte offsets."""

import os
import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from mwumark.core.arrays import Array, bounds_of, changes, ordinals, ranges
from mwumark.core.settings import Style
from mwumark.core.splicing import Edits
from mwumark.core.strings import Strings, concat, stack
from mwumark.corpus.model import IDENTIFIED
from mwumark.formats.documents import Collection, Document, Extents
from mwumark.formats.signature import ID_PREFIX
from mwumark.markup.existing import Widening

# With the prefix and a number, an id stays within the 32 characters that TEI's SGML allows.
_PLAIN_STEM = re.compile("[A-Za-z0-9-]{1,16}")


@dataclass(frozen=True)
class Insertions:
    """Sorted by text, and then by offset."""

    texts: Array
    edits: Edits


class Tagger:
    def __init__(self, collection: Collection, extents: Extents, styles: Sequence[Style]) -> None:
        self._corpus, self._extents = collection.corpus, extents
        self._last_serial = collection.last_serial
        documents = collection.documents
        stems = _id_stems(documents)
        rows = list(zip(documents, styles, stems, strict=True))
        self._stems = Strings.of(stems)
        self._openings = Strings.of(
            _opening(*row, gapped) for row in rows for gapped in (False, True)
        )
        self._closings = Strings.of(f"</{document.prefix}{style}>" for document, style, _ in rows)
        self._nexts, self._prevs = (
            Strings.of(
                f'" {link}="{document.dialect.pointer_prefix}{stem}' for document, _, stem in rows
            )
            for link in ("next", "prev")
        )
        self._widening = Widening(self._corpus.marks)

    def insertions(self, pieces: Array, style: Style, used: int) -> Insertions:
        """`used` is how many numbers earlier blocks took in the text that this one begins in."""
        return self._standoff(pieces, used) if style == "span" else self._inline(pieces, used)

    def _inline(self, pieces: Array, used: int) -> Insertions:
        # Outer pieces open first: the longer one, and of two equal ones the gapped. Sorting keys
        # that end in their own row is several times quicker than a stable argsort.
        outerness = (pieces["last"] - pieces["first"]) * 2 + pieces["gapped"]
        local = (pieces["first"] - pieces["first"].min()).astype(np.int64)
        order = (
            np.sort((local << 7 | 127 - outerness) << 28 | np.arange(len(pieces))) & (1 << 28) - 1
        )
        opens_unit = changes(pieces["occurrence"])
        pieces = pieces[order]
        texts = self._corpus.texts_of(pieces["first"])
        serials = np.zeros(len(order) + 1, np.int64)
        serials[order] = self._serials(texts, used)
        numbers = Strings.numbers(serials)
        has_next, has_prev = ~np.append(opens_unit[1:], True)[order], ~opens_unit[order]
        openings = concat(
            self._openings[2 * texts + pieces["gapped"]],
            numbers[order],
            self._nexts[texts].where(has_next),
            numbers[order + 1].where(has_next),
            self._prevs[texts].where(has_prev),
            numbers[order - 1].where(has_prev),
            b'">',
        )
        starts = self._extents.starts[pieces["first"]].astype(np.int64)
        ends = (
            self._extents.starts[pieces["last"]].astype(np.int64)
            + self._extents.sizes[pieces["last"]]
        )
        self._widening.apply(pieces, starts, ends)
        return _merged([(texts, ends, self._closings[texts]), (texts, starts, openings)])

    def _standoff(self, pieces: Array, used: int) -> Insertions:
        extents, corpus = self._extents, self._corpus
        assert extents.ids is not None and extents.start_tag_sizes is not None
        sizes = pieces["last"] - pieces["first"] + 1
        tokens = ranges(pieces["first"], sizes)
        bounds = bounds_of(sizes)[
            np.append(np.flatnonzero(changes(pieces["occurrence"])), len(pieces))
        ]

        named, uses = np.unique(tokens, return_inverse=True)
        texts, bare = self._corpus.texts_of(named), corpus.flags[named] & IDENTIFIED == 0
        numbers = Strings.numbers(named - corpus.text_bounds[texts] + self._last_serial + 1)
        new_ids = concat(self._stems[texts], b"w", numbers)
        pointers = concat(b" #", extents.ids[named], new_ids.where(bare))[uses].grouped(bounds)
        tag_ends = extents.starts[named[bare]] + extents.start_tag_sizes[named[bare]] - 1
        attributes = texts[bare], tag_ends, concat(b' xml:id="', new_ids[bare], b'"')

        order = np.argsort(tokens[bounds[:-1]], kind="stable")
        firsts = tokens[bounds[:-1]][order]
        texts = self._corpus.texts_of(firsts)
        spans = concat(
            self._openings[2 * texts],
            Strings.numbers(self._serials(texts, used)),
            b'" target="',
            Strings(pointers.blob, pointers.starts + 1, pointers.ends)[order],
            b'"/>',
        )
        closes = corpus.segments.closes[corpus.segments.of_tokens(firsts)]
        return _merged([attributes, (texts, closes, spans)])

    def _serials(self, texts: Array, used: int) -> Array:
        """Each text numbers its own elements from 1, or from past the numbers in the input."""
        serials: Array = ordinals(texts) + self._last_serial + 1 + used * (texts == texts[0])
        return serials


def _merged(parts: Iterable[tuple[Array, Array, Strings]]) -> Insertions:
    """Insertions at one offset keep the order of the parts, and their order within a part."""
    all_texts, all_offsets, tags = zip(*parts, strict=True)
    texts, offsets = np.concatenate(all_texts), np.concatenate(all_offsets, dtype=np.int64)
    order = np.argsort(texts << 40 | offsets, kind="stable")
    offsets = offsets[order]
    return Insertions(texts[order], Edits(offsets, offsets, stack(tags)[order]))


def _opening(document: Document, style: Style, stem: str, gapped: bool) -> str:
    """A start tag, up to the number in its id."""
    kind = f'sequence="{"non-cont" if gapped else "cont"}"' if style == "mwu" else 'type="mwu"'
    return f'<{document.prefix}{style} {kind} {document.dialect.id_attribute}="{stem}'


def _id_stems(documents: Sequence[Document]) -> list[str]:
    """A file's name is in its ids, so that they stay unique where one document includes many."""
    stems: list[str] = []
    used: set[str] = set()
    for document in documents:
        name = re.sub(r"\.(gz|xz|bz2)$", "", document.output_name)
        stem = os.path.splitext(name)[0]
        checksum = zlib.crc32(os.fsencode(name))
        while not _PLAIN_STEM.fullmatch(stem) or stem.lower() in used:
            stem = f"{re.sub('[^A-Za-z0-9]', '', os.path.basename(name))[:7]}-{checksum:08x}"
            checksum = (checksum + 1) % (1 << 32)
        used.add(stem.lower())
        stems.append(f"{ID_PREFIX}{stem}.")
    return stems
