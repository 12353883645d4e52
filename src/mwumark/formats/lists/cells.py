"""How a value is spelt in a cell, so that it comes back the same from a spreadsheet."""

import re
import unicodedata
from functools import lru_cache

_MONTH = (
    "jan|gen|ene|feb|f[eé]v|m[aä]r|a[pvb]r|ma[iyjg]|ju[nil]|giu|lug|a[uv]g|ago|ao[uû]|se[pt]"
    "|o[cktu]t|nov|d[eéi][cz]"
)
_DATE_OR_NUMBER = (
    r"(?!(?:0|[1-9][0-9]{0,10})$)"  # A short whole number is saved again as it was.
    r"(?=[^0-9]*[0-9])"
    rf"(?:[0-9\s.,:/%$€£()+\-]|(?:{_MONTH})[a-zà-ž]{{0,6}}(?![a-zà-ž])"
    r"|(?<=[0-9])e(?=[0-9+\-])|[ap]m$)+$"
)
# What a spreadsheet would not keep as text. The report's JavaScript uses this pattern too.
NOT_TEXT = re.compile(
    rf"^'*(?:[=+\-@\t\r]|(?:true|false|#[a-z/0!?]+)$|{_DATE_OR_NUMBER})", re.IGNORECASE
)
_FORMULA_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#DIV/0!"}
_SEPARATOR = re.compile(r"(?<!\\)\|")


class Mangled(str):
    """A cell that a spreadsheet has made a date or an error of. What was typed is not known."""


def spelt(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return f"{cell:.6g}"
    if isinstance(cell, tuple):
        return " | ".join(item.replace("|", r"\|") for item in cell)
    return "" if cell is None else str(cell)


def guarded(text: str) -> str:
    """For CSV, which has no cell types: an apostrophe marks what must stay text."""
    return f"'{text}" if NOT_TEXT.match(text) else text


def unguarded(cell: str) -> str:
    """For a cell that a spreadsheet may have saved."""
    if cell in _FORMULA_ERRORS:
        return Mangled(cell)
    return cell[1:] if cell.startswith("'") and NOT_TEXT.match(cell) else cell


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def parted(cell: str) -> tuple[str, ...]:
    items = (tidy(item).replace(r"\|", "|") for item in _SEPARATOR.split(cell))
    return tuple(filter(None, items))


def tidy(text: str) -> str:
    """Composed, trimmed, and with each stretch of white space as one space."""
    visible = text.replace("\u200b", "").replace("\ufeff", "")
    return " ".join(unicodedata.normalize("NFC", visible).split())


@lru_cache(maxsize=4096)
def number(cell: str) -> float | None:
    """The value of a score or a count. We write no thousands, so a lone comma is decimal."""
    digits = "".join(cell.split()).replace("−", "-").lstrip("'")
    *groups, last = re.split("[.,]", digits.removesuffix("%"))
    try:
        value = float(f"{''.join(groups)}.{last}" if groups else last)
    except ValueError:
        return None
    if value - value:  # Not finite.
        return None
    return value / 100 if digits.endswith("%") else value
