"""`--method paper` against a plain reading of the ELAN paper's section 7.2."""

import random
from collections import Counter

import pytest

import mwumark
from mwumark import InputError
from mwumark.terminology import paper

STOP = ["the", "of", "and"]


def made_up(path, seed):
    rng = random.Random(seed)
    words = [f"word{k}" for k in range(30)]
    pool = words + STOP * 8
    phrases = [rng.choices(pool, k=rng.randint(2, 6)) for _ in range(60)]
    lines = [[*rng.choices(pool, k=2), *rng.choice(phrases), rng.choice(pool)] for _ in range(250)]
    path.write_text("\n".join(map(" ".join, lines)))
    return lines


def expected(paths, texts, references, stop):
    found = set()
    for unit in mwumark.extract(paths, contiguous=True):
        kept = [place for place, word in enumerate(unit.words) if word not in stop]
        words = unit.words[kept[0] : kept[-1] + 1] if kept else ()
        for lines, reference in zip(texts, references, strict=True):
            here, there = (Counter(w for line in t for w in line) for t in (lines, reference))
            keys = [
                w
                for w in words
                if w not in stop and here[w] * there.total() > there[w] * here.total()
            ]
            occurs = any(f" {' '.join(words)} " in f" {' '.join(line)} " for line in lines)
            if (
                len(words) > 1
                and occurs
                and len(keys) >= {2: 1, 3: 2, 4: 2, 5: 3, 6: 3}[len(words)]
            ):
                found.add(" ".join(words))
    assert len(found) > 5
    return found


@pytest.fixture(autouse=True)
def three_stop_words(monkeypatch):
    monkeypatch.setattr(paper, "STOP_WORDS", len(STOP))


@pytest.mark.parametrize("seed", range(3))
def test_keywords_stand_out_against_a_reference(tmp_path, seed):
    path, other, stop = tmp_path / "text.en", tmp_path / "other.en", tmp_path / "stop.txt"
    text, reference = made_up(path, seed), made_up(other, seed + 10)
    stop.write_text("word1\n")
    found = mwumark.terms(path, method="paper", reference=other, stopwords=stop)
    assert {term.term for term in found} == expected(path, [text], [reference], [*STOP, "word1"])


@pytest.mark.parametrize("seed", range(3))
def test_each_text_stands_out_against_the_others(tmp_path, seed):
    paths = [tmp_path / "one.en", tmp_path / "two.en"]
    texts = [made_up(path, seed + 10 * number) for number, path in enumerate(paths)]
    found = mwumark.terms(paths, method="paper")
    assert {term.term for term in found} == expected(paths, texts, texts[::-1], STOP)


def test_one_text_stands_out_against_general_language(sample):
    found = {term.term: term.freq for term in mwumark.terms(sample, method="paper", lang="en")}
    assert found["float switch"] == 3
    assert not any(term.startswith("the ") for term in found)


def test_a_reference_in_another_language_is_refused(tmp_path, sample):
    made_up(tmp_path / "other.fr", 0)
    with pytest.raises(InputError, match="no text in 'en'; found: fr"):
        mwumark.terms(sample, method="paper", reference=tmp_path / "other.fr")
