import random
import re
from pathlib import Path

import brute_force
import pytest
from corpora import elan, p5, random_runs, words, write
from lxml import etree

import mwumark

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def normalised(tmp_path, name, content, listed=None, **options):
    """The marked text, and the first language's summary."""
    if listed:
        options["units"] = write(tmp_path / "units.txt", "\n".join(listed))
    result = mwumark.normalise(write(tmp_path / name, content), tmp_path / "out", **options)
    return Path(result.files[0]).read_text("utf-8"), result.languages[0]


def bracketed(marked):
    """The first segment, with [] for a contiguous unit and {} for a piece of a gapped one."""

    def show(element):
        inner = " ".join(map(show, element))
        if element.tag == "mwu":
            return f"[{inner}]" if element.get("sequence", "cont") == "cont" else f"{{{inner}}}"
        return inner or element.text

    return show(etree.fromstring(marked).find(".//seg"))


def marked_places(segment):
    """The places of each unit's words, as lxml sees them, in any style."""
    tokens = list(segment.iter("{*}w"))
    ids = {f"#{token.get(XML_ID)}": place for place, token in enumerate(tokens)}
    found = [[ids[p] for p in span.get("target").split()] for span in segment.iter("{*}span")]
    pieces = {e.get("id") or f"#{e.get(XML_ID)}": e for e in segment.iter("{*}mwu", "{*}phr")}
    for piece in [piece for piece in pieces.values() if not piece.get("prev")]:
        found.append([])
        while piece is not None:
            found[-1] += map(tokens.index, piece.iter("{*}w"))
            piece = pieces.get(piece.get("next"))
    return sorted(map(tuple, found))


@pytest.mark.parametrize("style", ["mwu", "phr", "span"])
@pytest.mark.parametrize("seed", range(6))
def test_placement_equals_brute_force(tmp_path, monkeypatch, style, seed):
    monkeypatch.setattr("mwumark.markup.plan._BLOCK_TOKENS", 100)
    runs = random_runs(random.Random(seed), 3 + seed, 60, 14)
    content = p5("<p>" + "".join(f"<s>{words(' '.join(run))}</s>" for run in runs) + "</p>")
    marked, summary = normalised(tmp_path, "c.xml", content, style=style)
    scores = {unit.words: unit.score for unit in mwumark.extract(tmp_path / "c.xml")}
    judge = brute_force.occurrences if style == "span" else brute_force.placed
    expected = [sorted(judge(run, scores)) for run in runs]
    assert [marked_places(s) for s in etree.fromstring(marked).iter("{*}s")] == expected
    assert summary.marked == sum(map(len, expected)) > 0
    every = sum(len(brute_force.occurrences(run, scores)) for run in runs)
    assert summary.marked + sum(summary.skipped.values()) == every


def test_the_exact_tags(tmp_path):
    marked, _ = normalised(
        tmp_path, "c.sgml", elan("to allow users to"), ["to allow _ to", "to allow"]
    )
    assert (
        '<mwu sequence="non-cont" id="mwm.c.1" next="mwm.c.3"><mwu sequence="cont" id="mwm.c.2">'
        "<w>to</w> <w>allow</w></mwu></mwu> <w>users</w> "
        '<mwu sequence="non-cont" id="mwm.c.3" prev="mwm.c.1"><w>to</w></mwu></seg>'
    ) in marked


def test_row_14_an_element_is_not_split(tmp_path):
    content = p5("<p><s><w>old</w><name><w>New</w><w>York</w></name></s></p>")
    marked, summary = normalised(tmp_path, "c.xml", content, ["old New"])
    assert (marked, summary.skipped) == (content, {"crosses other markup or a special space": 1})
    marked, _ = normalised(tmp_path, "c.xml", content, ["old New"], style="span")
    assert marked_places(etree.fromstring(marked).find(".//{*}s")) == [(0, 1)]


def test_row_15_overlapping_units(tmp_path):
    marked, summary = normalised(tmp_path, "c.xml", elan("a b c"), ["b c", "a b"])
    assert (bracketed(marked), summary.units, summary.skipped) == (
        "[a b] c",
        2,
        {"overlaps another unit": 1},
    )


