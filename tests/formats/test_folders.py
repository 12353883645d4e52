import pytest
from corpora import elan, p5, runs, tmx, write

import mwumark


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["a.txt", "b.txt", "README.txt", "meta.xml", "clean.pl"], {"und": 2}),
        (["a.txt", "b.en.txt"], {"en": 1, "und": 1}),
        (["it/a.txt", "law/a.txt"], {"und": 2}),
        (["it/a.txt", "en/a.txt"], {"en": 1, "it": 1}),
        (["a.eng", "a.slv", "a.png"], {"eng": 1, "slv": 1}),
    ],
)
def test_which_files_are_text_and_in_what_language(tmp_path, names, expected):
    for name in names:
        content = {"meta.xml": "<meta/>", "clean.pl": "#!/usr/bin/perl"}.get(name, "<b>oil")
        write(tmp_path / name, content)
    assert {tag: found.count("oil") for tag, found in runs(tmp_path).items()} == expected


def test_what_is_passed_over_is_named(run, tmp_path):
    for name, content in {"c.sgml": elan("a"), "notes.txt": "b", "raw.xml": p5("<p>c</p>")}.items():
        write(tmp_path / name, content)
    said = run("extract", tmp_path).stderr
    assert f"not counted: {tmp_path / 'notes.txt'}" in said
    assert f"not counted: {tmp_path / 'raw.xml'}" in said


@pytest.mark.parametrize(
    ("name", "content", "output"),
    [
        ("c.sgml", elan("a b", "a b"), "out"),
        ("c.tmx", tmx(*[{"en": "a b"}] * 2), "."),
        ("c.en", "a b\na b", "."),
    ],
)
def test_our_own_output_is_no_second_copy(tmp_path, name, content, output):
    write(tmp_path / name, content)
    for _ in range(2):
        mwumark.normalise(tmp_path, tmp_path / output)
    assert [unit.freq for unit in mwumark.extract(tmp_path)] == [2]


def test_row_20_keep_going_passes_over_unusable_text(run, tmp_path):
    files = {"good.en": "a b", "odd.en": "a\nb", "odd.sl": "x", "z.zh": "请先关闭水泵"}
    for name, content in files.items():
        write(tmp_path / "in" / name, content)
    result = run("normalise", tmp_path / "in", "-o", tmp_path / "out", "--keep-going")
    assert (result.exit_code, [path.name for path in tmp_path.glob("out/*.xml")]) == (
        1,
        ["good.xml"],
    )
    assert result.stderr.count("odd.sl has 1") == result.stderr.count("z.zh: ") == 1


def test_an_edited_copy_is_not_replaced(tmp_path):
    write(tmp_path / "in" / "c.sgml", elan("a"))
    write(tmp_path / "in" / "units.tsv", "unit")
    mwumark.normalise(tmp_path / "in", tmp_path / "out")
    edited = write(tmp_path / "out" / "units.tsv", "mine")
    with pytest.raises(mwumark.OutputError, match="differs"):
        mwumark.normalise(tmp_path / "in", tmp_path / "out")
    assert edited.read_text() == "mine"


def test_a_list_for_each_file_finds_its_files_from_another_folder(tmp_path, monkeypatch):
    write(tmp_path / "in" / "a" / "x.sgml", elan("a b", "a b", "c d"))
    write(tmp_path / "in" / "b" / "x.sgml", elan("c d", "c d", "c d", "a b"))
    mwumark.extract(tmp_path / "in", tmp_path / "units.tsv", per_file=True)
    monkeypatch.chdir(tmp_path / "in")
    assert mwumark.normalise(".", "../out", units="../units.tsv").languages[0].marked == 5
