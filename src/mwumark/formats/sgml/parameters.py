"""Cuts declarations into their parameters, following parameter entities into text and files."""

import os
import re
from dataclasses import dataclass
from urllib.parse import unquote

from mwumark.core.errors import InputError
from mwumark.core.limits import MAX_ENTITY_CHARACTERS, MAX_ENTITY_DEPTH, MAX_MARKUP_BYTES
from mwumark.formats.inputs import Input
from mwumark.formats.sgml.dtd import BUNDLED, STANDARD_ENTITIES, Dtd, Entity, Problem, version
from mwumark.formats.sgml.references import CHARACTER, CLOSE, NAME, TOO_DEEP, TOO_LONG, character
from mwumark.formats.source import Source

_PARAMETER = {
    sgml: re.compile(
        rf"(?:\s+{comment})*+(?:%(?P<entity>{NAME}){CLOSE[sgml]}"
        r"""|(?P<token>"[^"]*"|'[^']*'|[+-]\(|#?[\w.:-]+|\)[?*+]?|.)|\Z)""",
        re.S,
    )
    for sgml, comment in ((False, ""), (True, "|--.*?--"))
}
_OPENER = {
    sgml: re.compile(
        rf"(?:\s+|<!--.*?--\s*>|<!>|{instruction})*+"
        rf"(?:%(?P<entity>{NAME}){CLOSE[sgml]}|(?P<token><!\[|\]\]>|<![A-Za-z]+|[^<]+|<)|\Z)",
        re.S,
    )
    for sgml, instruction in ((False, r"<\?.*?\?>"), (True, r"<\?[^>]*>"))
}
_IN_LITERAL = {
    sgml: re.compile(rf"(?:{CHARACTER}|%(?P<entity>{NAME})){close}")
    for sgml, close in CLOSE.items()
}
_SECTION_EDGE = re.compile(r"<!\[|\]\]>")
_REMOTE = re.compile(r"[A-Za-z][\w+.-]+:|[/\\]{2}")
# Following a reference takes about as long as reading this many characters.
_REFERENCE_COST = 100


class Malformed(Exception):
    """A declaration cannot be parsed. Its message never quotes the text, which may be private."""


@dataclass
class _Frame:
    text: str
    folder: str | None
    file: str | None = None
    name: str | None = None
    at: int = 0


