import gzip

import pytest
from corpora import links, runs, tokens, write
from lxml import etree

import mwumark


def document(*sentences):
    body = "".join(f'<s id="s{n}">{text}</s>' for n, text in enumerate(sentences, 1))
    return gzip.compress(f'<?xml version="1.0"?><document>{body}</document>'.encode())


def alignment(*targets):
    rows = "\n".join(f'<link xtargets="{target}"/>' for target in targets)
    return (
        '<!DOCTYPE cesAlign PUBLIC "-//CES//DTD XML cesAlign//EN" ""><cesAlign>'
        f'<linkGrp fromDoc="en/a.xml" toDoc="sl/a.xml.gz">\n{rows}</linkGrp></cesAlign>'
    )


@pytest.fixture
def folder(tmp_path):
    english = document('<c type="NP"><w>a</w> <w>b</w></c> <w>,</w> <w>c</w>', "<w>d</w>")
    write(tmp_path / "en" / "a.xml.gz", english)
    write(tmp_path / "sl" / "a.xml.gz", document("<w>x</w>", "<w>y</w>"))
    return tmp_path


def test_row_28_chunks_empty_links_and_empty_system_ids(folder):
    path = write(folder / "en-sl.xml", alignment("s1 s2;s1", ";s2"))
    assert runs(path) == {"en": ["a|b", "c", "d"], "sl": ["x", "y"]}
    assert links(path) == links(folder) == [{"en": "a b , c d", "sl": "x"}, {"sl": "y"}]


def test_a_link_to_a_missing_sentence_is_located(folder):
    with pytest.raises(mwumark.InputError, match=r"en-sl.xml:3: the link names s9"):
        links(write(folder / "en-sl.xml", alignment("s1;s1", "s2;s9")))


def test_real_words_equal_lxml_s(shared):
    paths = [*(shared / "xces").glob("opus/*/*.gz"), *(shared / "xces").glob("uplug/*.gz")]
    assert len(paths) == 8
    for path in paths:
        with gzip.open(path) as file:
            assert tokens(path) == [" ".join(w.text.split()) for w in etree.parse(file).iter("w")]


@pytest.mark.parametrize(
    ("name", "count", "languages"),
    [
        ("opus/de-en.xml.gz", 179, {"de", "en"}),
        ("opus/sv-de-en.xml", 18, {"de", "sv"}),
        ("uplug/svenprf.xces", 285, {"src", "trg"}),
    ],
)
def test_real_links(shared, name, count, languages):
    found = links(shared / "xces" / name)
    assert (len(found), set(found[0])) == (count, languages)


def test_a_marked_folder_is_still_aligned(shared, tmp_path):
    mwumark.normalise(shared / "xces", tmp_path)
    assert links(tmp_path) == links(shared / "xces")
    assert mwumark.validate(tmp_path).valid
