import bz2
import gzip
import lzma

import pytest
from corpora import elan, links, runs, tmx, tokens, write
from lxml import etree

import mwumark
from mwumark.api.reading import read
from mwumark.formats.tokeniser import split


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("l'axe d’acier, qu'il aujourd'hui", "l' axe d’ acier , qu' il aujourd'hui"),
        ("the user's well-known 'file' doesn't", "the user 's well-known ' file ' doesn't"),
        ("1,000.50 at 12:30 (3/4), 5%", "1,000.50 at 12:30 ( 3/4 ) , 5 %"),
        ("e.g. the U.S. and Dr. No etc.", "e.g. the U.S. and Dr. No etc."),
        (
            "See https://example.org/a?b=c. Mail a.b@example.org!",
            "See https://example.org/a?b=c . Mail a.b@example.org !",
        ),
        ("c\u030crpalka हिन्दी R&D C++ and/or", "c\u030crpalka हिन्दी R&D C++ and / or"),
        ("«\xa0oui\xa0»… non... x—y", "« oui » … non ... x — y"),
    ],
)
def test_tokeniser(text, expected):
    assert split(text) == expected.split()


@pytest.mark.parametrize(
    ("segment", "expected"),
    [
        ('a <bpt i="1">&lt;b></bpt>fuel<ept i="1">&lt;/b></ept> pump', ["a|fuel|pump"]),
        ("a <g>fuel</g> <hi>pu</hi>mp<!-- note -->", ["a|fuel|pump"]),
        ("oil<ph>&lt;br/></ph>filter", ["oil", "filter"]),
        ("oil<ut>{\\b </ut>filter", ["oil|filter"]),
    ],
)
def test_row_16_native_codes_never_become_words(tmp_path, segment, expected):
    assert runs(write(tmp_path / "m.tmx", tmx({"en": segment}))) == {"en": expected}


def test_row_17_missing_variants_and_control_characters(tmp_path):
    path = write(tmp_path / "m.tmx", tmx({"en": "a&#11;b\x0cc&#x1F;d", "sl": "x"}, {"en": "e"}))
    assert links(path) == [{"en": "a b c d", "sl": "x"}, {"en": "e"}]


def test_tmx_entities_need_no_dtd(tmp_path):
    text = tmx({"en": "20&nbsp;&deg;C &firm; &own;"})
    declared = text.replace("<tmx", '<!DOCTYPE tmx [<!ENTITY firm "Acme">]><tmx')
    assert " ".join(tokens(write(tmp_path / "m.tmx", text))) == "20 ° C & firm ; & own ;"
    assert " ".join(tokens(write(tmp_path / "m.tmx", declared))) == "20 ° C Acme & own ;"


def test_row_17_nineteen_languages(shared):
    assert len(read(shared / "tmx" / "dgt.tmx").corpus.languages) == 19


@pytest.mark.parametrize("cut", ["</seg></tuv></tu>\n</body>", "&am", "<tuv"])
def test_row_19_broken_tmx(tmp_path, cut):
    text = tmx({"en": "a"}, {"en": "b"})
    with pytest.raises(mwumark.InputError, match=r"m.tmx:\d+:\d+: "):
        read(write(tmp_path / "m.tmx", text[: text.index(">b") + 2] + cut))


def test_every_real_tmx_keeps_its_text_ids_and_alignment(shared, tmp_path):
    for path in sorted((shared / "tmx").glob("*.tmx")):
        written = mwumark.normalise(path, tmp_path).files[0]
        assert mwumark.validate(written).valid
        theirs = etree.parse(path)
        etree.strip_elements(theirs, "bpt", "ept", "it", "ph", "ut", etree.Comment, with_tail=False)
        for unit, ours in zip(theirs.iter("tu"), etree.parse(written).iter("tu"), strict=True):
            assert unit.get("tuid") in (None, ours.get("id"), ours.get("n"))
            texts = [["".join(seg.itertext()) for seg in tu.iter("seg")] for tu in (unit, ours)]
            assert texts[0] == texts[1]


def test_text_becomes_xml_that_keeps_its_spacing(run, tmp_path):
    lines = ["  An oil pump <b> & co.\t", "", "(oil pump),  l'axe\xa0!"]
    write(tmp_path / "in" / "t.en", "\ufeff" + "\r\n".join(lines))
    write(tmp_path / "in" / "t.sl", "a\nb\nc\n\n")
    mwumark.normalise(tmp_path / "in", tmp_path / "out")
    marked = etree.parse(tmp_path / "out" / "t.xml")
    assert ["".join(seg.itertext()) for seg in marked.xpath("//seg[@lang='en']")] == lines
    assert len(marked.xpath("//mwu")) == 2
    assert "mwu" not in run("strip", tmp_path / "out" / "t.xml").stdout


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_line_ends(tmp_path, ending):
    assert runs(write(tmp_path / "t.en", f"a\x0cb\u2028c{ending}d{ending}")) == {
        "en": ["a|b|c", "d"]
    }


