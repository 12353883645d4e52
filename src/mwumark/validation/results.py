"""What validation finds."""

from dataclasses import dataclass
from typing import NamedTuple


class Fault(NamedTuple):
    file: str
    line: int
    column: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.message}"


class CheckedFile(NamedTuple):
    file: str
    dtd: str | None  # None if only well-formedness, ids and chains were checked.
    schema: str | None
    absent_dtd: str | None  # The address of a DTD that the file names, but that is not at hand.
    faults: tuple[Fault, ...]


@dataclass(frozen=True)
class Validation:
    files: tuple[CheckedFile, ...]

    @property
    def faults(self) -> list[Fault]:
        """Those of a DTD that several files share are listed once."""
        return list(dict.fromkeys(fault for file in self.files for fault in file.faults))

    @property
    def valid(self) -> bool:
        return not any(file.faults for file in self.files)
