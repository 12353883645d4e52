"""Entities resolve offline, within limits, and bring in nothing from outside the folder."""

import os
from html.entities import html5

import pytest
from lxml import etree
from validation.judges import write

from mwumark import InputError
from mwumark.formats.inputs import discover
from mwumark.formats.sgml.entities import Entities


def entities_of(file):
    (item,) = discover([file])
    return Entities.of(item, item.open().prolog), item


def declared(folder, subset, name="a.xml"):
    return entities_of(write(folder / name, f"<!DOCTYPE body [{subset}]><body></body>"))[0]


def test_standard_names_mean_what_they_do_in_html(tmp_path):
    entities, _ = entities_of(write(tmp_path / "a.xml", "<body/>"))
    for name, meaning in html5.items():
        if name.endswith(";"):
            # The W3C set puts a space under four combining marks.
            assert entities.expand(f"&{name}") in (meaning, f" {meaning}")
    assert entities.expand("&agr;&b.alpha;") == "α\U0001d6c2"


@pytest.mark.parametrize(
    ("name", "text", "expanded"),
    [
        ("a.xml", "&ccaron;&#269;&#x10D;", "ččč"),
        ("a.xml", "&notit; &proj.funder; &ccaron x", "&notit; &proj.funder; &ccaron x"),
        ("a.xml", "&amp;lt;", "&lt;"),
        ("a.sgml", "&ccaron x&#269 AT&T a & b", "č xč AT&T a & b"),
        ("a.sgml", "ma&ccaron\nka", "mačka"),
    ],
)
def test_row_02_and_04_references(name, text, expanded, tmp_path):
    assert entities_of(write(tmp_path / name, "<body></body>"))[0].expand(text) == expanded


def test_row_03_declarations_expand_as_in_lxml(tmp_path):
    subset = """<!ENTITY a "1&b;&#38;#60;"><!ENTITY b 'x"&#x10D;'><!ENTITY b "second">
    <!-- <!ENTITY c "comment"> --><!ENTITY % p "<!ENTITY c 'by &a;'>">%p;<!ENTITY ccaron "own">"""
    text = "&a; &c; &ccaron;"
    parser = etree.XMLParser(resolve_entities=True)
    judge = etree.fromstring(f"<!DOCTYPE body [{subset}]><body>{text}</body>", parser)
    assert declared(tmp_path, subset).expand(text) == judge.text


def test_sgml_data_entities(tmp_path):
    subset = """<!entity a CDATA "&b;" -- note --><!ENTITY b "x"><!ENTITY scaron SDATA "[scaron]">
    <!ENTITY logo SDATA "[logo]"><![ IGNORE [ <![ [ ]]> <!ENTITY c "no"> ]]><!ENTITY c "yes">"""
    entities = declared(tmp_path, subset, "a.sgml")
    assert entities.expand("&a; &scaron; &logo; &c;") == "&b; š &logo; yes"
    assert (entities.knows("b"), entities.knows("logo")) == (True, False)
    assert (entities.replacement("b"), entities.replacement("ccaron")) == ("x", None)


@pytest.mark.parametrize("address", ["none.dtd", "http://dtd.invalid/a.dtd", "", "."])
def test_row_03_an_absent_dtd_is_passed_over(address, tmp_path):
    file = write(tmp_path / "a.xml", f'<!DOCTYPE b SYSTEM "{address}" [<!ENTITY a "x">]><b/>')
    assert entities_of(file)[0].expand("&a;&ccaron;") == "xč"


def test_a_pipe_is_not_opened_as_a_dtd(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert declared(tmp_path, '<!ENTITY % p SYSTEM "pipe">%p;<!ENTITY a "x">').expand("&a;") == "x"


def test_equal_doctypes_share_an_instance_until_the_dtd_changes(tmp_path):
    write(tmp_path / "e.dtd", '<!ENTITY a "old">')
    files = [
        write(tmp_path / name, '<!DOCTYPE b SYSTEM "e.dtd"><b/>') for name in ("1.xml", "2.xml")
    ]
    assert entities_of(files[0])[0] is entities_of(files[1])[0]
    write(tmp_path / "e.dtd", '<!ENTITY a "newer">')
    assert entities_of(files[0])[0].expand("&a;") == "newer"


@pytest.mark.parametrize(
    "use", ['<!ENTITY x "%s;">', "<!ENTITY x %s;>", """<!ENTITY % m "<!ENTITY x '%s;'>">%m;"""]
)
def test_a_file_outside_the_folder_gives_declarations_but_no_text(use, tmp_path):
    write(tmp_path / "private.txt", '"private"')
    write(tmp_path / "e.dtd", f'<!ENTITY a "declared"><!ENTITY % s SYSTEM "private.txt">{use}')
    entities, _ = entities_of(write(tmp_path / "in/a.xml", '<!DOCTYPE b SYSTEM "../e.dtd"><b/>'))
    assert entities.expand("&a;") == "declared"
    assert "private" not in entities.expand("&x;")


def test_included_files(tmp_path):
    write(tmp_path / "outside.xml", "<p/>")
    for name in ("sub/one.xml", "t-en.tei", "msd-flib.tei"):
        write(tmp_path / "in" / name, "<p/>")
    subset = '<!ENTITY one SYSTEM "sub/one.xml"><!ENTITY out SYSTEM "../outside.xml">'
    entities, item = entities_of(write(tmp_path / "in/t-xx.tei", f"<!DOCTYPE b [{subset}]><b/>"))
    found = [entities.included(name, item) for name in ("one", "t-en", "fLib", "ccaron", "private")]
    assert [one and one.relative for one in found] == [
        "sub/one.xml",
        "t-en.tei",
        "msd-flib.tei",
        None,
        None,
    ]
    for name, reason in (("out", "outside its folder"), ("t-sl", "missing")):
        with pytest.raises(InputError, match=reason):
            entities.included(name, item)


def laughs(kind, mark, levels, width=10):
    steps = (f'<!ENTITY {kind} e{n + 1} "{f"{mark}e{n};" * width}">' for n in range(levels))
    return f'<!ENTITY {kind} e0 "ha">' + "".join(steps)


@pytest.mark.parametrize(
    ("subset", "text", "reason"),
    [
        (laughs("", "&", 12), "&e12;", "limit"),
        (laughs("", "&", 5), "&e5;" * 10_000, "limit"),
        (laughs("", "&", 900, 1), "&e900;", "limit"),
        ('<!ENTITY a "&b;"><!ENTITY b "&a;">', "&a;", "refers to itself"),
        ("", "&#xD800;", "not a Unicode character"),
        ("", f"&#{'9' * 5000};", "not a Unicode character"),
    ],
    ids=["laughs", "many", "deep", "loop", "surrogate", "long"],
)
def test_expansion_is_refused(subset, text, reason, tmp_path):
    with pytest.raises(ValueError, match=reason):
        declared(tmp_path, subset).expand(text)


@pytest.mark.parametrize(
    "subset",
    [
        laughs("%", "%", 12),
        laughs("%", "&#37;", 12).replace("ha", "") + "%e12;",
        '<!ENTITY % a "&#37;a;">%a;',
    ],
    ids=["values", "references", "loop"],
)
def test_parameter_entities_are_refused_with_a_place(subset, tmp_path):
    with pytest.raises(InputError, match=r"a\.xml:1:1: .*(limit|itself)"):
        declared(tmp_path, subset)
