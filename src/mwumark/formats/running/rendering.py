"""Writes translation units of running text as `<tu>/<seg>/<w>` XML, keeping text and spacing."""

import os
import re
import tempfile
import weakref
from collections.abc import Iterable, Iterator

from mwumark.core.errors import InputError, OutputError
from mwumark.core.limits import MIB
from mwumark.formats.running.tagging import ESCAPES, VERBATIM, LongToken, TokenTagger
from mwumark.formats.source import CHUNK_BYTES, Source

# A unit's id, its line in the input, and each of its segments' language and text. The text holds
# no control characters, and the language is `quoted`.
TranslationUnit = tuple[str, int | None, list[tuple[str, str]]]

_HEAD = b'<?xml version="1.0" encoding="UTF-8"?>\n<body>\n'
_QUOTED = dict.fromkeys(range(32), " ") | ESCAPES | str.maketrans({'"': "&quot;"})
# What is an id in both SGML and XML, and not one of our own.
_ID = re.compile(r"(?!mwm\.)[a-z][a-z0-9.-]*", re.I | re.A)
_MOST_IN_MEMORY = 32 * MIB


class Rendered(Source):
    """The XML made from some running text. A large one waits in a temporary file."""

    def __init__(self, name: str, units: Iterable[TranslationUnit], tagger: TokenTagger) -> None:
        super().__init__(name)
        self._spool = tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._spool.close)
        try:
            self._spool.write(_HEAD)
            for text, lines in _outlines(units):
                try:
                    self._spool.write(tagger.tagged(text.encode()))
                except LongToken as error:
                    passed = error.before.count(f"</tu>\n{VERBATIM}".encode())
                    raise InputError(str(error), name, lines[passed]) from None
            self._spool.write(b"</body>\n")
            self.size = self._spool.seek(0, os.SEEK_END)
        except OSError as error:
            raise OutputError(f"a temporary file cannot be written: {error.strerror}") from None

    def raw_chunks(self, decompress: bool = True) -> Iterator[bytes]:
        for offset in range(0, self.size, CHUNK_BYTES):
            self._spool.seek(offset)
            yield self._spool.read(CHUNK_BYTES)


def quoted(value: str) -> str:
    return value.translate(_QUOTED)


def _outlines(units: Iterable[TranslationUnit]) -> Iterator[tuple[str, list[int | None]]]:
    """Some units at a time, with their tags but no tokens yet, and the line of each."""
    used_ids: set[str] = set()
    parts, lines, size = [], [], 0
    for name, line, segments in units:
        if _ID.fullmatch(name) and name.lower() not in used_ids:
            used_ids.add(name.lower())
            parts.append(f'{VERBATIM}<tu id="{name}">\n')
        else:
            parts.append(f'{VERBATIM}<tu n="{quoted(name)}">\n')
        for language, text in segments:
            parts.append(f'<seg lang="{language}">{VERBATIM}{text}{VERBATIM}</seg>\n')
            size += len(parts[-1])
        parts.append(f"</tu>\n{VERBATIM}")
        lines.append(line)
        if size > CHUNK_BYTES:
            yield "".join(parts), lines
            parts, lines, size = [], [], 0
    if parts:
        yield "".join(parts), lines
