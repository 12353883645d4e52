"""Vertical text for CWB and Sketch Engine: a token a line, as word, lemma, tag and units."""

import os
from collections.abc import Iterator
from html import escape

import numpy as np

from mwumark.core.arrays import Array, changes
from mwumark.core.strings import Strings, concat
from mwumark.export.corpora.columns import NONE, Block, Columns, either


class Vertical:
    def __init__(self, columns: Columns) -> None:
        self._columns, corpus = columns, columns.corpus
        self._words = Strings.of(escape(word, quote=False) for word in corpus.vocabulary)
        self._tags = Strings.of(escape(tag, quote=False) or "_" for tag in corpus.tag_names)
        self._names = Strings.of(escape(os.path.basename(name)) for name in corpus.texts)
        self._outermost = columns.outermost(contiguous=False)

    def chunks(self, language: int) -> Iterator[memoryview]:
        corpus = self._columns.corpus
        segments = self._columns.segments_in(language)
        texts, groups = corpus.segments.texts[segments], self._columns.groups[segments]
        opens_text = changes(texts)
        opens_group = opens_text | changes(groups)
        closes_text, closes_group = (
            np.append(opens[1:], True) for opens in (opens_text, opens_group)
        )
        tag = escape(corpus.languages[language]).encode()
        for block in self._columns.blocks(segments):
            span, aligned = block.span, groups[block.span] != NONE
            text = concat(b'<text id="', self._names[texts[span]], b'" lang="' + tag + b'">\n')
            group = concat(b'<align id="', Strings.numbers(groups[span] + 1), b'">\n')
            ids = corpus.segments.ids[block.segments]
            yield concat(
                text.where(opens_text[span]),
                group.where(opens_group[span] & aligned),
                b"<s",
                concat(b' id="', _attributes(ids), b'"').where(ids.sizes > 0),
                b">\n",
                self._tokens(block).grouped(block.bounds),
                b"</s>\n",
                either(closes_group[span] & aligned, "</align>\n"),
                either(closes_text[span], "</text>\n"),
            ).blob.data

    def _tokens(self, block: Block) -> Strings:
        columns, corpus, tokens = self._columns, self._columns.corpus, block.tokens
        units, bounds = columns.units_at(tokens)
        pieces = self._outermost[tokens]
        opens, inside = changes(pieces), pieces != NONE
        lemmas = corpus.forms if corpus.lemmas is None else corpus.lemmas
        return concat(
            either(columns.glued(block), "<g/>\n"),
            self._structures(pieces, opens & inside),
            self._words[corpus.forms[tokens]],
            b"\t",
            self._words[lemmas[tokens]],
            b"\t",
            b"_" if corpus.tags is None else self._tags[corpus.tags[tokens]],
            b"\t|",
            concat(Strings.numbers(units + 1), b"|").grouped(bounds),
            either(np.append(opens[1:], True)[: len(tokens)] & inside, "\n</mwu>\n", "\n"),
        )

    def _structures(self, pieces: Array, opening: Array) -> Strings:
        pieces = pieces[opening]
        tags = concat(
            b'<mwu id="',
            Strings.numbers(self._columns.corpus.marks.units[pieces] + 1),
            either(
                self._columns.corpus.marks.gapped[pieces],
                '" sequence="non-cont">\n',
                '" sequence="cont">\n',
            ),
        )
        return tags.grouped(np.append(0, np.cumsum(opening)))


def _attributes(values: Strings) -> Strings:
    """They stand as their markup wrote them, which may have been in other quotes."""
    return Strings.of(
        " ".join(v.split()).replace('"', "&quot;").replace("<", "&lt;") for v in values.decode()
    )
