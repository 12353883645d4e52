"""Finds how a typed phrase is spelled in a corpus's own tokens, however those were split."""

import unicodedata
from collections.abc import Sequence

from mwumark.formats import tokeniser

Spelling = tuple[int | None, ...]

_MOST_SPELLINGS = 64
_APOSTROPHES = ("'", "’")


class Speller:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._numbers = {word: number for number, word in enumerate(vocabulary)}
        self._most_chunks = 1 + max((word.count(" ") for word in vocabulary), default=0)

    def spellings(self, text: str, shape: str | None = None) -> list[Spelling]:
        """Each way to write `text` as word numbers, with None for a gap, which is typed `_`.

        A `shape` says that the text is in tokens already, and which `_` is a word.
        """
        typed = unicodedata.normalize("NFC", text).replace("\t", " ")
        chunks = [chunk for chunk in typed.split(" ") if chunk.strip()]
        if shape is not None and len(shape) == len(chunks):
            tokens = [" ".join(chunk.split()) for chunk in chunks]
            exact = [
                self._numbers.get(t, -1) if m == "1" else None
                for t, m in zip(tokens, shape, strict=True)
            ]
            if -1 not in exact:
                return [tuple(exact)]
        return self._from(chunks) if chunks else []

    def _from(self, chunks: list[str]) -> list[Spelling]:
        """The spellings of some chunks, of which several may be one token, such as `t. i.`."""
        found: dict[int, list[Spelling]] = {len(chunks): [()]}
        for start in reversed(range(len(chunks))):
            heads = [(reading, start + 1) for reading in self._readings(chunks[start])]
            for end in range(start + 2, min(start + self._most_chunks, len(chunks)) + 1):
                if (number := self._numbers.get(" ".join(chunks[start:end]))) is not None:
                    heads.append(((number,), end))
            found[start] = [head + rest for head, end in heads for rest in found[end]][
                :_MOST_SPELLINGS
            ]
        return found[0]

    def _readings(self, chunk: str) -> list[Spelling]:
        if chunk == "_":
            return [(None,)]
        whole = " ".join(chunk.split())
        found: dict[Spelling, None] = {}
        for form in {whole: None, **{_with_apostrophe(whole, a): None for a in _APOSTROPHES}}:
            for tokens in (
                [[form]] if form.isalnum() else [[form], form.split(), tokeniser.split(form)]
            ):
                if all(token in self._numbers for token in tokens):
                    found[tuple(self._numbers[token] for token in tokens)] = None
        return list(found)


def _with_apostrophe(text: str, apostrophe: str) -> str:
    return text.replace(_APOSTROPHES[0], apostrophe).replace(_APOSTROPHES[1], apostrophe)
