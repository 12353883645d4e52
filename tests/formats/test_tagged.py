import codecs

import pytest
from corpora import elan, links, p5, runs, tokens, words, write

import mwumark
from mwumark.api.reading import read
from mwumark.formats import source


@pytest.mark.parametrize(
    "body",
    [
        '<tu><seg lang="sl"><w type=dig>a</w> <w>b</w><c>.</c></seg></tu>'
        "<tu><seg lang=sl><w>c</w></seg></tu>",
        "<TU><Seg LANG='sl'><W>a</w> <w\n>b</W\n><C>.</c></SEG></tu>"
        "<tu><seg\nlang = sl><w dig>c</w></seg></tu>",
        "<tu><seg lang=sl><w>a</> <w>b</><c>.</></></><tu><seg lang=sl><w>c</></></>",
        "<tu><seg lang=sl><w>a <w>b\n<c>.<tu><seg lang=sl><w>c\n",
        "<tu><seg lang=sl><w>a</w> <w>b<c>.</c><seg lang=sl><w>c</tu>",
    ],
)
@pytest.mark.parametrize(
    "frame",
    [
        "<body>{}</body>",
        "{}",
        '<!DOCTYPE TEI.2 PUBLIC "-//TEI P3//DTD Main Document Type//EN"><tei.2><teiHeader><p>A '
        "<w>word<p><xptr url=x></teiHeader><text><body>{}</body></text></tei.2>",
    ],
)
def test_row_01_sgml_shorthand(tmp_path, body, frame):
    path = write(tmp_path / "c.sgml", frame.format(body))
    assert tokens(path) == ["a", "b", ".", "c"]
    assert runs(path) == {"sl": ["a|b", "c"]}


@pytest.mark.parametrize("name", ["c.sgml", "c.xml"])
@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        pytest.param(
            "<w>&ccaron;</w><w>&#269;</w><w>&#x10D;</w><w>č</w><w>c\u030c</w>",
            ["č"] * 5,
            id="row_02",
        ),
        pytest.param(
            "<w>&agr;</w><w>&notit;</w><w>&amp;lt;</w>", ["α", "&notit;", "&lt;"], id="exact_names"
        ),
        pytest.param(
            "<!--<w>old</w>--><w>new</w><![CDATA[<w>x</w>]]><?pi <w?>", ["new"], id="row_05"
        ),
        pytest.param(
            "<w>a<!-- <w>b</w> -->c<![CDATA[<&amp;]]></w>", ["ac<&amp;"], id="row_05_inside"
        ),
        pytest.param(
            """<w lemma="==>">a>b</w><c ctag='"'>"</c><w>t.\n i.</w><w>pump </w>""",
            ["a>b", '"', "t. i.", "pump"],
            id="row_06",
        ),
        pytest.param(
            '<w><anchor/>pump</w><w>fil\n<lb break="no"/>ter</w><w>de<w>l</w></w>'
            "<w><w>a</w><c>-</c><w>b</w></w>",
            ["pump", "filter", "del", "a-b"],
            id="row_07",
        ),
        pytest.param("<w>a</w><w></w><w/><w> </w><w>b</w>", ["a", "b"], id="empty"),
    ],
)
def test_token_text(tmp_path, name, markup, expected):
    assert tokens(write(tmp_path / name, elan(markup, ""))) == expected


@pytest.mark.parametrize(
    "external", ["", 'SYSTEM "absent.dtd"', 'SYSTEM "http://localhost:9/x.dtd"']
)
def test_row_03_entities_resolve_offline(tmp_path, external):
    doctype = f'<!DOCTYPE body {external} [<!ENTITY firm "Lju&bcy;&#108;jana"><!-- ] -->]>'
    path = write(tmp_path / "c.xml", doctype + elan("<w>&firm;</w><w>&scaron;</w>"))
    assert tokens(path) == ["Ljuбljana", "š"]


def test_row_04_private_entities_are_kept_and_listed(run, tmp_path):
    path = write(tmp_path / "c.sgml", elan("<w>&proj.funder;</w>"))
    assert tokens(path) == ["&proj.funder;"]
    assert "&proj.funder;" in run("inspect", path).stdout


def test_an_entity_that_holds_tokens_is_refused(tmp_path):
    path = write(
        tmp_path / "c.xml", '<!DOCTYPE body [<!ENTITY e "<w>a</w>">]>' + elan("<w>b</w>&e;")
    )
    with pytest.raises(mwumark.InputError, match=r"c.xml:2:\d+: the entity &e; holds tokens"):
        read(path)


