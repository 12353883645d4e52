"""The report in headless Chromium: the one that MWUMARK_CHROMIUM names, else the one on PATH."""

import csv
import os
import re
from collections import Counter

import pytest
from playwright.sync_api import expect, sync_playwright
from translate.storage.tbx import tbxfile

import mwumark
from mwumark.api.export_list import export_list
from mwumark.export.report import page as report_page
from mwumark.formats.lists.units import read_listed

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]


@pytest.fixture(scope="module")
def browser(program):
    path = os.environ.get("MWUMARK_CHROMIUM") or program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="module")
def pumps(sample, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "pumps.html"
    mwumark.report(sample, path)
    return path


@pytest.fixture
def show(browser):
    """Opens a report offline. A script error, a dialogue or any request fails the test."""
    context = browser.new_context(offline=True, viewport={"width": 1280, "height": 720})
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
    page.on(
        "request",
        lambda sent: (
            sent.resource_type == "document" or sent.url.startswith("blob:") or faults.append(sent)
        ),
    )

    def open_report(path, view="overview"):
        page.goto(f"{path.as_uri()}#/{view}")
        expect(page.locator("nav [aria-current=true]")).to_contain_text(view.title())
        return page

    yield open_report
    context.close()
    assert not faults


def search(page, text):
    page.keyboard.press("/")
    page.locator("#search").fill(text)
    page.keyboard.press("Enter")


def chosen(page):
    return page.locator("#rows [aria-selected=true] [role=gridcell]")


def download(page, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download sheet").click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_the_figures_are_those_of_the_unit_list(sample, pumps, show):
    page, units = show(pumps), mwumark.extract(sample)
    for figures, card in zip(mwumark.report(sample), page.locator(".card").all(), strict=True):
        own = [unit for unit in units if unit.lang == figures.tag]
        lengths = Counter((unit.shape.count("1"), "0" in unit.shape) for unit in own)
        assert figures.lengths == [
            (str(n), lengths[n, False], lengths[n, True]) for n in range(2, 7)
        ]
        line = re.compile(f'^<seg lang="{figures.tag}">.*', re.MULTILINE)
        words = "".join(line.findall(sample.read_text())).count("</w>")
        assert card.locator("dd").all_inner_texts()[:2] == ["137", f"{words:,}"]
        twice = sum(unit.freq == 2 for unit in own) / len(own)
        expect(card.locator(".stack").first).to_have_text(f"{twice:.0%}")


def test_the_share_of_units_that_a_unit_translates(tmp_path, show):
    # One unit is translated by a unit, and one by a single word.
    terms = [("check valve", "protipovratni ventil"), ("pressure gauge", "manometer")]
    lines = [(f"x{n} {en} y{n}", f"x{n} {sl} y{n}") for n, (en, sl) in enumerate(terms * 8)]
    for side, tag in enumerate(["en", "sl"]):
        (tmp_path / f"a.{tag}").write_text("".join(f"{line[side]}\n" for line in lines))
    inputs = [tmp_path / "a.en", tmp_path / "a.sl"]
    english, slovene = (
        figures.translated for figures in mwumark.report(inputs, tmp_path / "r.html")
    )
    assert (english.sampled, english.units, english.words) == (2, 1, 1)
    assert (slovene.sampled, slovene.units) == (1, 1)
    expect(show(tmp_path / "r.html").locator(".share strong")).to_have_text(["50%", "100%"])


def test_a_row_shows_both_sides_with_nested_and_gapped_units(pumps, show):
    page = show(pumps, "pairs")
    search(page, "shaft seal")
    page.get_by_role("gridcell", name="shaft seal", exact=True).click()
    expect(page.locator("#contexts > p")).to_have_text("In 6 segments, 6 with this translation")
    first = page.locator(".context").first
    expect(first.locator(".id")).to_have_text("pumps.1")
    expect(first.locator("mark:not(.translation)")).to_have_text(["shaft", "seal"])
    expect(first.locator("mark.translation")).to_have_text(["tesnilo", "gredi"])
    under_shaft = first.locator(".token", has_text="shaft").locator(".lane")
    titles = [lane.get_attribute("title") for lane in under_shaft.all()]
    assert titles == ["shaft seal", "double mechanical shaft seal"]
    expect(first.locator("[lang=en] .token:has(.gapped:not(.gap))")).to_have_text(
        ["Turn", "the", "off"]
    )
    expect(first.locator("[lang=en] .token:has(.gap)")).to_have_text(["motor"])


@pytest.mark.parametrize("options", [{}, {"key": "lower", "punctuation": "count"}])
def test_the_page_finds_each_unit_as_often_as_it_was_counted(sample, tmp_path, show, options):
    mwumark.report(sample, tmp_path / "r.html", **options)
    found = show(tmp_path / "r.html", "units").evaluate(
        """async () => {
            const found = [];
            for (let left = +document.querySelector("#table").ariaRowCount - 1; left; left--) {
                await new Promise(requestAnimationFrame);
                const cells = document.querySelector("[aria-selected=true]").children;
                const marked = document.querySelectorAll("#contexts mark:not(.translation)");
                found.push([cells[1].textContent, cells[2].textContent, marked.length]);
                const down = new KeyboardEvent("keydown", {key: "j", bubbles: true});
                document.body.dispatchEvent(down);
            }
            return found;
        }"""
    )
    marked = {(lang, text): count for lang, text, count in found}
    units = mwumark.extract(sample, **options)
    assert marked.keys() == {(unit.lang, unit.text) for unit in units}
    for unit in units:
        if unit.freq <= 20:  # As many contexts as are shown at once.
            assert marked[unit.lang, unit.text] == unit.freq * unit.shape.count("1")


def test_tables_are_searched_filtered_and_sorted(sample, pumps, show):
    page = show(pumps, "units")
    page.get_by_label("Language").select_option("sl")
    search(page, "CRPALK")
    expected = [u for u in mwumark.extract(sample) if u.lang == "sl" and "črpalk" in u.text]
    page.get_by_role("columnheader", name="Unit").click()
    texts = sorted((unit.text for unit in expected), key=str.lower)
    expect(page.locator("#rows .unit")).to_have_text(texts)
    page.get_by_role("columnheader", name="Unit").click()
    expect(page.locator("#rows .unit")).to_have_text(texts[::-1])
    search(page, "")
    page.get_by_label("Language").select_option("")
    page.get_by_role("columnheader", name="Freq").click()
    expect(chosen(page).nth(4)).to_have_text(str(max(u.freq for u in mwumark.extract(sample))))
    page.keyboard.press("End")
    expect(chosen(page).nth(4)).to_have_text("2")
    expect(chosen(page).first).to_be_in_viewport()
    assert page.locator("#rows > *").count() < 50


def test_decisions_survive_a_reload_and_download_as_a_sheet(sample, pumps, show, tmp_path):
    page = show(pumps, "pairs")
    rows = mwumark.glossary(sample, source="en", target="sl")
    expect(chosen(page).nth(1)).to_have_text(rows[0].source)
    page.keyboard.type("arc")
    page.keyboard.type('=a, "č"\nrkunask again\n')
    page.reload()
    statuses = ["accepted", "rejected", "corrected", ""]
    expect(page.locator("#tally")).to_have_text(f"3 of {len(rows)} decided")
    assert page.locator("#rows .status").all_inner_texts()[:4] == statuses

    sheet = download(page, tmp_path)
    with open(sheet, encoding="utf-8-sig", newline="") as file:
        saved = list(csv.DictReader(file))
    assert (saved[2]["target"], saved[3]["note"]) == ('\'=a, "č"', "ask again")
    again = mwumark.glossary(sample, source="en", target="sl", decisions=sheet)
    assert [pair.status for pair in again[:4]] == statuses
    assert again[4:] == rows[4:]
    export_list(sheet, "tbx", tmp_path / "a.tbx", accepted=True)
    exported = [(u.source, u.target) for u in tbxfile.parsefile(str(tmp_path / "a.tbx")).units]
    assert exported == [(rows[0].source, rows[0].target), (rows[2].source, '=a, "č"')]


def test_decisions_outlive_their_rows_and_keep_to_their_corpus(sample, show, tmp_path):
    mwumark.report(sample, tmp_path / "all.html")
    mwumark.report(sample, tmp_path / "few.html", top=2)
    mwumark.report(sample.with_suffix(".tmx"), tmp_path / "other.html", top=2)
    page = show(tmp_path / "all.html", "terms")
    page.keyboard.press("End")
    page.keyboard.press("r")
    term = chosen(page).nth(2).inner_text()
    expect(show(tmp_path / "other.html", "terms").locator("#tally")).to_have_text("0 of 4 decided")
    sheet = download(show(tmp_path / "few.html", "terms"), tmp_path)
    assert [t.term for t in mwumark.terms(sample, decisions=sheet) if t.status] == [term]
    mwumark.report(sample.with_suffix(".tmx"), tmp_path / "next.html", decisions=sheet)
    expect(show(tmp_path / "next.html", "terms").locator("#tally")).to_contain_text("1 of ")


def test_reviewed_units_download_as_a_unit_list(sample, pumps, show, tmp_path):
    page = show(pumps, "units")
    search(page, "Turn the _ off")
    page.keyboard.press("r")
    kept = {
        (u.lang, u.text, u.shape) for u in mwumark.extract(sample) if u.text != "Turn the _ off"
    }
    assert {(u.lang, u.text, u.shape) for u in read_listed(download(page, tmp_path))} == kept


def test_row_26_tokens_stay_text_in_html(tmp_path, show):
    hostile = "</script><script>alert(1)</script> <img/src=x/onerror=alert(2)>$data<!--"
    corpus = tmp_path / "a&amp;b.en"
    corpus.write_text("".join(f"w{n} {hostile} v{n}\n" for n in range(3)))
    mwumark.report(corpus, tmp_path / "r.html", tokenised=True)
    page = show(tmp_path / "r.html", "units")
    expect(chosen(page).nth(2)).to_have_text(hostile)
    expect(page.locator(".context").first.locator("mark")).to_have_text(hostile.split())
    assert page.title().startswith(corpus.name)
    expect(page.locator("nav a")).to_have_text(
        [re.compile(f"^{n}") for n in ("Over", "Terms", "Units")]
    )


def test_a_large_corpus_is_capped_and_says_so(sample, tmp_path, show, monkeypatch):
    monkeypatch.setattr(report_page, "MAX_TOKENS", 600)
    monkeypatch.setattr(report_page, "MAX_UNITS", 20)
    mwumark.report(sample, tmp_path / "r.html", top=10)
    notes = show(tmp_path / "r.html").locator(".notes")
    expect(notes).to_contain_text("the best 10 of the")
    expect(notes).to_contain_text(re.compile(r"Contexts come from (5\d\d|600) of the"))
    page = show(tmp_path / "r.html", "pairs")
    for _ in range(10):
        expect(page.locator("#contexts > p")).to_contain_text("of the part of the corpus")
        source = chosen(page).nth(1).inner_text()
        expect(page.locator(".context mark").first).to_contain_text(source[:4], ignore_case=True)
        expect(page.locator(".context").first.locator(".side")).to_have_count(2)
        page.keyboard.press("j")


def test_a_long_segment_gives_a_context_for_each_stretch(tmp_path, show):
    stretches = (" ".join(f"w{n}x{k}" for k in range(200)) + " fuel pump" for n in range(25))
    (tmp_path / "a.en").write_text(" ".join(stretches))
    mwumark.report(tmp_path / "a.en", tmp_path / "r.html")
    page = show(tmp_path / "r.html", "units")
    expect(page.locator(".context mark")).to_have_text(["fuel", "pump"] * 20)
    page.get_by_role("button", name="More contexts").click()
    expect(page.locator(".context").last).to_contain_text("w24x199")
    expect(page.get_by_role("button", name="More contexts")).to_be_hidden()


def test_of_many_languages_two_are_paired(tmp_path, show):
    words = {"sl": "tlačna posoda", "fr": "réservoir sous pression", "en": "pressure tank"}
    units = "".join(
        "<tu>"
        + "".join(
            f'<tuv xml:lang="{tag}"><seg>x{n} {text}</seg></tuv>' for tag, text in words.items()
        )
        + "</tu>"
        for n in range(4)
    )
    (tmp_path / "m.tmx").write_text(
        f'<tmx version="1.4"><header/><body>{units}</body></tmx>', "utf-8"
    )
    for name, asked, expected in [
        ("default", {}, ["sl", "fr"]),
        ("from", {"source": "EN"}, ["en", "fr"]),
        ("into", {"target": "sl"}, ["fr", "sl"]),
        ("both", {"source": "en", "target": "sl"}, ["en", "sl"]),
    ]:
        assert len(mwumark.report(tmp_path / "m.tmx", tmp_path / f"{name}.html", **asked)) == 3
        page = show(tmp_path / f"{name}.html", "pairs")
        assert page.get_by_role("columnheader").all_inner_texts()[1:3] == expected


def test_the_command_refuses_what_it_cannot_do(run, sample, tmp_path):
    (tmp_path / "a.en").write_text("one two\nthree\n")
    (tmp_path / "a.sl").write_text("ena dva\n")
    page = tmp_path / "r.html"
    for arguments, status, message in [
        ([sample, "-o", tmp_path / "review.xlsx"], 2, "a report is a web page"),
        ([sample, "-o", page, "--source", "de"], 1, "found: en, sl"),
        ([tmp_path / "a.en", "-o", page, "--source", "en"], 1, "no other language is aligned"),
        ([tmp_path / "a.en", tmp_path / "a.sl", "-o", page], 1, "a.sl"),
        ([tmp_path / "a.en", "-o", tmp_path / "a.en"], 1, "this is an input"),
    ]:
        result = run("report", *arguments)
        assert (result.exit_code, message in result.stderr) == (status, True), result.stderr
    assert not page.exists()
    assert run("report", tmp_path / "a.en", "-o", page).stderr.startswith("en: 0 units")