@pytest.mark.parametrize(
    ("existing", "listed", "expected"),
    [
        ("<mwu>{a} {b}</mwu> {c}", ["a b"], "[a b] c"),
        ("<mwu>{a} {b}</mwu> {c}", ["b c"], "[a b] c"),
        ("<mwu>{a} {b}</mwu> {c}", ["a b c"], "[[a b] c]"),
        ("{a} <mwu><mwu>{b}</mwu> {c}</mwu>", ["a b c"], "[a [[b] c]]"),
        ("<mwu>{a} {b} {c}</mwu>", ["a b", "b c"], "[[a b] c]"),
        ("<mwu>{a} {b}</mwu> {c} {a}", ["a b _ a"], "{[a b]} c {a}"),
        ("{open}{a} {b}</mwu> {c} {close}{a}</mwu>", ["a b", "a b _ a", "b _ a"], "{[a b]} c {a}"),
        ("{a} <!-- x --><?y?> {b} , {c}", ["a b", "b c"], "[a b] c"),
    ],
)
def test_existing_units_stay_and_count_as_taken(tmp_path, existing, listed, expected):
    parts = {word: words(word) for word in "abc"}
    parts["open"] = '<mwu sequence="non-cont" id="x" next="y">'
    parts["close"] = '<mwu sequence="non-cont" id="y" prev="x">'
    marked, _ = normalised(tmp_path, "c.xml", elan(existing.format(**parts)), listed)
    assert bracketed(re.sub("<[!?].*?>", "", marked)) == expected


def test_units_with_punctuation_are_listed_but_not_marked(tmp_path):
    content = elan("yes , sir", "yes , sir")
    marked, summary = normalised(tmp_path, "c.sgml", content, punctuation="count")
    assert (marked, summary.units, summary.skipped) == (content, 1, {"holds punctuation": 2})


def test_new_ids_avoid_the_old_in_any_case(tmp_path):
    content = elan("a b", "a b").replace('"u1"', '"MWM.C.1"').replace('"u2"', '"mwm.c.7"')
    marked, _ = normalised(tmp_path, "c.sgml", content)
    assert re.findall('<mwu [^>]*id="(.*?)"', marked) == ["mwm.c.8", "mwm.c.9"]


def test_ids_are_valid_names_whatever_the_file_is_called(tmp_path):
    names = ["1 č_x.sgml", "a.sgml", "A.xml", "x" * 40 + "1.sgml", "x" * 40 + "2.sgml"]
    files = mwumark.normalise(
        [write(tmp_path / n, elan("a b")) for n in names], tmp_path / "out"
    ).files
    ids = {re.search('<mwu [^>]*id="(.*?)"', Path(file).read_text())[1].lower() for file in files}
    assert len(ids) == len(names)
    assert all(re.fullmatch("[a-z][a-z0-9.-]{1,31}", name) for name in ids)


@pytest.mark.parametrize("style", ["phr", "span"])
def test_namespace_prefixes(tmp_path, style):
    content = p5(f"<p><s>{words('a b')}</s></p>")
    content = re.sub("<(/?)", r"<\1tei:", content).replace("xmlns=", "xmlns:tei=")
    marked, _ = normalised(tmp_path, "c.xml", content, ["a b"], style=style)
    assert etree.fromstring(marked).find(f".//{{http://www.tei-c.org/ns/1.0}}{style}") is not None


def test_a_phr_may_hold_a_space_element(tmp_path):
    marked, _ = normalised(tmp_path, "c.xml", p5("<p><s><w>a</w><c> </c><w>b</w></s></p>"), ["a b"])
    assert '<phr type="mwu" xml:id="mwm.c.1"><w>a</w><c> </c><w>b</w></phr>' in marked


def test_span_is_for_p5_alone(tmp_path):
    with pytest.raises(mwumark.InputError, match="TEI P5 only"):
        normalised(tmp_path, "c.sgml", elan("a b"), style="span")


@pytest.mark.parametrize("style", ["phr", "span"])
def test_marked_p5_has_no_new_schema_errors(shared, tmp_path, style):
    schema = etree.RelaxNG(file=shared / "schemas" / "tei_all.rng")

    def errors(path):
        schema.validate(etree.parse(path))
        return {error.message for error in schema.error_log}

    files = [
        Path(file) for file in mwumark.normalise(shared / "tei-p5", tmp_path, style=style).files
    ]
    assert len(files) == 4
    for file in files:
        assert f'<{style} type="mwu"' in file.read_text("utf-8")
        assert errors(file) <= errors(shared / "tei-p5" / file.name)


def test_an_unedited_list_marks_what_extraction_would(sample, tmp_path):
    mwumark.extract(sample, tmp_path / "units.tsv", key="lower")
    direct = mwumark.normalise(sample, tmp_path / "direct", key="lower")
    listed = mwumark.normalise(sample, tmp_path / "listed", units=tmp_path / "units.tsv")
    assert Path(listed.files[0]).read_bytes() == Path(direct.files[0]).read_bytes()


def test_terms_alone_are_marked(sample, tmp_path):
    (file,) = mwumark.normalise(sample, tmp_path, terms=True, lang="en").files
    marked = re.findall(r"<mwu[^>]*>((?:<w>\w+</w> ?)+)</mwu>", Path(file).read_text())
    phrases = {re.sub("<.*?>", "", phrase).lower() for phrase in marked}
    terms = {
        form.lower() for t in mwumark.terms(sample, lang="en") for form in (t.term, *t.variants)
    }
    assert len(phrases) > 5
    assert phrases <= terms
