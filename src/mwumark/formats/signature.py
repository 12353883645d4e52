"""The reserved ids by which our own markup is known: `mwm.FILE.7`, or `mwm.FILE.w7` on a token."""

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.native import inline
from mwumark.formats.source import Source

ID_PREFIX = "mwm."

_PREFIX = np.frombuffer(ID_PREFIX.encode(), np.uint8)
_MOST_DIGITS = 15


def is_signed(source: Source) -> bool:
    """Whether a file has one of our ids anywhere."""
    return any(f'id="{ID_PREFIX}'.encode() in chunk for chunk in source.chunks())


@inline
def serial_in(data: Array, start: int, end: int) -> int:
    """The number that ends an id of ours, or 0. Case is ignored, as SGML ignores it in ids."""
    same = 0
    while same < min(len(_PREFIX), end - start) and data[start + same] | 32 == _PREFIX[same]:
        same += 1
    if same < len(_PREFIX):
        return 0
    at, serial, weight = end - 1, 0, 1
    while end - at <= _MOST_DIGITS and ord("0") <= data[at] <= ord("9"):
        serial += weight * (int(data[at]) - ord("0"))
        at, weight = at - 1, weight * 10
    if data[at] | 32 == ord("w"):
        at -= 1
    return serial if at > start + same and data[at] == ord(".") else 0
