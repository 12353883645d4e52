import html
import os
import random
import re

import pytest

import mwumark
from mwumark import UsageError

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def written(folder, name, *lines):
    path = folder / name
    path.write_text("\n".join(lines) + "\n", "utf-8")
    return path


def forms(term):
    return {form.lower() for form in (term.term, *term.variants)}


def all_forms(found):
    return set().union(*map(forms, found))


@pytest.fixture(scope="module")
def english(sample):
    return mwumark.terms(sample, lang="en")


@pytest.fixture(scope="module")
def sentences(sample):
    segments = re.findall(r'<seg lang="en">(.*?)</seg>', sample.read_text("utf-8"), re.DOTALL)
    assert len(segments) > 50
    return [
        " ".join(html.unescape(re.sub("<[^>]*>", " ", segment)).split()) for segment in segments
    ]


def test_the_terms_of_the_sample_come_best_first(english):
    assert {"pump", "shaft seal", "float switch"} <= all_forms(english[:20])
    assert "direction of rotation" in all_forms(english)
    assert [term.score for term in english] == sorted((t.score for t in english), reverse=True)
    assert any(term.freq == 1 and " " in term.term for term in english)
    edges = {form.split()[end] for form in all_forms(english) for end in (0, -1)}
    assert edges.isdisjoint({"the", "of", "and", "is", "a", ",", "."})


def test_forms_are_attested_and_frequencies_are_their_counts(tmp_path, sentences):
    text = "\n".join(f" {sentence} " for sentence in sentences * 2)
    found = mwumark.terms(written(tmp_path, "pumps.en", text), tokenised=True, top=400)
    assert len(found) == 400
    for term in found:
        counts = [
            len(re.findall(f"(?= {re.escape(f)} )", text)) for f in (term.term, *term.variants)
        ]
        assert all(counts)
        assert sum(counts) == term.freq
        assert counts[1:] == sorted(counts[1:], reverse=True)


@pytest.mark.parametrize("name", ["army.en", "army.txt"])
def test_row_23_inflected_forms_are_one_term(tmp_path, name):
    path = written(
        tmp_path,
        name,
        "The armed forces were deployed in the north.",
        "He joined the armed forces in May.",
        "The budget of the armed forces has grown.",
        "An armed force crossed the border.",
    )
    (term,) = (term for term in mwumark.terms(path) if "armed" in term.term)
    assert (term.term, term.variants, term.freq) == ("armed force", ("armed forces",), 4)


@pytest.mark.parametrize(
    ("name", "shown", "others"),
    [
        ("a.sl", "izvorna koda", ["izvorne kode", "izvorne kode", "izvorno kodo", "Izvorna koda"]),
        ("a.sl", "predlog zakona", ["predlogu zakona", "predlogom zakona", "predlogu zakona"]),
        ("a.sl", "poslanska skupina", ["poslanski skupini", "poslanske skupine"]),
        ("a.sl", "začasna vlada", ["začasni vladi", "začasni vladi", "začasne vlade"]),
        ("a.fr", "réseau local", ["réseaux locaux", "réseaux locaux"]),
        ("a.nl", "elektrische generator", ["elektrische generatoren", "elektrische generatoren"]),
        ("a.ru", "топливный насос", ["топливного насоса", "топливного насоса"]),
        ("a.en", "HTML page", ["HTML pages", "HTML page", "html page", "HTML PAGE"]),
    ],
)
def test_the_form_shown_is_nearest_to_the_dictionary_form(tmp_path, name, shown, others):
    lines = (f"{'x' * (k + 1)}: ( {form} )" for k, form in enumerate([*others, shown]))
    best = mwumark.terms(written(tmp_path, name, *lines), min_words=2)[0]
    assert (best.term, set(best.variants)) == (shown, set(others) - {shown})


@pytest.mark.parametrize("numbered", [False, True])
def test_row_24_boilerplate_counts_once(tmp_path, sentences, numbered):
    def ranked(copies):
        notices = (
            f"Page {k if numbered else 1} is confidential property of Acme Holdings ."
            for k in range(copies)
        )
        units = (
            f'<tu><tuv xml:lang="en"><seg>{s}</seg></tuv></tu>' for s in (*sentences, *notices)
        )
        path = written(tmp_path, "memory.tmx", "<tmx><header/><body>", *units, "</body></tmx>")
        return [term.term for term in mwumark.terms(path)]

    assert ranked(500) == ranked(1)
    assert not re.search("Acme|confidential", " ".join(ranked(500)[:30]))


def test_row_23_the_words_of_a_lone_term_are_no_terms(tmp_path):
    path = written(tmp_path, "a.en", *["armed forces"] * 3, "armed force")
    assert [(term.term, term.freq) for term in mwumark.terms(path)] == [("armed force", 4)]


def test_no_term_reaches_over_a_dash(tmp_path):
    path = written(tmp_path, "menu.en", "Choose Tools - Options.", "Open the Tools - Options page.")
    assert all_forms(mwumark.terms(path, top=100)) >= {"tools", "options page"}
    assert "-" not in "".join(all_forms(mwumark.terms(path, top=100)))


