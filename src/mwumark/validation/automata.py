"""Content models as deterministic automata, by way of their partial derivatives."""

from collections import defaultdict
from typing import NamedTuple

from mwumark.core.limits import MAX_MODEL_STEPS
from mwumark.formats.sgml.dtd import Particle

TOO_COMPLEX = f"its content models take more than {MAX_MODEL_STEPS:,} steps to build, the limit"

# What remains to be matched, in order. A state is the set of all remainders that are possible.
_Remainder = tuple[Particle, ...]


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
            if occurrence in ("?", "*"):
                pending.append(after)
            if occurrence in ("*", "+"):
                after = (Particle(name, members, "*"), *after)
            if not members:
                after_name[name].add(after)
            elif name == "," or len(members) == 1:
                pending.append(members + after)
            elif name == "|":
                pending += [(member, *after) for member in members]
            else:  # All of the members, in any order.
                for k, member in enumerate(members):
                    pending.append((member, Particle(name, members[:k] + members[k + 1 :]), *after))
        moves = {name: self._number(frozenset(after_name[name])) for name in sorted(after_name)}
        return State(() in seen, moves)
