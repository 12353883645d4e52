"""The cells of a TSV, CSV, XLSX or JSON Lines file, before any of them means anything."""

import csv
import io
import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from mwumark.core.errors import InputError
from mwumark.core.limits import MAX_TITLE_ROWS
from mwumark.core.outputs import PathName
from mwumark.formats.lists.cells import unguarded
from mwumark.formats.lists.seals import is_sealed
from mwumark.formats.source import Source

# A row's line (or row number) from 1, and its cells.
Line = tuple[int, list[str]]

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TSV_CELL = re.compile(r'(?:"((?:[^"\t]|"")*+)"|([^\t\n]*))(\t|\n|\Z)')


@dataclass(frozen=True)
class Grid:
    lines: list[Line]  # Less the empty ones.
    worksheet: str | None = None
    hidden: bool = False


def source_of(path: PathName) -> Source:
    """A list's bytes, read once, since it may be a pipe."""
    name = os.fspath(path)
    return Source(name, b"".join(Source(name).raw_chunks()))


def read_grids(source: Source, is_header: Callable[[Sequence[str]], bool]) -> list[Grid]:
    """One grid for each worksheet. A text file's delimiter is the one that reveals a header."""
    if source.data and source.data.startswith(_WORKBOOK_SIGNATURES):
        from mwumark.formats.lists.workbooks import read_worksheets

        return [Grid(*worksheet) for worksheet in read_worksheets(source)]
    text = _text(source)
    if source.name.lower().endswith(".jsonl") or re.match(r'\s*\{"\w+":', text):
        lines = _json_lines(text, source.name)
    else:
        lines = _delimited(text, source.name, is_header)
    return [Grid([(line, cells) for line, cells in lines if "".join(cells).strip()])]


def tsv_lines(text: str, quotes_all: bool = False) -> Iterator[Line]:
    """We quote nothing, but spreadsheets do, so quotes count only where one would put them."""
    line = start = 1
    cells: list[str] = []
    for inner, bare, end in (found.groups() for found in _TSV_CELL.finditer(text)):
        if inner is None:
            cells.append(bare)
        elif quotes_all or (re.search('[",;\n]', inner) and not inner[0] == inner[-1] == " "):
            cells.append(inner.replace('""', '"'))
        else:
            cells.append(f'"{inner}"')
        line += cells[-1].count("\n") + (end == "\n")
        if end != "\t":
            yield start, cells
            start, cells = line, []


def _text(source: Source) -> str:
    try:
        text = source.text()
    except InputError as error:
        advice = "save the list as UTF-8 (in a spreadsheet, as CSV UTF-8 or .xlsx)"
        message = f"{error.message.partition(';')[0]}; {advice}"
        raise InputError(message, error.file, error.line, error.column) from None
    if "\0" in text:
        raise InputError("this is not a text file or an .xlsx workbook", source.name)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _delimited(text: str, name: str, is_header: Callable[[Sequence[str]], bool]) -> Iterator[Line]:
    head = [line.group() for line in islice(re.finditer(".+", text), MAX_TITLE_ROWS)]
    headers = (
        (delimiter, line)
        for line in head
        for delimiter in "\t;,"
        if delimiter in line and is_header([cell.strip('" ') for cell in line.split(delimiter)])
    )
    delimiter, header = next(headers, None) or (_headless_delimiter(head, name), "")
    if delimiter != "\t":
        return _csv_lines(text, delimiter, name)
    if is_sealed(text):
        return enumerate((line.split("\t") for line in text.split("\n")), 1)
    quotes_all = all(line.startswith('"') for line in ([header] if header else head))
    return ((line, list(map(unguarded, cells))) for line, cells in tsv_lines(text, quotes_all))


def _headless_delimiter(head: list[str], name: str) -> str:
    if not name.lower().endswith(".csv") or any("\t" in line for line in head):
        return "\t"
    # Commas that only some lines hold belong to the entries of a one-column list.
    bare = [re.sub('"[^"]*"', "", line) for line in head]
    return "," if all("," in line and ";" not in line for line in bare) else ";"


def _csv_lines(text: str, delimiter: str, name: str) -> Iterator[Line]:
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in rows:
            yield line, list(map(unguarded, cells))
            line = rows.line_num + 1
    except csv.Error as error:
        raise InputError(f"check the quotation marks in this row: {error}", name, line) from None


def _json_lines(text: str, name: str) -> Iterator[Line]:
    records: dict[int, dict[str, object]] = {}
    for line, source in enumerate(text.split("\n"), 1):
        try:
            if source.strip():
                records[line] = dict(json.loads(source).items())
                json.dumps(records[line], ensure_ascii=False).encode()  # No lone surrogates.
        except (ValueError, AttributeError, RecursionError):
            raise InputError("this line is not one JSON object", name, line) from None
    columns = list({column: None for record in records.values() for column in record})
    yield 0, columns
    for line, record in records.items():
        yield line, [_json_cell(record.get(column)) for column in columns]


def _json_cell(value: object) -> str:
    if isinstance(value, list):
        return " | ".join(map(str, value))
    return "" if value is None else str(value)
