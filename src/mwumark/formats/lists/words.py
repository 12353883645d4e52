"""Word lists: stop words, gold terms and terms to translate."""

from mwumark.core.outputs import PathName
from mwumark.corpus.languages import primary
from mwumark.formats.lists.entries import entries_of, status_named
from mwumark.formats.lists.sheets import read_sheet


def read_words(path: PathName, lang: str | None = None) -> list[str]:
    """The entries, one a line, as typed. Of a table: its main column, less the rejected.

    Given `lang`, a table that states languages gives its entries in that one.
    """
    sheet = read_sheet(path)
    rows = [row for row in sheet.rows if status_named(row["status"]) != "rejected"]
    if lang and any(row["lang"] or row["source_lang"] for row in rows):
        kept = (entry for entry in entries_of(sheet) if entry.status != "rejected")
        sides = (side for entry in kept for side in (entry.source, entry.target) if side)
        return [s.text for s in sides if s.text and primary(s.lang or lang) == primary(lang)]
    # A plain list may well hold the name of a spreadsheet error.
    entries = (row[sheet.main] if sheet.header is None else row.text(sheet.main) for row in rows)
    return list(filter(None, entries))
