import pytest
from lxml import etree
from review.sheets import SUFFIXES, VERDICTS, load, reviewed, store, write
from translate.storage.omegat import OmegaTFile
from translate.storage.tbx import tbxfile

from mwumark.api.export_list import ExportedList, export_list
from mwumark.api.sheets import write_terms
from mwumark.core.errors import InputError, OutputError
from mwumark.formats.lists.exclusions import read_known_terms
from mwumark.terminology.bilingual.pairs import Pair
from mwumark.terminology.terms import Term

EXPORTED = [
    (source, target) for status, source, target in VERDICTS if target and status != "rejected"
]
XML_SCHEMA = """<schema xmlns="http://www.w3.org/2001/XMLSchema"
targetNamespace="http://www.w3.org/XML/1998/namespace">
<attribute name="lang" type="language"/></schema>"""


@pytest.fixture
def sheet(tmp_path):
    return reviewed(tmp_path / "g.csv")


def pairs_in(store):
    return [(unit.source, unit.target) for unit in store.units]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_translate_toolkit_reads_tbx_2(tmp_path, suffix):
    counts = export_list(reviewed(tmp_path / f"g{suffix}"), "tbx", tmp_path / "a.tbx")
    assert counts == ExportedList(entries=5, undecided=2, rejected=1, untranslated=1)
    assert pairs_in(tbxfile.parsefile(str(tmp_path / "a.tbx"))) == EXPORTED


def test_tbx_2_is_valid(tmp_path, sheet, shared):
    class XmlNamespace(etree.Resolver):
        def resolve(self, url, public_id, context):
            return self.resolve_string(XML_SCHEMA, context) if url.endswith("/xml.xsd") else None

    parser = etree.XMLParser()
    parser.resolvers.add(XmlNamespace())
    schema = etree.XMLSchema(etree.parse(shared / "schemas/tbx.xsd", parser))
    export_list(sheet, "tbx", tmp_path / "a.tbx")
    schema.assertValid(etree.parse(tmp_path / "a.tbx"))


def test_tbx_3_has_its_own_names_and_the_reviews_details(tmp_path, sheet):
    export_list(sheet, "tbx3", tmp_path / "a.tbx")
    tree = etree.parse(tmp_path / "a.tbx")

    def texts(path):
        return tree.xpath(f"{path}/text()", namespaces={"t": "urn:iso:std:iso:30042:ed-2"})

    concepts = "/t:tbx[@type='TBX-Basic'][@style='dca']/t:text/t:body/t:conceptEntry"
    assert texts(f"{concepts}/t:langSec[@xml:lang='sl']/t:termSec/t:term") == [
        t for _, t in EXPORTED
    ]
    assert texts("//t:note") == ["see ISO 9906; table 2"]
    assert texts("//t:descrip[@type='context']")[0] == '"Fit a check valve," he said.'
    assert len(texts("//t:termNote[.='preferredTerm-admn-sts']")) == 6


@pytest.mark.parametrize("to", ["tbx", "tbx3"])
def test_row_26_tokens_stay_text_in_tbx(tmp_path, to):
    texts = ["<script>", "=sum(a1)", "-l", "1-2", "a&b ]]>"]
    write(tmp_path / "g.csv", [Pair(text, "x\x0by") for text in texts])
    export_list(tmp_path / "g.csv", to, tmp_path / "a.tbx")
    assert [t.text for t in etree.parse(tmp_path / "a.tbx").iter("{*}term")][::2] == texts
    assert read_known_terms(tmp_path / "a.tbx", "en") == set(texts)


def test_omegat_gets_a_line_for_each_pair_and_synonym(tmp_path, sheet):
    store(sheet, [*load(sheet), {"source": "tap", "target": "pipa | ventil"}])
    export_list(sheet, "omegat", tmp_path / "glossary.txt")
    read = OmegaTFile.parsefile(str(tmp_path / "glossary.txt"))
    assert pairs_in(read) == [*EXPORTED, ("tap", "pipa"), ("tap", "ventil")]
    assert read.units[2].getnotes() == "see ISO 9906; table 2"


def test_accepted_leaves_out_the_undecided(tmp_path, sheet):
    export_list(sheet, "tbx", tmp_path / "a.tbx", accepted=True)
    assert pairs_in(tbxfile.parsefile(str(tmp_path / "a.tbx"))) == EXPORTED[:3]


def test_a_pair_that_one_sheet_rejects_stays_out(tmp_path, sheet):
    write(tmp_path / "other.tsv", [Pair("does not", "ne"), Pair("impeller", "rotor")])
    export_list([tmp_path / "other.tsv", sheet], "tbx", tmp_path / "a.tbx")
    assert sorted(pairs_in(tbxfile.parsefile(str(tmp_path / "a.tbx")))) == sorted(EXPORTED)


def test_a_term_list_is_a_monolingual_term_base(tmp_path):
    write_terms([Term("sl", "čep", ("čepa",), 2, 0.5)], tmp_path / "t.tsv", signature="", inputs=[])
    export_list(tmp_path / "t.tsv", "tbx", tmp_path / "a.tbx")
    assert read_known_terms(tmp_path / "a.tbx", "sl") == {"čep"}
    with pytest.raises(InputError, match="needs the columns `source` and `target`"):
        export_list(tmp_path / "t.tsv", "omegat", tmp_path / "a.txt")


@pytest.mark.parametrize("to", ["tbx", "omegat"])
def test_a_term_base_that_has_grown_since_is_not_replaced(tmp_path, sheet, to):
    path = tmp_path / "base"
    for _ in range(2):
        export_list(sheet, to, path)
    path.write_bytes(path.read_bytes().replace(b"rotor", b"kolo"))
    with pytest.raises(OutputError, match="has been edited"):
        export_list(sheet, to, path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("source,target\na,b\n", ":2: TBX needs each term's language"),
        ("status,source,target\nno,a,b\n", "nothing to export"),
        ("<body><w>a</w></body>\n", "needs a glossary or a term list"),
    ],
)
def test_what_cannot_be_exported_says_why(tmp_path, text, message):
    (tmp_path / "g.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        export_list(tmp_path / "g.csv", "tbx", tmp_path / "a.tbx")
    assert not (tmp_path / "a.tbx").exists()
