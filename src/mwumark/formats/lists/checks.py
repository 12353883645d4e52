"""What a review sheet records of itself, so that a later run can tell what was edited."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from itertools import product
from typing import NamedTuple, Self

from mwumark.formats.lists.cells import number, spelt, tidy
from mwumark.formats.lists.sheets import Sheet

# The cells that a run fills in, besides the term or source and the target.
COUNTS = ("freq", "source_freq", "target_freq", "pair_freq")
FIGURES = ("score", *COUNTS)
LISTS = ("variants", "alternatives", "source_variants", "target_variants")
EVIDENCE = (*FIGURES, "example_source", "example_target", "example_id")
DETAILS = (*LISTS, *EVIDENCE)
OFFERED_WORKSHEET = "mwumark-rows"

# Every two digits of base 32. The standard encoder is too slow for four digests a row.
_BASE32 = list(map("".join, product("abcdefghijklmnopqrstuvwxyz234567", repeat=2)))


class Check(NamedTuple):
    """The `check` cell: digests of its row as it was proposed."""

    term: str  # In lower case. It names the row, even once the term has been corrected.
    wording: str  # The term and the target.
    lists: str
    evidence: str  # A spreadsheet may change this by itself, as when it rounds.

    @classmethod
    def of(cls, cells: Mapping[str, object]) -> Self:
        term = spelt(cells.get("source" if cells.keys() >= {"source", "target"} else "term"))
        wording = (_bare(term), _bare(spelt(cells.get("target"))))
        details = ([_comparable(c, cells.get(c)) for c in part] for part in (LISTS, EVIDENCE))
        return cls(term_digest(term), *(_digest(texts, 4) for texts in (wording, *details)))

    @classmethod
    def stated(cls, cell: str) -> Self | None:
        found = re.fullmatch(r"k_(\w{8})(\w{4})(\w{4})(\w{4})", cell)
        return cls(*found.groups()) if found else None

    def __str__(self) -> str:
        return "k_" + "".join(self)  # No word or number begins so.


class Tally(NamedTuple):
    """In the `run` cell: how many rows were proposed."""

    rows: int

    @classmethod
    def stated(cls, cell: str) -> Self | None:
        found = re.search(r"\brows=(\d{1,9})\b", cell)
        return cls(int(found[1])) if found else None

    def __str__(self) -> str:
        return f"rows={self.rows}"


def offered_keys(sheet: Sheet) -> set[str] | None:
    """The rows that a workbook was written with. A text table has no place for them."""
    for grid in sheet.others:
        if grid.worksheet == OFFERED_WORKSHEET:
            return {key for _, cells in grid.lines for key in cells[0].split()}
    return None


def row_key(lang: str, digest: str) -> str:
    return f"{lang.replace(' ', '')}:{digest}"


def term_digest(term: str) -> str:
    return _digest([_bare(term).lower()], 8)


def _digest(texts: Iterable[str], length: int) -> str:
    bits = int.from_bytes(hashlib.blake2s("\t".join(texts).encode(), digest_size=5).digest())
    pairs = (
        _BASE32[bits >> 30],
        _BASE32[bits >> 20 & 1023],
        _BASE32[bits >> 10 & 1023],
        _BASE32[bits & 1023],
    )
    return "".join(pairs)[:length]


def _bare(cell: str) -> str:
    """A cell without the quotation marks that spreadsheets add and take."""
    return tidy(cell.replace('"', "")).lstrip("'")


def _comparable(column: str, cell: object) -> str:
    if cell is None or cell in ("", ()):
        return ""
    text = spelt(cell)
    value = number(text) if column in FIGURES else None
    return _bare(text) if value is None else spelt(value)