def test_top_and_the_filters(sample, english):
    def found(**options):
        return mwumark.terms(sample, lang="en", **options)

    assert found(top=5) == english[:5]
    assert len(found(top=3 * len(english))) == 3 * len(english)
    assert min(len(term.term.split()) for term in found(min_words=3)) == 3
    assert min(term.freq for term in found(min_freq=4)) == 4
    assert [term.lang for term in mwumark.terms(sample, top=2)] == ["en", "en", "sl", "sl"]


def test_stop_words_leave_the_edges_of_terms(tmp_path, sample):
    stop = written(tmp_path, "stop.txt", "Valve", "suction")
    found = all_forms(mwumark.terms(sample, lang="en", stopwords=stop))
    assert "shaft seal" in found
    assert {form.split()[end] for form in found for end in (0, -1)}.isdisjoint({"valve", "suction"})


def test_excluded_terms_do_not_count_towards_top(tmp_path, sample, english):
    known = written(tmp_path, "known.txt", *(term.term.upper() for term in english[:7]))
    assert mwumark.terms(sample, lang="en", exclude=known, top=3) == english[7:10]


def test_decisions_are_carried_into_a_new_list(tmp_path, run, sample, english):
    review = written(tmp_path, "review.tsv", "term\tstatus", f"{english[1].term}\treject")
    result = run("terms", sample, "--lang", "en", "--decisions", review)
    header, *rows = (line.split("\t") for line in result.stdout.splitlines())
    assert header[:6] == ["lang", "term", "variants", "freq", "score", "status"]
    assert [row[1] for row in rows if row[5]] == [english[1].term]


def test_a_language_with_no_resources_gets_a_sensible_list(tmp_path, sentences):
    path = written(tmp_path, "pumps.txt", *sentences)
    found = all_forms(mwumark.terms(path, lang="qaa")[:40])
    assert len(found & {"shaft seal", "float switch", "suction pipe", "check valve", "pump"}) >= 4
    assert not any(form.startswith("the ") for form in found)


def tagged(folder, lines, tags):
    def word(token):
        form, lemma, tag = token.split("/")
        return f'<w lemma="{lemma}" {tags[tag]}>{form}</w>'

    body = "".join(f"<s>{' '.join(map(word, line.split()))}</s>" for line in lines)
    return written(folder, "tagged.xml", f'<TEI><text xml:lang="qaa"><p>{body}</p></text></TEI>')


@pytest.mark.parametrize(
    "tags",
    [
        {"N": 'ana="Ncmsn"', "V": 'ana="Vmip3s"', "C": 'ana="Sp"'},
        {"N": 'msd="UPosTag=NOUN|Case=Nom"', "V": 'msd="UPosTag=VERB"', "C": 'msd="UPosTag=ADP"'},
        {"N": 'pos="NN"', "V": 'pos="VBZ"', "C": 'pos="IN"'},
    ],
)
def test_lemmas_and_tags_are_used(tmp_path, tags):
    lines = [
        "kolum/kolum/C zarpo/zarpo/N mirek/mirek/N",
        "zarpo/zarpo/N ulbani/mirek/N kolum/kolum/C",
        "zarpo/zarpo/N mirek/mirek/N kolum/kolum/C tesvan/tesvan/V",
        "tesvan/tesvan/V",
        "kolum/kolum/C tesvan/tesvan/V",
    ]
    found = mwumark.terms(tagged(tmp_path, lines, tags))
    assert ("zarpo mirek", ("zarpo ulbani",)) in [(term.term, term.variants) for term in found]
    assert not re.search("kolum|tesvan", " ".join(all_forms(found)))


@pytest.mark.parametrize("method", ["ranked", "paper"])
@pytest.mark.parametrize("text", ["the of and", "1 2 3 .", "pump", "x", "la " * 5000, "- - -"])
def test_degenerate_texts_give_finite_scores(tmp_path, method, text):
    found = mwumark.terms(written(tmp_path, "odd.en", text), method=method)
    assert all(0 < term.score < float("inf") and term.term in text for term in found)
    assert bool(found) == (text.startswith("la") or (method == "ranked" and text in ("pump", "x")))


def test_threads_do_not_change_the_result(tmp_path, sentences):
    words, rng = " ".join(sentences).split(), random.Random(1)
    lines = (" ".join(rng.choices(words, k=12)) for _ in range(6000))
    path = written(tmp_path, "long.en", *lines)
    assert mwumark.terms(path, jobs=1) == mwumark.terms(path, jobs=3) != []


@pytest.mark.parametrize(
    "options",
    [{"top": 0}, {"method": "best"}, {"reference": os.devnull}, {"method": "paper", "model": "m"}],
)
def test_senseless_options_are_refused(sample, options):
    with pytest.raises(UsageError):
        mwumark.terms(sample, **options)


def test_a_stop_list_is_not_overwritten(tmp_path, run, sample):
    stop = written(tmp_path, "stop.tsv", "valve")
    assert run("terms", sample, "--stopwords", stop, "-o", stop).exit_code == 1
    assert stop.read_text() == "valve\n"


def test_real_texts_begin_with_their_key_terms(shared):
    found = mwumark.terms(shared / "elan-sgml" / "parl.sgml", top=30)
    assert {"national assembly", "deputy group", "državni zbor", "volilna enota"} <= all_forms(
        found
    )
    assert all_forms(found).isdisjoint({"ljubljana", "serbia", "july"})
