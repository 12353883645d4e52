"""Plain text, a segment a line. Files that differ only in their language suffix are aligned."""

import os
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from mwumark.core.errors import InputError
from mwumark.core.limits import MAX_MARKUP_BYTES
from mwumark.formats.inputs import Input
from mwumark.formats.naming import text_name
from mwumark.formats.running.rendering import TranslationUnit, quoted
from mwumark.formats.running.tagging import GAP, JOINT
from mwumark.formats.sgml.references import CONTROLS_AS_SPACES


class AlignedText:
    def __init__(self, items: Sequence[Input], languages: Sequence[str]) -> None:
        self._items = items
        self._languages = [quoted(language) for language in languages]
        # Blank lines at a file's end do not count.
        self._lengths = [0] * len(items)
        self._blank_ends = [0] * len(items)
        self.name = os.path.join(os.path.dirname(items[0].source.name), _shown_name(items))

    def misalignment(self) -> InputError | None:
        """Known once the units have been read."""
        totals = [
            filled + blank for filled, blank in zip(self._lengths, self._blank_ends, strict=True)
        ]
        if max(self._lengths) <= min(totals):
            return None
        counts = (
            f"{item.source.name} has {n}" for item, n in zip(self._items, totals, strict=True)
        )
        return InputError(
            f"line-aligned files differ in their number of lines: {', '.join(counts)}"
        )

    def units(self) -> Iterator[TranslationUnit]:
        columns = (self._lines(index) for index in range(len(self._items)))
        for number, lines in enumerate(zip_longest(*columns), 1):
            pairs = zip(self._languages, lines, strict=True)
            yield str(number), number, [pair for pair in pairs if pair[1] is not None]

    def _lines(self, index: int) -> Iterator[str]:
        source = self._items[index].source
        rest, line_end, count = "", "", 0
        for data in source.chunks():
            if b"\0" in data:
                line = count + data.count(b"\n", 0, data.index(b"\0")) + 1
                message = "this is not text: it holds NUL bytes; if it is UTF-16, give --encoding"
                raise InputError(message, source.name, line)
            chunk = data.translate(CONTROLS_AS_SPACES).decode("utf-8" if line_end else "utf-8-sig")
            # A lone CR ends a line only in a file with no LF, or alignments would slip.
            line_end = line_end or ("\r" if "\n" not in chunk and "\r" in chunk[:-1] else "\n")
            text = (rest + chunk).replace("\r\n", "\n").replace(GAP, " ").replace(JOINT, " ")
            *lines, rest = text.split(line_end)
            if len(rest) > MAX_MARKUP_BYTES:
                message = f"a line is longer than {MAX_MARKUP_BYTES >> 20} MiB, which is the limit"
                raise InputError(message, source.name, count + len(lines) + 1)
            count = self._count(index, count, lines)
            yield from lines
        if rest:
            self._count(index, count, [rest])
            yield rest

    def _count(self, index: int, before: int, lines: list[str]) -> int:
        filled = next((n for n in range(len(lines), 0, -1) if lines[n - 1].strip()), 0)
        if filled:
            self._lengths[index] = before + filled
        self._blank_ends[index] = before + len(lines) - self._lengths[index]
        return before + len(lines)


def _shown_name(items: Sequence[Input]) -> str:
    if len(items) == 1:
        return os.path.basename(items[0].source.name)
    stem = os.path.basename(text_name(items[0])[0])
    endings = (os.path.basename(item.source.name).removeprefix(stem + ".") for item in items)
    return f"{stem}.{{{','.join(endings)}}}"
