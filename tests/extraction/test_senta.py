import math
import random
from collections import Counter
from itertools import chain

import brute_force
import numpy as np
import pytest
from corpora import elan, random_runs, write
from nltk.collocations import BigramAssocMeasures

import mwumark
from mwumark.core.settings import Settings
from mwumark.extraction.senta import elect
from mwumark.extraction.shapes import window_table

MEASURES = ["me", "pmi", "dice", "phi2", "llr", "scp"]


def extracted(tmp_path, runs, **options):
    path = write(tmp_path / "c.sgml", elan(*(" ".join(run) for run in runs)))
    return {unit.words: (unit.freq, unit.score) for unit in mwumark.extract(path, **options)}


@pytest.mark.parametrize("name", ["parl", "kmet"])
def test_real_units_equal_the_expected_list(run, shared, name):
    listed = run("extract", shared / "elan-sgml" / f"{name}.sgml").stdout.splitlines()
    expected = (shared / "expected" / f"{name}.units.tsv").read_text("utf-8").splitlines()
    assert ["\t".join(line.split("\t")[:5]) for line in listed] == expected


def test_both_releases_of_a_text_give_the_same_units(shared):
    sgml = mwumark.extract(shared / "elan-sgml" / "parl.sgml")
    assert mwumark.extract(shared / "elan-2.0" / "parl-xx.tei") == sgml


@pytest.mark.parametrize("window", [1, 2, 3, 4, 5])
def test_mutual_expectation_equals_brute_force(tmp_path, window):
    rng, compared = random.Random(window), 0
    for _ in range(12 if window < 4 else 4):
        runs = random_runs(rng, rng.randint(2, 12), 30 if window < 4 else 8, 2 * window + 3)
        expected = brute_force.units(runs, window)
        assert extracted(tmp_path, runs, window=window) == expected
        compared += len(expected)
    assert compared > 10


@pytest.mark.parametrize("window", [1, 2, 3, 4])
@pytest.mark.parametrize("measure", MEASURES[1:])
def test_other_measures_equal_brute_force(tmp_path, measure, window):
    rng = random.Random(f"{measure}{window}")
    for _ in range(6 if window < 3 else 2):
        runs = random_runs(rng, rng.randint(2, 12), 20 if window < 4 else 8, 2 * window + 2)
        expected = brute_force.units(runs, window, measure)
        found = extracted(tmp_path, runs, window=window, measure=measure)
        assert found == {words: pytest.approx(value) for words, value in expected.items()}


@pytest.mark.parametrize(
    ("measure", "theirs"),
    [("pmi", "pmi"), ("dice", "dice"), ("phi2", "phi_sq"), ("llr", "likelihood_ratio")],
)
def test_bigram_scores_equal_nltk(tmp_path, measure, theirs):
    runs = random_runs(random.Random(1), 12, 300, 2)
    singles = Counter(word for run in runs for word in run)
    found = extracted(tmp_path, runs, measure=measure)
    assert len(found) > 20
    for (first, second), (freq, score) in found.items():
        counts = freq, (singles[first], singles[second]), singles.total()
        assert score == pytest.approx(getattr(BigramAssocMeasures, theirs)(*counts), abs=1e-9)


@pytest.mark.parametrize(("window", "shapes"), [(3, 43), (5, 683)])
def test_number_of_shapes(window, shapes):
    assert window_table(window).sum() == shapes


def test_frequencies_past_sixteen_bits():
    runs = [list("abc"), list("abd"), list("ebc"), list("fab")]
    copies = [70_000, 66_000, 3, 2]
    numbers = [[*map(ord, run), -1] * n for run, n in zip(runs, copies, strict=True)]
    words = np.array([-1, *chain(*numbers)], np.int32)
    election = elect(words, Settings(window=1))
    expected = brute_force.units(
        [r for r, n in zip(runs, copies, strict=True) for _ in range(n)], 1
    )
    assert sorted(zip(election.freqs, election.scores, strict=True)) == sorted(expected.values())
    assert max(election.freqs) > 1 << 17


def test_filters_change_no_election(sample):
    every = mwumark.extract(sample)
    assert mwumark.extract(sample, min_freq=3) == [unit for unit in every if unit.freq >= 3]
    assert mwumark.extract(sample, contiguous=True) == [u for u in every if "0" not in u.shape]


def test_threads_change_nothing(shared):
    folder = shared / "elan-2.0"
    assert mwumark.extract(folder, jobs=1, window=4) == mwumark.extract(folder, jobs=5, window=4)


def test_per_file_counts_each_text_alone(tmp_path):
    paths = [
        write(tmp_path / f"{n}.sgml", elan("oil pump", "air valve", text))
        for n, text in enumerate(["oil pump", "air valve"])
    ]
    assert {(u.text, u.freq) for u in mwumark.extract(paths)} == {("oil pump", 3), ("air valve", 3)}
    alone = [(u.file, u.text, u.freq) for u in mwumark.extract(paths, per_file=True)]
    assert alone == [(str(paths[0]), "oil pump", 2), (str(paths[1]), "air valve", 2)]


def test_keys(tmp_path):
    segments = ["Oil pump", "oil pump", '<w>oil</w> <w lemma="pump">pumps</w>']
    path = write(tmp_path / "c.sgml", elan(*segments))
    found = {
        key: [(u.text, u.freq) for u in mwumark.extract(path, key=key)]
        for key in ("form", "lower", "lemma")
    }
    assert found == {"form": [], "lower": [("oil pump", 2)], "lemma": [("oil pump", 2)]}
    with pytest.raises(mwumark.InputError, match="no lemmas"):
        mwumark.extract(write(path, elan("oil pump")), key="lemma")


def test_punctuation_ends_a_run_unless_it_is_counted(tmp_path):
    path = write(tmp_path / "c.sgml", elan("yes , sir", "yes , sir"))
    assert mwumark.extract(path) == []
    assert [unit.text for unit in mwumark.extract(path, punctuation="count")] == ["yes , sir"]


def test_row_11_no_unit_crosses_segments(tmp_path):
    found = extracted(tmp_path, [["add", "fuel"], ["pump", "it"]] * 5)
    assert set(found) == {("add", "fuel"), ("pump", "it")}


def test_row_12_short_words_stay(tmp_path):
    found = extracted(tmp_path, [["send", "a", "file"], ["vrata", "v", "hišo"]] * 4)
    assert set(found) == {("send", "a", "file"), ("vrata", "v", "hišo")}


@pytest.mark.parametrize("measure", MEASURES)
def test_row_13_scores_are_finite(tmp_path, measure):
    for runs in ([["la", "la", "la", "la", "la", "la", "x"]], [["la", "la"]] * 3):
        found = extracted(tmp_path, runs, measure=measure)
        assert found.keys() == brute_force.units(runs, 3, measure).keys()
        assert all(math.isfinite(score) for _, score in found.values())


@pytest.mark.parametrize("options", [{"window": 6}, {"min_freq": 1}, {"key": "stem"}, {"windw": 2}])
def test_wrong_settings_are_refused(sample, options):
    with pytest.raises(mwumark.UsageError):
        mwumark.extract(sample, **options)
