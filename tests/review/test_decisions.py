"""A review lasts: through --decisions, and through a new run onto the same sheet."""

import csv
import random
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill
from review.sheets import PAIRS, SUFFIXES, VERDICTS, load, reviewed, store, verdicts, write

from mwumark.api.sheets import write_terms
from mwumark.core.errors import InputError, OutputError
from mwumark.terminology.bilingual.pairs import Pair
from mwumark.terminology.terms import Term

# A later run: one term is new, two are gone, and the rest have other evidence.
NEWER = [
    Pair("drain plug", "izpustni čep", (), 0.9, 5, 5, 5),
    replace(PAIRS[2], target="odvisno", source_freq=30),
    replace(PAIRS[0], target="ventil", source_freq=40, target_variants=()),
    replace(PAIRS[3], source_freq=5000),
    replace(PAIRS[5], target="vodni udar", score=0.8),
]
NEWER_VERDICTS = [
    ("", "drain plug", "izpustni čep"),
    *(VERDICTS[2], VERDICTS[0], VERDICTS[3]),
    ("", "water hammer", "vodni udar"),
    *(VERDICTS[1], VERDICTS[6]),
]


def listed(path):
    return [(row["status"], row["source"], row["target"]) for row in load(path)]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_decisions_are_carried_into_a_run_on_newer_data(tmp_path, suffix):
    old, new = reviewed(tmp_path / f"old{suffix}"), tmp_path / "new.csv"
    assert verdicts(write(new, NEWER, decisions=old)) == listed(new) == NEWER_VERDICTS
    flow_rate = load(new)[1]
    assert (flow_rate["note"], flow_rate["source_freq"]) == ("see ISO 9906; table 2", "30")
    # The carried decisions are work too, though nobody has touched this file.
    write(new, NEWER)
    assert listed(new) == NEWER_VERDICTS


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("as_decisions_too", [False, True])
def test_a_run_onto_a_sheet_keeps_the_review(tmp_path, suffix, as_decisions_too):
    path = reviewed(tmp_path / f"g{suffix}")
    for _ in range(2):
        write(path, NEWER, decisions=path if as_decisions_too else None)
        assert listed(path) == NEWER_VERDICTS


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_nothing_typed_is_ever_lost(tmp_path, suffix):
    chance, path = random.Random(5), tmp_path / f"g{suffix}"
    pool = [Pair(f"term {n}", f"izraz {n}", (), 0.5, n) for n in range(14)]
    typed = set()
    for turn in range(12):
        found = [replace(p, score=chance.random()) for p in chance.sample(pool, 8)]
        write(path, found)
        rows = load(path)
        assert typed <= {cell for row in rows for cell in row.items()}
        row = chance.choice(rows)
        column = chance.choice([*(name for name in row if name not in ("check", "run")), "Own"])
        typed.discard((column, row.get(column)))
        row[column] = f"typed {turn}"
        typed.add((column, row[column]))
        chance.shuffle(rows)
        store(path, rows)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("deleted", [0, 2, 5])
def test_a_deleted_row_stays_out(tmp_path, suffix, deleted):
    path = tmp_path / f"g{suffix}"
    write(path)
    rows = load(path)
    del rows[deleted]
    store(path, rows)
    left = verdicts(PAIRS[:deleted] + PAIRS[deleted + 1 :])
    assert verdicts(write(None, decisions=path)) == left
    for _ in range(2):
        write(path)
        assert listed(path) == left


