"""What names mean in one kind of document: under one DTD, in one dialect."""

from dataclasses import replace

import numpy as np

from mwumark.core.arrays import grown
from mwumark.formats.dialects import Dialect
from mwumark.formats.sgml.entities import PREDEFINED, Entities, standard
from mwumark.formats.sgml.references import REFERENCE
from mwumark.validation import lexical
from mwumark.validation.grammar import NONE, PLAIN, PURPOSES, UNKNOWN, Compiled
from mwumark.validation.nesting import Rules
from mwumark.validation.tables import BLANK, CHARACTERS, NAMES, UNSETTLED


class Profile:
    def __init__(self, compiled: Compiled, dialect: Dialect, entities: Entities) -> None:
        self.compiled = compiled
        self.dialect = dialect
        self.entities = entities
        self.sgml = compiled.dtd.sgml
        depths = np.zeros(len(compiled.symbols), np.int32)
        self.rules = Rules(compiled.grammar, np.zeros(0, NAMES), depths, depths.copy())
        self._known = 0
        self._first_spelling: dict[str, int] = {}

    def learn(self, names: list[str]) -> None:
        """Keeps up with the scanner's names."""
        if len(names) == self._known:
            return
        compiled, table = self.compiled, grown(self.rules.names, len(names))
        for number in range(self._known, len(names)):
            name = compiled.dtd.fold(names[number])
            table[number] = (
                self._first_spelling.setdefault(name, number),
                compiled.symbols.get(name, UNKNOWN),
                self.dialect.element_role(name),
                compiled.attributes.get(name, NONE),
                PURPOSES.get(name, PLAIN),
                UNSETTLED,
                0,
            )
        self._known = len(names)
        self.rules = replace(self.rules, names=table)

    def entity_class(self, name: str) -> int:
        """UNSETTLED for a file, for text with markup, and for a name that is not declared.

        Raises ValueError at a limit or a loop.
        """
        dtd = self.entities.dtd
        entity = dtd.entities.get(name)
        if name in PREDEFINED and not self.sgml:
            return CHARACTERS
        if entity is None:
            # Declarations that we lack are taken to hold the standard sets. With no DTD to
            # check against, they may hold any other name too.
            unchecked = self.compiled.grammar.lax and dtd.absent
            known = (dtd.absent and standard(name)) or unchecked or "#DEFAULT" in dtd.entities
            return CHARACTERS if known else UNSETTLED
        if entity.kind:
            return CHARACTERS if self.sgml else UNSETTLED
        if entity.text is None:
            return UNSETTLED
        text = self.entities.replacement(name) or ""
        if "<" in entity.text or "&" in entity.text:
            return UNSETTLED if "<" in text or not self._is_plain(entity.text) else CHARACTERS
        return CHARACTERS if text.strip(" \t\r\n") else BLANK

    def value_fault(self, value: str) -> str | None:
        """What is wrong with the references in an attribute's value."""
        for name, message in lexical.references_in(value, self.sgml):
            if name is None:
                return message
            try:
                if self.entity_class(name) != UNSETTLED:
                    continue
            except ValueError as error:
                return str(error)
            entity = self.entities.dtd.entities.get(name)
            if entity is None:
                return f"the entity &{name}; is not declared"
            if entity.text is None or ("<" in entity.text and not self.sgml):
                return f"the entity &{name}; cannot stand in an attribute's value"
        return None

    def _is_plain(self, text: str) -> bool:
        """Whether all its references are to characters, or to standard names."""
        names = [found["name"] for found in REFERENCE[self.sgml].finditer(text) if found["name"]]
        return bool(REFERENCE[self.sgml].search(text)) and all(
            name not in self.entities.dtd.entities and self.entity_class(name) == CHARACTERS
            for name in names
        )
