"""The errors that users are meant to see."""

from os import PathLike


class MwumarkError(Exception):
    """Anything that stops a run and is not a bug."""


class UsageError(MwumarkError, ValueError):
    """The arguments make no sense, whatever the files hold."""


class OutputError(MwumarkError):
    """A result could not be written, or writing it would lose something."""


class InputError(MwumarkError):
    """A file is unreadable or invalid. Prints as `file:line:column: message`."""

    def __init__(
        self,
        message: str,
        file: str | PathLike[str] | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        self.message = message
        self.file = file
        self.line = line
        self.column = column
        place = ":".join(str(part) for part in (file, line, column) if part is not None)
        super().__init__(f"{place}: {message}" if place else message)
