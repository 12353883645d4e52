import csv
import random
import re
from dataclasses import replace

import openpyxl
import pytest
from corpora import tmx, words, write
from lxml import etree

import mwumark
from mwumark.terminology.bilingual import mentions

EN_SL = "--source", "en", "--target", "sl"
KNOWN = {
    "suction pipe": "sesalna cev",
    "shaft seal": "tesnilo gredi",
    "stainless steel": "nerjavno jeklo",
    "relief valve": "varnostni ventil",
    "flow rate": "pretok",
    "electric motor": "elektromotor",
    "pump": "črpalka",
}


@pytest.fixture(scope="module")
def memory(sample):
    return sample.with_suffix(".tmx")


@pytest.fixture(scope="module")
def units(memory):
    """The sample's English and Slovene text, by unit id."""
    found = etree.parse(memory).iter("tu")
    return {unit.get("tuid"): tuple(seg.text for seg in unit.iter("seg")) for unit in found}


@pytest.fixture(scope="module")
def segments(units):
    return list(units.values())


def aligned(folder, segments, languages=("en", "sl")):
    halves = zip(languages, zip(*segments, strict=True), strict=True)
    return [write(folder / f"a.{lang}", "".join(f"{t}\n" for t in texts)) for lang, texts in halves]


def translate(inputs, terms, source="en", target="sl", **options):
    return mwumark.glossary(inputs, source=source, target=target, translate=terms, **options)


def targets(*arguments, **options):
    return {pair.source: pair.target for pair in translate(*arguments, **options)}


