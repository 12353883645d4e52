"""Chains, choice of DTD, included files, schemas and the command."""

import gzip
import random
import re

import pytest
from lxml import etree
from validation.judges import DTDS, messages, units, write

import mwumark
from mwumark.formats.source import CHUNK_BYTES

P5 = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><p><s>{}</s></p></body></text></TEI>'
# A document, the tag between two segments, and how a fragment is written.
STYLES = {
    "mwu.sgml": (
        "<body><tu><seg>{}</seg></tu></body>",
        "</seg><seg>",
        'mwu sequence="non-cont"',
        "id",
        "",
    ),
    "phr.xml": ("<body><tu><seg>{}</seg></tu></body>", "</seg><seg>", 'phr type="mwu"', "id", ""),
    "xces.xml": (
        '<document><s id="1">{}</s></document>',
        '</s><s id="1">',
        'mwu sequence="non-cont"',
        "id",
        "",
    ),
    "p5.xml": (P5, "</s><s>", 'phr type="mwu"', "xml:id", "#"),
}
# Each fragment is id:prev:next, and | parts segments.
CHAINS = [
    ("a::b b:a:c c:b:", []),
    ("a::c b::d c:a: d:b:", []),
    ("a::b b::c c:b:", ["whose prev does not point back"]),
    ("a::b b:a: c:b:", ["whose next does not point back"]),
    ("a::z", ["not the id of a non-cont unit"]),
    ("a::b | b:a:", ["in another segment"] * 2),
    ("b:a: a::b", ["does not precede", "does not follow"]),
    ("a:a:a", ["does not follow", "does not precede"]),
    ("a:b:b b:a:a", ["does not precede", "does not follow"]),
]


def assert_faults(found, expected):
    assert len(found) == len(expected), found
    assert all(part in message for part, message in zip(expected, found, strict=True)), found


@pytest.mark.parametrize("name", STYLES)
@pytest.mark.parametrize(("chain", "expected"), CHAINS)
def test_chains(name, chain, expected, tmp_path):
    document, parting, tag, id_name, mark = STYLES[name]

    def fragment(text):
        own, *links = text.split(":")
        pairs = zip(("prev", "next"), links, strict=True)
        attributes = "".join(f' {key}="{mark}{value}"' for key, value in pairs if value)
        return f'<{tag} {id_name}="{own}"{attributes}><w>x</w></{tag[:3]}> <w>y</w>'

    text = " ".join(parting if part == "|" else fragment(part) for part in chain.split())
    assert_faults(messages(write(tmp_path / name, document.format(text))), expected)


@pytest.mark.parametrize("name", ["mwu.sgml", "phr.xml", "xces.xml"])
@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('<mwu sequence="non-cont"><w>a</w></mwu>', "stands alone"),
        (
            '<mwu id="a" next="b"><w>a</w></mwu>'
            '<mwu sequence="non-cont" id="b" prev="a"><w>b</w></mwu>',
            "must have sequence",
        ),
        (
            '<mwu sequence="non-cont" id="a" next="b">'
            '<mwu sequence="non-cont" id="b" prev="a"><w>b</w></mwu></mwu>',
            "does not follow",
        ),
        ("<mwu><w>a</w> b</mwu>", "text is not allowed in <mwu>"),
        ("<mwu><w>a</w><hi>b</hi></mwu>", "<hi> is not allowed in <mwu>"),
        ("<mwu> </mwu>", "<mwu> (holds no word|ends too soon)"),
        ('<mwu sequence="x"><w>a</w></mwu>', "cont or non-cont"),
    ],
)
def test_units_hold_words_and_say_what_they_are(name, content, expected, tmp_path):
    found = messages(write(tmp_path / name, STYLES[name][0].format(content)))
    assert re.search(expected, found[0]), found


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("#a #b", []),
        ("#a #z", ["no element has that id"]),
        ("#a #n", ["no token"]),
        ("#b #a", ["does not follow"]),
        ("#a #c", ["another segment"]),
        ("a #b", ["not a pointer"]),
        ("", ["has no target", "not a pointer"]),
    ],
)
def test_span_pointers(target, expected, tmp_path):
    text = (
        '<w xml:id="a">a</w><name xml:id="n"><w xml:id="b">b</w></name><span target="#own"/>'
        f'<span type="mwu" target="{target}"/></s><s><w xml:id="c">c</w>'
    )
    assert_faults(messages(write(tmp_path / "a.xml", P5.format(text))), expected)


