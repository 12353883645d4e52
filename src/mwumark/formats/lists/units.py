"""The phrases that a unit list, a term list or a glossary asks to have marked."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from mwumark.core.errors import InputError
from mwumark.core.outputs import PathName
from mwumark.core.settings import Key
from mwumark.corpus.languages import canonical
from mwumark.formats.lists.cells import number
from mwumark.formats.lists.entries import entries_of, status_of
from mwumark.formats.lists.sheets import Row, Sheet, read_sheet


@dataclass(frozen=True)
class Listed:
    lang: str | None
    # With a shape: tokens parted by a space, and a space inside a token as U+00A0. With none:
    # a phrase as someone typed it, in which `_` stands for a gap.
    text: str
    shape: str | None
    key: str | None
    score: float | None
    file: str | None
    line: int


def read_listed(path: PathName) -> list[Listed]:
    """Every row that is not rejected. Terms come with their variants, under the key `lower`."""
    sheet = read_sheet(path)
    if not any(row[sheet.main] for row in sheet.rows) and sheet.header is None:
        raise InputError("it lists nothing", sheet.name)
    if sheet.header is None and any(row["#2"] for row in sheet.rows):
        raise InputError(
            "it has several columns, but no header that names one `unit`, `term` or `source`",
            sheet.name,
            sheet.rows[0].line,
        )
    return list(_terms(sheet) if sheet.main in ("term", "source") else _units(sheet))


def _units(sheet: Sheet) -> Iterator[Listed]:
    keys = {_key(row) for row in sheet.rows} - {None}
    sole_key = keys.pop() if len(keys) == 1 else None
    for row in sheet.rows:
        if row.text(sheet.main) and status_of(row) != "rejected":
            # Not the tidy text, in which U+00A0 is a space like any other.
            typed = unicodedata.normalize("NFC", row.cells[sheet.main]).strip()
            tokens = re.split("[ \t\n]+", typed)
            shape = _fitting_shape(row, tokens)
            yield Listed(
                canonical(row["lang"]) if row["lang"] else None,
                " ".join(tokens) if shape else row[sheet.main],
                shape,
                _key(row) or sole_key,
                row.number("score"),
                row.cells.get("file", "").strip() or None,
                row.line,
            )


def _terms(sheet: Sheet) -> Iterator[Listed]:
    for entry in entries_of(sheet):
        if entry.status != "rejected":
            score = number(entry.row["score"])
            for side in filter(None, (entry.source, entry.target)):
                for form in side.forms:
                    yield Listed(side.lang, form, None, "lower", score, None, entry.row.line)


def _key(row: Row) -> str | None:
    key = row["key"].lower()
    if key and key not in get_args(Key):
        raise row.error(f"the key must be one of {', '.join(get_args(Key))}, not {row['key']!r}")
    return key or None


def _fitting_shape(row: Row, tokens: list[str]) -> str | None:
    """The row's shape, unless its unit was edited so that the two disagree."""
    # A spreadsheet takes a shape for a number, and may give it decimals or thousands.
    shape = re.sub(r"[.,]0+$|[\s.,']", "", row["shape"])
    fits = re.fullmatch("1[01]*1", shape) and len(shape) == len(tokens)
    gaps_agree = all(bit == "1" or token == "_" for bit, token in zip(shape, tokens, strict=False))
    return shape if fits and gaps_agree else None
