"""Terms and pairs as the rows of a review sheet, and back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from mwumark.corpus.languages import canonical
from mwumark.formats.lists.cells import number, parted, spelt, tidy
from mwumark.formats.lists.checks import COUNTS, FIGURES, LISTS, Check, row_key
from mwumark.formats.lists.entries import status_named
from mwumark.formats.lists.sheets import Row
from mwumark.terminology.bilingual.pairs import Pair
from mwumark.terminology.terms import Term

TERM_COLUMNS = ("lang", "term", "variants", "freq", "score", "status", "note", "check")
GLOSSARY_COLUMNS = (
    *("status", "source", "target", "alternatives", "score", "note"),
    *("source_freq", "target_freq", "pair_freq", "source_variants", "target_variants"),
    *("example_source", "example_target", "example_id", "source_lang", "target_lang", "check"),
)

_MAX_EXAMPLE_CHARACTERS = 1_000


@dataclass(frozen=True)
class Record:
    cells: dict[str, Any]  # Values from a run, or text from a sheet.
    origin: Row | None = None  # The row of an earlier sheet that it continues.

    @property
    def proposed(self) -> str:
        """The digest of the term as it was proposed; empty in a row that the user added."""
        check = Check.stated(tidy(spelt(self.cells.get("check"))))
        return check.term if check else ""

    @property
    def key(self) -> str:
        lang = tidy(spelt(self.cells.get("lang")))
        return self.proposed and row_key(lang and canonical(lang), self.proposed)

    def value(self, column: str) -> Any:
        """A cell, as a number where its column is of numbers and its text is one."""
        cell = self.cells.get(column)
        value = number(cell) if isinstance(cell, str) and column in FIGURES else None
        if value is None:
            return cell
        return int(value) if column in COUNTS and value.is_integer() else value


@dataclass(frozen=True)
class Listing:
    columns: tuple[str, ...]
    records: list[Record]
    languages: dict[str, str] = field(default_factory=dict)  # A glossary's two, by column.
    own_columns: dict[str, str] = field(default_factory=dict)  # The user's, with their headings.
    deleted: frozenset[str] = frozenset()  # The keys of the rows that the user deleted.
    reviewed: bool = False

    @property
    def main(self) -> str:
        return "source" if self.languages else "term"

    @property
    def variants(self) -> str:
        return "source_variants" if self.languages else "variants"

    @property
    def offered(self) -> list[str]:
        return sorted(({record.key for record in self.records} - {""}) | self.deleted)

    def forms(self, cells: Mapping[str, Any]) -> tuple[str, ...]:
        return (spelt(cells.get(self.main)), *parted(spelt(cells.get(self.variants))))


def term_listing(terms: Iterable[Term]) -> Listing:
    records = [_record(vars(term)) for term in terms]
    return Listing(TERM_COLUMNS, records, reviewed=any(r.cells["status"] for r in records))


def glossary_listing(pairs: Iterable[Pair], source: str, target: str) -> Listing:
    languages = {"source_lang": canonical(source), "target_lang": canonical(target)}
    records = [_record(vars(pair) | _examples(pair) | languages) for pair in pairs]
    reviewed = any(record.cells["status"] for record in records)
    return Listing(GLOSSARY_COLUMNS, records, languages, reviewed=reviewed)


def terms_of(listing: Listing) -> list[Term]:
    return [Term(**values) for values in _fields(listing, Term)]


def pairs_of(listing: Listing) -> list[Pair]:
    return [Pair(**values) for values in _fields(listing, Pair)]


def _record(cells: dict[str, Any]) -> Record:
    return Record(cells | {"check": str(Check.of(cells))})


def _examples(pair: Pair) -> dict[str, str]:
    examples = {}
    for column in ("example_source", "example_target"):
        text: str = getattr(pair, column)
        if len(text) > _MAX_EXAMPLE_CHARACTERS:
            text = text[:_MAX_EXAMPLE_CHARACTERS] + "…"
        # In TSV, a spreadsheet would take an opening quotation mark to join the rows that follow.
        examples[column] = f" {text}" if text.startswith(tuple('"=+-@')) else text
    return examples


def _fields(listing: Listing, kind: type) -> Iterable[dict[str, Any]]:
    names = [item.name for item in fields(kind) if item.name in listing.columns]
    for record in listing.records:
        if record.cells.get(listing.main):
            yield {name: _field(name, record.value(name)) for name in names}


def _field(column: str, cell: Any) -> Any:
    if column in LISTS:
        return cell if isinstance(cell, tuple) else parted(spelt(cell))
    if column in FIGURES:
        return cell if isinstance(cell, int | float) else 0
    text = spelt(cell).strip()
    return (status_named(text) or "") if column == "status" else text
