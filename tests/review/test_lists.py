import datetime
import random
import zipfile

import openpyxl
import pytest
import xlsxwriter
from review.sheets import SUFFIXES, reviewed

from mwumark.api.sheets import without_known, write_terms
from mwumark.core.errors import InputError
from mwumark.formats.lists.exclusions import read_known_terms
from mwumark.formats.lists.units import Listed, read_listed
from mwumark.formats.lists.words import read_words
from mwumark.terminology.terms import Term


@pytest.fixture
def saved(tmp_path):
    def save(text, name="list.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("text", "name", "encoding"),
    [
        ('term\nčep, izpustni\n5" pipe\n', "a.txt", "utf-8"),
        ('\r\nterm \r\n\r\n c\u030cep,\xa0izpustni\t\r\n5" pipe', "a.txt", "utf-8-sig"),
        ('term\r"čep, izpustni"\r"5"" pipe"\r', "a.txt", "utf-16"),
        ('Term\r\nterm\r\n"čep, izpustni"\r\n"5"" pipe"\r\n', "a.csv", "utf-8-sig"),
        ('term;;\nterm;;\nčep, izpustni;;\n;;\n"5"" pipe";;\n', "a.csv", "utf-8"),
        ('term\tizraz\nčep, izpustni\tx\n5" pipe\ty\n', "pairs.txt", "utf-8"),
        ('status,term\n,term\nno,junk\nok,"čep, izpustni"\n,"5"" pipe"\n', "a.csv", "utf-8"),
    ],
)
def test_word_lists_as_editors_save_them(saved, text, name, encoding):
    assert read_words(saved(text, name, encoding)) == ["term", "čep, izpustni", '5" pipe']


def test_a_legacy_encoding_is_named_and_not_guessed(saved):
    with pytest.raises(InputError, match=r"list\.txt:2:1: the byte 0xE8 .* CSV UTF-8"):
        read_words(saved("pump\nčep\n", encoding="cp1250"))


def test_a_unit_list_gives_its_rows(saved):
    path = saved(
        "Score;Unit;shape;LANG;key;file\n"
        "0,5;to allow _ to;1.101;EN;lower;a.xml\n"
        "2;to allow;1101;en;;\n"
        "2;to allow us to;1101,00;en;;\n"
        ";fuel  pump;;;;\n",
        "units.csv",
    )
    assert read_listed(path) == [
        Listed("en", "to allow _ to", "1101", "lower", 0.5, "a.xml", 2),
        Listed("en", "to allow", None, "lower", 2.0, None, 3),
        Listed("en", "to allow us to", None, "lower", 2.0, None, 4),
        Listed(None, "fuel pump", None, "lower", None, None, 5),
    ]


def test_a_bare_list_gives_its_phrases(saved):
    listed = read_listed(saved("fuel pump\n\nturn _ off\n"))
    assert [(u.lang, u.text, u.line) for u in listed] == [
        (None, "fuel pump", 1),
        (None, "turn _ off", 3),
    ]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_glossary_gives_both_languages_less_what_was_rejected_or_replaced(tmp_path, suffix):
    listed = read_listed(reviewed(tmp_path / f"g{suffix}"))
    assert {u.key for u in listed} == {"lower"}
    assert [u.text for u in listed if u.lang == "en"] == [
        *("check valve", "check valves", "pump housing", "flow rate", "flow rates"),
        *("vent screw", "water hammer", "impeller"),
    ]
    assert [u.text for u in listed if u.lang == "sl"] == [
        *("protipovratni ventil", "protipovratnega ventila", "ohišje črpalke", "ohišjem črpalke"),
        *("pretok", "odzračevalni vijak", "rotor"),
    ]


def test_a_term_list_gives_terms_and_variants(tmp_path):
    terms = [
        Term("en", "armed force", ("armed forces",), 4, 0.9),
        Term("sl", "a b", (), 2, 0.1, "rejected"),
    ]
    write_terms(terms, tmp_path / "t.tsv", signature="", inputs=[])
    assert [u.text for u in read_listed(tmp_path / "t.tsv")] == ["armed force", "armed forces"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("unit,score\na b,high\n", ":2: the score 'high' is not a number"),
        ("unit,freq,key\na b,2,stem\n", ":2: the key must be"),
        ("term,status\na b,ok\nc d,perhaps\n", ":3: the status 'perhaps' is not known"),
        ('term,status\n"a b,ok\nc d,no\n', ":2: check the quotation marks"),
        ("term,status,status\na b,ok,no\n", ":1: two columns are named 'status'"),
        ("term,freq\n#NAME?,2\n", ":2: a spreadsheet has turned"),
        ("en,a b,11\nen,c d,11\n", ":1: it has several columns, but no header"),
        ('{"term": "a b"}\n[1]\n', ":2: this line is not one JSON object"),
        ("term,note,check\na b,x,y,k_aaaaaaaabbbbccccdddd\n", ":2: the cells of this row are not"),
        ("\n", "it lists nothing"),
        ("PK\3\4 cut short", r"not a readable \.xlsx"),
    ],
)
def test_a_faulty_list_is_refused_with_its_place(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_listed(saved(text, "list.csv"))


def test_an_entry_that_became_a_date_is_refused(tmp_path):
    book = openpyxl.Workbook()
    for row in ["term", "freq"], ["fuel pump", 2], [datetime.date(2026, 1, 2), 2]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match=":3: a spreadsheet has turned this entry into 2026-01-02"):
        read_listed(tmp_path / "t.xlsx")


