import re
from pathlib import Path

import conllu
import pytest
from corpora import elan, links, p5, tokens, words, write
from lxml import etree

import mwumark

CUPT_FIELDS = [*conllu.parser.DEFAULT_FIELDS, "parseme:mwe"]


@pytest.fixture
def marked(tmp_path):
    """`to allow _ to` around `to allow`, and `x y z` around `y z`."""
    content = (
        f'<body><tu id="u1"><seg lang="en">{words("to allow users to")}<c>&lt;</c></seg>'
        f'<seg lang="sl">{words("x y z")}</seg></tu><tu id="u2"><seg lang="en"></seg>'
        '<seg lang="sl"><w lemma="l" ana="N">t. i.</w></seg></tu></body>'
    )
    listed = write(tmp_path / "units.txt", "to allow _ to\nto allow\nx y z\ny z\n")
    return mwumark.normalise(
        write(tmp_path / "c.sgml", content), tmp_path / "out", units=listed
    ).files[0]


def test_vertical(run, marked):
    assert run("export", marked, "--to", "vertical", "--lang", "en").stdout.splitlines() == [
        '<text id="c.sgml" lang="en">',
        '<align id="1">',
        '<s id="u1">',
        '<mwu id="1" sequence="non-cont">',
        "to\tto\t_\t|1|2|",
        "allow\tallow\t_\t|1|2|",
        "</mwu>",
        "users\tusers\t_\t|",
        '<mwu id="1" sequence="non-cont">',
        "to\tto\t_\t|1|",
        "</mwu>",
        "<g/>",
        "&lt;\t&lt;\t_\t|",
        "</s>",
        "</align>",
        '<align id="3">',
        '<s id="u2">',
        "</s>",
        "</align>",
        "</text>",
    ]


def test_cupt(run, marked):
    sentences = conllu.parse(run("export", marked, "--to", "cupt").stdout, CUPT_FIELDS)
    assert [[token["parseme:mwe"] for token in sentence] for sentence in sentences] == [
        ["1:MWU;2:MWU", "1;2", "*", "1", "*"],
        ["1:MWU", "1;2:MWU", "1;2"],
        ["*"],
    ]
    assert sentences[0].metadata["text"] == "to allow users to<"
    assert [sentences[2][0][field] for field in ("form", "lemma", "xpos")] == ["t. i.", "l", "N"]


def test_text_is_line_aligned(marked, tmp_path):
    files = mwumark.export_corpus(marked, "text", tmp_path / "text").files
    assert [Path(file).read_text() for file in files] == [
        "to_allow users to <\n\n",
        "x_y_z\nt._i.\n",
    ]


@pytest.mark.parametrize("name", ["elan-2.0", "xces/opus/de-en.xml.gz"])
def test_real_alignments_are_kept(shared, tmp_path, name):
    mwumark.normalise(shared / name, tmp_path / "marked")
    tags = sorted(links(shared / name)[0])
    expected = {
        tuple(re.sub("[ _]", "", link.get(tag, "")) for tag in tags)
        for link in links(shared / name)
    }

    files = mwumark.export_corpus(tmp_path / "marked", "text", tmp_path / "text").files
    columns = [re.sub("[ _]", "", Path(file).read_text("utf-8")).split("\n") for file in files]
    assert expected <= set(zip(*columns, strict=True))

    sides = []
    for file in mwumark.export_corpus(tmp_path / "marked", "vertical", tmp_path / "vertical").files:
        tree = etree.fromstring(f"<all>{Path(file).read_text('utf-8')}</all>")
        texts = {a.get("id"): "".join(a.itertext()) for a in tree.iter("align")}
        sides.append({k: re.sub("\t.*|[ _\n]", "", text) for k, text in texts.items()})
    assert expected == {tuple(side.get(k, "") for side in sides) for k in {*sides[0], *sides[1]}}


@pytest.mark.parametrize("style", ["phr", "span"])
def test_real_cupt_has_the_publishers_columns_and_every_unit(run, shared, tmp_path, style):
    result = mwumark.normalise(shared / "tei-p5" / "siparl.ana.xml", tmp_path, style=style)
    ours = conllu.parse(run("export", result.files[0], "--to", "cupt").stdout, CUPT_FIELDS)
    theirs = conllu.parse((shared / "tei-p5" / "siparl.conllu").read_text("utf-8"))
    for field in ("id", "form", "lemma", "upos", "feats"):
        assert [t[field] for s in ours for t in s] == [t[field] for s in theirs for t in s]
    assert sum(t["parseme:mwe"].count(":") for s in ours for t in s) == result.languages[0].marked


def test_xml_spells_out_what_sgml_leaves_implied(run, tmp_path):
    path = write(
        tmp_path / "c.sgml",
        "<!-- a -- -- b --><TU ID=u1><SEG lang='sl'><W dig>&ccaron;&#269 &own;<lb>"
        "<w lemma='\"<'>a<w>b</w></w>"
        "<c>&<c>< </><?pi><tu><seg lang=sl><mwu><w>x</mwu>",
    )
    assert run("export", path, "--to", "xml").stdout == (
        '<?xml version="1.0" encoding="UTF-8"?>\n<!-- a - - - - b -->\n<body>\n'
        '<tu id="u1"><seg lang="sl"><w type="dig">čč &amp;own;<lb></lb></w>'
        '<w lemma="&quot;&lt;">a<w>b</w></w><c>&amp;</c><c>&lt; </c><?pi?></seg></tu>'
        '<tu><seg lang="sl"><mwu><w>x</w></mwu></seg></tu></body>\n'
    )


@pytest.mark.parametrize("name", ["elan-sgml/kmet.sgml", "elan-2.0/parl-xx.tei"])
def test_real_xml_is_read_by_lxml_with_the_same_tokens(shared, tmp_path, name):
    result = mwumark.normalise(shared / name, tmp_path / "marked")
    tree = etree.parse(mwumark.export_corpus(result.files[0], "xml", tmp_path / "xml").files[0])
    tree.xinclude()
    assert [" ".join(e.text.split()) for e in tree.iter("w", "c")] == tokens(shared / name)
    assert len(tree.xpath("//mwu[not(@prev)]")) == sum(lang.marked for lang in result.languages)


def test_words_in_a_note_or_another_language_are_exported(run, tmp_path):
    content = f"<p><s>{words('a b')}<note>{words('n')}</note><w xml:lang='la'>c</w></s></p>"
    assert (
        run("export", write(tmp_path / "c.xml", p5(content)), "--to", "text").stdout == "a b c\nn\n"
    )


def test_several_documents_need_a_folder_for_xml(run, tmp_path):
    paths = [write(tmp_path / f"{name}.sgml", elan("a")) for name in "ab"]
    assert run("export", *paths, "--to", "xml", "-o", tmp_path / "one.xml").exit_code == 2
