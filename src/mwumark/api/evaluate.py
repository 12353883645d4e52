"""A list scored against a gold list."""

from collections.abc import Sequence

from mwumark.core.errors import InputError, UsageError
from mwumark.core.outputs import PathName
from mwumark.corpus.languages import select
from mwumark.formats.lists.entries import entries_of, status_of
from mwumark.formats.lists.sheets import read_sheet
from mwumark.terminology.evaluation import Evaluation, score_list

RANKS = (10, 50, 100, 500, 1000)


def evaluate(
    listed: PathName, gold: PathName, *, lang: str | None = None, at: Sequence[int] = ()
) -> Evaluation:
    """Scores a unit list, a term list, a glossary or a bare list, less its rejected rows.

    `lang` picks one language of a list that has several. A glossary is scored by its source
    terms, unless `lang` names its target. `at` gives the ranks for precision at k.
    """
    ranks = sorted(set(at or RANKS))
    if ranks and ranks[0] < 1:
        raise UsageError(f"a rank must be at least 1, not {ranks[0]}")
    expected = [form for row in _rows(gold, lang) for form in row]
    if not expected:
        raise InputError("the gold list is empty", gold)
    return score_list(_rows(listed, lang), expected, ranks)


def _rows(path: PathName, lang: str | None) -> list[tuple[str, ...]]:
    """The forms of each entry."""
    sheet = read_sheet(path)
    if sheet.header is None and not any(row[sheet.main] for row in sheet.rows):
        raise InputError("the file is empty", path)
    rows: list[tuple[str | None, tuple[str, ...]]]
    if sheet.main in ("term", "source"):
        entries = (entry for entry in entries_of(sheet) if entry.status != "rejected")
        sides = (s for e in entries for s in ((e.source, e.target) if lang else (e.source,)))
        rows = [(side.lang, side.forms) for side in sides if side]
    else:
        kept = (row for row in sheet.rows if row[sheet.main] and status_of(row) != "rejected")
        rows = [(row["lang"], (row.text(sheet.main),)) for row in kept]
    tags = sorted({tag for tag, _ in rows if tag})
    if lang and tags:
        try:
            tags = [tags[place] for place in select(lang, tags)]
        except InputError as error:
            raise InputError(error.message, path) from error
    elif len(tags) > 1:
        raise InputError(f"it holds several languages ({', '.join(tags)}); give --lang", path)
    return [forms for tag, forms in rows if not tag or tag in tags]
