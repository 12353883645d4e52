"""One row of a bilingual glossary."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pair:
    """A source term and its translation. Frequencies count occurrences in aligned segments."""

    source: str
    target: str = ""  # Empty where the evidence is weak.
    alternatives: tuple[str, ...] = ()  # Other translations, best first.
    score: float = 0.0  # The estimated probability that the best candidate is right.
    source_freq: int = 0
    target_freq: int = 0
    pair_freq: int = 0  # Occurrences of the source that the target translates.
    source_variants: tuple[str, ...] = ()
    target_variants: tuple[str, ...] = ()
    example_source: str = ""
    example_target: str = ""
    example_id: str = ""
    status: str = ""
