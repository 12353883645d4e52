"""A multiword unit as users see it."""

from typing import NamedTuple

GAP = "_"
INNER_SPACE = "\xa0"


class Unit(NamedTuple):
    lang: str
    text: str  # Tokens parted by a space, with GAP for a gap and INNER_SPACE inside a token.
    shape: str
    freq: int
    score: float
    file: str | None = None  # Set where each text was counted alone.

    @property
    def words(self) -> tuple[str | None, ...]:
        """The tokens, with None for each gap."""
        slots = zip(self.text.split(" "), self.shape, strict=True)
        return tuple(word.replace(INNER_SPACE, " ") if bit == "1" else None for word, bit in slots)
