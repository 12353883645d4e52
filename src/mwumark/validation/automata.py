"""Content models as deterministic automata, by way of their partial derivatives."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from mwumark.core.limits import MAX_MODEL_STEPS
from mwumark.formats.sgml.dtd import Particle

TOO_COMPLEX = f"its content models take more than {MAX_MODEL_STEPS:,} steps to build, the limit"

# What remains to be matched, in order. A state is the set of all remainders that are possible.
_Remainder = tuple[Particle, ...]
# What an optional particle is once it is known to be there.
_PRESENT = {"?": "", "*": "+"}


class State(NamedTuple):
    final: bool
    moves: dict[str, int]


class Automata:
    """The states of many models. Models that leave the same to be matched share a state."""

    def __init__(self) -> None:
        self.states: list[State] = []
        self._numbers: dict[frozenset[_Remainder], int] = {}
        self._found: list[frozenset[_Remainder]] = []
        self._steps = 0

    def add(self, model: Particle | None) -> int:
        """The state in which a model starts; None matches nothing. Raises ValueError at a limit."""
        start = self._number(frozenset([(model,) if model else ()]))
        while len(self.states) < len(self._found):
            self.states.append(self._derive(self._found[len(self.states)]))
        return start

    def _number(self, remainders: frozenset[_Remainder]) -> int:
        if remainders not in self._numbers:
            self._numbers[remainders] = len(self._found)
            self._found.append(remainders)
        return self._numbers[remainders]

    def _derive(self, remainders: frozenset[_Remainder]) -> State:
        after_name: dict[str, set[_Remainder]] = defaultdict(set)
        seen: set[_Remainder] = set()
        pending = list(remainders)
        while pending:
            remainder = pending.pop()
            if remainder in seen:
                continue
            seen.add(remainder)
            if not remainder:
                continue
            self._steps += sum(1 + len(particle.members) for particle in remainder)
            if self._steps > MAX_MODEL_STEPS:
                raise ValueError(TOO_COMPLEX)
            (name, members, occurrence), after = remainder[0], remainder[1:]
            if occurrence in _PRESENT:
                pending.append(after)
            if occurrence in ("*", "+"):
                after = (Particle(name, members, "*"), *after)
            if not members:
                after_name[name].add(after)
            elif name == "," or len(members) == 1:
                pending.append(members + after)
            elif name == "|":
                pending += [(member, *after) for member in members]
            else:
                self._steps += len(members) ** 2
                pending += _in_any_order(members, after)
        moves = {name: self._number(frozenset(after_name[name])) for name in sorted(after_name)}
        return State(() in seen, moves)


def _in_any_order(members: _Remainder, after: _Remainder) -> Iterator[_Remainder]:
    """The ways to go on in an `&` group: with any one member, or past it if all are optional."""
    if all(member.occurrence in _PRESENT for member in members):
        yield after
    for k, member in enumerate(members):
        present = member._replace(occurrence=_PRESENT.get(member.occurrence, member.occurrence))
        yield (present, Particle("&", members[:k] + members[k + 1 :]), *after)
