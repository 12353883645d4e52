"""`validate` reaches the verdict of onsgmls and xmllint on damaged files."""

import random
import re

import pytest
from validation.judges import complaints, direct, dtd_faults, units, write

import mwumark

HEADER = """<teiHeader><fileDesc><titleStmt><title>Pumps</title></titleStmt>
<publicationStmt><p>Free <xptr url="a&amp;b"{close}></p></publicationStmt></fileDesc>
<encodingDesc><tagsDecl><tagUsage gi="w"></tagUsage></tagsDecl></encodingDesc></teiHeader>
"""
BODY = """<body>
<tu id="t1" corresp="t2"><seg lang="sl">
<mwu sequence="cont" id="m1"><w lemma="&ccaron;e">&Ccaron;e</w>
<mwu><w type="dig">&#49;</w> <w>b</w></mwu></mwu><c>,</c> <!-- note --></seg>
<seg lang="en"><mwu sequence="non-cont" id="m2" next="m3"><w>to</w></mwu> <w>x</w>
<mwu sequence="non-cont" id="m3" prev="m2"><w>y</w></mwu></seg></tu>
<tu id="t2"><seg><name><w>New</w></name> <gap{close}><w>z</w><?pi x?></seg></tu>
</body>
"""
MINIMISED = """<BODY>
<tu id=t1 corresp=T2><seg lang=sl><mwu id=m1><W>&Ccaron e <mwu cont><w dig>1</> <w>b</mwu></MWU><c>,
<seg lang='en'><mwu non-cont id=m2 next=m3><w>to</mwu> <w>x <mwu non-cont id=m3 prev=M2><w>y</mwu>
<tu id=t2><seg><name><w>New</name> <gap><w>a & b < c
</body>
"""
WHOLE = f"<TEI.2>{HEADER}<text>{BODY}</text></TEI.2>\n"
DOCUMENTS = {
    "tidy.sgml": BODY.format(close=""),
    "minimised.sgml": MINIMISED,
    "header.sgml": WHOLE.format(close=""),
    "tidy.xml": BODY.format(close="/"),
    "header.xml": WHOLE.format(close="/"),
}
DAMAGE = [
    ("</mwu><c>,</c>", "<c>,</c></mwu>"),
    ("</mwu></mwu>", "</mwu>"),
    ("<mwu><w type", "<w type"),
    ('id="m3"', 'id="m1"'),
    ('corresp="t2"', 'corresp="t9"'),
    ('id="t1"', 'id="1t"'),
    ('id="t1"', 'id="t 1"'),
    ('id="t1"', 'id=""'),
    ('id="t1"', 'id="t1" id="t3"'),
    ('sequence="cont"', 'sequence="gapped"'),
    ('lang="sl"', 'colour="sl"'),
    ('lang="sl"', "lang=s+l"),
    ("<w>x</w>", "<word>x</word>"),
    ("<w>x</w>", "<w>&nosuch;</w>"),
    ("<w>x</w>", "<w>&#1114112;</w>"),
    ("<w>x</w>", "<w>\x01</w>"),
    ("<w>x</w>", "<w>]]></w>"),
    ("<w>x</w>", "<w>x</w></w>"),
    ("<w>x</w>", "<name>x"),
    ("&ccaron;e", "&nosuch;e"),
    ("<!-- note -->", "<!-- a -- b -->"),
    ('<tu id="t2">', '<tu id="t2">text'),
    ('<tu id="t2">', '<tu id="t2"><w>a</w>'),
    ("<body>\n", "<body>\n<w>a</w>"),
    ("</body>", ""),
    ("</body>", "</body><tu></tu>"),
    ("</body>", "</body>text"),
    ("</body>", "</body"),
]
SNIPPETS = re.findall(
    r"\S+",
    """<w> </w> <c> </c> <seg> </seg> <tu> </tu> <mwu> </mwu> <p> </p> <hi> </hi> <gap> <gap/>
    </gap> </> <x> text & &amp; &x; &#65; &#x41; &#0; > " ' = ]]> <![CDATA[<]]> <!--x--> --
    <?p?> <title> _id="m1" _id="new" _next="t1" _n="1" _dig _x=1""",
)


def damaged(text, chance):
    pieces = (
        re.findall(r"<[^<>\s]*|\s+[^<>\s]*|[^<]", text)
        if chance.random() < 0.4
        else re.findall(r"<[^<>]*>|[^<]+|<", text)
    )
    at, other = chance.randrange(len(pieces)), chance.randrange(len(pieces))
    snippet = chance.choice(SNIPPETS).replace("_", " ")
    pieces[at : at + 1] = chance.choice(
        [
            [],
            [pieces[other]],
            [pieces[at], pieces[other]],
            [pieces[at], snippet],
            [pieces[at], snippet],
        ]
    )
    return "".join(pieces)