@pytest.mark.parametrize(
    ("mark", "declared", "encoding"),
    [
        (codecs.BOM_UTF8, "UTF-8", "utf-8"),
        (codecs.BOM_UTF16_LE, "UTF-16", "utf-16-le"),
        (codecs.BOM_UTF16_BE, "UTF-16", "utf-16-be"),
        (b"", "ISO-8859-2", "iso-8859-2"),
        (b"", "UTF-16", "utf-8"),
    ],
)
def test_row_08_encodings(tmp_path, mark, declared, encoding):
    text = f'<?xml version="1.0" encoding="{declared}"?>\n' + elan("črna žaba", "črna žaba")
    path = write(tmp_path / "c.xml", mark + text.replace("\n", "\r\n").encode(encoding))
    assert [unit.text for unit in mwumark.extract(path)] == ["črna žaba"]
    mwumark.normalise(path, tmp_path / "out")
    marked = (tmp_path / "out" / "c.xml").read_bytes()
    assert marked.startswith(mark)
    assert "<w>žaba</w></mwu></seg></tu>\r\n".encode(encoding) in marked
    mwumark.strip(tmp_path / "out" / "c.xml", tmp_path / "back.xml")
    assert (tmp_path / "back.xml").read_bytes() == path.read_bytes()


def test_row_09_undeclared_bytes(run, tmp_path):
    path = write(tmp_path / "c.sgml", elan("a", "črna").encode("cp1250"))
    result = run("inspect", path)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{path}:3:31: ")
    assert "--encoding" in result.stderr
    assert tokens(path, encoding="cp1250") == ["a", "črna"]


def test_row_10_languages_are_matched_by_tag(tmp_path):
    path = write(
        tmp_path / "c.xml",
        '<body><tu lang="en-sl"><seg lang="EN-gb"><w>a</w></seg>'
        '<seg xml:lang="SL-01"><w>b</w></seg></tu>'
        '<tu><seg lang="sl-01"><w>c</w></seg><seg lang="en_GB"><w>d</w></seg>'
        '<seg lang="en-US"><w>e</w></seg></tu></body>',
    )
    assert runs(path) == {"en-GB": ["a", "d"], "en-US": ["e"], "sl-01": ["b", "c"]}
    assert list(runs(path, lang="EN")) == ["en-GB", "en-US"]
    assert list(runs(path, lang=["en-us", "sl"])) == ["en-US", "sl-01"]
    with pytest.raises(mwumark.InputError, match="found: en-GB, en-US, sl-01"):
        read(path, lang="de")


def test_lang_names_the_language_of_a_file_with_none(tmp_path):
    path = write(tmp_path / "c.sgml", "<body><tu><seg><w>a</w></seg></tu></body>")
    assert (list(runs(path)), list(runs(path, lang="sl"))) == (["und"], ["sl"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.sgml", ""),
        ("c.txt", "\n \n"),
        ("c.xml", p5("<p>Not tokenised.</p>")),
        ("c.sgml", elan("")),
    ],
)
def test_row_18_no_tokens(run, tmp_path, name, content):
    for inputs in (write(tmp_path / "in" / name, content), tmp_path / "in"):
        result = run("normalise", inputs, "-o", tmp_path / "out")
        assert result.exit_code == 1
        assert "no tokens" in result.stderr or "no words" in result.stderr
        assert not (tmp_path / "out").exists()


FIVE = elan(*["oil pump"] * 5)
THIRD = FIVE.index("<w>pump", FIVE.index("u3"))


