"""An output folder holds all that onsgmls or xmllint needs."""

import gzip
import shutil
import subprocess

import pytest
from validation.judges import DTDS, character_data, complaints, direct, messages, units, write

import mwumark
from mwumark.markup.doctype.drivers import MAX_OWN_DRIVERS

BODY = f"<body>\n{units()}</body>\n"
SLOVENE = BODY.replace("pump", "črpalka")
HEADER = (
    "<teiHeader><fileDesc><titleStmt><title>t</title></titleStmt><publicationStmt><p>p</p>"
    "</publicationStmt><sourceDesc><p>s</p></sourceDesc></fileDesc></teiHeader>"
)
OWN = (
    "<!ELEMENT body {0}(tu+)><!ELEMENT tu {0}(seg+)><!ELEMENT seg {0}(#PCDATA|w|c|own)*>"
    "<!ELEMENT w {0}(#PCDATA)><!ELEMENT c {0}(#PCDATA)><!ELEMENT own {0}(w+)>"
    "<!ATTLIST tu id ID #REQUIRED><!ATTLIST seg lang (en|sl) 'en'><!ENTITY p 'p&#38;#38;\"č'>"
)
WITH_OWN = BODY.replace("<c>,</c>", "<c>,</c><own><w>&p;</w></own><c>,</c>")
CASES = {
    "plain.sgml": BODY,
    "plain.xml": BODY,
    "rootless.sgml": units(quote=""),
    "omitted.sgml": BODY.replace("</w>", "").replace("</seg></tu>", "").replace("</c>", ""),
    "header.sgml": f"<tei.2>{HEADER}<text>{BODY}</text></tei.2>",
    "header and body.sgml": HEADER + BODY,
    "bom.sgml": "\ufeff" + SLOVENE,
    "bom.xml": "\ufeff" + SLOVENE,
    "crlf.sgml": "<!-- first -->\r\n" + BODY.replace("\n", "\r\n"),
    "sub/deeper/č a--b'%20^\".sgml": BODY,
    "sub/a--b%20#.xml": BODY,
    "astral.sgml": BODY.replace("pump", "&#129094;&Afr;&agr;"),
    "no-encoding.xml": '<?xml version="1.0"?>\n' + SLOVENE,
    "standalone.xml": '<?xml version="1.0" encoding="UTF-8" standalone="no"?>\n' + SLOVENE,
    "latin2.xml": ('<?xml version="1.0" encoding="ISO-8859-2"?>\n' + SLOVENE, "iso-8859-2"),
    "utf16.xml": (SLOVENE, "utf-16"),
    "utf16.sgml": (SLOVENE, "utf-16"),
    "absent.sgml": '<!DOCTYPE body PUBLIC "-//IJS//DTD ELAN//EN">\n' + BODY,
    "subset.xml": '<!DOCTYPE body [<!ENTITY p "&ccaron;%&#34;">]>\n'.replace("%", "&#37;")
    + BODY.replace("pump", "&p;"),
    "own.xml": f"<!DOCTYPE body [{OWN.format('')}]>\n{WITH_OWN}",
    "own.sgml": f"<!DOCTYPE body [{OWN.format('- - ')}]>\n{WITH_OWN}",
}


@pytest.fixture(scope="module", autouse=True)
def _judges(program):
    program("onsgmls"), program("xmllint")


def contents(folder):
    return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


@pytest.mark.parametrize("style", ["mwu", "phr"])
@pytest.mark.parametrize("name", CASES)
def test_marked_files_pass_every_validator(name, style, tmp_path):
    case = CASES[name]
    write(tmp_path / "in" / name, *(case if isinstance(case, tuple) else [case]))
    result = mwumark.normalise(tmp_path / "in", tmp_path / "out", style=style)
    assert result.languages[0].marked
    assert complaints(tmp_path / "out" / name) == ""
    assert messages(tmp_path / "out") == []
    mwumark.normalise(tmp_path / "out", tmp_path / "again", style=style)
    assert contents(tmp_path / "again") == contents(tmp_path / "out")


@pytest.mark.parametrize("name", ["a.sgml", "a.xml"])
@pytest.mark.parametrize("encoding", ["iso-8859-2", "cp1250"])
def test_a_given_encoding(name, encoding, tmp_path):
    file = write(tmp_path / name, SLOVENE.replace("off", "šž"), encoding)
    mwumark.normalise(file, tmp_path / "out", encoding=encoding)
    assert complaints(tmp_path / "out" / name) == ""
    assert messages(tmp_path / "out", encoding=encoding) == []


