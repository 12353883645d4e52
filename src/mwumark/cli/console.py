"""What commands print: results, and on standard error progress, summaries and faults."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from mwumark.core.errors import InputError
from mwumark.core.outputs import deliver
from mwumark.core.progress import Advance, Listener

SKIPPED = "mwumark.skipped"


class Log(Listener):
    def notice(self, message: str) -> None:
        say(message)


class Terminal(Log):
    """Shows progress bars. It is used only where standard error is a terminal."""

    def __init__(self) -> None:
        self._told: set[str] = set()

    @contextmanager
    def stage(self, label: str, total: int) -> Iterator[Advance]:
        bar = click.progressbar(
            length=total, label=f"{label:<10}", file=sys.stderr, hidden=total < 2
        )
        with bar:
            yield bar.update

    def waiting(self, reason: str) -> None:
        if reason not in self._told:
            self._told.add(reason)
            say(f"\r{reason}\x1b[K")


def show(lines: Iterable[str]) -> None:
    """Prints a result, in UTF-8 whatever the locale."""
    deliver((f"{line}\n".encode(errors="replace") for line in lines), "-", ())


def say(message: object) -> None:
    click.echo(message, err=True)


def skip_file(error: InputError) -> None:
    """Reports a file that --keep-going passes over; the run will end with status 1."""
    say(error)
    click.get_current_context().meta[SKIPPED] = True


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
