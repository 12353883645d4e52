"""Reading, as every command begins."""

import os
from typing import Unpack

from mwumark.api.options import Inputs, ReadOptions, paths_of, require_known
from mwumark.core.errors import InputError, UsageError
from mwumark.core.memory import release_freed
from mwumark.core.outputs import PathName
from mwumark.formats.documents import Collection
from mwumark.formats.folders import originals
from mwumark.formats.inputs import Input, discover
from mwumark.formats.reading import read_collection
from mwumark.formats.tagged.tables import WANT_ALIGNED_LINES, WANT_ANNOTATIONS, WANT_LINKS


def read(
    inputs: Inputs,
    *,
    annotations: bool = False,
    aligned: bool = False,
    **options: Unpack[ReadOptions],
) -> Collection:
    """Reads files and folders as one corpus.

    `annotations` loads lemmas and tags. `aligned` makes it an error to have no usable alignment.
    """
    wanted = WANT_LINKS | WANT_ANNOTATIONS * annotations | WANT_ALIGNED_LINES * aligned
    collection = collect(inputs, wanted, options)
    links = collection.corpus.links
    if aligned and links.fault:
        raise links.fault
    if aligned and not len(links):
        raise InputError(
            "the input is not aligned: give <tu> units, segments with corresp, a cesAlign file, "
            "TMX, or line-aligned files such as help.en and help.sl"
        )
    return collection


def collect(
    inputs: Inputs, wanted: int, options: ReadOptions, output: PathName | None = None
) -> Collection:
    """Reads the tokens, and only those other things that the WANT flags ask for.

    An `output` folder that lies inside an input folder is not read.
    """
    require_known(options)
    lang = options.get("lang") or ()
    selected = [
        tag for given in ([lang] if isinstance(lang, str) else lang) for tag in given.split(",")
    ]
    items = files_of(inputs, options.get("encoding"))
    if output is not None and os.path.isdir(output):
        inner = os.path.join(os.path.realpath(output), "")
        items = [item for item in items if not _found_in(item, inner)]
    tokenised, on_error = options.get("tokenised", False), options.get("on_error")
    collection = read_collection(originals(items), wanted, selected, tokenised, on_error)
    release_freed(len(collection.corpus))
    return collection


def files_of(inputs: Inputs, encoding: str | None) -> list[Input]:
    paths = paths_of(inputs)
    if not paths:
        raise UsageError("no input was given")
    items = discover(paths, encoding)
    if not items:
        raise InputError("the folder holds no files", paths[0])
    return items


def _found_in(item: Input, folder: str) -> bool:
    """Whether a walk came upon the file in `folder` from above it."""
    above = not item.named and len(item.tree or "") + 1 < len(folder)
    return above and os.path.join(item.tree or "", os.path.normpath(item.relative)).startswith(
        folder
    )
