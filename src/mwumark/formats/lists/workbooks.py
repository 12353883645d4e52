"""Opening an XLSX workbook, and its cells as text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from mwumark.core.errors import InputError
from mwumark.core.limits import MAX_COMPRESSION_RATIO, MAX_DECOMPRESSED_BYTES
from mwumark.formats.lists.cells import Mangled, unguarded
from mwumark.formats.lists.seals import is_sealed_archive
from mwumark.formats.source import Source


class _Formula(str):
    """It stands for itself where no result was saved with it."""


@contextmanager
def opened(source: Source, **options: bool) -> Iterator[Any]:
    data = source.data or b""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(part.file_size for part in archive.infolist())
        if size > max(MAX_DECOMPRESSED_BYTES, MAX_COMPRESSION_RATIO * len(data)):
            message = f"it expands more than {MAX_COMPRESSION_RATIO} times, which is the limit"
            raise InputError(message, source.name)
        with warnings.catch_warnings(action="ignore"):
            yield load_workbook(io.BytesIO(data), **options)
    except InputError:
        raise
    except Exception:  # A damaged workbook can raise nearly anything in openpyxl.
        raise InputError(
            "this is not a readable .xlsx workbook; save it as .xlsx with no password, or as "
            "CSV UTF-8",
            source.name,
        ) from None


def read_worksheets(source: Source) -> list[tuple[list[tuple[int, list[str]]], str, bool]]:
    """Each worksheet's rows that hold anything, its name, and whether it is hidden."""
    with opened(source, read_only=True) as book:
        typed = {sheet.title: _values(sheet) for sheet in book.worksheets}
        hidden = {sheet.title for sheet in book.worksheets if sheet.sheet_state != "visible"}
    values = (value for rows in typed.values() for row in rows.values() for value in row)
    if any(isinstance(value, _Formula) for value in values):
        with opened(source, read_only=True, data_only=True) as book:
            for sheet in book.worksheets:
                for line, results in _values(sheet, results=True).items():
                    pairs = zip(typed[sheet.title][line], results, strict=True)
                    typed[sheet.title][line] = [old if new is None else new for old, new in pairs]
    sealed = is_sealed_archive(io.BytesIO(source.data or b""))
    return [(list(_texts(rows, sealed)), title, title in hidden) for title, rows in typed.items()]


def _values(sheet: Any, results: bool = False) -> dict[int, list[object]]:
    sheet.reset_dimensions()  # The stated ones are often wrong.
    rows = {
        line: [_value(cell, results) for cell in cells]
        for line, cells in enumerate(sheet.iter_rows(), 1)
    }
    return {line: row for line, row in rows.items() if any(value is not None for value in row)}


def _value(cell: Any, results: bool) -> object:
    if cell.data_type == "e":
        return Mangled(cell.value)
    if cell.data_type == "f":
        return _Formula(getattr(cell.value, "text", cell.value))
    # A formula whose result is the empty string has a type but no value.
    return "" if results and cell.value is None and cell.data_type == "str" else cell.value


def _texts(rows: dict[int, list[object]], sealed: bool) -> Iterator[tuple[int, list[str]]]:
    lines = ((line, [_text(value, sealed) for value in row]) for line, row in rows.items())
    return ((line, cells) for line, cells in lines if "".join(cells).strip())


def _text(value: object, sealed: bool) -> str:
    if isinstance(value, Mangled):
        return value
    if isinstance(value, date | time | timedelta):
        return Mangled(str(value).removesuffix(" 00:00:00"))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    text = "" if value is None else str(unescape(str(value)))
    # The workbook may have begun as one of our CSV files.
    return unguarded(text) if text.startswith("'") and not sealed else text
