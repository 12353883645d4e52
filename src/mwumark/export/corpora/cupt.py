"""PARSEME's cupt: CoNLL-U with a last column for multiword expressions."""

import os
from collections.abc import Iterator

import numpy as np

from mwumark.core.arrays import Array, changes, ordinals
from mwumark.core.strings import Strings, concat
from mwumark.corpus.model import PUNCTUATION
from mwumark.export.corpora.columns import Block, Columns, either

HEADER = b"# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"

_UNIVERSAL_TAGS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)


class Cupt:
    def __init__(self, columns: Columns) -> None:
        self._columns, corpus = columns, columns.corpus
        self._words = Strings.of(corpus.vocabulary)
        self._tags = Strings.of(
            _tag_columns(tag, mark) for tag in corpus.tag_names for mark in (0, 1)
        )
        self._names = Strings.of("_".join(os.path.basename(name).split()) for name in corpus.texts)

    def chunks(self, language: int) -> Iterator[memoryview]:
        corpus = self._columns.corpus
        segments = self._columns.segments_in(language)
        segments = segments[np.diff(corpus.segments.bounds)[segments] > 0]
        for block in self._columns.blocks(segments):
            forms = self._words[corpus.forms[block.tokens]]
            glued = self._columns.glued(block)
            text = concat(either(glued, "", " "), forms).grouped(block.bounds)
            ids, groups = corpus.segments.ids[block.segments], self._columns.groups[block.segments]
            numbers = Strings.numbers(block.segments + 1)
            yield concat(
                b"# source_sent_id = . ",
                self._names[corpus.segments.texts[block.segments]],
                b" ",
                Strings.of("_".join(name.split()) for name in ids.decode()),
                numbers.where(ids.sizes == 0),
                b"\n# sent_id = ",
                numbers,
                f"\n# lang = {corpus.languages[language]}\n".encode(),
                concat(b"# align = ", Strings.numbers(groups + 1), b"\n").where(groups >= 0),
                b"# text =",
                text,
                b"\n",
                self._tokens(block, forms, np.append(glued[1:], False)).grouped(block.bounds),
                b"\n",
            ).blob.data

    def _tokens(self, block: Block, forms: Strings, unspaced: Array) -> Strings:
        corpus, tokens = self._columns.corpus, block.tokens
        tags = 0 if corpus.tags is None else corpus.tags[tokens]
        return concat(
            Strings.numbers(block.positions + 1),
            b"\t",
            forms,
            b"\t",
            b"_" if corpus.lemmas is None else self._words[corpus.lemmas[tokens]],
            self._tags[2 * tags + (corpus.flags[tokens] & PUNCTUATION)],
            either(unspaced, "SpaceAfter=No\t", "_\t"),
            self._expressions(block),
        )

    def _expressions(self, block: Block) -> Strings:
        """`1:MWU` on a unit's first word and `1` on the others, numbered within the sentence."""
        units, bounds = self._columns.units_at(block.tokens)
        sizes = np.diff(bounds)
        sentences = np.repeat(block.spread(np.arange(len(block.segments))), sizes)
        keys, firsts, rows = np.unique(
            sentences << 32 | units, return_index=True, return_inverse=True
        )
        numbers = ordinals(keys >> 32) + 1
        entries = concat(
            either(changes(np.repeat(block.tokens, sizes)), "", ";"),
            Strings.numbers(numbers)[rows],
            either(firsts[rows] == np.arange(len(rows)), ":MWU"),
        )
        return concat(entries.grouped(bounds), either(sizes == 0, "*\n", "\n"))


def _tag_columns(tag: str, punctuation: int) -> str:
    """UPOS to DEPS. A tag is universal, a list of features, or of the language's own set."""
    features = [feature for feature in tag.split("|") if "=" in feature[1:-1]]
    stated = [feature.partition("=")[2] for feature in features if feature.startswith("UPosTag=")]
    universal = stated[0] if stated else tag if tag in _UNIVERSAL_TAGS else "PUNCT" * punctuation
    own = "" if features or tag == universal else tag
    rest = "|".join(feature for feature in features if not feature.startswith("UPosTag="))
    return (
        "".join(f"\t{'_'.join(cell.split()) or '_'}" for cell in (universal, own, rest, "", "", ""))
        + "\t"
    )
