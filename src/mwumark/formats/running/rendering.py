"""Writes translation units of running text as `<tu>/<seg>/<w>` XML, keeping text and spacing."""

import os
import re
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from itertools import islice

from mwumark.core.errors import OutputError
from mwumark.core.limits import MAX_TOKEN_BYTES, MIB
from mwumark.formats import tokeniser
from mwumark.formats.source import CHUNK_BYTES, Source

# Readers put these where a native code stood. Neither can occur in XML text.
GAP, JOINT = "\uffff", "\ufffe"
# A unit's id, and each of its segments' language and text.
TranslationUnit = tuple[str, list[tuple[str, str]]]

_HEAD = b'<?xml version="1.0" encoding="UTF-8"?>\n<body>\n'
_CONTROLS = dict.fromkeys({*range(32)} - {*b"\t\n\r"}, " ")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})
_QUOTED = _ESCAPES | _CONTROLS | str.maketrans({'"': "&quot;"})
# What is an id in both SGML and XML, and not one of our own.
_ID = re.compile(r"(?!mwm\.)[a-z][a-z0-9.-]*", re.I | re.A)
_UNITS_AT_ONCE = 2048
_MOST_REMEMBERED = 300_000
_MOST_IN_MEMORY = 32 * MIB


class LongToken(Exception):
    def __str__(self) -> str:
        return f"a token is longer than {MAX_TOKEN_BYTES} bytes, which is the limit"


class Renderer(dict[str, str]):
    """Maps a stretch of text between spaces to its markup, working each out only once."""

    def __init__(self, tokenised: bool) -> None:
        self._tokenised = tokenised

    def __missing__(self, chunk: str) -> str:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        markup = self[chunk] = self._markup(chunk)
        return markup

    def _markup(self, chunk: str) -> str:
        if chunk.isalnum():
            return _token(chunk)
        if JOINT in chunk or GAP in chunk:
            stretches = (part.split(JOINT) for part in chunk.split(GAP))
            return "<gap/>".join("".join(map(self._markup, parts)) for parts in stretches)
        # Spaces and tokens take turns.
        parts = tokeniser.pattern(self._tokenised).split(chunk.translate(_CONTROLS))
        parts[0::2] = [space and space.translate(_ESCAPES) for space in parts[0::2]]
        parts[1::2] = map(_token, parts[1::2])
        return "".join(parts)

    def units(self, units: Iterable[TranslationUnit]) -> Iterator[str]:
        used_ids: set[str] = set()
        for name, segments in units:
            if _ID.fullmatch(name) and name.lower() not in used_ids:
                used_ids.add(name.lower())
                parts = [f'<tu id="{name}">\n']
            else:
                parts = [f'<tu n="{name.translate(_QUOTED)}">\n']
            for language, text in segments:
                tokens = " ".join(map(self.__getitem__, text.split(" ")))
                parts.append(f'<seg lang="{language}">{tokens}</seg>\n')
            yield "".join(parts) + "</tu>\n"


def quoted(value: str) -> str:
    return value.translate(_QUOTED)


def _token(text: str) -> str:
    if text.isalnum():
        markup = f"<w>{text}</w>"
    else:
        name = "w" if tokeniser.is_word(text) else "c"
        markup = f"<{name}>{text.translate(_ESCAPES)}</{name}>"
    if len(markup) > MAX_TOKEN_BYTES // 4 and len(markup.encode()) > MAX_TOKEN_BYTES:
        raise LongToken
    return markup


class Rendered(Source):
    """The XML made from some running text. A large one waits in a temporary file."""

    def __init__(self, name: str, units: Iterator[str]) -> None:
        super().__init__(name)
        self._spool = tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._spool.close)
        try:
            self._spool.write(_HEAD)
            while text := "".join(islice(units, _UNITS_AT_ONCE)):
                self._spool.write(text.encode())
            self._spool.write(b"</body>\n")
            self.size = self._spool.seek(0, os.SEEK_END)
        except OSError as error:
            raise OutputError(f"a temporary file cannot be written: {error.strerror}") from None

    def raw_chunks(self, decompress: bool = True) -> Iterator[bytes]:
        for offset in range(0, self.size, CHUNK_BYTES):
            self._spool.seek(offset)
            yield self._spool.read(CHUNK_BYTES)
