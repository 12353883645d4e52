import random
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

from mwumark.core.arrays import bounds_of
from mwumark.terminology.bilingual import aligner, hmm
from mwumark.terminology.bilingual.cells import MAX_WORDS, Sentences, tabulate


def sentences(lists, first_spelling=0):
    words = np.array([word for words in lists for word in words], np.int32)
    spellings = np.arange(words.max() + 1, dtype=np.int32) + first_spelling
    return Sentences(words, bounds_of(np.array([len(words) for words in lists])), spellings)


def enumerated(odds):
    """The chance of each link, from every alignment there is."""
    steps, states = odds.shape
    reach = len(hmm.JUMPS) // 2

    def jump(size):
        near = hmm.JUMPS[size + reach] if abs(size) <= reach else 0
        return near + (1 - hmm.JUMPS.sum()) / states

    sums, total = np.zeros(odds.shape), 0
    for walk in product([None, *range(states)], repeat=steps):
        links = [(step, state) for step, state in enumerate(walk) if state is not None]
        places = [-1, *(state for _, state in links), states]
        weight = np.prod([jump(b - a) for a, b in pairwise(places)])
        weight *= np.prod([odds[link] for link in links])
        total += weight
        for link in links:
            sums[link] += weight
    return sums / total


@pytest.mark.parametrize(("steps", "states"), [(1, 1), (3, 1), (3, 2), (1, 6), (4, 3), (4, 6)])
def test_posteriors_equal_those_of_all_alignments(steps, states):
    odds = np.random.default_rng(steps * states).lognormal(0, 2, (steps, states)).astype(np.float32)
    expected = enumerated(odds.astype(float))
    hmm.posteriors(odds, steps, states, hmm.Trellis.sized(8))
    assert odds == pytest.approx(expected, abs=1e-5)


def test_cells_share_an_entry_just_where_their_words_are_equal():
    rng = random.Random(1)
    halves = [[rng.choices(range(9), k=rng.randint(1, 7)) for _ in range(60)] for _ in range(2)]
    cells, counts = tabulate(*map(sentences, halves))
    met = [pair for ours, theirs in zip(*halves, strict=True) for pair in product(ours, theirs)]
    entries = [cells.rows[a] + slot for (a, _), slot in zip(met, cells.slots, strict=True)]
    assert len(set(zip(met, entries, strict=True))) == len(set(met)) == len(set(entries))
    expected = Counter()
    for ours, theirs in zip(*halves, strict=True):
        for pair in product(ours, theirs):
            expected[pair] += 1 / max(len(ours), len(theirs))
    assert counts[entries] == pytest.approx([expected[pair] for pair in met], rel=1e-4)


def test_a_word_may_meet_more_words_than_a_row_has_slots():
    theirs = [[word] for word in (*range(70_000), 3)]
    cells, counts = tabulate(sentences([[0]] * 70_000 + [[1]]), sentences(theirs))
    assert counts[: cells.rows[1]].sum() == 70_000
    assert counts[cells.rows[1] :].tolist() == [1]


def test_cells_grow_in_step_with_a_long_segment():
    cells, _ = tabulate(sentences([[0] * 20_000]), sentences([[0] * 30_000]))
    assert len(cells.slots) <= 20_000 * MAX_WORDS


def cipher(count):
    """A language that has one word for each of ours, swaps some neighbours and adds a particle."""
    rng = random.Random(2)
    ours, theirs, places, start = [], [], [], 0
    for _ in range(count):
        words = rng.sample(range(200), rng.randint(3, 14))
        order = list(range(len(words)))
        for at in range(0, len(words) - 1, 2):
            if words[at] % 2:
                order[at : at + 2] = at + 1, at
        order.insert(rng.randint(0, len(words)), None)
        ours.append(words)
        theirs.append([200 if at is None else words[at] * 7 % 200 for at in order])
        places += [start + order.index(at) for at in range(len(words))]
        start += len(order)
    return sentences(ours), sentences(theirs, 1000), places


def best_targets(found):
    spans = pairwise(found.bounds.tolist())
    return [
        int(found.targets[a + found.strengths[a:b].argmax()]) if a < b else -1 for a, b in spans
    ]


def test_it_finds_the_links_of_a_cipher():
    ours, theirs, places = cipher(300)
    assert np.mean(np.equal(best_targets(aligner.align(ours, theirs, 1)), places)) > 0.99


def test_threads_change_no_bit(monkeypatch):
    monkeypatch.setattr(aligner, "_BATCH_CELLS", 500)
    ours, theirs, _ = cipher(300)
    one, many = (aligner.align(ours, theirs, jobs) for jobs in (1, 5))
    for name in ("bounds", "targets", "strengths", "confirmed"):
        assert getattr(one, name).tobytes() == getattr(many, name).tobytes()