def test_a_workbook_is_read_by_its_results_and_past_its_cover(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "u.xlsx") as book:
        book.add_worksheet("cover").write(0, 0, "For the client")
        sheet = book.add_worksheet()
        sheet.write_row(2, 1, ["unit", "shape", "status"])
        sheet.write_row(3, 1, ["a _ b", 101])
        sheet.write_row(4, 1, ["c d", 11])
        sheet.write_formula(4, 3, '=IF(C5<100,"no","yes")', None, "no")
    assert [(u.text, u.shape, u.line) for u in read_listed(tmp_path / "u.xlsx")] == [
        ("a _ b", "101", 4)
    ]


def test_a_workbook_that_expands_without_bound_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "u.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(130 << 20))
    with pytest.raises(InputError, match="limit"):
        read_listed(tmp_path / "u.xlsx")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_damaged_sheet_is_read_or_refused_by_name(tmp_path, suffix):
    path = reviewed(tmp_path / f"g{suffix}")
    data, chance, refused = path.read_bytes(), random.Random(7), 0
    for _ in range(60):
        at = chance.randrange(len(data))
        path.write_bytes(
            data[:at]
            + chance.choice([b'"', b"\t", b"\n", b"\xff", b"{"])
            + data[at + chance.choice([0, 9, 9999]) :]
        )
        try:
            read_listed(path)
        except InputError as error:
            assert error.file == str(path)
            refused += 1
    assert refused


TBX2 = """<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif xml:lang="sl"><text><body><termEntry>
<langSet xml:lang="EN-us"><ntig><termGrp><term>Check
  <hi>valve</hi></term></termGrp></ntig></langSet>
<langSet xml:lang="sl"><tig><term>čep</term></tig></langSet></termEntry></body></text></martif>"""
TBX3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body><conceptEntry>
<langSec xml:lang="en"><termSec><term>check valve</term></termSec></langSec>
<langSec xml:lang="sl"><termSec><term>čep</term></termSec></langSec>
</conceptEntry></body></text></tbx>"""


@pytest.mark.parametrize(
    ("text", "name", "encoding"),
    [
        (TBX2, "a.tbx", "utf-16"),
        (TBX3, "a.xml", "utf-8-sig"),
        ("Client terms\nID;en-GB;sl;Definition\n1;Check valve;čep;a thing\n", "a.csv", "utf-8"),
        ("Slovene\tEnglish term\nčep\tcheck valve\n", "a.txt", "utf-16"),
        ("lang,term,status\nen,check valve,preferred\nsl,čep,deprecated\n", "a.csv", "utf-8"),
        ("source,target,source_lang,target_lang\nčep,check valve,sl,en\n", "a.csv", "utf-8"),
    ],
)
def test_term_bases_are_read_by_language(saved, text, name, encoding):
    path = saved(text, name, encoding)
    assert read_known_terms(path, "en-GB") == {"check valve"}
    assert read_known_terms(path, "sl") == {"čep"}
    assert read_known_terms(path, "fr") == set()
    assert read_known_terms(path, "und") == {"check valve", "čep"}


def test_a_headless_glossary_counts_in_any_language(saved):
    path = saved("check valve\tčep\ta comment\n")
    assert read_known_terms(path, "en") == {"check valve", "čep"}


def test_real_term_bases(shared):
    assert {"copiste", "scribe"} <= read_known_terms(shared / "tbx/maryland.tbx", "fr")
    assert "copiste" not in read_known_terms(shared / "tbx/maryland.tbx", "en")


def test_a_term_base_draws_in_no_other_file(saved):
    other = saved("secret", "other.txt")
    doctype = f'<!DOCTYPE tbx [<!ENTITY x SYSTEM "{other.as_uri()}">]>'
    with pytest.raises(InputError, match=r"a\.tbx:2:"):
        read_known_terms(saved(doctype + TBX3.replace("check valve", "&x;"), "a.tbx"), "en")


def test_a_term_is_excluded_by_any_of_its_forms(saved):
    terms = [
        Term("en", "armed force", ("armed forces",), 4, 0.9),
        Term("en", "driver ’s three-phase seat", (), 2, 0.5),
        Term("en", "force", (), 2, 0.5),
        Term("sl", "armed forces", (), 2, 0.5),
    ]
    base = saved("lang,term\nen,Armed Forces\nen,driver's three phase seat\n", "a.csv")
    assert without_known(terms, base) == terms[2:]
