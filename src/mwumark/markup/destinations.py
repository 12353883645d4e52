"""Where each file goes in an output folder, and how it is packed there."""

import bz2
import lzma
import os
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from mwumark.core.errors import InputError, OutputError
from mwumark.core.outputs import PathName
from mwumark.formats.companions import DRIVER_SUFFIX, DTD_FOLDER
from mwumark.formats.documents import Collection, Document
from mwumark.formats.inputs import Input
from mwumark.formats.signature import ID_PREFIX
from mwumark.formats.source import Source

Chunks = Iterable[bytes | memoryview]

# The quickest levels, since markup shrinks well at any. zlib writes no date, so runs repeat.
_COMPRESSORS: dict[str, Callable[[], Any]] = {
    ".gz": lambda: zlib.compressobj(1, wbits=31),
    ".xz": lambda: lzma.LZMACompressor(preset=0),
    ".bz2": lambda: bz2.BZ2Compressor(1),
}


def settle_names(collection: Collection) -> None:
    """Gives files that would share a name their folders as well, and if need be their suffixes."""
    documents, others = collection.documents, collection.others
    if _clashes(documents, others):
        items = [item for d in documents for item in d.inputs] + others
        roots = {item: _root(item) for item in items}
        common = os.path.commonpath(roots.values())
        steps = {
            i: os.path.relpath(root, common).replace(os.sep, "/") + "/" for i, root in roots.items()
        }
        for document in documents:
            document.output_name = (
                steps[document.inputs[0]].removeprefix("./") + document.output_name
            )
        for item in others:
            item.relative = steps[item].removeprefix("./") + item.relative
    clashes = _clashes(documents, others)
    for document in documents:
        if document.output_name.casefold() in clashes and document.converted:
            name = os.path.basename(document.inputs[0].relative) + ".xml"
            document.output_name = os.path.join(os.path.dirname(document.output_name), name)
    if clashes := _clashes(documents, others):
        raise OutputError(f"two inputs would both be written as {min(clashes)}; rename one")


def require_ours(document: Document, folder: PathName) -> None:
    """Refuses to write over a corpus that is neither our earlier output nor this very input."""
    path = os.path.join(folder, document.output_name)
    if not os.path.isfile(path):
        return
    if any(map(os.path.exists, (path + DRIVER_SUFFIX, os.path.join(folder, DTD_FOLDER)))):
        return
    try:
        older = Source(path, encoding=document.source.given_encoding)
        head = next(older.chunks(), b"")
        foreign = b"</" in head and not any(f'"{ID_PREFIX}'.encode() in c for c in older.chunks())
    except InputError:
        return
    if foreign and head != next(document.source.chunks(), b""):
        raise OutputError(
            f"{path}: this file is not one that mwumark marked; delete it, or give -o another folder"
        )


def packed(name: PathName, chunks: Chunks) -> Chunks:
    """The chunks, compressed if the name says so."""
    compressor = _COMPRESSORS.get(os.path.splitext(name)[1].lower())
    return _compressed(compressor(), chunks) if compressor else chunks


def _compressed(compressor: Any, chunks: Chunks) -> Iterator[bytes]:
    yield from map(compressor.compress, chunks)
    yield compressor.flush()


def _root(item: Input) -> str:
    """The folder that an input's relative name starts from."""
    return os.path.abspath(item.source.name)[: -len(item.relative)] if item.tree else os.getcwd()


def _clashes(documents: list[Document], others: list[Input]) -> set[str]:
    # Some file systems ignore case.
    names = [document.output_name for document in documents] + [item.relative for item in others]
    return {name for name, uses in Counter(map(str.casefold, names)).items() if uses > 1}