def test_well_formedness_is_that_of_lxml(tmp_path):
    sound = P5.format('<w lemma="a&amp;&#65;">a&lt;</w><!-- c --><?p i?><pc><![CDATA[<]]></pc>')
    chance, verdicts = random.Random(2), []
    for _ in range(1500):
        at = chance.randrange(sound.index("<text"), len(sound) + 1)
        inserted = chance.choice(
            ["", *"<>&\"'/-;#=]!? x\x02\ufffe", "]]>", ' lemma="b"', "<?xml ?>"]
        )
        text = sound[:at] + inserted + sound[at + chance.randrange(2) :]
        try:
            verdicts.append(etree.fromstring(text.encode()) is not None)
        except etree.XMLSyntaxError:
            verdicts.append(False)
        assert mwumark.validate(write(tmp_path / "a.xml", text)).valid == verdicts[-1], text
    assert 100 < sum(verdicts) < 1400


def test_it_reads_on_past_malformed_markup_and_across_chunks(tmp_path):
    lines = units(3 * CHUNK_BYTES // 100).splitlines()
    damaged = list(range(0, len(lines), 997))
    for number in damaged:
        lines[number] = lines[number].replace("pump", "R&D")
    result = mwumark.validate(write(tmp_path / "a.xml", "\n".join(["<body>", *lines, "</body>"])))
    places = [(number + 2, lines[number].index("&") + 1) for number in damaged]
    assert [(fault.line, fault.column) for fault in result.faults] == places


def elan_text(folder, target="t.sl.1"):
    half = (
        '<text corresp="t.{1}" id="t.{0}"><body><p>\n'
        '<seg id="t.{0}.1" corresp="{2}"><w>a</w></seg></p></body></text>'
    )
    write(folder / "t-en.tei", half.format("en", "sl", target))
    write(folder / "t-sl.tei", half.format("sl", "en", "t.en.1"))
    write(folder / "t-xx.tei", "<TEI.2><text><group>&t-sl; &t-en;</group></text></TEI.2>")


@pytest.mark.parametrize(("name", "files"), [("", 3), ("t-xx.tei", 3), ("t-en.tei", 1)])
def test_links_between_the_halves_of_a_text(name, files, tmp_path):
    elan_text(tmp_path)
    result = mwumark.validate(tmp_path / name)
    assert (result.valid, len(result.files)) == (True, files)
    elan_text(tmp_path, "t.sl.9")
    fault = f'{tmp_path / "t-en.tei"}:2:27: no element has the id "t.sl.9"'
    assert list(map(str, mwumark.validate(tmp_path / name).faults)) == [fault]


def test_a_half_is_valid_without_the_other(tmp_path):
    elan_text(tmp_path)
    (tmp_path / "t-sl.tei").unlink()
    assert "missing" in "".join(messages(tmp_path / "t-xx.tei"))
    assert messages(tmp_path / "t-en.tei") == []
    (tmp_path / "t-xx.tei").unlink()
    assert messages(tmp_path / "t-en.tei") == []


def test_an_included_file_counts_once_and_shares_ids(tmp_path):
    write(tmp_path / "a.xml", units(2))
    write(tmp_path / "b.xml", units(1))
    subset = '<!ENTITY a SYSTEM "a.xml"><!ENTITY b SYSTEM "b.xml">'
    write(tmp_path / "main.xml", f"<!DOCTYPE body [{subset}]><body>&a;&b;</body>")
    result = mwumark.validate(tmp_path)
    assert len(result.files) == 3
    assert list(map(str, result.faults)) == [
        f'{tmp_path / "b.xml"}:1:9: the id "t0" is used already'
    ]


def xinclude(name):
    return P5.format(
        f'<w xml:id="a"/><include xmlns="http://www.w3.org/2001/XInclude" href="{name}"/>'
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("b.xml", "used already"),
        ("a.xml", "includes itself"),
        ("c.xml", "missing"),
        ("../b.xml", "outside"),
    ],
)
def test_xinclude(name, expected, tmp_path):
    write(tmp_path / "in/b.xml", '<w xml:id="a"/>')
    assert_faults(messages(write(tmp_path / "in/a.xml", xinclude(name))), [expected])


