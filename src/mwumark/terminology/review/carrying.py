"""Carrying a reviewer's work from an earlier sheet into the rows of a new run."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from mwumark.corpus.languages import canonical, selects
from mwumark.formats.lists.cells import parted, spelt, tidy
from mwumark.formats.lists.checks import (
    DETAILS,
    LISTS,
    Check,
    Tally,
    offered_keys,
    row_key,
    term_digest,
)
from mwumark.formats.lists.entries import status_named
from mwumark.formats.lists.sheets import Row, Sheet
from mwumark.terminology.review.listing import Listing, Record

# What is true of a source term, whichever target the reviewer chose.
_SOURCE_DETAILS = ("variants", "freq", "source_variants", "source_freq")


@dataclass(frozen=True)
class Carried:
    listing: Listing
    kept: int  # Rows with the reviewer's work in them.
    unfound: int  # Those of them that the new run does not propose.
    untraced: bool  # Rows were deleted from the sheet, and there is no telling which.

    def summary(self) -> str:
        parts = [f"reviewed rows kept: {self.kept:,}"]
        if self.unfound:
            parts.append(f"of these, not proposed by this run: {self.unfound:,}")
        if self.listing.deleted:
            parts.append(f"deleted rows left out: {len(self.listing.deleted):,}")
        if self.untraced:
            parts.append("rows deleted from it may be back, so reject them instead")
        return "; ".join(parts)


def mismatch(listing: Listing, sheet: Sheet) -> str | None:
    """Why the sheet is not a review of this kind of list, if it is not."""
    if sheet.main != listing.main:
        kinds = {"unit": "a unit list", "term": "a term list", "source": "a glossary"}
        if sheet.main in kinds:
            return f"it is {kinds[sheet.main]}, not {kinds[listing.main]}"
        return f"it has no header with the columns `status` and `{listing.main}`"
    for column, tag in listing.languages.items():
        tags = {row[column] for row in sheet.rows} - {""}
        if tags and not any(_related(tag, other) for other in tags):
            return f"its {column} is {', '.join(sorted(tags))}, not {tag}"
    return None


def carry(
    listing: Listing, sheet: Sheet, *, everything: bool, annotated: Collection[int] = ()
) -> Carried:
    """The new rows in their order, each with its earlier review, then the reviewed rest.

    With `everything`, whatever may have been typed is kept; without, only clear decisions are.
    `annotated` are the lines that hold work outside their cells, such as comments.
    """
    targets = {spelt(r.cells.get("source")): r.cells.get("target") for r in listing.records}
    worked = {
        row.line
        for row in sheet.rows
        if row.line in annotated or _is_worked(row, sheet, listing, targets, everything)
    }
    earlier, superseded = _matches(listing, sheet.rows, worked)
    unmatched = {
        place: record
        for place, record in enumerate(listing.records)
        if place not in earlier and place not in superseded and not record.cells.get("status")
    }
    deleted = _deleted_keys(listing, sheet, worked, unmatched.values())
    records: list[Record] = []
    for place, record in enumerate(listing.records):
        if place in earlier:
            rows = [row for row in earlier[place] if row.line in worked]
            checks = {row["check"] for row in rows}
            # An untouched row stays unless a worked one replaces it, which its own copy does not.
            untouched = (row for row in earlier[place] if row.line not in worked)
            if original := next((r for r in untouched if not rows or r["check"] in checks), None):
                records.append(replace(record, origin=original))
            elif not everything and all(_decides_another_pair(row, record) for row in rows):
                records.append(record)
            records += [_combined(row, record, listing, everything) for row in rows]
        elif place not in superseded and not (
            place in unmatched and deleted and not deleted.isdisjoint(_keys(record, listing))
        ):
            records.append(record)
    matched = {row.line for rows in earlier.values() for row in rows}
    unfound = [row for row in sheet.rows if row.line in worked and row.line not in matched]
    records += [_combined(row, Record({}), listing, everything) for row in unfound]
    own = dict(zip(sheet.columns, sheet.headings, strict=True))
    result = replace(
        listing,
        records=records,
        own_columns=listing.own_columns | {name: own[name] for name in _own(sheet, listing)},
        deleted=listing.deleted | (deleted or set()),
        reviewed=listing.reviewed or bool(worked or deleted),
    )
    return Carried(result, len(worked), len(unfound), deleted is None)


def _decides_another_pair(row: Row, record: Record) -> bool:
    """Whether one of the two rejects a target, and the other has settled on a different one."""
    statuses = [status_named(row["status"]), status_named(spelt(record.cells.get("status")))]
    differ = row["target"].lower() not in ("", tidy(spelt(record.cells.get("target"))).lower())
    return differ and all(statuses) and statuses.count("rejected") == 1


def _own(sheet: Sheet, listing: Listing) -> list[str]:
    return [name for name in sheet.columns if name not in (*listing.columns, "run")]


def _is_worked(
    row: Row, sheet: Sheet, listing: Listing, targets: Mapping[str, Any], everything: bool
) -> bool:
    remarks = (row[name] for name in ("status", "note", *_own(sheet, listing)))
    if any(remarks) or (row["run"] and not Tally.stated(row["run"])):
        return True
    stated, now = Check.stated(row["check"]), Check.of(row.cells)
    if stated is None:
        if everything or "check" in sheet.columns or not row["score"]:
            return True
        # With no checks to go by, a target that is not the new one may be a correction.
        return row["target"] not in ("", targets.get(row["source"], row["target"]))
    if everything:
        return stated != now
    whole = all(name in sheet.columns for name in listing.columns if name in LISTS)
    return stated.wording != now.wording or (whole and stated.lists != now.lists)


@dataclass
class _Index:
    """The places of the new rows, by the digest of a form."""

    listing: Listing
    places: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))

    def find(self, digest: str, row: Row) -> int | None:
        records, main = self.listing.records, self.listing.main
        found = [p for p in self.places.get(digest, ()) if _same_language(row, records[p].cells)]

        def differences(place: int) -> list[bool]:
            return [spelt(records[place].cells.get(c)) != row[c] for c in (main, "target")]

        return min(found, key=differences, default=None)


def _matches(
    listing: Listing, rows: list[Row], worked: set[int]
) -> tuple[dict[int, list[Row]], set[int]]:
    """The earlier rows of each new row, and the new rows that a corrected term now stands for."""
    by_term, by_form = _Index(listing), _Index(listing)
    for place, record in enumerate(listing.records):
        for digest in {term_digest(spelt(record.cells.get(listing.main))), record.proposed}:
            by_term.places[digest].append(place)
        for form in listing.forms(record.cells):
            by_form.places[term_digest(form)].append(place)
    earlier = defaultdict(list)
    superseded = set()
    for row in rows:
        stated, typed = Check.stated(row["check"]), term_digest(row[listing.main])
        digests = [stated.term, typed] if stated else [typed]
        found = [index.find(digest, row) for index in (by_term, by_form) for digest in digests]
        if row.line in worked:
            forms = (*listing.forms(row.cells), *row.items(listing.main))
            found += [by_term.find(term_digest(form), row) for form in forms]
        places = [place for place in found if place is not None]
        if places:
            earlier[places[0]].append(row)
        twin = by_term.find(typed, row)
        if (
            twin is not None
            and row.line in worked
            and not listing.records[twin].cells.get("status")
        ):
            superseded.add(twin)
    idle = {p for p in superseded if not any(row.line in worked for row in earlier.get(p, ()))}
    return {place: rows for place, rows in earlier.items() if place not in idle}, idle


def _same_language(row: Row, cells: Mapping[str, Any]) -> bool:
    return _related(row["lang"], cells.get("lang") or "")


def _related(tag: str, other: str) -> bool:
    """Whether two language tags may mean the same. An empty one may mean any."""
    return not tag or not other or selects(tag, other) or selects(other, tag)


def _combined(row: Row, record: Record, listing: Listing, everything: bool) -> Record:
    """An earlier row as the reviewer left it, with fresh evidence where they left that alone."""
    stated, now = Check.stated(row["check"]), Check.of(row.cells)
    typed: dict[str, Any] = {name: text for name, text in row.cells.items() if text.strip()}
    if Tally.stated(row["run"]):
        del typed["run"]
    if stated == now and not row["status"] and record.cells.get("status"):
        # Only remarks stand here, so a decision from elsewhere holds.
        remarks = {name: typed[name] for name in typed if name not in listing.columns}
        return Record(
            record.cells | remarks | {"note": row.cells.get("note") or record.cells.get("note")},
            row,
        )
    evidence = _evidence(row, record, listing, target_open=stated is None)
    remarks = {name: record.cells.get(name) for name in ("note", *listing.own_columns)}
    languages = {name: record.cells.get(name) for name in ("lang",)} | listing.languages
    cells = languages | remarks | typed
    if listing.languages:
        cells.setdefault("target", "")
    if stated is None:
        known = evidence | {"status": record.cells.get("status", "")}
        cells |= {name: value for name, value in known.items() if name not in typed}
    elif stated.lists == now.lists and (stated.evidence == now.evidence or not everything):
        cells |= evidence
        cells["check"] = str(Check.of(cells)._replace(term=stated.term, wording=stated.wording))
    if stated and stated.wording != now.wording:
        cells.setdefault("status", "corrected")
    return Record({"status": ""} | cells, row)


def _evidence(row: Row, record: Record, listing: Listing, target_open: bool) -> dict[str, Any]:
    """The new row's cells that hold for the earlier row's wording."""
    new = record.cells
    source = _other_forms(row[listing.main], listing.forms(new))
    if source is None:
        return {}
    cells = {name: new.get(name) for name in DETAILS if name in listing.columns}
    cells[listing.variants] = source
    if listing.main == "term":
        return cells
    if target_open and not row["target"]:
        return cells | {"target": new.get("target")}
    targets = (spelt(new.get("target")), *parted(spelt(new.get("target_variants"))))
    target = _other_forms(row["target"], targets)
    if target is None:
        return {name: cells[name] for name in cells if name in _SOURCE_DETAILS}
    return cells | {"target_variants": target}


def _other_forms(text: str, forms: tuple[str, ...]) -> tuple[str, ...] | None:
    """The forms besides `text`, or None if it is not one of them."""
    if text.lower() not in (tidy(form).lower() for form in forms):
        return None
    return tuple(form for form in forms if tidy(form) != text)


def _keys(record: Record, listing: Listing) -> Iterator[str]:
    lang = canonical(record.cells["lang"]) if record.cells.get("lang") else ""
    return (row_key(lang, term_digest(form)) for form in listing.forms(record.cells))


def _deleted_keys(
    listing: Listing, sheet: Sheet, worked: set[int], unmatched: Collection[Record]
) -> set[str] | None:
    """The rows that were offered and are gone. None if some are, but they cannot be named."""
    present = {Record(row.cells).key for row in sheet.rows} - {""}
    offered = offered_keys(sheet)
    if offered is not None:
        return offered - present
    if "run" not in sheet.columns or "check" not in sheet.columns:
        return set()
    count = next(filter(None, (Tally.stated(row["run"]) for row in sheet.rows)), None)
    if count and count.rows <= len(present):
        return set()
    # A text table keeps no list of its rows, but a run on the same data proposes them again.
    checks = {record.cells.get("check") for record in listing.records}
    again = {row.line for row in sheet.rows if row["check"] in checks}
    missing = {record.key for record in unmatched}
    same_data = bool(again) and all(row.line in again or row.line in worked for row in sheet.rows)
    if count:
        same_data = same_data and count.rows == len(present) + len(missing)
    else:  # The count went with the first row, so new rows must not be able to pass for deleted.
        unchanged = all(row.line in again for row in sheet.rows if row["check"])
        same_data = same_data and unchanged and listing.records[-1].key not in missing
    return missing if same_data else None
