"""What a document's entity references mean: by its own declarations, then by the standard sets."""

import os
import re
from functools import cache, lru_cache

from mwumark.core.limits import MAX_ENTITY_CHARACTERS, MAX_ENTITY_DEPTH, MAX_MARKUP_BYTES
from mwumark.formats.inputs import COMPRESSED_SUFFIXES, Input
from mwumark.formats.sgml.declarations import read_dtd
from mwumark.formats.sgml.dtd import STANDARD_ENTITIES, Dtd
from mwumark.formats.sgml.parameters import local_path
from mwumark.formats.sgml.prolog import Prolog
from mwumark.formats.sgml.references import REFERENCE, TOO_DEEP, TOO_LONG, TOO_MUCH, character
from mwumark.formats.source import Source

PREDEFINED = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}

# ELAN 2.0 declares the files that a header includes in a DTD that is not distributed with them.
ELAN_HEADER = "-xx.tei"
_ELAN_LIBRARIES = {"fLib": "msd-flib", "fsLib": "msd-fslib"}
_TAG = re.compile(r"<[/!?\w]")
_NO_DTD = {sgml: Dtd(sgml) for sgml in (False, True)}


class Entities:
    def __init__(self, dtd: Dtd) -> None:
        self.dtd = dtd
        self._expanded: dict[str, str] = {}
        self._expanded_size = 0

    @staticmethod
    def of(item: Input, prolog: Prolog) -> "Entities":
        """Documents that declare the same share one instance."""
        return _shared(read_dtd(item, prolog) if prolog.doctype else _NO_DTD[prolog.sgml])

    def expand(self, text: str) -> str:
        """`text` with its references replaced; unknown names stay as they are written.

        Raises ValueError, with a message for the user, at a limit, a loop or a bad code point.
        """
        return self._expand(text, ()) if "&" in text else text

    def unfold(self, text: str) -> str:
        """`text` with the entities that hold tags replaced by their source, to be parsed again."""

        def source(reference: re.Match[str]) -> str:
            entity = self.dtd.entities.get(reference["name"])
            if not entity or entity.kind or "<" not in (self.replacement(reference["name"]) or ""):
                return reference[0]
            inner = self.unfold(entity.text or "")
            return inner if _TAG.search(inner) else reference[0]

        if not self.dtd.entities:
            return text
        self.expand(text)  # Enforces the limits.
        return REFERENCE[self.dtd.sgml].sub(source, text)

    def knows(self, name: str) -> bool:
        """Whether the name is declared or standard, and so not a private one."""
        return self.file_of(name) is not None or self._meaning(name, ()) is not None

    def replacement(self, name: str) -> str | None:
        """The expanded text of an entity that the document or its DTD declares internally."""
        entity = self.dtd.entities.get(name)
        return self._meaning(name, ()) if entity and entity.text is not None else None

    def file_of(self, name: str) -> str | None:
        """The address of an entity that is declared as a file of markup."""
        entity = self.dtd.entities.get(name)
        return entity.system if entity and not entity.kind else None

    def included(self, name: str, item: Input) -> Input | None:
        """The file that `item` draws in by this name, if the entity is one."""
        folder = os.path.dirname(item.source.name)
        if address := self.file_of(name):
            path = local_path(self.dtd.entities[name])
            steps = os.path.relpath(path, folder or os.curdir) if path else address
            return item.neighbour(steps, ("", *COMPRESSED_SUFFIXES))
        if not item.plain_name.endswith(ELAN_HEADER) or name in self.dtd.entities or standard(name):
            return None
        sibling = _ELAN_LIBRARIES.get(name, name) + ".tei"
        text = os.path.basename(item.plain_name).removesuffix(ELAN_HEADER)
        # A missing half of the text is a fault; any other name with no file is a private entity.
        expected = name.startswith(text + "-")
        endings = ("", *COMPRESSED_SUFFIXES)
        if expected or any(os.path.isfile(os.path.join(folder, sibling + end)) for end in endings):
            return item.neighbour(sibling, endings)
        return None

    def file_names(self, item: Input) -> list[str]:
        """The names by which `item` may draw in files."""
        names = [name for name in self.dtd.entities if self.file_of(name)]
        if item.plain_name.endswith(ELAN_HEADER):
            references = REFERENCE[self.dtd.sgml].finditer(item.source.text())
            names += [reference["name"] for reference in references if reference["name"]]
        return list(dict.fromkeys(names))

    def _expand(self, text: str, opened: tuple[str, ...]) -> str:
        growth = 0

        def replace(reference: re.Match[str]) -> str:
            nonlocal growth
            if reference["number"]:
                return character(reference["number"])
            meaning = self._meaning(reference["name"], opened)
            if meaning is None:
                return reference[0]
            growth += len(meaning) - len(reference[0])
            if growth > MAX_ENTITY_CHARACTERS:
                raise ValueError(TOO_LONG)
            return meaning

        return REFERENCE[self.dtd.sgml].sub(replace, text)

    def _meaning(self, name: str, opened: tuple[str, ...]) -> str | None:
        entity = self.dtd.entities.get(name)
        if entity is None or entity.text is None or (name in PREDEFINED and not self.dtd.sgml):
            return standard(name)
        if entity.kind == "CDATA" or entity.text in ("&", "<"):
            return entity.text
        if entity.kind == "SDATA":  # As a rule a mere label, such as "[ccaron]".
            return standard(name) or (None if entity.text.startswith("[") else entity.text)
        if name not in self._expanded:
            if name in opened:
                raise ValueError(f"the entity &{name}; refers to itself")
            if len(opened) == MAX_ENTITY_DEPTH:
                raise ValueError(TOO_DEEP)
            text = self._expand(entity.text, (*opened, name))
            if self._expanded_size + len(text) > MAX_MARKUP_BYTES:
                raise ValueError(TOO_MUCH)
            self._expanded_size += len(text)
            self._expanded[name] = text
        return self._expanded[name]


@lru_cache(maxsize=4096)
def standard(name: str) -> str | None:
    """The characters that an ISO or W3C entity name stands for."""
    numbers = re.findall(r"\d+", _standard_values().get(name, "").replace("&#38;#", ""))
    return "".join(map(character, numbers)) or None


@cache
def _standard_values() -> dict[str, str]:
    """The file is ours and regular, so one pattern reads it, many times faster than the parser."""
    text = Source(STANDARD_ENTITIES).text()
    return dict(re.findall(r'<!ENTITY (\S+) "(.*)">', text))


_shared = lru_cache(maxsize=256)(Entities)
