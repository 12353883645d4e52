"""A term list or a glossary as a sheet: a new one, or the user's own with new rows in it."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from mwumark.core.errors import InputError, OutputError
from mwumark.core.outputs import PathName, deliver
from mwumark.core.progress import notice
from mwumark.export.lists import tables
from mwumark.formats.lists.checks import Tally
from mwumark.formats.lists.seals import CARRIED
from mwumark.formats.lists.sheets import Sheet, read_sheet
from mwumark.terminology.review.carrying import carry, mismatch
from mwumark.terminology.review.listing import Listing


def write_listing(
    listing: Listing,
    output: PathName,
    signature: str,
    inputs: Iterable[PathName],
    decide: Callable[[Listing], Listing],
) -> Listing:
    """Writes the sheet, and returns its rows with the work of an earlier one in that place.

    `decide` applies decisions from elsewhere. They give way to what was typed in this sheet,
    but not to what a run put there.
    """
    suffix, state, name = tables.suffix_of(output), tables.state_at(output), os.fspath(output)
    if state == "carried":
        listing = carry(listing, _earlier_sheet(listing, name, suffix), everything=True).listing
    listing = decide(listing)
    if state == "edited":
        listing, chunks = _merged(listing, name, suffix, signature)
    else:
        chunks = _new(listing, suffix, signature)
    deliver(chunks, output, inputs)
    return listing


def _new(listing: Listing, suffix: str, signature: str) -> list[bytes]:
    headings = [*listing.columns, *listing.own_columns.values()]
    table = tables.Table(headings, _rows(listing, [*listing.columns, *listing.own_columns]))
    run = _run(listing, signature) + (f" {CARRIED}" if listing.reviewed else "")
    if suffix == ".xlsx":
        from mwumark.export.lists.workbooks import new_workbook

        return [new_workbook(table, run, listing.offered)]
    return tables.sealed_text(table, suffix, run)


def _merged(
    listing: Listing, name: str, suffix: str, signature: str
) -> tuple[Listing, list[bytes]]:
    sheet = _earlier_sheet(listing, name, suffix)
    try:
        workbook = None
        if suffix == ".xlsx":
            from mwumark.export.lists.merging import ReviewedWorkbook

            workbook = ReviewedWorkbook(sheet)
        annotated = workbook.annotated() if workbook else ()
        carried = carry(listing, sheet, everything=True, annotated=annotated)
        if carried.untraced:
            raise tables.Unkeepable("the deletion of rows, since the list itself has changed")
        listing = carried.listing
        added = {name: name for name in (*listing.columns, "run")} | listing.own_columns
        added = {name: heading for name, heading in added.items() if name not in sheet.columns}
        columns, headings = [*sheet.columns, *added], [*sheet.headings, *added.values()]
        table = _with_run(listing, columns, headings, _run(listing, signature))
        if workbook:
            lines = {id(row) for row in sheet.rows}
            origins = [r.origin if id(r.origin) in lines else None for r in listing.records]
            chunks = [workbook.refilled(table, origins, listing.offered)]
        else:
            chunks = tables.edited_text(table, suffix, [cells for _, cells in sheet.titles])
    except tables.Unkeepable as error:
        raise OutputError(
            f"{name}: a new run onto this sheet could not keep {error}; give -o another name, "
            f"and carry the review over with --decisions {name}"
        ) from None
    notice(f"{name}: {carried.summary()}")
    return listing, chunks


def _earlier_sheet(listing: Listing, name: str, suffix: str) -> Sheet:
    try:
        sheet = read_sheet(name)
        ours = "check" in sheet.columns or {"status", "score"} <= {*sheet.columns}
        if ours and (suffix == ".xlsx") == (sheet.grid.worksheet is not None):
            problem = mismatch(listing, sheet)
        else:
            problem = "it is not a review sheet that mwumark wrote"
    except InputError as error:
        problem = error.message
    if problem:
        raise OutputError(
            f"{name}: it is left as it is, since {problem}; give -o another name, and any review "
            "with --decisions"
        )
    return sheet


def _run(listing: Listing, signature: str) -> str:
    return f"{signature} {Tally(len(listing.offered))}"


def _rows(listing: Listing, columns: Sequence[str]) -> list[list[Any]]:
    return [[record.value(column) for column in columns] for record in listing.records]


def _with_run(listing: Listing, columns: list[str], headings: list[str], run: str) -> tables.Table:
    rows, place = _rows(listing, columns), columns.index("run")
    if free := next((row for row in rows if not row[place]), None):
        free[place] = run
    return tables.Table(headings, rows)
