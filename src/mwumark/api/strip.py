"""`strip`: the original again."""

import os

from mwumark.api.reading import files_of
from mwumark.core.errors import UsageError
from mwumark.core.outputs import Outputs, PathName, deliver
from mwumark.formats.companions import is_companion
from mwumark.formats.inputs import Input
from mwumark.formats.naming import may_be_tagged
from mwumark.markup.destinations import Chunks, packed
from mwumark.markup.stripping import Stripper


def strip(
    path: PathName, output: PathName, *, all_units: bool = False, encoding: str | None = None
) -> None:
    """Writes a file, or the files of a folder, without our markup. `-` is standard output.

    With `all_units`, the units that others marked go too.
    """
    stripper = Stripper(all_units)
    items = files_of(path, encoding)
    names = [item.source.name for item in items]
    if not os.path.isdir(path):
        deliver(packed(output, stripper.stripped(items[0])), output, names)
        return
    if output == "-":
        raise UsageError("to strip a folder, name an output folder with -o")
    with Outputs(names) as outputs:
        for item in items:
            if not is_companion(item):
                outputs.write_unless_other(
                    os.path.join(output, item.relative), _restored(item, stripper)
                )


def _restored(item: Input, stripper: Stripper) -> Chunks:
    if may_be_tagged(item):
        return packed(item.relative, stripper.stripped(item))
    return item.source.raw_chunks(decompress=False)