@pytest.mark.parametrize("name", ["c.sgml", "c.xml"])
@pytest.mark.parametrize(
    "ending",
    [
        "<w",
        '<w lemma="pu',
        "<w>pum&cca",
        "<!-- note",
        "<w>pump</w>",
        "<w pump</w>" + FIVE[THIRD:],
        "</x>" + FIVE[THIRD:],
    ],
)
def test_row_19_broken_files(run, tmp_path, name, ending):
    older = write(tmp_path / "out" / name, "older")
    path = write(tmp_path / name, FIVE[:THIRD] + ending)
    result = run("normalise", path, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{path}:4:")
    assert "u3" in result.stderr
    assert [(file, file.read_text()) for file in (tmp_path / "out").iterdir()] == [(older, "older")]


def test_row_19_a_rootless_file_that_is_cut_short(tmp_path):
    with pytest.raises(mwumark.InputError, match="cut short"):
        read(write(tmp_path / "c.sgml", FIVE[len("<body>") : THIRD + len("<w>pu")]))


def test_row_20_keep_going(run, tmp_path):
    paths = [
        write(tmp_path / f"{n}.sgml", text) for n, text in enumerate([FIVE, FIVE[:THIRD], FIVE])
    ]
    stopped = run("normalise", *paths, "-o", tmp_path / "out")
    assert (stopped.exit_code, (tmp_path / "out").exists()) == (1, False)
    assert "1.sgml" in stopped.stderr
    finished = run("normalise", *paths, "-o", tmp_path / "out", "--keep-going")
    assert finished.exit_code == 1
    assert "1.sgml" in finished.stderr
    assert "en: 20 tokens" in finished.stderr
    assert sorted(file.name for file in (tmp_path / "out").glob("*.sgml")) == ["0.sgml", "2.sgml"]


def test_a_file_counts_once_however_it_is_reached(shared):
    folder = shared / "elan-2.0"
    once = tokens(folder / "parl-xx.tei")
    assert len(once) == 19_545 + 2_031  # As its header says.
    assert sorted(
        tokens([folder / "parl-en.tei", folder / "parl-xx.tei", folder / "parl-sl.tei"])
    ) == sorted(once)


def test_both_releases_are_aligned_alike(shared):
    def packed(path):
        return [{tag: text.replace(" ", "") for tag, text in link.items()} for link in links(path)]

    assert packed(shared / "elan-2.0" / "parl-xx.tei") == packed(shared / "elan-sgml" / "parl.sgml")


def test_corresp_joins_many_segments(tmp_path):
    def text(lang, *segments):
        body = "".join(f'<seg id="{i}" corresp="{to}">{words(w)}</seg>' for i, to, w in segments)
        return write(
            tmp_path / f"{lang}.tei", f'<text lang="{lang}"><body><p>{body}</p></body></text>'
        )

    text("en", ("e1", "s1", "a"), ("e2", "s1", "b"), ("e3", "s2", "c"))
    text("sl", ("s1", "e1 e2", "x"), ("s2", "", "y"))
    assert links(tmp_path) == [{"en": "a b", "sl": "x"}, {"en": "c", "sl": "y"}]


@pytest.mark.parametrize("size", [7, 64, 1001])
def test_the_size_of_a_chunk_changes_nothing(monkeypatch, sample, tmp_path, size):
    def result(folder):
        mwumark.normalise(sample, folder)
        mwumark.strip(folder / sample.name, folder / "back")
        return (folder / sample.name).read_bytes(), (folder / "back").read_bytes()

    whole = result(tmp_path / "whole")
    chunks = source.Source.raw_chunks

    def cut(self, decompress=True):
        data = b"".join(chunks(self, decompress))
        return iter([data[:200], *(data[at : at + size] for at in range(200, len(data), size))])

    monkeypatch.setattr(source.Source, "raw_chunks", cut)
    assert result(tmp_path / "cut") == whole


def test_an_entity_may_hold_tags(run, tmp_path):
    path = write(
        tmp_path / "c.xml", '<!DOCTYPE body [<!ENTITY lb "<lb/>&lt;">]>' + elan("<w>a&lb;b</w>")
    )
    assert tokens(path) == ["a<b"]
    assert "<w>a<lb/>&lt;b</w>" in run("export", path, "--to", "xml").stdout


def test_encoding_overrules_only_a_declaration_that_cannot_be_right(tmp_path):
    text = '<?xml version="1.0" encoding="UTF-8"?>' + elan("črna")
    for actual in ("utf-8", "cp1250"):
        assert tokens(write(tmp_path / "c.xml", text.encode(actual)), encoding="cp1250") == ["črna"]


def test_a_space_inside_a_token_parts_it_from_the_next(tmp_path):
    path = write(tmp_path / "c.sgml", elan("<w>a<c>, <w>b <c>(<w>c</w><c> )"))
    assert links(path) == [{"en": "a, b (c )"}]


def test_an_unclosed_word_ends_where_the_dtd_ends_it(tmp_path):
    path = write(tmp_path / "c.sgml", elan(*["<w>oil <w>pu<lb>mp <ptr target=u1><w>x"] * 2))
    assert tokens(path)[:3] == ["oil", "pump", "x"]
    result = mwumark.normalise(path, tmp_path / "out", units=write(tmp_path / "u.txt", "oil pump"))
    assert result.languages[0].marked == 2
    assert mwumark.validate(result.files).valid


@pytest.mark.parametrize("content", ["&#0 ", elan("<w>&#xD800;</w>"), elan("<w>&#1114112;</w>")])
def test_a_reference_to_no_character_is_located(tmp_path, content):
    with pytest.raises(mwumark.InputError, match=r"c.sgml:\d:\d+: this reference names no char"):
        read(write(tmp_path / "c.sgml", content))
