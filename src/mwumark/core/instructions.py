"""Functions that a kernel runs as one machine instruction; `compiler` supplies the instructions."""

from mwumark.core.arrays import Array

AHEAD = 16  # How many steps before its use a scattered element is worth asking for.


def count_bits(bits: int) -> int:
    return int(bits).bit_count()


def lowest_bit(bits: int) -> int:
    """The place of the lowest bit that is set. There must be one."""
    return int(bits & -bits).bit_length() - 1


def prefetch(array: Array, index: int) -> None:
    """Asks for an element ahead of its use, so that waits for memory overlap."""
