"""The hidden Markov model of word alignment (Vogel, Ney and Tillmann 1996), in one direction.

Each word of one side is a step, and each word of the other a state. A step may stay unlinked, and
then the walk keeps its place. Short jumps have their own weights and all others share one, so a
pair of segments costs steps x states.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.native import Struct, inline

_REACH = 2
_TAPS = 2 * _REACH + 1
# The weights of jumps from -_REACH to +_REACH. What is left goes to every state alike.
JUMPS = np.array([0.05, 0.12, 0.1, 0.3, 0.13], np.float32)
_FAR = 1 - float(JUMPS.sum())


@dataclass(frozen=True, eq=False)
class Trellis(Struct):
    """A workspace. `places` and `flow` have _REACH zeros before the states, and after them."""

    arrivals: Array  # [step, state]: the chance of coming here, given the steps before.
    scales: Array  # Each step's, to keep its sum at 1.
    places: Array
    flow: Array

    @classmethod
    def sized(cls, words: int) -> Self:
        shapes = (words, words), words, words + _TAPS, words + _TAPS
        return cls(*(np.zeros(shape, np.float32) for shape in shapes))


@inline
def posteriors(odds: Array, steps: int, states: int, trellis: Trellis) -> None:
    """Turns `odds[step, state]`, the odds of a link against none, into the link's probability."""
    for place in range(states + _TAPS):
        trellis.places[place] = trellis.flow[place] = 0
    _forward(odds, steps, states, trellis)
    _backward(odds, steps, states, trellis)


@inline
def unordered_posteriors(odds: Array, steps: int, states: int) -> None:
    """The same where every jump is as likely as any other, as in IBM Model 1."""
    for step in range(steps):
        row, total = np.uint64(step), np.float32(states)
        for state in range(states):
            total += odds[row, np.uint64(state)]
        for state in range(states):
            odds[row, np.uint64(state)] *= np.float32(1) / total


@inline
def _forward(odds: Array, steps: int, states: int, trellis: Trellis) -> None:
    places, arrivals = trellis.places, trellis.arrivals
    far = np.float32(_FAR / states)
    places[_REACH - 1] = 1  # The walk starts before the first state.
    for step in range(steps):
        row, total = np.uint64(step), np.float32(1)
        for state in range(states):
            arrival = far
            for tap in range(_TAPS):
                arrival += JUMPS[_TAPS - 1 - tap] * places[np.uint64(state + tap)]
            arrivals[row, np.uint64(state)] = arrival
            total += arrival * odds[row, np.uint64(state)]
        scale = trellis.scales[row] = np.float32(1) / total
        places[_REACH - 1] *= scale
        for state in range(states):
            at, place = np.uint64(state), np.uint64(state + _REACH)
            places[place] = (places[place] + arrivals[row, at] * odds[row, at]) * scale


@inline
def _backward(odds: Array, steps: int, states: int, trellis: Trellis) -> None:
    """Each place's entry now becomes the weight of the rest of the walk from there."""
    rests, flow = trellis.places, trellis.flow
    far = np.float32(_FAR / states)
    # The walk ends with a jump past the last state.
    whole = np.float32(0)
    for state in range(-1, states):
        rest = far + JUMPS[_REACH + states - state] if states - state <= _REACH else far
        whole += rests[state + _REACH] * rest
        rests[state + _REACH] = rest
    for state in range(states):
        rests[state + _REACH] /= whole
    for step in range(steps - 1, -1, -1):
        row, total = np.uint64(step), np.float32(0)
        scale = trellis.scales[row]
        for state in range(states):
            at, place = np.uint64(state), np.uint64(state + _REACH)
            flow[place] = odds[row, at] * scale * rests[place]
            odds[row, at] = flow[place] * trellis.arrivals[row, at]
            total += flow[place]
        for state in range(states):
            place = np.uint64(state + _REACH)
            rest = far * total + rests[place] * scale
            for tap in range(_TAPS):
                rest += JUMPS[tap] * flow[np.uint64(state + tap)]
            rests[place] = rest
