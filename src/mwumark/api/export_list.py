"""A reviewed glossary or term list, as a term base for other tools."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import get_args

from mwumark.api.options import Inputs, paths_of
from mwumark.core.errors import InputError
from mwumark.core.outputs import PathName, deliver
from mwumark.core.settings import ListFormat, require_choice, signature
from mwumark.corpus.languages import canonical
from mwumark.export.lists.omegat import omegat
from mwumark.export.lists.tables import require_replaceable
from mwumark.export.lists.tbx import TBX2, TBX3, tbx
from mwumark.formats.lists.entries import Entry, Side, entries_of
from mwumark.formats.lists.sheets import MAIN_COLUMNS, read_sheet


@dataclass(frozen=True)
class ExportedList:
    entries: int
    undecided: int  # Those of the entries that have no status.
    rejected: int  # Rows left out.
    untranslated: int  # Glossary rows left out for want of a target.

    def __str__(self) -> str:
        return (
            f"entries written: {self.entries:,} ({self.undecided:,} with no status); left out: "
            f"{self.rejected:,} rejected, {self.untranslated:,} with no target"
        )


def export_list(
    inputs: Inputs,
    to: ListFormat,
    output: PathName,
    *,
    accepted: bool = False,
    source: str | None = None,
    target: str | None = None,
) -> ExportedList:
    """Writes the rows that are not rejected to `output`, which may be `-`.

    With `accepted`, rows with no status stay out too. A pair in several sheets is written once,
    and not at all if any of them rejects it. `source` and `target` are the languages of rows that
    state none.
    """
    require_choice("to", to, get_args(ListFormat))
    paths = paths_of(inputs)
    rows = _distinct(
        _in_languages(entry, source, target) for path in paths for entry in _read(path, to)
    )
    wanted = [e for e in rows if e.status != "rejected" and (e.status or not accepted)]
    entries = [entry for entry in wanted if entry.target is None or entry.target.text]
    if not entries:
        reason = "rejected or has no target" + (", or is not accepted" if accepted else "")
        raise InputError(f"nothing to export: every row is {reason}", ", ".join(map(str, paths)))
    if to == "omegat":
        data = omegat(entries, signature())
    else:
        for entry in entries:
            _require_languages(entry)
        data = tbx(entries, TBX2 if to == "tbx" else TBX3, signature())
    require_replaceable(output)
    deliver([data], output, paths)
    return ExportedList(
        len(entries),
        sum(not entry.status for entry in entries),
        sum(entry.status == "rejected" for entry in rows),
        len(wanted) - len(entries),
    )


def _read(path: PathName, to: ListFormat) -> list[Entry]:
    sheet = read_sheet(path)
    if sheet.main not in MAIN_COLUMNS:
        raise InputError(
            f"--to {to} needs a glossary or a term list, whose header names `source` and "
            "`target`, or `term`; make one from a corpus with `mwumark glossary`",
            sheet.name,
        )
    if (to == "omegat" or sheet.main == "source") and not {"source", "target"} <= {*sheet.columns}:
        raise InputError(f"--to {to} needs the columns `source` and `target`", sheet.name)
    return entries_of(sheet)


def _in_languages(entry: Entry, source: str | None, target: str | None) -> Entry:
    def named(side: Side, lang: str | None) -> Side:
        return side if side.lang or not lang else replace(side, lang=canonical(lang))

    sides = named(entry.source, source), entry.target and named(entry.target, target)
    return Entry(entry.row, entry.status, *sides)


def _distinct(entries: Iterable[Entry]) -> list[Entry]:
    found: dict[object, Entry] = {}
    for entry in entries:
        sides = filter(None, (entry.source, entry.target))
        key = tuple((side.lang, side.text, side.synonyms) for side in sides)
        found[key] = max(found.get(key, entry), entry, key=_firmness)
    return list(found.values())


def _firmness(entry: Entry) -> tuple[bool, bool]:
    return entry.status == "rejected", bool(entry.status)


def _require_languages(entry: Entry) -> None:
    columns = ("source_lang", "target_lang") if entry.target else ("lang",)
    for side, column in zip(filter(None, (entry.source, entry.target)), columns, strict=True):
        if not re.fullmatch("[a-z]{2,3}(-[A-Za-z0-9]{1,8})*", side.lang or ""):
            raise entry.row.error(
                f"TBX needs each term's language: give a tag such as `en` in the column "
                f"`{column}`, or give --source and --target"
            )
