"""Word lists: stop words, gold terms and terms to translate."""

from mwumark.core.outputs import PathName
from mwumark.formats.lists.sheets import read_sheet


def read_words(path: PathName) -> list[str]:
    """The entries, one a line, in order and in their own case. Of a table, its main column."""
    sheet = read_sheet(path)
    return [entry for row in sheet.rows if (entry := row.text(sheet.main))]
