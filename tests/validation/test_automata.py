"""Automata accept what a regular expression for the same content model matches."""

import random
import re
from itertools import permutations, product

from mwumark.formats.sgml.dtd import Particle
from mwumark.validation.automata import Automata


def random_model(chance, depth):
    occurrence = chance.choice(["", "", "?", "*", "+"])
    if not depth or chance.random() < 0.3:
        return Particle(chance.choice("abc"), (), occurrence)
    members = tuple(random_model(chance, depth - 1) for _ in range(chance.randint(1, 3)))
    return Particle(chance.choice(",|&"), members, occurrence)


def pattern(model):
    parts = list(map(pattern, model.members))
    options = {",": [parts], "|": zip(parts), "&": permutations(parts)}.get(
        model.name, [[model.name]]
    )
    return f"(?:{'|'.join(map(''.join, options))}){model.occurrence}"


def accepts(states, state, word):
    for name in word:
        if (state := states[state].moves.get(name)) is None:
            return False
    return states[state].final


def test_random_models():
    chance, automata = random.Random(3), Automata()
    words = ["".join(word) for size in range(4) for word in product("abc", repeat=size)]
    for _ in range(300):
        model = random_model(chance, 2)
        start, judge = automata.add(model), re.compile(pattern(model))
        for word in words:
            assert accepts(automata.states, start, word) == bool(judge.fullmatch(word)), (
                model,
                word,
            )


def test_a_dozen_optional_members_in_any_order_are_within_the_limit():
    automata = Automata()
    start = automata.add(Particle("&", tuple(Particle(name, (), "?") for name in "abcdefghijkl")))
    assert accepts(automata.states, start, "lda")
    assert not accepts(automata.states, start, "ldl")
