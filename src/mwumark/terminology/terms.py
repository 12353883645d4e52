"""Terms of one language, best first."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    lang: str
    term: str  # The attested form nearest to the dictionary form.
    variants: tuple[str, ...]  # Its other attested forms, the most frequent first.
    freq: int  # Of all its forms together.
    score: float
    status: str = ""  # A reviewer's decision.
