"""`export`, for a marked corpus."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Unpack, get_args

from mwumark.api.options import Inputs, ReadOptions
from mwumark.api.reading import read
from mwumark.core.errors import OutputError, UsageError
from mwumark.core.outputs import Outputs, PathName, deliver
from mwumark.core.settings import CorpusFormat, require_choice
from mwumark.export.corpora import cupt
from mwumark.export.corpora.columns import Columns
from mwumark.export.corpora.text import Text
from mwumark.export.corpora.vertical import Vertical
from mwumark.export.corpora.xml import XmlWriter, xml_name
from mwumark.export.lists.tables import require_replaceable
from mwumark.formats.documents import Collection
from mwumark.formats.inputs import MARKUP_SUFFIXES
from mwumark.formats.lists.sheets import TABLE_SUFFIXES
from mwumark.formats.signature import is_signed
from mwumark.formats.source import Source
from mwumark.markup.destinations import packed, settle_names

_Files = list[tuple[str, Iterable[bytes | memoryview]]]
_SUFFIXES = {"vertical": ".vert", "cupt": ".cupt", "text": ".txt"}


@dataclass(frozen=True)
class ExportedCorpus:
    files: list[str]
    units: int  # The marked occurrences in the input.

    def __str__(self) -> str:
        hint = "" if self.units else "; run `mwumark normalise` first to mark some"
        return f"wrote {', '.join(self.files)}; marked units: {self.units:,}{hint}"


def export_corpus(
    inputs: Inputs,
    to: CorpusFormat,
    output: PathName,
    **options: Unpack[ReadOptions],
) -> ExportedCorpus:
    """Writes a marked corpus in the format `to`.

    If `output` is a folder or has no suffix, it gets a file for each language, or
    in `xml` for each document.
    """
    require_choice("to", to, get_args(CorpusFormat))
    collection = read(inputs, annotations=to in ("vertical", "cupt"), **options)
    if collection.corpus.links.fault and len(collection.corpus.languages) > 1:
        raise collection.corpus.links.fault
    name = os.fspath(output)
    if os.path.splitext(name)[1].lower() in TABLE_SUFFIXES:
        require_replaceable(name)
    is_file = name == "-" or (os.path.splitext(name)[1] and not os.path.isdir(name))
    as_folder = not is_file and (os.path.isdir(name) or not os.path.exists(name))
    files = _documents(collection) if to == "xml" else _languages(collection, to, as_folder)
    header = [cupt.HEADER] if to == "cupt" else []
    if as_folder:
        if to == "xml":  # Alignments, and what headers include.
            others = (item for item in collection.others if item.suffix in MARKUP_SUFFIXES)
            files += [(item.relative, item.source.raw_chunks(decompress=False)) for item in others]
        with Outputs(collection.paths) as outputs:
            for file, chunks in files:
                path = os.path.join(name, file)
                # XML takes its input's name, which a file of the user's may well have too.
                guarded = to == "xml" and os.path.isfile(path) and not is_signed(Source(path))
                write = outputs.write_unless_other if guarded else outputs.write
                write(path, chain(header, chunks))
        written = [os.path.join(name, file) for file, _ in files]
    elif to == "xml" and len(files) > 1:
        raise UsageError(f"the input has {len(files)} documents, so -o must name a folder")
    else:
        deliver(
            packed(name, chain(header, *(chunks for _, chunks in files))), name, collection.paths
        )
        written = ["standard output" if name == "-" else name]
    return ExportedCorpus(written, len(collection.corpus.marks))


def _documents(collection: Collection) -> _Files:
    settle_names(collection)
    writer = XmlWriter()
    names = [xml_name(document) for document in collection.documents]
    name, uses = Counter(names).most_common(1)[0]
    if uses > 1:
        raise OutputError(f"two inputs would both be written as {name}; rename one")
    return list(zip(names, map(writer.chunks, collection.documents), strict=True))


def _languages(collection: Collection, to: str, apart: bool) -> _Files:
    corpus = collection.corpus
    columns = Columns(corpus)
    writer: Text | Vertical | cupt.Cupt
    if to == "text":
        writer = Text(columns, aligned=apart and len(corpus.languages) > 1)
    else:
        writer = Vertical(columns) if to == "vertical" else cupt.Cupt(columns)
    # A language tag comes from the document, and must not be able to name another folder.
    names = ["".join(c if c.isalnum() else "-" for c in tag) for tag in corpus.languages]
    return [(f"corpus.{name}{_SUFFIXES[to]}", writer.chunks(n)) for n, name in enumerate(names)]
