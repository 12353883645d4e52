"""SENTA and the placement rules, written as plainly as they are defined. Slow, and the judge."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations


def in_window(offsets, window):
    return any(pivot <= window and offsets[-1] - pivot <= window for pivot in offsets)


def count(runs, window):
    """An n-gram is a tuple of (offset, word) pairs."""
    counts = Counter()
    for run in runs:
        for start in range(len(run)):
            later = range(1, min(2 * window + 1, len(run) - start))
            for size in range(len(later) + 1):
                for offsets in combinations(later, size):
                    counts[tuple((k, run[start + k]) for k in (0, *offsets))] += 1
    return counts


def sub_grams(gram):
    rests = (gram[:i] + gram[i + 1 :] for i in range(len(gram)))
    return [tuple((offset - rest[0][0], word) for offset, word in rest) for rest in rests]


def g_squared(f, a, b, total):
    table = [[f, a - f], [b - f, max(0, total - a - b + f)]]
    size = sum(map(sum, table))
    return 2 * math.fsum(
        table[i][j] * math.log(table[i][j] * size / (sum(table[i]) * (table[0][j] + table[1][j])))
        for i in (0, 1)
        for j in (0, 1)
        if table[i][j]
    )


def score(gram, counts, total, measure):
    """Exact where the measure is rational. For `pmi` it is the ratio, before its logarithm."""
    f, n = counts[gram], len(gram)
    a = [counts[rest] for rest in sub_grams(gram)]
    pairs = list(zip(a, (counts[((0, word),)] for _, word in gram), strict=True))

    def mean(formula):
        return Fraction(sum(formula(a, b) for a, b in pairs), n)

    if measure == "me":
        return Fraction(n * f * f, sum(a))
    if measure == "pmi":
        return f * total / mean(lambda a, b: a * b)
    if measure == "dice":
        return 2 * f / mean(lambda a, b: a + b)
    if measure == "scp":
        return f * f / mean(lambda a, b: a * b)
    if measure == "phi2":
        divisor = mean(lambda a, b: a * b * (total - a) * (total - b))
        return divisor and (f * total - mean(lambda a, b: a * b)) ** 2 / divisor
    return sum(Fraction(g_squared(f, a, b, total)) for a, b in pairs) / n


def units(runs, window=3, measure="me"):
    """{words, with None for a gap: (frequency, score)}"""
    counts = count(runs, window)
    total = sum(map(len, runs))
    scores = {gram: score(gram, counts, total, measure) for gram in counts if len(gram) > 1}
    standing = [gram for gram in scores if in_window([offset for offset, _ in gram], window)]
    beaten = {
        part
        for gram in standing
        if len(gram) > 2
        for part in sub_grams(gram)
        if scores[gram] >= scores[part]
    }
    return {
        tuple(dict(gram).get(offset) for offset in range(gram[-1][0] + 1)): (
            counts[gram],
            math.log2(scores[gram]) if measure == "pmi" else float(scores[gram]),
        )
        for gram in standing
        if counts[gram] > 1 and len(gram) <= 2 * window and gram not in beaten
        if len(gram) == 2 or all(scores[gram] >= scores[part] for part in sub_grams(gram))
    }


def occurrences(run, scores):
    """Each occurrence's places in one run, in the order in which they are placed."""
    found = []
    for words, value in scores.items():
        for start in range(len(run) - len(words) + 1):
            if all(word in (None, run[start + k]) for k, word in enumerate(words)):
                places = tuple(start + k for k, word in enumerate(words) if word)
                shape = "".join("1" if word else "0" for word in words)
                found.append(((None in words, -len(places), -value, start, shape), places))
    return [places for _, places in sorted(found)]


def placed(run, scores):
    """The occurrences that are marked inline."""
    taken, pieces, gapped_words = [], [], set()
    for places in occurrences(run, scores):
        starts = [place for place in places if place - 1 not in places]
        ends = [place for place in places if place + 1 not in places]
        own = [set(range(a, b + 1)) for a, b in zip(starts, ends, strict=True)]
        fits = all(a <= b or b <= a or not a & b for a in own for b in pieces)
        if fits and not (len(own) > 1 and gapped_words & set(places)):
            taken.append(places)
            pieces += own
            gapped_words |= set(places) if len(own) > 1 else set()
    return taken