def test_a_token_past_the_limit_is_located(tmp_path):
    with pytest.raises(mwumark.InputError, match=r"t\.en:3: a token is longer"):
        read(write(tmp_path / "t.en", f"a b\nc\nd ({'x' * 70_000})\n"))
    assert len(tokens(write(tmp_path / "t.en", "x," * 70_000))) == 140_000


def test_tokenised_text_is_split_at_spaces_alone(tmp_path):
    path = write(tmp_path / "t.fr", "l'axe a/b -- x.\n")
    assert runs(path, tokenised=True) == {"fr": ["l'axe|a/b", "x."]}


def test_row_21_unequal_lengths(run, tmp_path):
    paths = write(tmp_path / "t.en", "a b\na b\nc\n"), write(tmp_path / "t.sl", "x\ny\n")
    assert run("extract", *paths).exit_code == 0
    for command in (
        ["normalise"],
        ["export", "--to", "text"],
        ["glossary", "--source", "en", "--target", "sl"],
    ):
        result = run(*command, *paths, "-o", tmp_path / "out")
        assert result.exit_code == 1
        assert "t.en has 3" in result.stderr
        assert "t.sl has 2" in result.stderr


@pytest.mark.parametrize(
    ("name", "unspaced", "spaced"),
    [
        ("t.zh", "请先关闭水泵，然后打开进水阀门。", "请 先 关闭 水泵 ， 然后 打开 阀门"),
        ("t.th", "กรุณาปิดปั๊มน้ำก่อน แล้วจึงเปิดวาล์วน้ำเข้า", "กรุณา ปิด ปั๊ม น้ำ ก่อน"),
    ],
)
def test_row_27_unspaced_scripts(tmp_path, name, unspaced, spaced):
    with pytest.raises(mwumark.InputError, match="tokenised input is needed"):
        read(write(tmp_path / name, unspaced))
    assert tokens(write(tmp_path / name, spaced)) == spaced.split()


def test_row_27_other_languages_of_the_file_can_be_used(tmp_path):
    path = write(tmp_path / "m.tmx", tmx({"en": "Stop the pump", "zh": "请先关闭水泵"}))
    assert runs(path, lang="en") == {"en": ["Stop|the|pump"]}


@pytest.mark.parametrize(("suffix", "library"), [(".gz", gzip), (".xz", lzma), (".bz2", bz2)])
def test_compression(run, tmp_path, suffix, library):
    plain = elan("oil pump", "oil pump").encode()
    for name, data in (
        ("c.sgml", plain),
        ("c.en", b"oil pump\n" * 2),
        ("c.tmx", tmx(*[{"en": "oil pump"}] * 2).encode()),
    ):
        packed = library.compress(data)
        assert runs(write(tmp_path / (name + suffix), packed)) == {"en": ["oil|pump"] * 2}
        assert "en\toil pump\t11\t2" in run("extract", "-", "--lang", "en", input=packed).stdout
    (marked,) = mwumark.normalise(tmp_path / f"c.sgml{suffix}", tmp_path / "out").files
    assert marked.endswith(f"c.sgml{suffix}")
    with library.open(marked) as file:
        assert b"<mwu" in file.read()
    assert run("strip", marked).stdout_bytes == plain
    with pytest.raises(mwumark.InputError, match="cannot be read"):
        read(write(tmp_path / f"cut.sgml{suffix}", library.compress(plain)[:-9]))


def test_a_folder_s_other_files_are_copied_and_not_counted(tmp_path):
    write(tmp_path / "in" / "c.sgml", elan("oil pump"))
    others = {"README.txt": b"Read me", "notes/logo.png": b"\x89PNG\0", "LICENSE": b"Free"}
    for name, content in others.items():
        write(tmp_path / "in" / name, content)
    assert tokens(tmp_path / "in") == ["oil", "pump"]
    mwumark.normalise(tmp_path / "in", tmp_path / "out")
    assert {name: (tmp_path / "out" / name).read_bytes() for name in others} == others


def test_formats_that_we_do_not_read_are_refused(tmp_path):
    with pytest.raises(mwumark.InputError, match="not a corpus format"):
        read(write(tmp_path / "c.conllu", "1\ta\ta\n"))
    with pytest.raises(mwumark.InputError, match="not text"):
        read(write(tmp_path / "c.bin", b"ab\0\0"))
