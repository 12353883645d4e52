"""Scores a ranked list against a gold list."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Agreement:
    listed: int
    gold: int
    correct: int

    @classmethod
    def of(cls, listed: Iterable[str], gold: Iterable[str]) -> Self:
        answers, expected = set(map(comparable, listed)), set(map(comparable, gold))
        return cls(len(answers), len(expected), len(answers & expected))

    @property
    def precision(self) -> float:
        return self.correct / max(1, self.listed)

    @property
    def recall(self) -> float:
        return self.correct / max(1, self.gold)

    @property
    def f1(self) -> float:
        return 2 * self.correct / max(1, self.listed + self.gold)


@dataclass(frozen=True)
class Evaluation:
    overall: Agreement
    multiword: Agreement
    precision_at: dict[int, float]  # The share of the first k rows that have a gold form.

    def measures(self) -> dict[str, float]:
        names = ("listed", "gold", "correct", "precision", "recall", "f1")
        parts = {"": self.overall, "multiword_": self.multiword}
        return {
            prefix + name: getattr(part, name) for prefix, part in parts.items() for name in names
        } | {f"precision_at_{rank}": share for rank, share in self.precision_at.items()}


def comparable(entry: str) -> str:
    """An entry without what comparisons ignore: case and white space."""
    return unicodedata.normalize("NFC", "".join(entry.lower().split()))


def score_list(
    rows: Sequence[Sequence[str]], gold: Sequence[str], ranks: Iterable[int] = ()
) -> Evaluation:
    """Each row holds the forms of one entry. Ranks past the end of the list are left out."""
    forms = [form for row in rows for form in row]
    expected = set(map(comparable, gold))
    right = [not expected.isdisjoint(map(comparable, row)) for row in rows]
    return Evaluation(
        Agreement.of(forms, gold),
        Agreement.of(filter(_is_multiword, forms), filter(_is_multiword, gold)),
        {rank: sum(right[:rank]) / rank for rank in ranks if rank <= len(rows)},
    )


def _is_multiword(entry: str) -> bool:
    return len(entry.split()) > 1