@pytest.mark.parametrize("name", ["plain.sgml", "omitted.sgml", "crlf.sgml", "own.sgml"])
def test_an_sgml_parser_sees_the_same_text(name, tmp_path):
    file = write(tmp_path / name, CASES[name])
    mwumark.normalise(file, tmp_path / "out")
    marked = tmp_path / "out" / name
    after = character_data(marked)
    shutil.copy(file, marked)
    assert b"fuel pump" in after
    assert after == character_data(marked)


def test_xmllint_reads_a_driver_with_an_awkward_name_from_its_own_folder(tmp_path):
    mwumark.normalise(write(tmp_path / 'č "a".xml', BODY), tmp_path / "out dir")
    (driver,) = (tmp_path / "out dir").glob("*.driver")
    command = ["xmllint", "--noout", "--noent", "--valid", "-"]
    result = subprocess.run(
        command, input=driver.read_bytes(), cwd=driver.parent, capture_output=True
    )
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_document_named_as_a_dtd_is_not_copied_over_its_marked_self(tmp_path):
    mwumark.normalise(
        write(tmp_path / "a.xml", f'<!DOCTYPE body SYSTEM "a.xml">{BODY}'), tmp_path / "out"
    )
    assert "<mwu " in (tmp_path / "out/a.xml").read_text()


def test_converted_text_is_valid(sample, tmp_path):
    write(tmp_path / "a.en", "The fuel pump <runs> & stops.\n\nThe fuel pump.\n")
    write(tmp_path / "a.sl", "Črpalka teče.\nPrazno.\nČrpalka.\n")
    inputs = [tmp_path / "a.en", tmp_path / "a.sl", sample.with_suffix(".tmx")]
    files = mwumark.normalise(inputs, tmp_path / "out").files
    for file in files:
        assert complaints(file) == ""
        assert direct("xmllint", "--noout", "--dtdvalid", DTDS / "elan-xml.dtd", file) == ""
    assert [file.dtd for file in mwumark.validate(files).files] == ["the bundled elan-xml.dtd"] * 2


def test_many_files_share_a_driver(tmp_path):
    for number in range(MAX_OWN_DRIVERS + 1):
        write(tmp_path / f"in/{number}.sgml", BODY)
    mwumark.normalise(tmp_path / "in", tmp_path / "out")
    (driver,) = (tmp_path / "out").glob("*.driver")
    assert complaints(tmp_path / "out/7.sgml", driver) == ""
    assert complaints(write(tmp_path / "bad.sgml", "<body><x></body>"), driver)
    result = mwumark.validate(tmp_path / "out")
    assert (result.valid, len(result.files)) == (True, MAX_OWN_DRIVERS + 1)


def test_a_dtd_that_admits_units_is_copied_and_left_alone(tmp_path):
    shutil.copytree(DTDS, tmp_path / "in/dtd")
    prolog = '<!DOCTYPE body SYSTEM "dtd/elan-sgml.dtd">\n'
    mwumark.normalise(write(tmp_path / "in/a.sgml", prolog + BODY), tmp_path / "out")
    assert (tmp_path / "out/a.sgml").read_text().startswith(prolog)
    assert not list((tmp_path / "out").glob("*.driver"))
    assert direct("onsgmls", "-s", tmp_path / "out/a.sgml") == ""
    assert mwumark.validate(tmp_path / "out").files[0].dtd == "dtd/elan-sgml.dtd"


def test_a_dtd_outside_the_folder_is_not_copied(tmp_path):
    write(tmp_path / "own.dtd", OWN.format("") + '<!ENTITY unused "private"><!ELEMENT private ANY>')
    file = write(tmp_path / "in/a.xml", '<!DOCTYPE body SYSTEM "../own.dtd">' + BODY)
    mwumark.normalise(file, tmp_path / "far/out")
    assert not any(b"private" in content for content in contents(tmp_path / "far").values())
    assert complaints(tmp_path / "far/out/a.xml") == ""


def p4(extra="", xml=True, address="p4/tei2.dtd"):
    switches = ["prose", "analysis", "linking", *["XML"] * xml]
    subset = "".join(f'<!ENTITY % TEI.{name} "INCLUDE">\n' for name in switches)
    text = units().replace("tu", "p").replace(' lang="en"', "").replace("prn", "turn")
    body = f"<TEI.2>{HEADER}<text><body>{text}</body></text></TEI.2>\n"
    return f'<!DOCTYPE TEI.2 SYSTEM "{address}" [\n{subset}{extra}]>\n{body}'


def p4_complaints(file):
    if file.suffix == ".xml":
        return direct("xmllint", "--noout", "--valid", file)
    return direct("onsgmls", "-s", file)


@pytest.fixture
def folder(shared, tmp_path):
    shutil.copytree(shared / "schemas/tei-p4", tmp_path / "in/p4")
    return tmp_path / "in"


