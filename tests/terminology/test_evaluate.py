import pytest

import mwumark
from mwumark import InputError

TERMS = """\
lang\tterm\tvariants\tstatus
en\tFuel pump\tfuel pumps | fuel pump\t
en\tof course\t\t
en\tvalve\t\trejected
en\tAC / DC\t\t
en\tseal\tseals\t
sl\tčrpalka\t\t
"""


@pytest.fixture
def gold(tmp_path):
    path = tmp_path / "gold.txt"
    path.write_text("fuel pump\nac/dc\nseals\nvalve\noil filter\n")
    return path


@pytest.fixture
def listed(tmp_path):
    path = tmp_path / "terms.tsv"
    path.write_text(TERMS, "utf-8")
    return path


def test_the_measures_of_a_term_list(run, listed, gold):
    result = run(
        "evaluate", listed, "--gold", gold, "--lang", "en", "--at", 2, "--at", 4, "--at", 5
    )
    assert dict(line.split("\t") for line in result.stdout.splitlines()[1:]) == {
        "listed": "6",
        "gold": "5",
        "correct": "3",
        "precision": "0.5000",
        "recall": "0.6000",
        "f1": "0.5455",
        "multiword_listed": "4",
        "multiword_gold": "2",
        "multiword_correct": "1",
        "multiword_precision": "0.2500",
        "multiword_recall": "0.5000",
        "multiword_f1": "0.3333",
        "precision_at_2": "0.5000",
        "precision_at_4": "0.7500",
    }


@pytest.mark.parametrize(
    ("content", "lang"),
    [
        ("lang\tunit\tshape\nen\toil filter\t11\nen\tfuel _ pump\t101\n", None),
        ("oil filter\nof the\n", None),
        ("status\tsource\ttarget\n\toil filter\tfilter\n\tof the\tod\n", None),
        ("source\ttarget\tsource_lang\ttarget_lang\nx\toil filter\tsl\ten\ny\tz\tsl\ten\n", "en"),
    ],
)
def test_every_kind_of_list_is_scored(listed, gold, content, lang):
    listed.write_text(content)
    overall = mwumark.evaluate(listed, gold, lang=lang).overall
    assert (overall.listed, overall.correct) == (2, 1)


@pytest.mark.parametrize("suffix", ["tsv", "csv", "xlsx", "jsonl"])
def test_a_written_list_agrees_with_itself(tmp_path, sample, gold, suffix):
    path = tmp_path / f"own.{suffix}"
    found = mwumark.terms(sample, path, lang="sl")
    gold.write_text("\n".join(f for term in found for f in (term.term, *term.variants)), "utf-8")
    assert mwumark.evaluate(path, gold).overall.f1 == 1


@pytest.mark.parametrize(("lang", "message"), [(None, "give --lang"), ("fr", "found: en, sl")])
def test_languages_are_never_mixed(listed, gold, lang, message):
    with pytest.raises(InputError, match=message):
        mwumark.evaluate(listed, gold, lang=lang)


def test_an_empty_gold_list_is_refused(run, listed, gold):
    gold.write_text("\n")
    result = run("evaluate", listed, "--gold", gold, "--lang", "en")
    assert result.exit_code == 1
    assert gold.name in result.stderr
