"""Word lists: stop words, gold terms and terms to translate."""

from mwumark.core.outputs import PathName
from mwumark.formats.lists.entries import status_named
from mwumark.formats.lists.sheets import read_sheet


def read_words(path: PathName) -> list[str]:
    """The entries, one a line, as typed. Of a table: its main column, less the rejected."""
    sheet = read_sheet(path)
    rows = (row for row in sheet.rows if status_named(row["status"]) != "rejected")
    # A plain list may well hold the name of a spreadsheet error.
    entries = (row[sheet.main] if sheet.header is None else row.text(sheet.main) for row in rows)
    return list(filter(None, entries))
