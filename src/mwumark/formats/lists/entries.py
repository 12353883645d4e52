"""What the rows of a term list or a glossary say once someone has reviewed them."""

import os
from dataclasses import dataclass
from typing import Literal

from mwumark.corpus.languages import canonical
from mwumark.formats.lists.cells import tidy
from mwumark.formats.lists.checks import Check
from mwumark.formats.lists.sheets import Row, Sheet

Status = Literal["", "accepted", "rejected", "corrected"]

# fmt: off
_SPELLINGS: dict[Status, set[str]] = {
    "": {"", "?", "maybe", "unsure", "pending", "open", "todo", "new", "undecided"},
    "accepted": {"accepted", "accept", "a", "yes", "y", "ok", "okay", "keep", "approve", "approved",
                 "good", "true", "1", "+", "✓", "✔", "da", "ja", "oui", "sì", "sí", "si", "sim"},
    "rejected": {"rejected", "reject", "r", "no", "n", "drop", "delete", "remove", "bad", "wrong",
                 "false", "0", "-", "✗", "✘", "ne", "nein", "non", "não"},
    "corrected": {"corrected", "c", "correct", "edit", "edited", "fix", "fixed", "changed"},
}
# fmt: on
_STATUSES = {word: status for status, words in _SPELLINGS.items() for word in words}


@dataclass(frozen=True)
class Side:
    lang: str | None
    text: str
    synonyms: tuple[str, ...]  # Where the reviewer typed `one | another`.
    variants: tuple[str, ...]

    @property
    def forms(self) -> tuple[str, ...]:
        return (
            tuple(dict.fromkeys((self.text, *self.synonyms, *self.variants))) if self.text else ()
        )


@dataclass(frozen=True)
class Entry:
    row: Row
    status: Status  # `corrected` too where the text was changed and the status left empty.
    source: Side
    target: Side | None  # None in a term list.


def status_named(cell: str) -> Status | None:
    return _STATUSES.get(tidy(cell).lower().strip(" .!'\ufe0f"))


def status_of(row: Row) -> Status:
    status = status_named(row["status"])
    if status is None:
        raise row.error(
            f"the status {row['status']!r} is not known; write accepted, rejected or corrected, "
            "or leave it empty, and put remarks in the note column"
        )
    return status


def entries_of(sheet: Sheet, with_status: bool = True) -> list[Entry]:
    """The rows that name a term. A row that the user added takes the sheet's only language."""
    sole = {column: _sole(sheet, column) for column in ("lang", "source_lang", "target_lang")}
    prefix = "source_" if sheet.main == "source" else ""
    entries = []
    for row in sheet.rows:
        stated = Check.stated(row["check"])
        if not stated and any(map(Check.stated, row.cells.values())) and "check" in row.cells:
            raise row.error("the cells of this row are not under their headings")
        corrected = stated is not None and stated.wording != Check.of(row.cells).wording
        source = _side(row, sheet.main, prefix, sole, corrected)
        target = _side(row, "target", "target_", sole, corrected) if prefix else None
        if source.text:
            status = (status_of(row) if with_status else "") or ("corrected" if corrected else "")
            entries.append(Entry(row, status, source, target))
    return entries


def _side(row: Row, column: str, prefix: str, sole: dict[str, str], corrected: bool) -> Side:
    text = row.text(column)
    synonyms: list[str] = []
    if (corrected or not row["check"]) and " | " in text:
        text, *synonyms = row.items(column) or [text]
    variants = row.items(f"{prefix}variants")
    if corrected and text.lower() not in map(str.lower, variants):
        # They may be forms of the words that the user has replaced.
        variants = tuple(variant for variant in variants if _inflects(text, variant))
    lang = row[f"{prefix}lang"] or sole[f"{prefix}lang"]
    return Side(canonical(lang) if lang else None, text, tuple(synonyms), variants)


def _inflects(text: str, variant: str) -> bool:
    """Whether two phrases differ only in their words' endings."""
    words, others = (phrase.lower().replace("-", " ").split() for phrase in (text, variant))
    return len(words) == len(others) and all(
        2 * len(os.path.commonprefix(pair)) >= max(map(len, pair))  # noqa: RUF071
        for pair in zip(words, others, strict=True)
    )


def _sole(sheet: Sheet, column: str) -> str:
    tags = {canonical(tag) for tag in {row[column] for row in sheet.rows} if tag}
    return tags.pop() if len(tags) == 1 else ""