def table(result):
    assert result.exit_code == 0, result.stderr
    header, *rows = (line.split("\t") for line in result.stdout.splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


def count(forms, texts):
    pattern = rf"(?<![\w-])(?:{'|'.join(map(re.escape, forms))})(?![\w-])"
    return sum(len(re.findall(pattern, text, re.I)) for text in texts)


def test_the_command_lists_terms_with_their_translations(run, sample):
    result = run("glossary", sample, *EN_SL)
    rows = table(result)
    assert list(rows[0])[:5] == ["status", "source", "target", "alternatives", "score"]
    assert KNOWN.items() <= {row["source"]: row["target"] for row in rows}.items()
    empty = [not row["target"] for row in rows]
    assert empty == sorted(empty)
    assert f"{len(rows)} terms, {empty.count(False)} with a translation" in result.stderr


def test_either_language_may_be_the_source(sample):
    found = targets(sample, ["tesnilo gredi", "pretok"], "sl", "en")
    assert found == {"tesnilo gredi": "shaft seal", "pretok": "flow rate"}


def test_formats_give_the_same_pairs(sample, memory, segments, tmp_path):
    found = [translate(inputs, KNOWN) for inputs in (sample, memory, aligned(tmp_path, segments))]
    first, *others = ([replace(pair, example_id="") for pair in pairs] for pairs in found)
    assert others == [first, first]


def test_frequencies_and_examples_are_those_of_the_text(memory, units):
    english, slovene = zip(*units.values(), strict=True)
    pairs = [pair for pair in mwumark.glossary(memory, source="en", target="sl") if pair.target]
    assert len(pairs) > 40
    for pair in pairs:
        ours, theirs = (pair.source, *pair.source_variants), (pair.target, *pair.target_variants)
        assert units[pair.example_id] == (pair.example_source, pair.example_target)
        assert count(ours, [pair.example_source]) and count(theirs, [pair.example_target])
        assert pair.source_freq == count(ours, english)
        assert pair.target_freq >= count(theirs, slovene) >= count([pair.target], slovene) > 0
        assert 0 < pair.pair_freq <= min(pair.source_freq, pair.target_freq)


def test_threads_and_batches_change_nothing(sample, monkeypatch):
    whole = mwumark.glossary(sample, source="en", target="sl", jobs=1)
    monkeypatch.setattr(mentions, "_BATCH", 7)
    assert mwumark.glossary(sample, source="en", target="sl", jobs=4) == whole


def test_given_terms_are_echoed_in_order(run, sample, tmp_path):
    typed = [
        "SHAFT Seal",
        "jet engine",
        "float switches",
        "pump",
        "pump",
        "_ pump",
        "...",
        "pump _",
    ]
    listed = write(tmp_path / "terms.txt", "\ufeff" + "\r\n".join(typed) + "\r\n\r\n")
    rows = table(run("glossary", sample, *EN_SL, "--translate", listed))
    assert [row["source"] for row in rows] == typed
    expected = ["tesnilo gredi", "", "plovno stikalo", "črpalka", "črpalka", "", "", ""]
    assert [row["target"] for row in rows] == expected
    assert rows[2]["source_variants"] == "float switch"


def test_nothing_to_look_up(run, sample, tmp_path):
    assert translate(sample, []) == []
    assert targets(sample, ["jet engine", ""]) == {"jet engine": "", "": ""}
    result = run("glossary", sample, *EN_SL, "--translate", write(tmp_path / "none.txt", "\n"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "none.txt" in result.stderr


def test_row_23_the_dictionary_form_is_shown_though_it_is_rare(segments, tmp_path):
    more = [
        ("Clean the fuel filter with care.", "Skrbno očistite gorivno mrežico."),
        ("Remove the fuel filter first.", "Najprej odstranite gorivno mrežico."),
        ("Replace the fuel filter every year.", "Vsako leto zamenjajte gorivno mrežico."),
        ("Check the fuel filter again.", "Znova preverite gorivno mrežico."),
        ("If the fuel filter is dry, stop.", "Če je gorivna mrežica suha, nehajte."),
    ]
    (pair,) = translate(aligned(tmp_path, segments + more), ["fuel filter"])
    assert (pair.target, pair.target_variants) == ("gorivna mrežica", ("gorivno mrežico",))
    assert (pair.source_freq, pair.target_freq, pair.pair_freq) == (5, 5, 5)


def test_synonyms_are_alternatives(segments, tmp_path):
    frames = [
        ("The {} is dry.", "{} je suha."),
        ("The {} leaks.", "{} pušča."),
        ("Where is the {}?", "Kje je {}?"),
        ("The {} is hot.", "{} je vroča."),
        ("The {} is new.", "{} je nova."),
        ("The {} is old.", "{} je stara."),
    ]
    names = ["loputa"] * 4 + ["zaklopka"] * 2
    more = [(a.format("flap"), b.format(n)) for (a, b), n in zip(frames, names, strict=True)]
    (pair,) = translate(aligned(tmp_path, segments + more), ["flap"])
    assert (pair.target, pair.alternatives, pair.pair_freq) == ("loputa", ("zaklopka",), 4)


def test_a_heading_loses_its_capital_and_a_name_does_not(segments, tmp_path):
    more = [
        ("Winter storage", "Zimsko skladiščenje"),
        ("National Assembly", "Državni Zbor"),
        ("The pump is made in Slovenia.", "Črpalka je izdelana za Slovenijo."),
    ]
    found = targets(
        aligned(tmp_path, segments + more), ["winter storage", "national assembly", "slovenia"]
    )
    assert list(found.values()) == ["zimsko skladiščenje", "Državni Zbor", "Slovenijo"]


def test_row_24_boilerplate_counts_but_does_not_outvote(segments, tmp_path):
    more = [("Ask about the pump.", "Vprašajte o agregatu.")] * 500
    (pair,) = translate(aligned(tmp_path, segments + more), ["pump"])
    assert (pair.target, pair.source_freq, pair.pair_freq) == ("črpalka", 520, 20)


def test_untranslated_segments_do_not_outvote(segments, tmp_path):
    more = [(text, text) for text, _ in segments if "shaft seal" in text] * 3
    assert targets(aligned(tmp_path, segments + more), ["shaft seal"]) == {
        "shaft seal": "tesnilo gredi"
    }


def test_unrelated_segments_give_no_targets(segments, tmp_path):
    english, slovene = map(list, zip(*segments, strict=True))
    random.Random(1).shuffle(slovene)
    found = translate(aligned(tmp_path, list(zip(english, slovene, strict=True))), KNOWN)
    assert sum(bool(pair.target) for pair in found) <= 1
    assert all(pair.score < 0.6 and pair.source_freq for pair in found)


def test_a_misaligned_pair_is_no_evidence(segments, tmp_path):
    wrong = (
        "Open the suction pipe, the relief valve, the flywheel and the terminal box of the motor.",
        "Garancija ne velja za zmrzal, strelo, poplavo, potres in podobne nesreče.",
    )
    (pair,) = translate(aligned(tmp_path, [*segments, wrong]), ["flywheel"])
    assert (pair.target, pair.source_freq) == ("", 1)


def test_long_segments_are_paired_and_their_examples_cut(segments, tmp_path):
    pages = [
        tuple(map(" ".join, zip(*segments[at : at + 15], strict=True))) for at in range(0, 130, 15)
    ]
    (pair,) = translate(aligned(tmp_path, [*pages, ("pump " * 900, "ne")]), ["shaft seal"])
    assert pair.target == "tesnilo gredi"
    assert "shaft seal" in pair.example_source.lower() and "…" in pair.example_source


def test_row_10_tags_select_their_variants(segments, tmp_path):
    first = write(tmp_path / "a.tmx", tmx(*({"SL-01": b, "EN-GB": a} for a, b in segments[:60])))
    second = write(tmp_path / "b.tmx", tmx(*({"en_US": a, "sl": b} for a, b in segments[60:])))
    (pair,) = translate([first, second], ["pump"], "EN", "sl")
    assert (pair.target, pair.source_freq) == ("črpalka", 20)
    assert 0 < translate([first, second], ["pump"], "en-gb")[0].source_freq < 20


def test_row_10_variants_in_one_file_stay_apart(run, segments, tmp_path):
    both = ({"en-GB": a, "en-US": a.replace("pump", "pumper"), "sl": b} for a, b in segments)
    file = write(tmp_path / "a.tmx", tmx(*both))
    result = run("glossary", file, *EN_SL)
    assert result.exit_code == 1 and "en-GB or en-US" in result.stderr
    assert targets(file, ["pump"], "en-GB", "en-US") == {"pump": "pumper"}
    result = run("glossary", file, "--source", "de", "--target", "sl")
    assert result.exit_code == 1 and "en-GB, en-US, sl" in result.stderr


def test_row_17_units_may_lack_a_language(run, segments, tmp_path):
    lone = [
        {"en": f"The jet engine is part {n}.", "de": f"Das Triebwerk ist Teil {n}."}
        for n in "abcde"
    ]
    file = write(
        tmp_path / "a.tmx", tmx(*lone, {"sl": "Sam."}, *({"en": a, "sl": b} for a, b in segments))
    )
    found = {pair.source: pair.target for pair in mwumark.glossary(file, source="en", target="sl")}
    assert KNOWN.items() <= found.items() and "jet engine" not in found
    result = run("glossary", file, "--source", "de", "--target", "sl")
    assert result.exit_code == 1 and "no de text is aligned with sl text" in result.stderr


def test_row_21_unequal_files_are_refused(run, segments, tmp_path):
    files = aligned(tmp_path, segments[:12])
    write(files[1], "Ena.\n" * 11)
    result = run("glossary", *files, *EN_SL)
    assert (result.exit_code, result.stdout) == (1, "")
    assert {"12", "11"} <= set(re.findall(r"\d+", result.stderr.replace(str(tmp_path), "")))


def test_row_28_links_may_be_many_to_many_empty_or_stated_twice(segments, tmp_path):
    for lang, texts in zip(("en", "sl"), zip(*segments, strict=True), strict=True):
        spaced = (re.sub(r"([^\w\s-])", r" \1 ", text) for text in (*texts, "pump črpalka"))
        body = (
            f'<s id="s{n}">{words(text).replace("c>", "w>")}</s>' for n, text in enumerate(spaced)
        )
        write(tmp_path / lang / "a.xml", f"<document>{''.join(body)}</document>")
    groups = [
        " ".join(f"s{n}" for n in range(at, min(at + 2, len(segments))))
        for at in range(0, len(segments), 2)
    ]
    links = [*(f"{group};{group}" for group in groups), f";s{len(segments)}", f"s{len(segments)};"]
    body = "".join(f'<link xtargets="{link}"/>' for link in links)
    for name in "en-sl.xml", "again.xml":
        group = f'<linkGrp fromDoc="en/a.xml" toDoc="sl/a.xml">{body}</linkGrp>'
        write(tmp_path / name, f"<cesAlign>{group}</cesAlign>")
    found = translate(tmp_path, KNOWN)
    assert {pair.source: pair.target for pair in found} == KNOWN
    assert found[-1].source_freq == 20


def test_row_26_terms_stay_text_in_a_workbook(sample, tmp_path):
    translate(sample, ["=SUM(A1)", "1-2"], output=tmp_path / "a.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").worksheets[0]["B"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=SUM(A1)", "s"), ("1-2", "s")]


def test_known_terms_are_excluded_and_do_not_count(run, sample, tmp_path):
    best = [row["source"] for row in table(run("glossary", sample, *EN_SL, "--top", 6))]
    known = write(tmp_path / "known.txt", f"{best[0].upper()}\n{best[2]}\n")
    rows = table(run("glossary", sample, *EN_SL, "--top", 4, "--exclude", known))
    assert [row["source"] for row in rows] == [best[1], *best[3:]]


@pytest.mark.parametrize("again", ["old.csv", "new.csv"])
def test_a_review_outlasts_a_new_run(run, sample, memory, tmp_path, again):
    def rows_of(path):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return {row["source"]: row for row in csv.DictReader(file)}

    sheet = tmp_path / "old.csv"
    assert run("glossary", sample, *EN_SL, "-o", sheet).exit_code == 0
    rows = rows_of(sheet)
    rows["pump"] |= {"status": "accepted", "target": "pumpa"}
    rows["shaft seal"]["status"] = "rejected"
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows["pump"])
        writer.writeheader()
        writer.writerows(rows.values())
    decisions = ("--decisions", sheet) if again == "new.csv" else ()
    assert run("glossary", memory, *EN_SL, "-o", tmp_path / again, *decisions).exit_code == 0
    rows = rows_of(tmp_path / again)
    assert (rows["pump"]["target"], rows["shaft seal"]["status"]) == ("pumpa", "rejected")


def test_the_list_of_terms_is_never_overwritten(run, sample, tmp_path):
    listed = write(tmp_path / "terms.tsv", "pump\n")
    assert run("glossary", sample, *EN_SL, "--translate", listed, "-o", listed).exit_code == 1
    assert listed.read_text() == "pump\n"


@pytest.mark.parametrize(
    "arguments",
    [("--source", "en", "--target", "EN"), (*EN_SL, "--top", 5, "--translate", "a.txt")],
)
def test_wrong_usage(run, sample, arguments):
    assert run("glossary", sample, *arguments).exit_code == 2


def test_unaligned_text_is_refused(run, tmp_path):
    files = write(tmp_path / "a.en", "A pump.\n"), write(tmp_path / "b.sl", "Črpalka.\n")
    result = run("glossary", *files, *EN_SL)
    assert result.exit_code == 1 and "aligned" in result.stderr
