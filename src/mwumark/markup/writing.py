"""Writes a collection's files again, with the planned tags spliced in."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from operator import itemgetter

import numpy as np

from mwumark.core import progress
from mwumark.core.arrays import changes
from mwumark.core.outputs import Outputs, PathName
from mwumark.core.parallel import ordered_map
from mwumark.core.settings import Style
from mwumark.core.splicing import Edits, Part, splice, whole
from mwumark.corpus.model import Corpus
from mwumark.formats.documents import Collection, Document
from mwumark.markup import doctype
from mwumark.markup.destinations import Chunks, packed, require_ours, require_unedited
from mwumark.markup.plan import Block
from mwumark.markup.tags import Tagger


def write_marked(
    collection: Collection,
    tagger: Tagger,
    blocks: Sequence[Block],
    styles: Sequence[Style],
    folder: PathName,
    outputs: Outputs,
    jobs: int | None,
) -> list[str]:
    """Returns the paths of the documents."""
    documents = collection.documents
    has_tokens = np.diff(collection.corpus.text_bounds).astype(bool).tolist()
    paths = [os.path.join(folder, document.output_name) for document in documents]
    is_new = not os.path.exists(folder)
    by_text = groupby(_parts(collection.corpus, tagger, blocks, jobs), itemgetter(0))
    upcoming = next(by_text, None)
    for number, (document, style, path) in enumerate(zip(documents, styles, paths, strict=True)):
        if has_tokens[number] and not is_new:
            require_ours(document, folder)
        if not (has_tokens[number] or document.includes or document.converted):
            outputs.write(path, document.source.raw_chunks(decompress=False))
            continue
        marked = upcoming is not None and upcoming[0] == number
        parts = map(itemgetter(1), upcoming[1]) if upcoming and marked else ()
        outputs.write(path, packed(path, _marked(document, style, parts)))
        upcoming = next(by_text, None) if marked else upcoming

    for item in collection.others:
        require_unedited(item, folder)
        outputs.write(os.path.join(folder, item.relative), item.source.raw_chunks(decompress=False))
    for style in set(styles):
        styled = [document for document, own in zip(documents, styles, strict=True) if own == style]
        for name, content in doctype.companions(styled, style):
            outputs.write(os.path.join(folder, name), [content])
    return paths


def _parts(
    corpus: Corpus, tagger: Tagger, blocks: Sequence[Block], jobs: int | None
) -> Iterator[tuple[int, Part]]:
    """Each text's insertions, in order."""
    tasks = []
    text = used = 0
    for block in blocks:
        if len(block.pieces):
            firsts = block.pieces["first"]
            numbered = (
                firsts[changes(block.pieces["occurrence"])] if block.style == "span" else firsts
            )
            opening, closing = corpus.texts_of(np.array([numbered.min(), numbered.max()])).tolist()
            tasks.append((block.pieces, block.style, used * (opening == text)))
            used = used * (closing == text) + np.count_nonzero(
                numbered >= corpus.text_bounds[closing]
            )
            text = closing
    with progress.stage("Writing", len(tasks)) as advance:
        for insertions in ordered_map(lambda task: tagger.insertions(*task), tasks, jobs):
            rows = np.flatnonzero(changes(insertions.texts))
            stops = [*rows[1:].tolist(), len(insertions.texts)]
            for text, row, stop in zip(
                insertions.texts[rows].tolist(), rows.tolist(), stops, strict=True
            ):
                yield text, (insertions.edits, row, stop)
            advance(1)


def _marked(document: Document, style: Style, parts: Iterable[Part]) -> Chunks:
    extension = [(at, at, text) for at, text in doctype.extension(document, style)]
    prolog = [whole(Edits.of(extension))] if extension else []
    return document.source.encoded(splice(document.source.chunks(), chain(prolog, parts)))