def prepared(name, folder):
    """A file with a driver, ready to be overwritten."""
    mwumark.normalise(write(folder / name, DOCUMENTS[name]), folder / "out")
    return folder / "out" / name


@pytest.fixture(scope="module", autouse=True)
def _judges(program):
    program("onsgmls"), program("xmllint")


@pytest.mark.parametrize("name", DOCUMENTS)
def test_sound_documents_pass_both(name, tmp_path):
    file = write(prepared(name, tmp_path), DOCUMENTS[name])
    assert (mwumark.validate(file).faults, complaints(file)) == ([], "")


@pytest.mark.parametrize("name", ["tidy.sgml", "tidy.xml"])
def test_deliberate_damage_fails_both(name, tmp_path):
    file = prepared(name, tmp_path)
    for old, new in DAMAGE:
        assert old in DOCUMENTS[name]
        write(file, DOCUMENTS[name].replace(old, new, 1))
        assert complaints(file), new
        assert dtd_faults(file), new


@pytest.mark.parametrize("name", DOCUMENTS)
def test_random_damage_gets_the_same_verdict(name, tmp_path):
    file, chance = prepared(name, tmp_path), random.Random(name)
    verdicts = []
    for _ in range(60):
        text = damaged(DOCUMENTS[name], chance)
        if text[:6] == DOCUMENTS[name][:6]:  # The driver expects this root.
            verdicts.append(bool(complaints(write(file, text))))
            assert (
                bool(mwumark.validate(file).faults if verdicts[-1] else dtd_faults(file))
                == verdicts[-1]
            ), text
    assert set(verdicts) == {False, True}


OWN_DTD = """<!DOCTYPE d [
<!ENTITY % inline "b | c" -- a comment -->
<!ELEMENT d O O ((h & k? & m*), l+) +(n)>
<!ELEMENT (h | k | m) - O (#PCDATA | %inline;)*>
<!ELEMENT l O O (i, j?) -(c)>
<!ELEMENT (i, j) - O (#PCDATA | %inline;)*>
<!ELEMENT (%inline;) - - (#PCDATA)>
<!ELEMENT n - O EMPTY>
<![ IGNORE [ <!ELEMENT n - - ANY> ]]>
<!ATTLIST (h | i) x NUMBER #IMPLIED y NAMES #IMPLIED z (p | q) p f CDATA #FIXED "v">
<!ATTLIST j r NUTOKEN #REQUIRED>
<!ENTITY e "<b>bold</b>">
<!ENTITY t CDATA "<x>">
]>
"""
PARTS = [
    *(
        "<h>",
        "<k>",
        "<m>",
        "<l>",
        "<i>",
        "<i>",
        "<j r=1a>",
        "<j>",
        "<n>",
        "</l>",
        "</h>",
        "<c>x</c>",
        "x",
    ),
    *("&e;", "&t;", "<i x=a>", "<i x=1 q>", '<i y="a b">', '<i y="a 1">', "<i f=v>", "<i f=w>"),
]


def test_sgml_features_get_the_same_verdict(tmp_path):
    chance, verdicts = random.Random(1), []
    for _ in range(150):
        parts = ["<d>" * chance.randrange(2), "<h>", "<l>" * chance.randrange(2), "<i>"]
        for _ in range(chance.randrange(3)):
            parts.insert(chance.randrange(1, len(parts) + 1), chance.choice(PARTS))
        file = write(tmp_path / "own.sgml", OWN_DTD + "".join(parts) + "\n")
        verdicts.append(bool(direct("onsgmls", "-s", file)))
        assert bool(dtd_faults(file)) == verdicts[-1], "".join(parts)
    assert 30 < sum(verdicts) < 120


def test_all_faults_are_listed_on_the_lines_that_onsgmls_gives(tmp_path):
    file = prepared("tidy.sgml", tmp_path)
    lines = units(9).splitlines()
    lines[1] = lines[1].replace("<w>fuel", "<w size=1>fuel")
    lines[3] = lines[3].replace('"t3"', '"t2"')
    lines[5] = lines[5].replace("pump", "&pump;")
    lines[7] = lines[7].replace("<seg", "<seg corresp=none")
    write(file, "\n".join(["<body>", *lines, "</body>"]))
    theirs = sorted({int(line) for line in re.findall(r"sgml:(\d+):\d+:[EX]:", complaints(file))})
    assert [fault.line for fault in dtd_faults(file)] == theirs == [3, 5, 7, 9]
