"""A table as an XLSX workbook that is ready to be reviewed."""

import io
import re
import zipfile
from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from mwumark.core.errors import OutputError
from mwumark.export.lists.tables import Table, typed
from mwumark.formats.lists.cells import spelt
from mwumark.formats.lists.checks import OFFERED_WORKSHEET
from mwumark.formats.lists.seals import archive_seal
from mwumark.formats.lists.sheets import WORKSHEET

_MAX_ROWS = 1_048_576
_MAX_CELL_CHARACTERS = 32_767
_KEYS_IN_CELL = 200
_TINTS = {"accepted": "DCF2E3", "rejected": "FADEDB", "corrected": "FFF1CC"}
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def new_workbook(table: Table, run: str, offered: Sequence[str] = ()) -> bytes:
    if len(table.rows) >= _MAX_ROWS:
        raise OutputError(f"a worksheet cannot hold {len(table.rows):,} rows; write .tsv instead")
    # What cannot be written must show before the writer is opened, for it cannot be abandoned.
    rows = [list(map(_content, row)) for row in table.rows]
    book = Workbook(write_only=True)
    sheet = book.create_sheet(WORKSHEET)
    columns = [*table.columns, "run"]
    _prepare(sheet, table)
    sheet.append([_heading(sheet, column) for column in columns])
    for row in rows[:1]:
        row.append(_content(run))
    for row in rows:
        sheet.append([_text(WriteOnlyCell(sheet), c) if isinstance(c, str) else c for c in row])
    if offered:
        record_offered(book, offered)
    return saved(book, run)


def record_offered(book: Any, keys: Sequence[str]) -> None:
    """A hidden worksheet names the rows written, so that a later run can tell the deleted."""
    sheet = book.create_sheet(OFFERED_WORKSHEET)
    sheet.sheet_state = "hidden"
    for start in range(0, len(keys), _KEYS_IN_CELL):
        sheet.append([" ".join(keys[start : start + _KEYS_IN_CELL])])


def filled(cell: Any, value: object) -> Any:
    content = _content(value)
    if isinstance(content, str):
        return _text(cell, content)
    cell.value = content
    return cell


def _content(value: object) -> str | int | float | None:
    content = typed(value)
    if not isinstance(content, str):
        return content
    content = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", content)
    if len(content) > _MAX_CELL_CHARACTERS:
        raise OutputError(f"{content[:30]!r}... is too long for a cell; write .tsv instead")
    return content or None


def _text(cell: Any, text: str) -> Any:
    """Text is typed and formatted as text, so that it stays so when it is edited."""
    cell.value, cell.data_type, cell.number_format = text, "s", "@"
    return cell


def saved(book: Any, run: str | None) -> bytes:
    """With a `run`, the workbook is sealed."""
    buffer = io.BytesIO()
    book.save(buffer)
    if run is not None:
        with zipfile.ZipFile(buffer, "a") as archive:
            archive.comment = f"{run} ".encode() + archive_seal(archive)
    return buffer.getvalue()


def _heading(sheet: Any, name: str) -> Any:
    cell = filled(WriteOnlyCell(sheet), name)
    cell.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
    cell.fill = PatternFill("solid", start_color="27445C")
    return cell


def _prepare(sheet: Any, table: Table) -> None:
    """Column widths, a fixed header with filters, and the status column's list and colours."""
    for place, name in enumerate(table.columns):
        cells = [row[place] for row in table.rows[:200]]
        widths = sorted(len(spelt(cell)) for cell in cells) or [0]
        column = sheet.column_dimensions[get_column_letter(place + 1)]
        least = 24 if name == "note" else len(name) + 6  # Room to type, or for the filter's button.
        column.width = min(max(widths[len(widths) * 9 // 10] + 4, least), 50)
        if not any(isinstance(cell, int | float) for cell in cells):
            column.number_format = "@"  # For the cells that the user fills in.
    last = get_column_letter(len(table.columns) + 1)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{last}{len(table.rows) + 1}"
    if "status" in table.columns:
        status = get_column_letter(table.columns.index("status") + 1)
        choices = DataValidation(type="list", formula1=f'"{",".join(_TINTS)}"', allow_blank=True)
        choices.add(f"{status}2:{status}{_MAX_ROWS}")
        sheet.data_validations.append(choices)
        for word, tint in _TINTS.items():
            rule = FormulaRule([f'${status}2="{word}"'], fill=PatternFill(bgColor=tint))
            sheet.conditional_formatting.add(f"A2:{last}{_MAX_ROWS}", rule)
