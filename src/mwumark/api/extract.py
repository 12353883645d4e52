"""`extract`: the multiword units of each language."""

from typing import Unpack

from mwumark.api.options import Inputs, Options, settings_of
from mwumark.api.reading import collect
from mwumark.core.outputs import PathName
from mwumark.corpus.units import Unit
from mwumark.export.lists.tables import Table, require_replaceable, write_table
from mwumark.extraction.listing import list_units
from mwumark.formats.tagged.tables import WANT_ANNOTATIONS


def extract(
    inputs: Inputs, output: PathName | None = None, **options: Unpack[Options]
) -> list[Unit]:
    """The units of each language, best first. With `output`, they are also written as a table."""
    settings = settings_of(options)
    require_replaceable(output)
    collection = collect(inputs, WANT_ANNOTATIONS if settings.key == "lemma" else 0, options)
    units = list_units(collection.corpus, settings, options.get("jobs"))
    if output is not None:
        columns = ["lang", "unit", "shape", "freq", "score", *(["file"] * settings.per_file)]
        rows = [(*unit[: len(columns)], settings.key) for unit in units]
        table = Table([*columns, "key"], rows)
        write_table(table, output, signature=settings.signature(), inputs=collection.paths)
    return units