class Parameters:
    """A stack of texts being read, with the document's internal subset at the bottom."""

    def __init__(self, dtd: Dtd, item: Input, subset: str, folder: str | None) -> None:
        self._dtd = dtd
        self._item = item
        self._frames = [_Frame(subset, folder)]
        self._floor = 1  # A declaration ends in the text that it begins in.
        self._spent = 0
        self._opened = self._frames[0], 0
        self.token = ""

    @property
    def folder(self) -> str | None:
        return self._frames[-1].folder

    def opener(self) -> str:
        """Moves to the start of the next declaration. Empty when all has been read."""
        self._floor = 1
        self.token = self._next(_OPENER[self._dtd.sgml], between_declarations=True)
        self._floor = len(self._frames)
        frame = next((frame for frame in reversed(self._frames) if frame.file), self._frames[0])
        self._opened = frame, frame.at - len(self.token) * (frame is self._frames[-1])
        return self.token

    def advance(self) -> str:
        """Moves to the next parameter, and returns the one that it leaves."""
        left = self.token
        self.token = self._next(_PARAMETER[self._dtd.sgml], between_declarations=False)
        if not self.token:
            raise Malformed("it is cut short")
        return left

    def touches(self, marks: str) -> str:
        """Takes one of `marks` if it comes straight after the current parameter."""
        frame = self._frames[-1]
        mark = frame.text[frame.at : frame.at + 1]
        if not mark or mark not in marks:
            return ""
        frame.at += 1
        return mark

    def skip_section(self) -> None:
        frame, depth = self._frames[-1], 1
        for edge in _SECTION_EDGE.finditer(frame.text, frame.at):
            depth += 1 if edge[0] == "<![" else -1
            if not depth:
                frame.at = edge.end()
                return
        frame.at = len(frame.text)
        raise Malformed("its marked section is never closed")

    def interpret(self, literal: str, depth: int = 0) -> str:
        """An entity's value, with character and parameter entity references replaced."""
        size = len(literal)

        def replace(reference: re.Match[str]) -> str:
            nonlocal size
            if reference["number"]:
                try:
                    return character(reference["number"])
                except ValueError as error:
                    raise Malformed(str(error)) from None
            frame = self._frame(reference["entity"], between_declarations=False)
            text = self.interpret(frame.text, depth + 1) if frame.file else frame.text
            size += len(text)
            if size > MAX_ENTITY_CHARACTERS:
                raise self._refusal(TOO_LONG)
            return text

        if depth > MAX_ENTITY_DEPTH:
            raise self._refusal(TOO_DEEP)
        return _IN_LITERAL[self._dtd.sgml].sub(replace, literal)

    def enter(self, entity: Entity) -> None:
        """Goes on with an external subset."""
        self._frames.append(self._load(entity, between_declarations=True))

    def report(self, message: str) -> None:
        """Notes a problem with the current declaration."""
        frame, at = self._opened
        self._spend(at // _REFERENCE_COST)
        self._dtd.problems.append(Problem(frame.file, len(frame.text[:at].encode()), message))

    def _next(self, pattern: re.Pattern[str], between_declarations: bool) -> str:
        while True:
            frame = self._frames[-1]
            found = pattern.match(frame.text, frame.at)
            assert found  # The patterns match any text.
            frame.at = found.end()
            if token := found["token"]:
                return token
            if name := found["entity"]:
                if any(name == outer.name for outer in self._frames):
                    raise self._refusal(f"the entity %{name}; refers to itself")
                if len(self._frames) > MAX_ENTITY_DEPTH:
                    raise self._refusal(TOO_DEEP)
                self._frames.append(self._frame(name, between_declarations))
            elif len(self._frames) > self._floor:
                self._frames.pop()
            else:
                return ""

    def _frame(self, name: str, between_declarations: bool) -> _Frame:
        entity = self._dtd.parameters.get(name)
        if entity is None:
            self.report(f"the parameter entity %{name}; is not declared")
            frame = _Frame("", self.folder)
        elif entity.text is None:
            frame = self._load(entity, between_declarations)
        else:
            frame = _Frame(entity.text, self.folder)
        frame.name = name
        self._spend(len(frame.text) + _REFERENCE_COST)
        return frame

    def _load(self, entity: Entity, between_declarations: bool) -> _Frame:
        path = local_path(entity)
        found = version(path) if path else None
        if path and not path.startswith(BUNDLED):
            self._dtd.files[path] = found
        # The standard entities stand in for absent declarations, so their file need not be parsed.
        if not path or not found or path == STANDARD_ENTITIES:
            self._dtd.absent.append(entity)
        elif not between_declarations and not lies_in_tree(path, self._item.tree):
            # As part of a declaration, any file at all could become the text of an entity.
            self.report(
                f"{entity.system} lies outside the folder, so it may only hold declarations"
            )
        elif found[0] > MAX_MARKUP_BYTES:
            raise self._refusal(
                f"{entity.system} is over the limit of {MAX_MARKUP_BYTES >> 20} MiB"
            )
        else:
            encoding = None if path.startswith(BUNDLED) else self._item.source.given_encoding
            try:
                return _Frame(Source(path, encoding=encoding).text(), os.path.dirname(path), path)
            except InputError as error:
                self.report(str(error))
        return _Frame("", self.folder)

    def _spend(self, characters: int) -> None:
        self._spent += characters
        if self._spent > MAX_MARKUP_BYTES:
            raise self._refusal(f"its DTD expands past the limit of {MAX_MARKUP_BYTES >> 20} MiB")

    def _refusal(self, message: str) -> InputError:
        return InputError(message, self._item.source.name)


def local_path(entity: Entity) -> str | None:
    """Where an external entity's file would be. None if it is remote or has no address."""
    if not entity.system or entity.folder is None:
        return None
    system = unquote(re.sub(r"^file:(//(?=/))?", "", entity.system))
    if _REMOTE.match(system) or "\0" in system:
        return None
    return os.path.normpath(os.path.join(entity.folder, system))


def lies_in_tree(path: str, tree: str | None) -> bool:
    return tree is not None and os.path.realpath(path).startswith(os.path.join(tree, ""))
