"""Keeps the peak of memory near what is really in use."""

import ctypes
import sys

_WORTH_A_CALL = 1 << 21


def release_freed(elements: int) -> None:
    """Call after a step that worked on so many elements.

    glibc keeps freed arrays of up to 32 MB for reuse, and at ten million words they add a quarter
    to the peak. Other systems need nothing.
    """
    if elements > _WORTH_A_CALL and sys.platform == "linux":
        getattr(ctypes.CDLL(None), "malloc_trim", int)(0)