@pytest.mark.parametrize(
    ("subset", "expected"),
    [
        ('<!ENTITY e "<w>a</w>">', []),
        ('<!ENTITY e "<w>a">', ["still open"]),
        ('<!ENTITY e "<w>&f;</w>">', ["&f; is not declared"]),
        ('<!ENTITY e "a&e;">', ["refers to itself"]),
        ('<!ENTITY e "a"><!ELEMENT>', ["malformed declaration"]),
    ],
)
def test_entities_that_hold_markup(subset, expected, tmp_path):
    text = f"<!DOCTYPE body [{subset}]><body><tu><seg>&e;</seg></tu></body>"
    assert_faults(messages(write(tmp_path / "a.xml", text)), expected)


def test_limits_are_faults(tmp_path):
    deep = write(tmp_path / "a.xml", P5.format("<hi>" * 300 + "</hi>" * 300))
    assert_faults(messages(deep), ["limit"])
    names = " & ".join(f"e{number}?" for number in range(40))
    hard = write(tmp_path / "a.sgml", f"<!DOCTYPE d [<!ELEMENT d - - ({names})>]><d></d>")
    with pytest.raises(mwumark.InputError, match="limit"):
        mwumark.validate(hard)


SCHEMA = """<element name="TEI" ns="http://www.tei-c.org/ns/1.0" xmlns="http://relaxng.org/ns/structure/1.0">
<element name="text"><element name="body"><element name="p"><element name="s"><oneOrMore>
<element name="w"><optional><attribute name="xml:id"/></optional><text/></element>
</oneOrMore></element></element></element></element></element>"""


def test_a_schema(run, tmp_path):
    schema = write(tmp_path / "s.rng", SCHEMA)
    prolog = '<?xml version="1.0" encoding="ISO-8859-2"?>\n<!DOCTYPE TEI [<!ENTITY e "č">]>\n'
    file = write(tmp_path / "a.xml", prolog + P5.format("<w>&e;</w>"), "iso-8859-2")
    result = run("validate", file, "--schema", schema)
    assert (result.exit_code, result.stderr) == (0, f"{file}: valid against {schema}\n")
    write(file, prolog + P5.format("<w>a</w>\n<pc/>"), "iso-8859-2")
    assert run("validate", file, "--schema", schema).stdout.startswith(f"{file}:4:1: ")
    part = write(tmp_path / "b.xml", '\n<w xmlns="http://www.tei-c.org/ns/1.0" n="1"/>')
    faults = mwumark.validate(write(file, xinclude("b.xml")), schema=schema).faults
    assert (str(part), 2) in [(fault.file, fault.line) for fault in faults]
    assert "not a RELAX NG schema" in run("validate", file, "--schema", file).stderr


@pytest.mark.parametrize("schema", [False, True])
def test_many_large_entities_are_refused(schema, tmp_path):
    subset = f'<!ENTITY e "<w>{"a" * 500_000}</w>">'
    file = write(tmp_path / "a.xml", f"<!DOCTYPE TEI [{subset}]>" + P5.format("&e;" * 10_000))
    found = messages(file, schema=write(tmp_path / "s.rng", SCHEMA) if schema else None)
    assert_faults(found, ["limit"] * (1 + schema))