def test_on_newer_data_a_workbook_knows_its_deleted_rows_and_text_is_refused(tmp_path):
    for path in (book := tmp_path / "g.xlsx"), (text := tmp_path / "g.csv"):
        write(path)
        store(path, [row for row in load(path) if row["source"] != "does not"])
    for pairs in NEWER[:2], NEWER:
        write(book, pairs)
    assert listed(book) == verdicts(NEWER[:3] + NEWER[4:])
    before = text.read_bytes()
    with pytest.raises(OutputError, match=r"deletion of rows.*--decisions"):
        write(text, NEWER)
    assert text.read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("delimiter", [";", ",", "\t"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_row_25_a_sheet_saved_again_gives_the_same_decisions(
    tmp_path, encoding, delimiter, quoting
):
    rows = load(reviewed(tmp_path / "clean.csv"))
    rows[0]["status"], rows[3]["status"], rows[4]["note"] = " yes ", "Reject", "two\nlines"
    columns = sorted(rows[0], reverse=True)
    path = tmp_path / "saved.csv"
    with open(path, "w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, quoting=quoting)
        writer.writerows(
            [["Glossary, term by term; draft 2"], [], [f"{c.title()} " for c in columns]]
        )
        for row in rows:
            row["score"] = row["score"].replace(".", ",")
            writer.writerows([[row[column] for column in columns], [""] * len(columns)])
    assert verdicts(write(None, decisions=path)) == VERDICTS
    # The untouched row still counts as untouched, and so takes the new target.
    assert ("", "water hammer", "vodni udar") in verdicts(write(path, NEWER))
    assert path.read_text("utf-8-sig").startswith(
        '"Glossary, term by term; draft 2"\nTarget_Variants ,'
    )
    assert "two\nlines" in path.read_text("utf-8-sig")


@pytest.mark.parametrize("suffix", [".xlsx", ".csv", ".tsv"])
def test_row_25_sheets_that_libreoffice_saved(suffix):
    """They are `reviewed`'s workbook, saved by LibreOffice 7.4."""
    path = Path(__file__).with_name(f"libreoffice{suffix}")
    assert verdicts(write(None, NEWER, decisions=path)) == NEWER_VERDICTS


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_changed_decision_replaces_a_carried_one_but_not_a_typed_one(tmp_path, suffix):
    old, new = reviewed(tmp_path / "old.csv"), tmp_path / f"new{suffix}"
    rows = load(old)
    rows.append(rows[0] | {"target": "nepovratni ventil"})
    for status in "accepted", "rejected":
        store(old, [rows[0] | {"status": status}, *rows[1:]])
        write(new, decisions=old)
        assert [row["status"] for row in load(new)[:2]] == [status, "accepted"]
        assert len(load(new)) == len(rows)
    store(new, [row | {"status": "accepted"} for row in load(new)])
    write(new, decisions=old)
    assert [row["status"] for row in load(new)] == ["accepted"] * len(rows)


def test_rounded_scores_are_no_decisions_but_edited_variants_are(tmp_path):
    path = reviewed(tmp_path / "g.csv")
    rows = [row | {"score": row["score"][:3].replace(".", ",")} for row in load(path)]
    store(path, rows)
    assert verdicts(write(None, NEWER, decisions=path)) == NEWER_VERDICTS
    rows[4]["source_variants"] = "bleed screw"
    store(path, rows)
    assert ("bleed screw",) in [p.source_variants for p in write(None, NEWER, decisions=path)]


def test_a_sheet_cut_down_to_its_first_columns_still_gives_its_decisions(tmp_path):
    path = reviewed(tmp_path / "g.csv")
    store(path, [dict(list(row.items())[:5]) for row in load(path)])
    found = verdicts(write(None, NEWER[3:] + PAIRS[:3], decisions=path))
    assert {verdict[1:] for verdict in found} == {
        *(verdict[1:] for verdict in (*VERDICTS[:4], VERDICTS[6])),
        ("water hammer", "vodni udar"),
    }


def test_decisions_may_be_typed_by_hand(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text(
        "source\tstatus\ttarget\nCheck Valves\tok\ndoes not\tno\nflow rate\tok\tpretok\n"
    )
    assert verdicts(write(None, decisions=path)) == [
        ("accepted", "Check Valves", "protipovratni ventil"),
        *verdicts(PAIRS[1:2]),
        ("accepted", "flow rate", "pretok"),
        *VERDICTS[3:6],
    ]


def test_terms_are_matched_by_language_and_by_any_form(tmp_path):
    path = tmp_path / "t.csv"
    old = [
        Term("en", "armed forces", ("armed force",), 4, 0.9),
        Term("en", "bar", (), 3, 0.5),
        Term("sl", "bar", (), 3, 0.5),
        Term("en", "the pump housing", (), 3, 0.4),
    ]
    write_terms(old, path, signature="", inputs=[])
    rows = load(path)
    rows[0]["status"], rows[2]["status"], rows[3]["term"] = "accept", "reject", "pump housing"
    store(path, rows)
    new = [Term("en", "armed force", (), 9, 0.9), *old[1:], Term("en", "pump housing", (), 5, 0.3)]
    found = write_terms(new, None, signature="", inputs=[], decisions=path)
    assert [(term.lang, term.term, term.status) for term in found] == [
        ("en", "armed forces", "accepted"),
        ("en", "bar", ""),
        ("sl", "bar", "rejected"),
        ("en", "pump housing", "corrected"),
    ]


def test_a_review_of_something_else_is_refused(tmp_path):
    path = reviewed(tmp_path / "g.csv")
    before = path.read_bytes()
    with pytest.raises(InputError, match="its target_lang is sl, not fr"):
        write(None, decisions=path, target="fr")
    with pytest.raises(OutputError, match="its target_lang is sl, not fr"):
        write(path, target="fr")
    with pytest.raises(OutputError, match="it is a glossary, not a term list"):
        write_terms([], path, signature="", inputs=[])
    assert path.read_bytes() == before
    path.write_text("source,target\nmy,own\n")
    with pytest.raises(OutputError, match="not a review sheet"):
        write(path)


def test_a_new_workbook_is_ready_for_review(tmp_path):
    write(tmp_path / "g.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "g.xlsx").active
    assert [cell.value for cell in sheet[1]][:5] == [
        "status",
        "source",
        "target",
        "alternatives",
        "score",
    ]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:R7")
    assert sheet.data_validations.dataValidation[0].formula1 == '"accepted,rejected,corrected"'


def test_what_else_a_workbook_holds_follows_its_row(tmp_path):
    path = tmp_path / "g.xlsx"
    write(path)
    book = openpyxl.load_workbook(path)
    book.create_sheet("Questions", 0)["A1"] = "Ask about bar"
    sheet = book["list"]
    sheet["C6"].comment = Comment("or odzračevalnik?", "")  # vent screw, which NEWER lacks
    sheet["B2"].fill = PatternFill("solid", start_color="FFFF00")
    sheet["T1"], sheet["T2"] = "share", "=I2/G2"
    book.save(path)
    for _ in range(2):
        write(path, NEWER)
    book = openpyxl.load_workbook(path)
    rows = {cells[1].value: cells for cells in book["list"].iter_rows()}
    assert book["Questions"]["A1"].value == "Ask about bar"
    assert rows["vent screw"][2].comment.text == "or odzračevalnik?"
    assert rows["check valve"][1].fill.start_color.rgb.endswith("FFFF00")
    assert (rows["check valve"][19].coordinate, rows["check valve"][19].value) == ("T4", "=I4/G4")
    assert book["list"].auto_filter.ref == "A1:T7"


def chart(sheet):
    made = BarChart()
    made.add_data(Reference(sheet, 5, 2, 5, 7))
    sheet.add_chart(made)


@pytest.mark.parametrize(
    ("add", "named"),
    [
        (chart, "charts|drawings"),
        (lambda sheet: sheet.merge_cells("F2:F3"), "merged cells"),
        (lambda sheet: sheet.cell(2, 20, "=E2-E3"), "the formula in T2"),
        (lambda sheet: sheet.cell(2, 1, '=IF(E2>0.9,"ok","")'), "the formula in A2"),
    ],
)
def test_a_workbook_that_cannot_be_kept_whole_is_left_alone(tmp_path, add, named):
    path = reviewed(tmp_path / "g.xlsx")
    book = openpyxl.load_workbook(path)
    add(book["list"])
    book.save(path)
    before = path.read_bytes()
    with pytest.raises(OutputError, match=named):
        write(path, NEWER)
    assert path.read_bytes() == before
