"""From a token's raw content to its text: markup out, entities resolved, NFC, spaces folded."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from mwumark.core.limits import MAX_ENTITY_CHARACTERS, MAX_TOKEN_BYTES
from mwumark.formats.dialects import CHOICE, EMENDATION, NOTE, TEI_P5
from mwumark.formats.sgml import lexer
from mwumark.formats.sgml.entities import Entities
from mwumark.formats.sgml.scanner import MarkupFault, Scanner

_MOST_GROWTH = 32 * MAX_ENTITY_CHARACTERS
_NO_BREAK = re.compile(r"""\sbreak\s*=\s*["']?no\b""")
_JOINT = "\ud800"  # No text holds a lone surrogate.


class SpellingError(Exception):
    def __init__(self, index: int, message: str) -> None:
        super().__init__(message)
        self.index = index


def spell(
    raw: Sequence[str], salts: Sequence[int], profiles: Sequence[tuple[Entities, bool]]
) -> list[str]:
    """The text of each raw string. Its salt is twice its profile, plus one if it holds markup."""
    texts = list(raw)
    scanner = None
    growth = 0
    for index, content in enumerate(raw):
        if salts[index] & 1 or "&" in content:
            entities, sgml = profiles[salts[index] >> 1]
            try:
                unfolded = entities.unfold(content)
                if salts[index] & 1 or unfolded != content:
                    scanner = scanner or Scanner()
                    texts[index] = _without_markup(unfolded, entities, sgml, scanner)
                else:
                    texts[index] = entities.expand(content)
            except (ValueError, MarkupFault) as error:
                raise SpellingError(index, str(error)) from None
            growth += len(texts[index]) - len(content)
            if len(texts[index]) > MAX_TOKEN_BYTES or growth > _MOST_GROWTH:
                raise SpellingError(index, "entities expand this token past the limit")
    return [text if text.isalnum() and text.isascii() else tidy(text) for text in texts]


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _without_markup(content: str, entities: Entities, sgml: bool, scanner: Scanner) -> str:
    # Each open element's role, and the (role, text) of its children and text so far.
    stack: list[tuple[int, list[tuple[int | None, str]]]] = [(0, [])]
    for kind, name, piece in _pieces(content, sgml, scanner):
        if kind == lexer.START:
            stack.append((TEI_P5.element_role(name), []))
        elif kind == lexer.END and len(stack) > 1:
            role, parts = stack.pop()
            stack[-1][1].append((role, _reading(role, parts)))
        elif kind == lexer.CDATA:
            stack[-1][1].append((None, piece[piece.index("[", 3) + 1 : -3]))
        elif kind == lexer.TEXT:
            stack[-1][1].append((None, entities.expand(piece)))
        if kind <= lexer.EMPTY and _NO_BREAK.search(piece):
            stack[-1][1].append((None, _JOINT))
    text = "".join(text for _, parts in stack for _, text in parts)
    return "".join(map(str.strip, text.split(_JOINT)))


def _reading(role: int, parts: list[tuple[int | None, str]]) -> str:
    if role == NOTE:
        return ""
    readings = [(child, text) for child, text in parts if child is not None]
    if role == CHOICE and readings:
        return max(readings, key=lambda reading: reading[0] == EMENDATION)[1]
    return "".join(text for _, text in parts)


def _pieces(content: str, sgml: bool, scanner: Scanner) -> Iterator[tuple[int, str, str]]:
    """Each piece's kind, name and source. All between tags, comments and sections is TEXT."""
    data = content.encode()
    done = 0
    # The space ends a reference that SGML left without its semicolon.
    for batch in scanner.scan([data + b" "], 0, sgml):
        for kind, name, start, end, _, _ in batch.events.tolist():
            if kind not in (lexer.TEXT, lexer.ENTITY, lexer.CHARACTER):
                yield lexer.TEXT, "", data[done:start].decode()
                yield kind, scanner.names[name] if name >= 0 else "", data[start:end].decode()
                done = end
    yield lexer.TEXT, "", data[done:].decode()
