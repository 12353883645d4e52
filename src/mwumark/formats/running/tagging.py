"""Puts the tokens of running text in `<w>` and `<c>` elements.

Text is cut into chunks at white space, and each distinct chunk is tokenised only once.
"""

import numpy as np

from mwumark.core.arrays import Array, grown
from mwumark.core.interning import FULL, Interner, intern
from mwumark.core.limits import MAX_TOKEN_BYTES
from mwumark.core.native import kernel
from mwumark.core.splicing import Edits, splice, whole
from mwumark.core.strings import Strings
from mwumark.formats import tokeniser

# Readers put these where a native code stood, and the last on both sides of markup that is to be
# copied. None can occur in XML text.
GAP, JOINT, VERBATIM = "\uffff", "\ufffe", "\1"
ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})

_BETWEEN_TOKENS = ESCAPES | str.maketrans({GAP: "<gap/>", JOINT: ""})
_SPACE, _RETURN, _VERBATIM = f" \r{VERBATIM}".encode()
_MOST_REMEMBERED = 500_000


class LongToken(Exception):
    def __init__(self, before: bytes) -> None:
        super().__init__(f"a token is longer than {MAX_TOKEN_BYTES} bytes, which is the limit")
        self.before = before  # The text that led up to it.


class TokenTagger:
    _chunks: Interner
    _markup: Array  # Chunk k's lies from `_bounds[k]` up to `_bounds[k + 1]`.
    _bounds: Array

    def __init__(self, tokenised: bool) -> None:
        self._tokenised = tokenised
        self._forget()

    def tagged(self, text: bytes) -> bytes:
        if len(self._chunks) > _MOST_REMEMBERED:
            self._forget()
        data, known = np.frombuffer(text, np.uint8), len(self._chunks)
        starts, ends, numbers = np.empty((3, len(data) // 2 + 1), np.int64)
        done = np.zeros(2, np.int64)
        while _find_chunks(data, self._chunks, starts, ends, numbers, done) == FULL:
            self._chunks = self._chunks.with_room(len(self._chunks), len(data))
        starts, ends, numbers = starts[: done[1]], ends[: done[1]], numbers[: done[1]]
        if len(self._chunks) > known and (too_long := self._learn(known)) is not None:
            self._forget()
            raise LongToken(text[: starts[np.argmax(numbers == too_long)]])
        markup = Strings(self._markup, self._bounds[numbers], self._bounds[numbers + 1])
        spliced = splice([text], [whole(Edits(starts, ends, markup))])
        return b"".join(spliced).replace(VERBATIM.encode(), b"")

    def _forget(self) -> None:
        self._chunks = Interner.empty()
        self._markup, self._bounds = np.zeros(0, np.uint8), np.zeros(1, np.int64)

    def _learn(self, first: int) -> int | None:
        """Tokenises the chunks from number `first` on. Returns one that has too long a token."""
        chunks = self._chunks.strings(first).decode()
        # Spaces and tokens take turns.
        parts = tokeniser.pattern(self._tokenised).split(" ".join([*chunks, ""]))
        for turn, write in ((0, _between), (1, _token)):
            written = {part: write(part) for part in set(parts[turn::2])}
            parts[turn::2] = map(written.__getitem__, parts[turn::2])
        for token in written.values():
            if len(token) > MAX_TOKEN_BYTES // 4 and len(token.encode()) > MAX_TOKEN_BYTES:
                return first + "".join(parts[: parts.index(token)]).count(" ")
        spaced = "".join(parts).encode()
        ends = np.flatnonzero(np.frombuffer(spaced, np.uint8) == _SPACE) - np.arange(len(chunks))
        used = self._bounds[first]
        self._bounds = grown(self._bounds, len(self._chunks) + 1)
        self._bounds[first + 1 : len(self._chunks) + 1] = used + ends
        self._markup = grown(self._markup, used + ends[-1])
        self._markup[used : used + ends[-1]] = np.frombuffer(spaced.replace(b" ", b""), np.uint8)
        return None


def _between(text: str) -> str:
    return text.translate(_BETWEEN_TOKENS)


def _token(text: str) -> str:
    if text.isalnum():
        return f"<w>{text}</w>"
    name = "w" if tokeniser.is_word(text) else "c"
    return f"<{name}>{text.translate(ESCAPES)}</{name}>"


@kernel
def _find_chunks(
    data: Array, table: Interner, starts: Array, ends: Array, numbers: Array, done: Array
) -> int:
    """`done` holds the bytes and the chunks that are done, so that it can go on after FULL."""
    at, count = done[0], done[1]
    while at < len(data):
        start = at
        while at < len(data) and (data[np.uint64(at)] > _SPACE or data[np.uint64(at)] == _RETURN):
            at += 1
        if at == start:
            at += 1
            while data[start] == _VERBATIM and at < len(data) and data[at] != _VERBATIM:
                at += 1
            at += data[start] == _VERBATIM
            continue
        starts[count], ends[count], numbers[count] = start, at, intern(table, data, start, at, 0)
        if numbers[count] == FULL:
            return FULL
        count += 1
        done[0], done[1] = at, count
    return 0