@pytest.mark.parametrize("name", ["a.xml", "a.sgml"])
@pytest.mark.parametrize("where", ["nowhere", "subset", "extensions", "wrapper"])
def test_a_p4_doctype_is_extended_and_keeps_its_class(name, where, folder, run):
    xml, out = name.endswith(".xml"), folder.parent / "out"
    own = f'<!ENTITY % x.seg "own |"><!ELEMENT own {"" if xml else "- - "}(#PCDATA)>'
    write(folder / "own.ent", own)
    extra = {"nowhere": "", "extensions": '<!ENTITY % TEI.extensions.ent SYSTEM "own.ent">'}
    text = p4(extra.get(where, own), xml)
    text = text if where == "nowhere" else text.replace("<c>", "<own>x</own><c>")
    if where == "wrapper":
        subset = text[text.index("[") + 1 : text.index("]>")]
        write(folder / "all.dtd", subset + '<!ENTITY % tei SYSTEM "p4/tei2.dtd">%tei;')
        text = '<!DOCTYPE TEI.2 SYSTEM "all.dtd">' + text.partition("]>")[2]
    mwumark.normalise(write(folder / name, text), out, lang="en")
    marked = (out / name).read_text()
    assert "<mwu " in marked
    assert marked.count("\n") == text.count("\n")
    assert (p4_complaints(out / name), messages(out)) == ("", [])
    assert run("strip", out / name).stdout == text
    mwumark.normalise(out / name, folder.parent / "again", lang="en")
    assert contents(folder.parent / "again") == contents(out)


def test_p4_with_a_remote_dtd_is_extended_too(folder):
    remote = "http://dtd.invalid/tei2.dtd"
    out = folder.parent / "out"
    mwumark.normalise(write(folder / "a.xml", p4(address=remote)), out, lang="en")
    (checked,) = mwumark.validate(out).files
    assert (checked.faults, checked.dtd, checked.absent_dtd) == ((), None, remote)
    assert messages(out, dtd=folder / "p4/tei2.dtd") == []
    local = (out / "a.xml").read_text().replace(remote, "p4/tei2.dtd")
    assert p4_complaints(write(folder / "b.xml", local)) == ""


@pytest.mark.parametrize("linking", [True, False])
def test_the_phr_style_leaves_a_p4_doctype_alone(linking, folder):
    text = p4() if linking else p4().replace("TEI.linking", "TEI.other").replace("seg>", "s>")
    file = folder.parent / "out/a.xml"
    mwumark.normalise(write(folder / "a.xml", text), file.parent, lang="en", style="phr")
    assert file.read_text().partition("]>")[0] == text.partition("]>")[0]
    assert (p4_complaints(file) if linking else complaints(file), messages(file)) == ("", [])


@pytest.mark.parametrize("name", ["a.xml", "a.sgml"])
def test_the_p4_extension_file(name, folder):
    extension = f'<!ENTITY % TEI.extensions.ent SYSTEM "{DTDS / "tei-p4-mwu.ent"}">'
    for extra, valid in ((extension, True), ("", False)):
        text = p4(extra, name.endswith(".xml"))
        file = write(folder / name, text.replace("<w>off</w>", "<mwu><w>off</w> <w>it</w></mwu>"))
        assert (not p4_complaints(file), mwumark.validate(file).valid) == (valid, valid)


def test_the_papers_figures_are_valid(shared, tmp_path):
    figures = sorted((shared / "figures").iterdir())
    assert len(figures) == 4
    for figure in figures:
        doctype = f'<!DOCTYPE body SYSTEM "{DTDS / "elan-sgml.dtd"}">'
        file = write(tmp_path / figure.name, doctype + figure.read_text())
        assert (direct("onsgmls", "-s", file), messages(figure)) == ("", [])


def test_the_real_sgml_is_valid_and_keeps_its_text(shared, tmp_path):
    mwumark.normalise(shared / "elan-sgml", tmp_path)
    assert messages(tmp_path) == []
    for original in (shared / "elan-sgml").iterdir():
        marked = tmp_path / original.name
        assert b"<mwu " in (gzip.open if marked.suffix == ".gz" else open)(marked, "rb").read(9999)
        assert complaints(marked) == ""
        after = character_data(marked)
        shutil.copyfile(original, marked)
        assert len(after) > 100_000
        assert after == character_data(marked)


def test_the_real_xml_is_valid(shared, tmp_path):
    mwumark.normalise(shared / "elan-2.0", tmp_path)
    names = [file.name for file in (shared / "elan-2.0").iterdir()]
    assert [complaints(tmp_path / name) for name in names] == [""] * 18
    result = mwumark.validate(tmp_path)
    assert (result.faults, len(result.files)) == ([], 18)
