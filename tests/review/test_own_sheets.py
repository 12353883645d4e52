"""Sheets that people type from nothing, or rework by deleting and copying rows."""

from functools import partial

import pytest
from corpora import write

import mwumark


@pytest.fixture
def glossary(sample):
    return partial(mwumark.glossary, sample, source="en", target="sl")


def lines_of(path):
    return path.read_text("utf-8").splitlines(keepends=True)


def test_new_rows_are_not_taken_for_deleted_when_the_first_row_is_gone(glossary, tmp_path):
    sheet = tmp_path / "review.tsv"
    glossary(sheet, top=4)
    header, _, *rest = lines_of(sheet)
    write(sheet, header + "".join(rest))
    assert len(glossary(decisions=sheet)) == len(glossary())
    assert len(glossary(sheet, top=4)) == 3


def test_a_row_stays_beside_its_edited_copy(glossary, tmp_path):
    sheet = tmp_path / "review.tsv"
    first = glossary(sheet, top=3)[0]
    copy = lines_of(sheet)[1].replace(f"\t{first.source}\t{first.target}\t", "\tjet\tcurek\t")
    write(sheet, "".join(lines_of(sheet)) + copy)
    pairs = {(pair.source, pair.target) for pair in glossary(sheet, top=3)}
    assert {(first.source, first.target), ("jet", "curek")} < pairs


def test_decisions_on_different_targets_both_hold(glossary, tmp_path):
    rows = {"a.tsv": "accept\tpump\tčrpalka", "b.tsv": "reject\tpump\tpumpa"}
    sheets = [
        write(tmp_path / name, f"status\tsource\ttarget\n{row}") for name, row in rows.items()
    ]
    pairs = [pair for pair in glossary(decisions=sheets) if pair.source == "pump"]
    assert [(pair.status[:6], pair.target) for pair in pairs] == [
        ("accept", "črpalka"),
        ("reject", "pumpa"),
    ]


@pytest.mark.parametrize("heading", ["status", "Status (A/R)", "Decision"])
def test_a_sheet_with_no_languages_is_exported_in_those_given(run, tmp_path, heading):
    sheet = write(
        tmp_path / "own.csv", f"{heading},source,target\nok,pump,črpalka\nreject,seal,pečat\n"
    )
    assert run("export", sheet, "--to", "tbx").exit_code == 1
    written = run("export", sheet, "--to", "tbx", "--source", "en", "--target", "SL").stdout
    assert ['xml:lang="sl"' in written, "črpalka" in written, "pečat" in written] == [
        True,
        True,
        False,
    ]


def test_translate_takes_the_source_language_of_a_table(glossary, sample, tmp_path):
    terms = mwumark.terms(sample, tmp_path / "terms.tsv", top=3)
    english = [term.term for term in terms if term.lang == "en"]
    assert [pair.source for pair in glossary(translate=tmp_path / "terms.tsv")] == english
    pairs = glossary(tmp_path / "pairs.tsv", top=3)
    back = glossary(source="sl", target="en", translate=tmp_path / "pairs.tsv")
    assert [pair.source for pair in back] == [pair.target for pair in pairs]
