"""Long jobs report here; nothing is shown unless a front end listens."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

Advance = Callable[[int], None]


class Listener:
    def stage(self, label: str, total: int) -> AbstractContextManager[Advance]:
        return nullcontext(lambda steps: None)

    def waiting(self, reason: str) -> None:
        """Tells why a wait is longer than usual."""

    def notice(self, message: str) -> None:
        """Tells something about the result that the user should know."""


_listeners = [Listener()]


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def stage(label: str, total: int) -> AbstractContextManager[Advance]:
    """Opens a stage of `total` steps, and gives the function to call with each number done."""
    return _listeners[-1].stage(label, total)


def waiting(reason: str) -> None:
    _listeners[-1].waiting(reason)


def notice(message: str) -> None:
    _listeners[-1].notice(message)
