"""The corpus model: columns for tokens, segments, links and marks, and a vocabulary."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from mwumark.core.arrays import Array, first_met
from mwumark.core.errors import InputError
from mwumark.core.settings import Key
from mwumark.core.strings import Strings

# Token flags. Those from BREAK to GLUED tell what lies between a token and the one before it.
PUNCTUATION = 1
BREAK = 2  # A segment's start, a gap, loose text or another language: it ends a run.
EDGE = 4  # Markup or loose text that an inline unit may not hold.
SPACER = 8  # A special space, or an element that stands for a space or a line break.
GLUED = 16  # No white space.
UNWRAPPABLE = 32  # The token's parent admits no unit.
IDENTIFIED = 64  # The token has an id.


@dataclass(frozen=True)
class Segments:
    """Segment k holds the tokens from `bounds[k]` up to `bounds[k + 1]`. It may be empty."""

    bounds: Array
    languages: Array
    texts: Array
    ids: Strings  # The segment's id, else that of what encloses it, else empty.
    closes: Array  # The byte offset at which the segment's content ends.

    def __len__(self) -> int:
        return len(self.texts)

    def of_tokens(self, tokens: Array) -> Array:
        segments: Array = np.searchsorted(self.bounds, tokens, "right") - 1
        return segments


@dataclass(frozen=True)
class Links:
    """The alignment, as pairs: link `links[i]` holds segment `segments[i]`. Sorted by both.

    A link holds any number of segments in any languages, and a segment may be in several links.
    """

    links: Array
    segments: Array
    ids: Strings  # For each link: its own id, else its first segment's, else empty.
    fault: InputError | None = None  # Why the alignment cannot be used.

    def __len__(self) -> int:
        return len(self.ids)


@dataclass(frozen=True)
class Marks:
    """The units that the input marks already, as contiguous pieces sorted by their first token.

    The pieces of a gapped unit share a number in `units`; the numbers run from 0 in text order.
    """

    units: Array
    firsts: Array
    lasts: Array
    starts: Array  # The byte extent of the piece's element; both -1 where the mark is stand-off.
    ends: Array

    def __len__(self) -> int:
        return int(self.units.max(initial=-1)) + 1

    @cached_property
    def gapped(self) -> Array:
        """For each piece, whether its unit has others."""
        gapped: Array = np.bincount(self.units)[self.units] > 1
        return gapped

    @property
    def first_pieces(self) -> Array:
        return np.flatnonzero(first_met(self.units))


@dataclass(frozen=True)
class Corpus:
    """Tokens stand in reading order, except that a note's follow the segment that holds it."""

    texts: list[str]
    languages: list[str]
    vocabulary: list[str]  # Forms and lemmas.
    forms: Array  # int32, into the vocabulary.
    flags: Array  # uint8
    token_languages: Array  # int16; -1 in a language that was not selected.
    segments: Segments
    links: Links
    marks: Marks
    lemmas: Array | None = None  # The form where a word has none; None where no word has one.
    tags: Array | None = None  # int32, into `tag_names`, whose first name is empty.
    tag_names: list[str] = field(default_factory=lambda: [""])

    def __len__(self) -> int:
        return len(self.forms)

    @cached_property
    def text_bounds(self) -> Array:
        """Text k holds the tokens from `text_bounds[k]` up to `text_bounds[k + 1]`."""
        firsts = np.searchsorted(self.segments.texts, np.arange(len(self.texts) + 1))
        bounds: Array = self.segments.bounds[firsts]
        return bounds

    def texts_of(self, tokens: Array) -> Array:
        texts: Array = np.searchsorted(self.text_bounds, tokens, "right") - 1
        return texts

    def keys(self, key: Key) -> tuple[Array, list[str]]:
        """What each token is counted as, and the vocabulary that those numbers refer to."""
        if key == "lower":
            return self._lower_keys
        if key == "form":
            return self.forms, self.vocabulary
        if self.lemmas is None:
            raise InputError("the input has no lemmas; use --key form or --key lower")
        return self.lemmas, self.vocabulary

    @cached_property
    def _lower_keys(self) -> tuple[Array, list[str]]:
        numbers: dict[str, int] = {}
        lowered = [numbers.setdefault(word.lower(), len(numbers)) for word in self.vocabulary]
        return np.array(lowered, np.int32)[self.forms], list(numbers)

    def surface(self, start: int, end: int) -> str:
        """The tokens from `start` up to `end`, spaced as the text spaces them."""
        tokens = zip(self.forms[start:end].tolist(), self.flags[start:end].tolist(), strict=True)
        spaced = (("" if flags & GLUED else " ") + self.vocabulary[form] for form, flags in tokens)
        return "".join(spaced).lstrip(" ")
