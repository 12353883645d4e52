"""A small glossary, and ways to read and edit sheets that owe nothing to our own code."""

import csv
import json

import openpyxl
from python_calamine import CalamineWorkbook

from mwumark.api.sheets import write_glossary
from mwumark.terminology.bilingual.pairs import Pair

SUFFIXES = [".tsv", ".csv", ".xlsx", ".jsonl"]

PAIRS = [
    Pair(
        *("check valve", "protipovratni ventil", ("ventil",), 0.95, 4, 4, 4),
        *(("check valves",), ("protipovratnega ventila",)),
        *('"Fit a check valve," he said.', "Namestite protipovratni ventil; takoj.", "1.2"),
    ),
    Pair("pump housing", "ohišja črpalke", ("ohišje",), 0.81, 9, 7, 6, (), ("ohišjem črpalke",)),
    Pair("flow rate", "odvisen", ("pretok",), 0.4, 3, 2, 2, ("flow rates",), ("odvisna",)),
    Pair("does not", "ne", (), 0.625, 1200, 1500, 1100),
    Pair("vent screw", "odzračevalni vijak", (), 0.9, 3, 3, 3),
    Pair("water hammer", "", ("udar",), 0.2, 3),
]


def write(path, pairs=PAIRS, decisions=None, target="sl"):
    return write_glossary(
        pairs, "en", target, path, signature="mwumark test", inputs=[], decisions=decisions
    )


def load(path):
    """The rows as dictionaries of text."""
    if path.suffix == ".jsonl":
        records = list(map(json.loads, path.read_text("utf-8").splitlines()))
        header = list({name: None for record in records for name in record})
        rows = [[record.get(name) for name in header] for record in records]
    elif path.suffix == ".xlsx":
        sheet = CalamineWorkbook.from_path(path).get_sheet_by_name("list", load_merged_cells=False)
        header, *rows = sheet.to_python()
    else:
        dialect = {"delimiter": "\t", "quoting": csv.QUOTE_NONE} if path.suffix == ".tsv" else {}
        with open(path, encoding="utf-8-sig", newline="") as file:
            header, *rows = csv.reader(file, **dialect)
    return [dict(zip(header, map(_text, row), strict=True)) for row in rows]


def _text(cell):
    return f"{cell:g}" if isinstance(cell, int | float) else cell or ""


def store(path, rows):
    """Saves rows as a spreadsheet would, which in TSV means with quotation marks."""
    header = list({name: None for row in rows for name in row})
    table = [header, *([row.get(name, "") for name in header] for row in rows)]
    if path.suffix == ".jsonl":
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    elif path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        book["list"].delete_rows(1, book["list"].max_row)
        for line, cells in enumerate(table, 1):
            for place, cell in enumerate(cells, 1):
                book["list"].cell(line, place, cell or None)
        book.save(path)
    else:
        with open(path, "w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",").writerows(table)


def reviewed(path):
    """Writes the glossary, then accepts, corrects, rejects, annotates and adds a row."""
    write(path)
    rows = load(path)
    rows[0]["status"] = "accepted"
    rows[1]["target"] = "ohišje črpalke"
    rows[2] |= {"target": "pretok", "note": "see ISO 9906; table 2"}
    rows[3]["status"] = "rejected"
    store(path, [*rows, {"source": "impeller", "target": "rotor"}])
    return path


def verdicts(pairs):
    return [(pair.status, pair.source, pair.target) for pair in pairs]


VERDICTS = [
    ("accepted", "check valve", "protipovratni ventil"),
    ("corrected", "pump housing", "ohišje črpalke"),
    ("corrected", "flow rate", "pretok"),
    ("rejected", "does not", "ne"),
    ("", "vent screw", "odzračevalni vijak"),
    ("", "water hammer", ""),
    ("", "impeller", "rotor"),
]
