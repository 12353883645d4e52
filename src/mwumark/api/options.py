"""The keyword options that the API's functions share. Each is a command-line option too."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from typing import Any, TypedDict

from mwumark.core.errors import InputError, UsageError
from mwumark.core.outputs import PathName
from mwumark.core.settings import Key, Measure, Punctuation, Settings

# Files, folders, or "-" for standard input.
Inputs = PathName | Iterable[PathName]


class ReadOptions(TypedDict, total=False):
    lang: str | Iterable[str] | None  # Selects languages, or names that of a file with none.
    encoding: str | None
    tokenised: bool  # Plain text is split at white space already.
    on_error: Callable[[InputError], None] | None  # Gets each unreadable file, which is skipped.
    jobs: int | None  # Threads; by default, the cores available.


class Options(ReadOptions, total=False):
    window: int
    min_freq: int
    key: Key
    punctuation: Punctuation
    measure: Measure
    per_file: bool
    contiguous: bool


def require_known(options: Mapping[str, Any]) -> None:
    """A misspelt keyword must not pass for a default."""
    if unknown := options.keys() - Options.__optional_keys__:
        raise UsageError(f"unknown option: {', '.join(sorted(unknown))}")


def settings_of(options: Mapping[str, Any]) -> Settings:
    return Settings(**{f.name: options[f.name] for f in fields(Settings) if f.name in options})


def paths_of(given: Inputs | None) -> list[PathName]:
    return [given] if isinstance(given, str | os.PathLike) else list(given or ())


def names_of(paths: Iterable[PathName]) -> str | None:
    """Some files, as a run's record names them."""
    return ",".join(map(os.path.basename, paths)) or None


def require_positive(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and count < 1:
            raise UsageError(f"{name} must be at least 1, not {count}")
