"""A DTD as the arrays that the kernel reads."""

from dataclasses import dataclass

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.limits import MAX_MODEL_STEPS
from mwumark.core.native import Struct
from mwumark.core.strings import Strings
from mwumark.formats.sgml.dtd import PCDATA, Attribute, Dtd, ElementType, Particle
from mwumark.validation.automata import TOO_COMPLEX, Automata, State

NONE = -1
# The first symbols. The elements that the DTD names follow.
TEXT, UNKNOWN, DOCUMENT = range(3)
# What each word of an attribute's value must be.
ANYTHING, CHOICE, ID, IDREF, NAME, NMTOKEN, NUMBER, NUTOKEN, FIXED = range(9)
# What an attribute means for units, whatever the DTD says.
PLAIN, PLAIN_ID, XML_ID, NEXT, PREV, SEQUENCE, TYPE, TARGET = range(8)
PURPOSES = {
    "id": PLAIN_ID,
    "xml:id": XML_ID,
    "next": NEXT,
    "prev": PREV,
    "sequence": SEQUENCE,
    "type": TYPE,
    "target": TARGET,
}

_KINDS = {
    "CDATA": ANYTHING,
    "ID": ID,
    "IDREF": IDREF,
    "NAME": NAME,
    "NMTOKEN": NMTOKEN,
    "NUMBER": NUMBER,
    "NUTOKEN": NUTOKEN,
}


def columns(names: str, kind: str = "i4") -> np.dtype[np.void]:
    return np.dtype([(name, kind) for name in names.split()])


# An element's inclusions run up to its exclusions. Its attributes' rules are adjacent rows.
_ELEMENT = columns(
    "declared start optional_end empty raw inclusions exclusions exceptions_end rules rules_end "
    "required"
)
# `implied` is the element whose start tag may be omitted here.
_STATE = columns("final implied")
# `seen` is the last tag that had the attribute.
_RULE = columns("attribute purpose kind plural required choices choices_end seen", "i8")


@dataclass(frozen=True, eq=False)
class Grammar(Struct):
    moves: Array  # By state and symbol: the next state, or NONE.
    states: Array
    elements: Array  # By symbol.
    exceptions: Array
    rules: Array
    choices: Strings
    sgml: int
    lax: int  # The DTD is not the document's, and serves only to tell where elements end.


class Compiled:
    """A grammar, with the names behind its numbers."""

    def __init__(self, dtd: Dtd, top_level: Particle, lax: bool) -> None:
        self.dtd = dtd
        self.symbols = {PCDATA: TEXT, "#unknown": UNKNOWN, "#document": DOCUMENT}
        self.attributes: dict[str, int] = {}
        self.declarations: list[tuple[str, Attribute]] = []  # By rule.
        self._automata = Automata()
        self._exceptions: list[int] = []
        self._rules: list[tuple[int, ...]] = []
        self._choices: list[str] = []
        self._anything = self._automata.add(Particle("#unknown", (), "*"))
        types = {"#document": ElementType(top_level)} | dtd.elements
        rows = {self._symbol(name): self._element(name, types[name]) for name in types}
        for state in self.states:
            for name in state.moves:
                self._symbol(name)
        elements = np.zeros(len(self.symbols), _ELEMENT)
        elements["start"], elements["optional_end"] = self._anything, dtd.sgml
        elements[list(rows)] = list(rows.values())
        self.grammar = Grammar(
            self._moves(),
            np.array([(state.final, self._implied(state)) for state in self.states], _STATE),
            elements,
            np.array(self._exceptions, np.int32),
            np.array(self._rules, _RULE),
            Strings.of(self._choices),
            dtd.sgml,
            lax,
        )

    @property
    def states(self) -> list[State]:
        return self._automata.states

    def _symbol(self, name: str) -> int:
        return self.symbols.setdefault(name, len(self.symbols))

    def _element(self, name: str, element: ElementType) -> tuple[int, ...]:
        content = element.content
        raw = content in ("CDATA", "RCDATA")
        if isinstance(content, Particle):
            start = self._automata.add(content)
        elif content == "ANY":
            start = self._anything
        else:
            start = self._automata.add(Particle(PCDATA, (), "*") if raw else None)
        exceptions = [len(self._exceptions)]
        for names in (element.inclusions, element.exclusions):
            self._exceptions += map(self._symbol, names)
            exceptions.append(len(self._exceptions))
        first = len(self._rules)
        attributes = self.dtd.attributes.get(name, {})
        self._rules += map(self._rule, attributes, attributes.values())
        required = sum(attribute.presence == "#REQUIRED" for attribute in attributes.values())
        flags = element.optional_end, content == "EMPTY", raw
        return (True, start, *flags, *exceptions, first, len(self._rules), required)

    def _rule(self, name: str, attribute: Attribute) -> tuple[int, ...]:
        kind, choices = _KINDS.get(attribute.type.removesuffix("S"), CHOICE), attribute.choices
        if attribute.type.startswith("ENTIT"):
            entities = self.dtd.entities.items()
            choices = tuple(self.dtd.fold(key) for key, entity in entities if entity.kind)
        if attribute.presence == "#FIXED":
            value = attribute.default or ""
            kind, choices = (
                (FIXED, (value,))
                if kind == ANYTHING
                else (CHOICE, tuple(self.dtd.fold(value).split()))
            )
        self.declarations.append((name, attribute))
        self._choices += choices
        if len(self._choices) > MAX_MODEL_STEPS:
            raise ValueError(TOO_COMPLEX)
        return (
            self.attributes.setdefault(name, len(self.attributes)),
            PURPOSES.get(name, PLAIN),
            kind,
            attribute.type.endswith("S"),
            attribute.presence == "#REQUIRED",
            len(self._choices) - len(choices),
            len(self._choices),
            0,
        )

    def _moves(self) -> Array:
        if len(self.states) * len(self.symbols) > MAX_MODEL_STEPS:
            raise ValueError(TOO_COMPLEX)
        moves = np.full((len(self.states), len(self.symbols)), NONE, np.int32)
        for row, state in zip(moves, self.states, strict=True):
            row[[self.symbols[name] for name in state.moves]] = list(state.moves.values())
        moves[self._anything] = self._anything
        return moves

    def _implied(self, state: State) -> int:
        declared = self.dtd.elements
        names = [name for name in state.moves if name in declared and declared[name].optional_start]
        return self.symbols[names[0]] if len(names) == 1 and not state.final else NONE
