"""Repeats the experiments of the two SENTA papers: python benchmarks/papers.py [DATA]

It prints the tables of docs/papers.md.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import get_args

import numpy as np
from fit_term_model import TERMS, labelled_texts

from mwumark import extract, terms
from mwumark.api.reading import read
from mwumark.core.settings import Measure
from mwumark.corpus.units import Unit
from mwumark.formats.lists.words import read_words

MULTILINGUAL = {"window": 5, "punctuation": "count"}
GAPS = ("contiguous", "one gap", "other")


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print("|", " | ".join(f"{c:,}" if isinstance(c, int) else str(c) for c in row), "|")


def token_counts(path: Path, **options) -> dict[str, int]:
    corpus = read(path, **options).corpus
    return dict(zip(corpus.languages, np.bincount(corpus.token_languages).tolist(), strict=True))


def length(unit: Unit) -> int:
    return unit.shape.count("1")


def gaps(unit: Unit) -> str:
    return GAPS[min(unit.shape.count("0"), 2)]


def share(part: float, whole: float, digits: int = 0) -> str:
    return f"{part / max(1, whole):.{digits}%}"


def elan_rows(data: Path) -> Iterable[Sequence[object]]:
    texts = [path for path in sorted(data.glob("elan-2.0/*-xx.tei")) if path.stem != "msd-xx"]
    for text in [*texts, data / "elan-sgml" / "help.sgml.gz"]:
        units = extract(text)
        kept = Counter(term.lang for term in terms(text, method="paper"))
        for lang, tokens in sorted(token_counts(text).items(), reverse=True):
            own = [unit for unit in units if unit.lang == lang]
            lengths = [length(unit) for unit in own if gaps(unit) == "contiguous"]
            count, words = len(lengths), sum(lengths)
            figures = count, words, f"{words / count:.1f}", len(own) - count
            yield text.name[:4], lang, tokens, *figures, share(kept[lang], count)


def distributions(data: Path) -> None:
    frequencies, lengths = [], []
    for lang in ("en", "fr", "it", "pt"):
        units = extract(data / "parallel" / f"help.en-fr-it-pt.{lang}", **MULTILINGUAL)
        by_freq = Counter(min(unit.freq, 6) for unit in units)
        by_length = Counter(min(length(unit), 7) for unit in units)
        by_gaps = Counter(map(gaps, units))
        total = len(units)
        frequencies.append([lang, total, *(share(by_freq[f], total) for f in range(2, 7))])
        counts = [*(by_length[n] for n in range(2, 8)), *(by_gaps[kind] for kind in GAPS)]
        lengths.append([lang, *(share(count, total) for count in counts)])
    table("Frequencies", ["", "Units", "2", "3", "4", "5", "6 or more"], frequencies)
    table("Lengths and gaps", ["", "2", "3", "4", "5", "6", "7 or more", *GAPS], lengths)


@cache
def gold_patterns(text: Path, shape: str) -> set[tuple[str | None, ...]]:
    """The gold terms as wide as a shape, with its gaps cut into them."""
    return {
        tuple(word if bit == "1" else None for word, bit in zip(words, shape, strict=True))
        for words in gold_by_width(text)[len(shape)]
    }


@cache
def gold_by_width(text: Path) -> dict[int, list[list[str]]]:
    by_width = defaultdict(list)
    for words in map(str.split, read_words(f"{text}.gold")):
        by_width[len(words)].append(words)
    return by_width


def measure_rows(texts: Sequence[Path]) -> Iterable[Sequence[object]]:
    tokens = sum(sum(token_counts(text, tokenised=True).values()) for text in texts)
    for measure in get_args(Measure):
        found, right = Counter(), Counter()
        for text in texts:
            for unit in extract(text, tokenised=True, measure=measure, **MULTILINGUAL):
                words = tuple(word and word.lower() for word in unit.words)
                found[gaps(unit)] += 1
                right[gaps(unit)] += words in gold_patterns(text, unit.shape)
        yield (
            f"`{measure}`",
            *(
                cell
                for kind in GAPS
                for cell in (
                    found[kind],
                    share(right[kind], found[kind], 1),
                    share(right[kind], tokens, 3),
                )
            ),
        )


def main(data: Path) -> None:
    header = ["Text", "Language", "Tokens", "Contiguous units", "Their words", "Mean length"]
    table(
        "The ELAN paper's Table 4", [*header, "Gapped units", "Left by the filter"], elan_rows(data)
    )
    distributions(data)
    columns = [name for kind in GAPS for name in (f"Units, {kind}", "Precision", "Rate")]
    table("Measures", ["", *columns], measure_rows(labelled_texts(data / "terms")))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else TERMS.parent)
