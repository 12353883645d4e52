from itertools import pairwise

import conllu
import pytest
from corpora import links, p5, runs, tokens, words, write

import mwumark
from mwumark.api.reading import read

INCLUDE = '<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="{}"/>'


@pytest.mark.parametrize(
    ("xml", "judge"),
    [
        ("siparl.ana.xml", "siparl.conllu"),
        ("test-plain.xml", "test-plain.conllu"),
        ("test-plain.indent.xml", "test-plain.conllu"),
    ],
)
def test_words_lemmas_and_spacing_equal_the_publishers(shared, xml, judge):
    corpus = read(shared / "tei-p5" / xml, annotations=True).corpus
    sentences = conllu.parse((shared / "tei-p5" / judge).read_text("utf-8"))
    theirs = [token for sentence in sentences for token in sentence]
    assert [corpus.vocabulary[form] for form in corpus.forms] == [t["form"] for t in theirs]
    assert [corpus.vocabulary[lemma] for lemma in corpus.lemmas] == [t["lemma"] for t in theirs]
    spaced = [corpus.surface(*ends) for ends in pairwise(corpus.segments.bounds)]
    assert spaced == [sentence.metadata["text"] for sentence in sentences]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<p><s>{a}</s><s>{b}</s></p>", ["a", "b"]),
        ("<u><seg><s>{a}<seg type='name'>{b}</seg><name>{c}</name></s></seg></u>", ["a|b|c"]),
        ("<p>{a}{b}</p><p>{c}</p>", ["a|b", "c"]),
        ("<p><s>{a}<gap/>{b}<pc>,</pc>{c}</s></p>", ["a", "b", "c"]),
        ("<p><s>{a}<c> </c>{b}<c>,</c>{c}</s></p>", ["a|b", "c"]),
        ("<p><s>{a}<note>{c}{c}</note>{b}</s><s>{a}</s></p>", ["a|b", "c|c", "a"]),
        ("<p><s>{a}<note>Plain text.</note>{b}</s></p>", ["a|b"]),
        ("<p><s>{a}<note><s>{c}</s><s>{c}</s></note>{b}</s></p>", ["a|b", "c", "c"]),
        ("<p><s>{a}<choice><sic>{b}</sic><corr>{c}</corr></choice>{a}</s></p>", ["a|c|a"]),
        ("<p><s><choice><orig>{b}</orig><reg>c</reg></choice>{a}</s></p>", ["b|a"]),
        ("<p><s><choice><seg>{b}</seg><seg>{c}</seg></choice>{a}</s></p>", ["b|a"]),
        ("<p><s><w><choice><sic>x</sic><corr>a</corr></choice></w>{b}</s></p>", ["a|b"]),
        ("<p><s>{a}, {b} <num>1</num> {c}\xa0{a}&#32;{b}&nbsp;{c}</s></p>", ["a", "b", "c|a|b|c"]),
        (
            "<p><s><w><subst><del>x</del><add>a</add></subst></w><pb/><fw>{c}</fw>{b}</s></p>",
            ["a|b", "c"],
        ),
    ],
)
def test_runs(tmp_path, content, expected):
    text = p5(content.format(**{word: words(word) for word in "abc"}))
    assert runs(write(tmp_path / "c.xml", text)) == {"en": expected}


def test_language_is_inherited(tmp_path):
    content = (
        f"<p><s>{words('a')}<foreign xml:lang='la'>{words('b c')}</foreign>{words('d')}</s></p>"
    )
    content += f"<div xml:lang='sl'><p><s>{words('e')}</s></p></div>"
    assert runs(write(tmp_path / "c.xml", p5(content))) == {
        "en": ["a", "d"],
        "la": ["b|c"],
        "sl": ["e"],
    }


def test_corresp_points_into_another_file(tmp_path):
    write(tmp_path / "a.xml", p5(f'<p><s xml:id="s1" corresp="b.xml#s1">{words("pump")}</s></p>'))
    write(tmp_path / "b.xml", p5(f'<p xml:lang="sl"><s xml:id="s1">{words("črpalka")}</s></p>'))
    assert links(tmp_path) == [{"en": "pump", "sl": "črpalka"}]


def test_includes_are_read_marked_and_written_where_they_belong(tmp_path):
    part = f'<p xmlns="http://www.tei-c.org/ns/1.0"><s>{words("oil pump")}</s></p>'
    for folder in "ab":
        write(tmp_path / "in" / folder / "my part.xml", part)
    root = write(
        tmp_path / "in" / "root.xml",
        p5("".join(INCLUDE.format(f"{f}/my%20part.xml") for f in "ab")),
    )
    assert runs(root) == runs(tmp_path / "in") == {"en": ["oil|pump"] * 2}
    mwumark.normalise(root, tmp_path / "out")
    marked = [(tmp_path / "out" / folder / "my part.xml").read_text() for folder in "ab"]
    assert all("<phr" in text for text in marked)
    assert marked[0] != marked[1]  # Their ids differ.


@pytest.mark.parametrize(
    ("href", "reason"),
    [
        ("../secret.xml", "outside its folder"),
        ("link.xml", "outside its folder"),
        ("http://localhost:9/x.xml", "nothing is fetched"),
        ("absent.xml", "missing"),
        ("root.xml", "includes itself"),
    ],
)
def test_includes_that_are_refused(tmp_path, href, reason):
    secret = write(tmp_path / "secret.xml", p5(f"<p>{words('secret')}</p>"))
    root = write(tmp_path / "in" / "root.xml", p5(f"<p>{words('a')}</p>\n" + INCLUDE.format(href)))
    (tmp_path / "in" / "link.xml").symlink_to(secret)
    with pytest.raises(mwumark.InputError, match=f"root.xml:2:1: .*{reason}"):
        tokens(root)
