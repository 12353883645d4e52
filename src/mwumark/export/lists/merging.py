"""Writing new rows into a workbook that someone has worked in, and keeping the rest of it."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any

from openpyxl.formula.translate import Translator, TranslatorError
from openpyxl.utils import get_column_letter

from mwumark.export.lists.tables import Table, Unkeepable
from mwumark.export.lists.workbooks import filled, record_offered, saved
from mwumark.formats.lists.cells import spelt
from mwumark.formats.lists.checks import OFFERED_WORKSHEET
from mwumark.formats.lists.sheets import Row, Sheet
from mwumark.formats.lists.workbooks import opened

# The parts of a workbook that would not survive being read and written by openpyxl.
_FRAGILE = {
    "threadedComments": "threaded comments",
    "media": "pictures",
    "charts": "charts",
    "embeddings": "embedded objects",
    "ctrlProps": "form controls",
    "slicers": "slicers",
    "vbaProject.bin": "macros",
}


class ReviewedWorkbook:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._header = sheet.grid.lines[sheet.header or 0][0]
        for thing in _fragile_things(sheet.source.data or b""):
            raise Unkeepable(thing)
        with opened(sheet.source, rich_text=True) as book:
            self._book = book
        self._worksheet = book[sheet.grid.worksheet]
        if any(cells.max_row > self._header for cells in self._worksheet.merged_cells.ranges):
            raise Unkeepable("merged cells")
        # The public accessors would create every cell between those that exist.
        self._rows: dict[int, list[Any]] = {}
        for (line, _), cell in self._worksheet._cells.items():
            if line > self._header:
                self._rows.setdefault(line, []).append(cell)

    def annotated(self) -> set[int]:
        """The lines that hold a comment, a link or a formula."""
        lines = {
            line
            for line, cells in self._rows.items()
            if any(cell.comment or cell.hyperlink or cell.data_type == "f" for cell in cells)
        }
        if lines - {row.line for row in self._sheet.rows}:
            raise Unkeepable("a comment or a formula in an empty row")
        return lines

    def refilled(
        self, table: Table, origins: Sequence[Row | None], offered: Sequence[str]
    ) -> bytes:
        """The workbook with `table` for its rows. Each row brings along its origin's cells."""
        worksheet, columns = self._worksheet, self._sheet.columns
        for place, heading in enumerate(table.columns[len(columns) :], len(columns) + 1):
            filled(worksheet.cell(self._header, place), heading)
        for line, cells in self._rows.items():
            worksheet.row_dimensions.pop(line, None)  # Or a filter would hide the wrong rows.
            for cell in cells:
                del worksheet._cells[line, cell.column]
        for line, (row, origin) in enumerate(
            zip(table.rows, origins, strict=True), self._header + 1
        ):
            for cell in self._rows.get(origin.line, []) if origin else []:
                self._move(cell, line)
            typed = [origin.cells.get(name, "") for name in columns] if origin else []
            for place, value in enumerate(row):
                if place >= len(typed) or spelt(value).strip() != typed[place].strip():
                    self._overwrite(worksheet.cell(line, place + 1), value)
        self._stretch(self._header + max(len(table.rows), 1), len(table.columns))
        if OFFERED_WORKSHEET in self._book:
            del self._book[OFFERED_WORKSHEET]
        record_offered(self._book, offered)
        return saved(self._book, None)

    def _overwrite(self, cell: Any, value: object) -> None:
        if cell.data_type != "f":
            filled(cell, value)

    def _move(self, cell: Any, line: int) -> None:
        moved = self._worksheet.cell(line, cell.column)
        moved.value, moved.data_type, moved._style = cell.value, cell.data_type, copy(cell._style)
        moved.comment, moved.hyperlink = cell.comment, cell.hyperlink
        if cell.data_type != "f":
            return
        # A saved formula has no result until a spreadsheet opens it, and we read results.
        if self._sheet.columns[cell.column - 1 : cell.column] in (
            [name] for name in ("status", "term", "source", "target")
        ):
            raise Unkeepable(f"the formula in {cell.coordinate}")
        if line != cell.row:
            moved.value = _moved_formula(cell, moved.coordinate)

    def _stretch(self, last_line: int, width: int) -> None:
        """Filters and tables take in the new rows, and show them all."""
        filters = self._worksheet.auto_filter
        if filters.ref:
            filters.ref = f"A{self._header}:{get_column_letter(width)}{last_line}"
            filters.filterColumn, filters.sortState = [], None
        for table in self._worksheet.tables.values():
            table.ref = re.sub(r"\d+$", str(last_line), table.ref)
            table.sortState = None
            if table.autoFilter:
                table.autoFilter.ref, table.autoFilter.filterColumn = table.ref, []


def _moved_formula(cell: Any, place: str) -> str:
    """A formula can follow its row only if it refers to no other row by a relative address."""
    try:
        translator = Translator(cell.value, cell.coordinate)
        ranges = (token.value for token in translator.get_tokens() if token.subtype == "RANGE")
        lines = {int(line) for text in ranges for line in re.findall(r"[A-Z](\d+)(?=:|$)", text)}
        if lines <= {cell.row}:
            return str(translator.translate_formula(place))
    except (TranslatorError, TypeError):  # An array formula is no string.
        pass
    raise Unkeepable(f"the formula in {cell.coordinate}")


def _fragile_things(data: bytes) -> Iterator[str]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            yield from (_FRAGILE[step] for step in name.split("/") if step in _FRAGILE)
            if re.fullmatch(r"xl/drawings/\w+\.xml", name) and b"Anchor" in archive.read(name):
                yield "drawings"
