from pathlib import Path

import pytest
from corpora import elan, p5, words, write

import mwumark


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize(
    ("name", "style"),
    [
        ("elan-2.0", None),
        ("figures", None),
        ("tei-p5", "phr"),
        ("tei-p5", "span"),
        ("elan-sgml/kmet.sgml", None),
    ],
)
def test_real_files_strip_back_and_normalise_once(shared, tmp_path, name, style):
    original = shared / name
    first, second, back = (tmp_path / step for step in ("first", "second", "back"))
    assert mwumark.normalise(original, first, style=style).languages[0].marked or name == "figures"
    again = mwumark.normalise(first, second, style=style)
    assert not any(language.marked for language in again.languages)
    assert contents(second) == contents(first)
    mwumark.strip(first, back)
    assert contents(back) == (
        contents(original) if original.is_dir() else {Path(original.name): original.read_bytes()}
    )


def test_strip_leaves_other_people_s_markup_unless_told(run, tmp_path):
    theirs = '<phr type="mwu" xml:id="m1">{}</phr><span type="mwu" target="#t"/>'
    rest = '<s><phr>{0}</phr><span target="#t">x</span></s><s><w xml:id="t">c</w> {0}</s>'.format(
        words("a b")
    )
    content = p5(f"<p><s>{theirs.format(words('c d'))}</s>{rest}</p>")
    for style in ("phr", "span"):
        (marked,) = mwumark.normalise(
            write(tmp_path / "c.xml", content), tmp_path / style, style=style
        ).files
        assert "mwm." in Path(marked).read_text()
        assert run("strip", marked).stdout == content
        assert run("strip", marked, "--all").stdout == p5(f"<p><s>{words('c d')}</s>{rest}</p>")


def test_marking_again_with_other_settings_still_strips_back(run, sample, tmp_path):
    (once,) = mwumark.normalise(sample, tmp_path / "once", window=1).files
    twice = mwumark.normalise(once, tmp_path / "twice", key="lower", measure="dice")
    assert twice.languages[0].marked
    assert mwumark.validate(twice.files).valid
    assert run("strip", twice.files[0]).stdout_bytes == sample.read_bytes()


def test_threads_change_no_byte(shared, tmp_path):
    for jobs in (1, 4):
        mwumark.normalise(shared / "elan-2.0", tmp_path / str(jobs), jobs=jobs)
    assert contents(tmp_path / "1") == contents(tmp_path / "4")


def test_row_22_inputs_with_one_name(tmp_path):
    paths = [write(tmp_path / folder / "c.sgml", elan("a b", folder)) for folder in ("x", "y")]
    files = mwumark.normalise(paths, tmp_path / "out").files
    assert files == [str(tmp_path / "out" / folder / "c.sgml") for folder in ("x", "y")]
    assert ["<w>x</w>" in Path(file).read_text() for file in files] == [True, False]


@pytest.mark.parametrize("command", ["normalise", "strip", "extract"])
def test_row_22_an_input_is_never_overwritten(run, tmp_path, command):
    path = write(tmp_path / "in" / "c.sgml", elan("a b", "a b"))
    (tmp_path / "link").symlink_to(path.parent)
    before = contents(path.parent)
    for folder in (path.parent, tmp_path / "link"):
        result = run(command, path, "-o", folder if command == "normalise" else folder / "c.sgml")
        assert (result.exit_code, contents(path.parent)) == (1, before)


def test_our_own_output_is_replaced_but_not_another_corpus(tmp_path):
    path = write(tmp_path / "c.sgml", elan("a b", "a b"))
    mwumark.normalise(path, tmp_path / "out")
    mwumark.normalise(write(path, elan("x y", "x y")), tmp_path / "out")
    assert "<w>x</w>" in (tmp_path / "out" / "c.sgml").read_text()
    theirs = write(tmp_path / "theirs" / "c.sgml", elan("their work"))
    with pytest.raises(mwumark.OutputError, match="not one that mwumark marked"):
        mwumark.normalise(path, theirs.parent)
    assert theirs.read_text() == elan("their work")


def test_an_output_folder_inside_the_input_folder_is_not_read(tmp_path):
    write(tmp_path / "c.sgml", elan("a b", "a b"))
    first = mwumark.normalise(tmp_path, tmp_path / "out")
    assert mwumark.normalise(tmp_path, tmp_path / "out") == first


@pytest.mark.parametrize("command", [["strip"], ["export", "--to", "xml"]])
def test_another_file_in_the_output_folder_is_not_replaced(run, tmp_path, command):
    write(tmp_path / "in" / "c.xml", elan("a b"))
    arguments = *command, tmp_path / "in", "-o", tmp_path / "out"
    assert [run(*arguments).exit_code for _ in range(2)] == [0, 0]
    theirs = write(tmp_path / "out" / "c.xml", elan("their work"))
    assert (run(*arguments).exit_code, theirs.read_text()) == (1, elan("their work"))
