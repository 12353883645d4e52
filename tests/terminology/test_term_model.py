import json
import random

import lightgbm
import numpy as np
import pytest

import mwumark
from mwumark.terminology.evaluation import score_list
from mwumark.terminology.ranked.fitting import _plain
from mwumark.terminology.ranked.forest import DEPTH, Forest
from mwumark.terminology.ranked.model import DEFAULT_MODEL, default_model
from mwumark.terminology.ranked.ranking import cut_off


def test_our_trees_predict_what_lightgbm_does():
    table = np.random.default_rng(0).integers(0, 20, (1000, 3)).astype(float)
    labels = (table[:, 0] * table[:, 1] > 60) ^ (table[:, 2] > 15)
    settings = {"objective": "cross_entropy", "max_depth": DEPTH, "verbose": -1, "num_threads": 1}
    booster = lightgbm.train(settings, lightgbm.Dataset(table, labels), 20)
    trees = [_plain(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
    ours = Forest("abc", trees).predict(dict(zip("abc", table.T, strict=True)))
    assert ours == pytest.approx(booster.predict(table), abs=0.005)


def test_the_cut_off_has_the_best_expected_f1():
    rng = np.random.default_rng(0)
    chances, forms = rng.random(200) ** 3, rng.integers(1, 4, 200)

    def expected_f1(rows):
        return (chances * forms)[rows].sum() / (forms[rows].sum() + (chances * forms).sum() / 0.9)

    best = max(expected_f1(chances >= threshold) for threshold in chances)
    assert expected_f1(cut_off(chances, forms, 0.9)) == pytest.approx(best)


def test_the_shipped_model_is_numbers_and_a_notice():
    text = DEFAULT_MODEL.read_text("utf-8")
    assert default_model().dumps() == text
    assert all(word in default_model().notice for word in ("ACTER", "RSDO5", "CC BY-NC-SA 4.0"))
    for stage in ("screen", "ranker"):
        assert set(json.dumps(json.loads(text)[stage]["trees"])) <= set("[], -.0123456789e")


def test_the_shipped_model_fits_the_present_features(shared):
    """It learnt from this text, so this shows no quality, only that it needs no refitting."""
    text = shared / "terms" / "equi.en"
    rows = [(term.term, *term.variants) for term in mwumark.terms(text, tokenised=True)]
    gold = text.with_name("equi.en.gold").read_text("utf-8").splitlines()
    assert score_list(rows, gold).overall.f1 > 0.55


def labelled(path, seed):
    """A text whose terms, unlike real ones, are just the words that follow `very`."""
    rng = random.Random(seed)
    words = ["".join(rng.choices("bcdfgklmpr", k=7)) for _ in range(900)]
    terms, others = words[:300], words[300:]
    lines = (f"the {rng.choice(others)} is very {rng.choice(terms)} ." for _ in range(1000))
    path.write_text("\n".join(lines))
    path.with_name(f"{path.name}.gold").write_text("\n".join(terms))
    return terms


def test_users_can_fit_their_own_model(tmp_path, run):
    model, seen, unseen = tmp_path / "model.json", tmp_path / "seen.en", tmp_path / "unseen.en"
    labelled(seen, 1)
    gold = labelled(unseen, 2)
    assert run("fit", seen, "-o", model, "--notice", "Ours.").exit_code == 0
    assert json.loads(model.read_text())["notice"] == ["Ours."]

    def precision(**options):
        rows = [(term.term,) for term in mwumark.terms(unseen, top=200, **options)]
        return score_list(rows, gold).overall.precision

    assert precision(model=model) > 0.95
    assert precision() < 0.5


def test_fitting_needs_gold_terms_that_occur(tmp_path, run):
    text = tmp_path / "text.en"
    text.write_text("The pump is running.")
    assert "text.en.gold" in run("fit", text, "-o", tmp_path / "m.json").stderr
    (tmp_path / "text.en.gold").write_text("horse")
    assert "none of the gold terms" in run("fit", text, "-o", tmp_path / "m.json").stderr


@pytest.mark.parametrize(
    "change",
    [
        {"format": "other"},
        {"density": None},
        {"ranker": []},
        {"ranker": {"features": ["length"], "trees": []}},
        {"ranker": {"features": ["length"], "trees": [[7, 0.5, 1, 2]]}},
        {"ranker": {"features": ["length"], "trees": [[0, 0.5, 1]]}},
        {"ranker": {"features": ["length"], "trees": [float("nan")]}},
        {"ranker": {"features": [], "trees": [1.0]}},
        {"ranker": {"features": ["colour"], "trees": [1.0]}},
    ],
)
def test_a_damaged_model_gives_a_message(tmp_path, run, sample, change):
    path = tmp_path / "model.json"
    path.write_text(json.dumps(json.loads(DEFAULT_MODEL.read_text("utf-8")) | change))
    result = run("terms", sample, "--model", path)
    assert result.exit_code == 1
    assert "model" in result.stderr
