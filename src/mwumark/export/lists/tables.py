"""Tables as TSV, CSV, XLSX or JSON Lines, each with a record of the run that made it."""

import csv
import io
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from mwumark.core.errors import OutputError, UsageError
from mwumark.core.outputs import PathName, deliver
from mwumark.formats.lists.cells import guarded, quoted, spelt
from mwumark.formats.lists.seals import BLANK_SEAL, State, seal, state_of

Rows = Sequence[Sequence[Any]]

_BATCH_ROWS = 20_000
_OTHER_FORMATS = (
    ".xls",
    ".xlsm",
    ".ods",
    ".json",
    ".tbx",
    ".tmx",
    ".xml",
    ".html",
    ".gz",
    ".xz",
    ".bz2",
)


class Unkeepable(OutputError):
    """The message names what an edited sheet holds that writing onto it would lose."""


@dataclass(frozen=True)
class Table:
    """A cell is a string, a number, a tuple of strings, or None."""

    columns: Sequence[str]
    rows: Rows


def write_table(
    table: Table, output: PathName | None, *, signature: str, inputs: Iterable[PathName]
) -> None:
    """Writes by `output`'s suffix, or TSV to standard output. It replaces no edited file.

    A last column, `run`, holds `signature` in its first row, with a digest of the whole table.
    """
    require_replaceable(output)
    if suffix_of(output) == ".xlsx":
        from mwumark.export.lists.workbooks import new_workbook

        deliver([new_workbook(table, signature)], output, inputs)
    else:
        deliver(sealed_text(table, suffix_of(output), signature), output, inputs)


def require_replaceable(output: PathName | None) -> None:
    """Refuses an output that holds anyone's work. A long run may ask before it starts."""
    if state_at(output) != "proposed":
        raise OutputError(
            f"{output}: this file has been edited, or is not one that mwumark wrote; "
            "delete it, or give -o another name"
        )


def state_at(output: PathName | None) -> State:
    if output is None or output == "-" or not os.path.isfile(output):
        return "proposed"
    return state_of(os.fspath(output))


def suffix_of(output: PathName | None) -> str:
    suffix = os.path.splitext(output or "")[1].lower()
    if suffix in _OTHER_FORMATS:
        raise UsageError(f"a table is written as .tsv, .csv, .xlsx or .jsonl, not as {suffix}")
    return suffix


def sealed_text(table: Table, suffix: str, signature: str) -> list[bytes]:
    chunks = list(_chunks(table, suffix, f"{signature} {BLANK_SEAL}"))
    if table.rows:
        digest = seal(chunks).encode()
        chunks[1] = digest.join(chunks[1].rsplit(BLANK_SEAL.encode(), 1))
    return _with_mark(chunks, suffix)


def edited_text(table: Table, suffix: str, titles: Rows = ()) -> list[bytes]:
    """A table that holds the user's work. It has no seal, and its `run` column is in it already."""
    if suffix == ".jsonl":
        return [_json_lines(table.columns, table.rows).encode()]
    rows = [*titles, table.columns, *table.rows]
    if suffix == ".csv":
        return _with_mark([_csv_lines(rows).encode()], suffix)
    lines = ("\t".join(_typed_tsv_cell(spelt(cell)) for cell in row) + "\n" for row in rows)
    return ["".join(lines).encode()]


def typed(cell: object) -> str | int | float | None:
    """A cell for the formats that tell numbers from text."""
    if isinstance(cell, float):
        return float(spelt(cell))
    return cell if cell is None or isinstance(cell, int) else spelt(cell)


def _chunks(table: Table, suffix: str, run: str) -> Iterator[bytes]:
    """The header, the first row, and then the other rows in batches."""
    columns = [*table.columns, "run"]
    lines = _csv_lines if suffix == ".csv" else _tsv_lines
    first = [(*row, run) for row in table.rows[:1]]
    starts = range(1, len(table.rows), _BATCH_ROWS)
    batches = (table.rows[start : start + _BATCH_ROWS] for start in starts)
    if suffix == ".jsonl":
        texts = chain([""], (_json_lines(columns, rows) for rows in chain([first], batches)))
    else:
        rest = (lines(rows, [""]) for rows in batches)
        texts = chain([lines([columns]), lines(first)], rest)
    return map(str.encode, texts)


def _with_mark(chunks: list[bytes], suffix: str) -> list[bytes]:
    """Excel takes a CSV file for UTF-8 only if it has a byte order mark."""
    return ["\ufeff".encode(), *chunks] if suffix == ".csv" else chunks


def _tsv_lines(rows: Rows, padding: Sequence[str] = ()) -> str:
    columns = [_tsv_column(cells) for cells in zip(*rows, strict=True)]
    columns += [[cell] * len(rows) for cell in padding]
    return "\n".join(chain(map("\t".join, zip(*columns, strict=True)), [""]))


def _tsv_column(cells: Sequence[Any]) -> Iterable[str]:
    """It works a column at a time so that the common cases run in C."""
    kinds = set(map(type, cells))
    if kinds in ({int}, {float}):
        return map({value: spelt(value) for value in set(cells)}.__getitem__, cells)
    texts = cells if kinds == {str} else list(map(spelt, cells))
    whole = "".join(texts)
    if any(breaker in whole for breaker in "\t\n\r"):
        return [re.sub("[\t\n\r]", " ", text) for text in texts]
    return texts


def _typed_tsv_cell(text: str) -> str:
    """A user's note may hold a line break, which lasts only in quotes, as it came."""
    text = text.replace("\t", " ")
    return quoted(text) if re.search('\n|^".*[",;].*"$', text) else text


def _csv_lines(rows: Rows, padding: Sequence[str] = ()) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(
        [*map(_csv_cell, row), *padding] for row in rows
    )
    return buffer.getvalue()


def _csv_cell(cell: object) -> str:
    return spelt(cell) if isinstance(cell, int | float) else guarded(spelt(cell))


def _json_lines(columns: Sequence[str], rows: Rows) -> str:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    records = (dict(zip(columns, map(typed, row), strict=False)) for row in rows)
    return "".join(encode(record) + "\n" for record in records)
