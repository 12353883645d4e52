"""Where each file goes in an output folder, and how it is packed there."""

import bz2
import filecmp
import lzma
import os
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from mwumark.core.errors import InputError, OutputError
from mwumark.core.outputs import PathName
from mwumark.formats.companions import DRIVER_SUFFIX
from mwumark.formats.documents import Collection, Document
from mwumark.formats.inputs import Input
from mwumark.formats.signature import is_signed
from mwumark.formats.source import Source

Chunks = Iterable[bytes | memoryview]

_REMEDY = "delete it, or give -o another folder"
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
    older = Source(
        os.path.join(folder, document.output_name), encoding=document.source.given_encoding
    )
    if not os.path.isfile(older.name) or os.path.exists(older.name + DRIVER_SUFFIX):
        return
    try:
        head = next(older.chunks(), b"")
        is_ours = (
            b"<" not in head or head == next(document.source.chunks(), b"") or is_signed(older)
        )
    except InputError:
        is_ours = False
    if not is_ours:
        raise OutputError(f"{older.name}: this file is not one that mwumark marked; {_REMEDY}")


def require_unedited(item: Input, folder: PathName) -> None:
    """Refuses to copy a file over one that differs from it and is newer."""
    path = os.path.join(folder, item.relative)
    newer = (
        item.tree
        and os.path.isfile(path)
        and os.path.getmtime(path) > os.path.getmtime(item.source.name)
    )
    if newer and not filecmp.cmp(path, item.source.name, shallow=False):
        raise OutputError(f"{path}: this file is newer than its source, and differs; {_REMEDY}")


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
