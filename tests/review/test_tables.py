import csv
import io
import json
import os
import random
import subprocess
import sys

import openpyxl
import pytest
from review.sheets import SUFFIXES, load, store

from mwumark.core.errors import OutputError, UsageError
from mwumark.export.lists.tables import Table, write_table
from mwumark.formats.lists.sheets import read_sheet
from mwumark.formats.lists.units import read_listed

COLUMNS = ("lang", "unit", "shape", "freq", "score")
UNITS = [
    ("sl", "državni zbor", "11", 12, 7.123456789),
    ("en", "to allow _ to", "1101", 3, 0.5),
    ("en", "a _ b", "111", 2, 1e-7),
    ("en", "t.\xa0i. pump", "11", 2, 2.0),
    ("en", '" a , b "', "11111", 2, 1.5),
]
HOSTILE = [
    "=SUM(A1)",
    "-l",
    "1-2",
    "+49 30",
    "@home",
    "1/2",
    "3.10",
    "007",
    "1e5",
    "May 2020",
    "TRUE",
    "#NAME?",
    "'=x",
]


def write(path, rows=UNITS, columns=COLUMNS):
    write_table(Table(columns, rows), path, signature="mwumark 1 window=3", inputs=[])
    return path


def test_tsv_is_unquoted_and_records_its_run_once(tmp_path):
    lines = write(tmp_path / "u.tsv").read_bytes().decode().split("\n")
    assert lines[0] == "lang\tunit\tshape\tfreq\tscore\trun"
    assert lines[1].startswith("sl\tdržavni zbor\t11\t12\t7.12346\tmwumark 1 window=3 seal=")
    assert lines[5:] == ['en\t" a , b "\t11111\t2\t1.5\t', ""]


def test_standard_output_has_the_bytes_of_a_file_in_any_locale(tmp_path):
    code = (
        "from mwumark.export.lists.tables import *\n"
        f"write_table(Table({COLUMNS!a}, {UNITS!a}), None,"
        " signature='mwumark 1 window=3', inputs=[])"
    )
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    printed = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, check=True)
    assert printed.stdout == write(tmp_path / "u.tsv").read_bytes()


def test_a_long_table_keeps_every_row(tmp_path):
    rows = [("en", f"w{number} x", "11", number, number / 8) for number in range(45_000)]
    found = load(write(tmp_path / "u.tsv", rows))
    assert [(row["unit"], int(row["freq"])) for row in found] == [(row[1], row[3]) for row in rows]


def test_json_lines_tell_numbers_from_text(tmp_path):
    second = json.loads(write(tmp_path / "u.jsonl").read_text("utf-8").splitlines()[1])
    assert second == dict(zip(COLUMNS, UNITS[1], strict=True))


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("saved_again", [False, True])
def test_units_come_back_as_they_were_written(tmp_path, suffix, saved_again):
    path = write(tmp_path / f"u{suffix}")
    if saved_again:
        store(path, load(path))
    assert [(u.lang, u.text, u.shape) for u in read_listed(path)] == [row[:3] for row in UNITS]


def test_row_26_tokens_stay_text_in_xlsx(tmp_path):
    path = write(tmp_path / "t.xlsx", [("en", text) for text in HOSTILE], ("lang", "term"))
    cells = openpyxl.load_workbook(path).active["B"][1:]
    assert [(c.value, c.data_type, c.number_format) for c in cells] == [
        (t, "s", "@") for t in HOSTILE
    ]
    assert [row["term"] for row in read_sheet(path).rows] == HOSTILE


def test_row_26_tokens_stay_text_in_csv(tmp_path):
    plain = ["article 5", "'tis", "x-ray", "COVID-19", "2020"]
    path = write(tmp_path / "t.csv", [("en", text) for text in HOSTILE + plain], ("lang", "term"))
    cells = [row["term"] for row in csv.DictReader(io.StringIO(path.read_text("utf-8-sig")))]
    assert cells == [f"'{text}" for text in HOSTILE] + plain
    assert [row["term"] for row in read_sheet(path).rows] == HOSTILE + plain

    book = openpyxl.Workbook()  # As a spreadsheet saves the file as a workbook.
    for cell in ["term", *cells]:
        book.active.append([cell])
    book.save(tmp_path / "t.xlsx")
    assert [row.text("term") for row in read_sheet(tmp_path / "t.xlsx").rows] == HOSTILE + plain


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_any_text_survives_a_round_trip(tmp_path, suffix):
    chance = random.Random(26)
    pieces = [*"\"'|\\,;=-_1eč<", " | ", " a", "\x01", "_x000D_", "jan", "\U0001f4a7"]

    def text():
        return " ".join("".join(chance.choices(pieces, k=chance.randint(1, 5))).split())

    rows = [("en", text(), (text(), text())) for _ in range(600)]
    sheet = read_sheet(write(tmp_path / f"t{suffix}", rows, ("lang", "term", "variants")))
    assert [(row["lang"], row["term"], row.items("variants")) for row in sheet.rows] == rows


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("earlier", [UNITS, []])
def test_our_own_output_is_replaced(tmp_path, suffix, earlier):
    path = write(tmp_path / f"u{suffix}", earlier)
    assert len(load(write(path, UNITS[:2]))) == 2


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    "edit",
    [
        lambda rows: rows[:-1],
        lambda rows: rows[1:],
        lambda rows: [*rows[:-1], rows[-1] | {"unit": "x y"}],
    ],
    ids=["last row deleted", "first row deleted", "cell changed"],
)
def test_an_edited_unit_list_is_not_replaced(tmp_path, suffix, edit):
    path = write(tmp_path / f"u{suffix}")
    store(path, edit(load(path)))
    before = path.read_bytes()
    with pytest.raises(OutputError, match="has been edited"):
        write(path)
    assert path.read_bytes() == before


def test_a_foreign_file_is_not_replaced_but_an_empty_one_is(tmp_path):
    path = tmp_path / "notes.tsv"
    path.write_bytes(b"\xff my notes")
    with pytest.raises(OutputError):
        write(path)
    path.write_bytes(b"")
    assert len(load(write(path))) == len(UNITS)


def test_a_format_that_is_not_written_is_refused(tmp_path):
    with pytest.raises(UsageError, match=r"not as \.ods"):
        write(tmp_path / "u.ods")


def test_what_a_worksheet_cannot_hold_is_refused(tmp_path):
    for rows in [("en", "x" * 40_000)], [("en", "x")] * (1 << 20):
        with pytest.raises(OutputError, match=r"write \.tsv"):
            write(tmp_path / "u.xlsx", rows, ("lang", "unit"))
    assert not list(tmp_path.iterdir())