def test_p4_sgml_with_an_absent_dtd_has_its_units_checked(tmp_path):
    text = (
        '<!DOCTYPE TEI.2 PUBLIC "-//TEI P4//DTD Main Document Type//EN"><TEI.2><text><body>'
        "<p own=1><persName><w>&ccaron;<w>&own;</persName><pause><p><mwu>"
        "<w>a<w>b</mwu>{}</text></TEI.2>"
    )
    assert messages(write(tmp_path / "a.sgml", text.format("</body>"))) == []
    found = messages(write(tmp_path / "a.sgml", text.format("<mwu non-cont><w>c</mwu></body>")))
    assert_faults(found, ["stands alone"])


def test_the_command_lists_faults_and_names_the_dtd(run, tmp_path):
    file = tmp_path / "a.sgml.gz"
    file.write_bytes(gzip.compress("<body><tu>\n<seg><w>č<x></seg>\n<c>,</tu></body>".encode()))
    result = run("validate", file)
    assert result.stdout.splitlines() == [
        f"{file}:2:10: the element <x> is not declared",
        f"{file}:3:1: <c> is not allowed in <tu>; expected <seg>",
    ]
    assert (result.exit_code, result.stderr) == (
        1,
        f"{file}: 2 faults against the bundled elan-sgml.dtd\n",
    )


def test_standard_input_and_a_given_dtd(run, sample, tmp_path):
    assert run("validate", "-", input=sample.read_bytes()).exit_code == 0
    assert run("validate", sample, "--dtd", DTDS / "elan-sgml.dtd").exit_code == 0
    dtd = write(tmp_path / "a b.dtd", "<!ELEMENT body - - (tu)>\n<!ELEMENT tu --(seg)>")
    result = run("validate", sample, "--dtd", dtd)
    assert f"{dtd}:2:1: malformed declaration" in result.stdout
    assert f"against {dtd}" in result.stderr
    assert "no such DTD" in run("validate", sample, "--dtd", tmp_path / "none").stderr


def test_row_09_undeclared_bytes(run, tmp_path):
    file = write(tmp_path / "a.sgml", "<body><tu><seg><w>č</body>", "iso-8859-2")
    assert re.match(r".*a\.sgml:1:19: .*--encoding", run("validate", file).stdout)
    assert run("validate", file, "--encoding", "latin2").exit_code == 0


def test_row_20_keep_going(run, sample, tmp_path):
    missing = tmp_path / "none.sgml"
    assert "valid" not in run("validate", missing, sample).stderr.replace(str(tmp_path), "")
    result = run("validate", missing, sample, "--keep-going")
    assert result.exit_code == 1
    assert f"{missing}: cannot be read" in result.stderr
    assert f"{sample}: valid" in result.stderr


@pytest.mark.parametrize(
    ("name", "text"), [("a.en", "Some text."), ("a.sgml", ""), ("a.xml", "<!-- -->")]
)
def test_row_18_nothing_is_never_valid(name, text, run, tmp_path):
    for path in (write(tmp_path / name, text), tmp_path):
        assert run("validate", path).exit_code == 1


def test_tmx_is_checked_against_its_dtd_if_that_is_given(shared):
    file = shared / "tmx/ImportTest1A.tmx"
    assert mwumark.validate(file).files[0][1:] == (None, None, "tmx14.dtd", ())
    assert messages(file, dtd=shared / "schemas/tmx14.dtd") == []


@pytest.mark.parametrize(
    ("folder", "style"),
    [
        ("tei-p5", "phr"),
        ("tei-p5", "span"),
        ("tei-p5", "mwu"),
        ("xces/opus", "mwu"),
        ("xces/uplug", "phr"),
    ],
)
def test_marked_real_corpora_have_sound_chains(folder, style, shared, tmp_path):
    result = mwumark.normalise(shared / folder, tmp_path, style=style)
    assert sum(language.marked for language in result.languages)
    assert messages(tmp_path) == []
