"""Outputs that appear whole or not at all, and never in the place of an input."""

import filecmp
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from types import TracebackType
from typing import BinaryIO, Self

from mwumark.core.errors import OutputError

PathName = str | PathLike[str]


class Outputs:
    """Collects files in a hidden folder beside their places, and moves them there at the end.

    If the `with` block fails, nothing is moved and older files stay as they were.
    """

    def __init__(self, inputs: Iterable[PathName] = ()) -> None:
        self._inputs = inputs
        self._input_files: set[tuple[int, int]] | None = None
        self._staging: dict[str, str] = {}
        self._folders: dict[str, str] = {}
        self._new_folders: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        try:
            if kind is None:
                for folder, staging in self._staging.items():
                    with _explained(folder):
                        _move_into(staging, folder)
        finally:
            for staging in self._staging.values():
                shutil.rmtree(staging, ignore_errors=True)

    def write(self, path: PathName, chunks: Iterable[bytes | memoryview]) -> None:
        with self.open(path) as file:
            file.writelines(chunks)

    def write_unless_other(self, path: PathName, chunks: Iterable[bytes | memoryview]) -> None:
        """For a result that cannot be told from a user's file: it replaces only its equal."""
        self.write(path, chunks)
        if os.path.isfile(path):
            with _explained(path):
                same = filecmp.cmp(self._place(os.fspath(path)), path, shallow=False)
            if not same:
                raise OutputError(
                    f"{path}: another file is there; delete it, or give -o another folder"
                )

    @contextmanager
    def open(self, path: PathName) -> Iterator[BinaryIO]:
        with _explained(path), open(self._place(os.fspath(path)), "wb") as file:
            yield file

    def _place(self, path: str) -> str:
        """Where to write what is meant for `path`."""
        folder, name = os.path.split(path)
        if folder in self._new_folders or not os.path.exists(path):
            return os.path.join(self._staged(folder), name)
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            return path  # A pipe or a device cannot be replaced, and a folder fails to open.
        if self._is_input(status):
            raise OutputError(f"{path}: this is an input; give -o another place")
        if os.path.islink(path):
            return self._place(os.path.realpath(path))
        staged = os.path.join(self._staged(folder), name)
        # The new file is no more open to others than the one that it replaces.
        os.close(os.open(staged, os.O_CREAT | os.O_WRONLY, stat.S_IMODE(status.st_mode) | 0o600))
        return staged

    def _staged(self, folder: str) -> str:
        """The hidden stand-in for `folder`."""
        if folder not in self._folders:
            base = real = os.path.realpath(folder)
            while not os.path.exists(base):
                base = os.path.dirname(base)
            if base not in self._staging:
                self._staging[base] = tempfile.mkdtemp(prefix=".mwumark-partial-", dir=base)
            staging = os.path.normpath(
                os.path.join(self._staging[base], os.path.relpath(real, base))
            )
            os.makedirs(staging, exist_ok=True)
            self._folders[folder] = staging
            if base != real:
                self._new_folders.add(folder)
        return self._folders[folder]

    def _is_input(self, status: os.stat_result) -> bool:
        if self._input_files is None:
            self._input_files = set()
            for path in self._inputs:
                with suppress(OSError):  # Standard input has no path.
                    known = os.stat(path)
                    self._input_files.add((known.st_dev, known.st_ino))
        return (status.st_dev, status.st_ino) in self._input_files


def _move_into(staging: str, folder: str) -> None:
    for entry in list(os.scandir(staging)):
        place = os.path.join(folder, entry.name)
        if entry.is_dir() and os.path.isdir(place):
            _move_into(entry.path, place)
        else:
            os.replace(entry.path, place)


def deliver(
    chunks: Iterable[bytes | memoryview], output: PathName | None, inputs: Iterable[PathName]
) -> None:
    """Writes one result to a file, or to standard output."""
    if output is not None and output != "-":
        with Outputs(inputs) as outputs:
            outputs.write(output, chunks)
    elif hasattr(sys.stdout, "buffer"):
        with _explained("standard output"):
            sys.stdout.flush()
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.buffer.flush()
    else:  # A notebook's takes only text.
        sys.stdout.write(b"".join(chunks).decode(errors="replace"))


@contextmanager
def _explained(path: PathName) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {error.strerror or error}") from error
