"""A table with named columns, however a spreadsheet has saved it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

from mwumark.core.errors import InputError
from mwumark.core.limits import MAX_TITLE_ROWS
from mwumark.core.outputs import PathName
from mwumark.core.progress import notice
from mwumark.formats.lists.cells import Mangled, number, parted, tidy
from mwumark.formats.lists.grids import Grid, Line, read_grids, source_of
from mwumark.formats.source import Source

# Each kind of list is known by one of these columns.
MAIN_COLUMNS = ("unit", "term", "source")
_COLUMNS = {*MAIN_COLUMNS, "lang", "shape", "freq", "score", "variants", "status", "target"}
_SYNONYMS = {
    "language": "lang",
    "frequency": "freq",
    "notes": "note",
    "terms": "term",
    "units": "unit",
    "source_term": "source",
    "target_term": "target",
    "source_language": "source_lang",
    "target_language": "target_lang",
}
_STATUS = re.compile("status|decision|verdict")
TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx", ".jsonl")
WORKSHEET = "list"  # Our name for the one that we write.


@dataclass(frozen=True)
class Row:
    file: str
    line: int
    cells: dict[str, str]  # By column, as typed.

    def __getitem__(self, column: str) -> str:
        """A cell's tidy text; empty where there is no such column."""
        return tidy(self.cells.get(column, ""))

    def text(self, column: str) -> str:
        """A cell that must hold words, and not what a spreadsheet has made of them."""
        if isinstance(self.cells.get(column), Mangled):
            raise self.error(
                f"a spreadsheet has turned this entry into {self[column]}; format the cell as "
                "text, and type it again"
            )
        return self[column]

    def items(self, column: str) -> tuple[str, ...]:
        return parted(self.cells.get(column, ""))

    def number(self, column: str) -> float | None:
        value = number(self.cells.get(column, ""))
        if value is None and self[column]:
            raise self.error(f"the {column} {self[column]!r} is not a number")
        return value

    def error(self, message: str) -> InputError:
        return InputError(message, self.file, self.line)


@dataclass(frozen=True)
class Sheet:
    source: Source
    grid: Grid
    header: int | None  # Which of the grid's lines names the columns; None in a bare list.
    others: list[Grid] = field(default_factory=list)  # A workbook's other worksheets.

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def titles(self) -> list[Line]:
        return self.grid.lines[: self.header or 0]

    @cached_property
    def headings(self) -> list[str]:
        """The header as typed, padded to the longest row."""
        width = max((len(cells) for _, cells in self.grid.lines), default=1)
        typed = [] if self.header is None else self.grid.lines[self.header][1]
        return typed + [""] * (width - len(typed))

    @cached_property
    def columns(self) -> list[str]:
        """Lower-case names. A column with none, or with an earlier one's, is `#` and its place."""
        names: dict[str, None] = {}
        given = list(map(column_name, self.headings))
        if "status" not in given and (reworded := next(filter(_STATUS.match, given), None)):
            given[given.index(reworded)] = "status"
        for place, name in enumerate(given, 1):
            if name in names and name in _COLUMNS:
                line = self.grid.lines[self.header or 0][0]
                raise InputError(f"two columns are named {name!r}; rename one", self.name, line)
            names[name if name and name not in names else f"#{place}"] = None
        return list(names)

    @cached_property
    def main(self) -> str:
        """The column that holds the entries: `unit`, `term`, `source`, or a bare list's first."""
        if {"source", "target"} <= {*self.columns}:
            return "source"
        return next((name for name in MAIN_COLUMNS if name in self.columns), self.columns[0])

    @cached_property
    def rows(self) -> list[Row]:
        lines = self.grid.lines[0 if self.header is None else self.header + 1 :]
        return [
            Row(self.name, line, dict(zip_longest(self.columns, cells, fillvalue="")))
            for line, cells in lines
            if not self._repeats_header(cells)
        ]

    def _repeats_header(self, cells: list[str]) -> bool:
        """As where two lists were joined end to end."""
        typed = self.headings[1 : len(cells)]  # The first cell may have a byte order mark.
        return any(typed) and cells[1:] == typed and tidy(cells[0]) == tidy(self.headings[0])


def column_name(heading: str) -> str:
    name = re.sub("[ -]", "_", tidy(heading).lower())
    return _SYNONYMS.get(name, name)


def names_columns(cells: Sequence[str]) -> bool:
    names = {*map(column_name, cells)} & _COLUMNS
    return len(names) > 1 and not names.isdisjoint(MAIN_COLUMNS)


def read_sheet(path: PathName) -> Sheet:
    """The table in a TSV, CSV, XLSX or JSON Lines file. One with no header is a bare list."""
    return sheet_in(source_of(path), names_columns)


def sheet_in(source: Source, is_header: Callable[[Sequence[str]], bool]) -> Sheet:
    grids = read_grids(source, is_header)
    shown = [grid for grid in grids if grid.lines and not grid.hidden] or [Grid([])]
    headers = [
        (grid, place)
        for grid in shown
        for place, (_, cells) in enumerate(grid.lines[:MAX_TITLE_ROWS])
        if is_header(cells)
    ]
    # A worksheet that we wrote comes before any that the user has put in front of it.
    headers.sort(key=lambda found: found[0].worksheet != WORKSHEET)
    headers.sort(key=lambda found: "run" not in found[0].lines[found[1]][1])
    grid, header = headers[0] if headers else (shown[0], _lone_header(shown[0], source.name))
    if any(other is not grid for other, _ in headers):
        notice(f"{source.name}: several worksheets hold lists; only {grid.worksheet!r} is read")
    return Sheet(source, grid, header, [other for other in grids if other is not grid])


def _lone_header(grid: Grid, name: str) -> int | None:
    """One known name makes a header only at the top of a table: `term` may be an entry."""
    if not grid.lines or not name.lower().endswith(TABLE_SUFFIXES):
        return None
    return 0 if {*map(column_name, grid.lines[0][1])} & {*MAIN_COLUMNS} else None
