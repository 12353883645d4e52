"""From the paths that a user names to the files that they mean, each once."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal

from mwumark.core.errors import InputError
from mwumark.core.outputs import PathName
from mwumark.formats.sgml.prolog import Prolog, read_prolog
from mwumark.formats.source import Source

STANDARD_INPUT = "-"
COMPRESSED_SUFFIXES = (".gz", ".xz", ".bz2")
MARKUP_SUFFIXES = (".xml", ".sgml", ".sgm", ".tei", ".xces", ".tmx")
TOKEN_TAG = re.compile(rb"<(?:\w+:)?w[\s>]", re.I)
_ROOT = re.compile("(?i)tei.*|body|tu|text|cesDoc|document")

# `links` is a cesAlign file.
Kind = Literal["tagged", "tmx", "links", "text"]


@dataclass(eq=False)
class Input:
    source: Source
    relative: str  # Its place in an output folder, with `/` between folders.
    tree: str | None  # The real folder that what it includes must lie in; None if it is no file.
    named: bool = True  # False if it was only found in a folder, or through another file.

    @cached_property
    def plain_name(self) -> str:
        """`relative` with no suffix for compression."""
        stem, suffix = os.path.splitext(self.relative)
        return stem if suffix.lower() in COMPRESSED_SUFFIXES else self.relative

    @cached_property
    def suffix(self) -> str:
        return os.path.splitext(self.plain_name)[1].lower()

    @cached_property
    def _status(self) -> os.stat_result | None:
        try:
            return os.stat(self.source.name) if self.tree else None
        except OSError:
            return None  # Reading it will say why.

    @property
    def identity(self) -> object:
        """Equal for two routes to one file."""
        return (self._status.st_dev, self._status.st_ino) if self._status else self

    @property
    def size(self) -> int:
        return self._status.st_size if self._status else 0

    def open(self) -> "Opened":
        chunks = self.source.chunks()
        head = next(chunks, b"")
        prolog = read_prolog(self.source, head, self.suffix)
        return Opened(self._kind(prolog, head), prolog, head, chain([head], chunks))

    def neighbour(self, reference: str, suffixes: Iterable[str] = ()) -> "Input":
        """The file that this one names. A name may leave off one of `suffixes`.

        It must lie in this file's own folder tree, so that no document can draw in another's data.
        """
        name = os.path.normpath(os.path.join(os.path.dirname(self.source.name), reference))
        name = next((name + end for end in suffixes if os.path.isfile(name + end)), name)
        if "://" in reference or "\0" in reference:
            problem = "which is not a local file; nothing is fetched"
        elif self.tree is None:
            problem = "which cannot be found from standard input; name the file instead"
        elif not _within(os.path.realpath(name), self.tree):
            problem = "which lies outside its folder; give a folder that holds both as the input"
        elif not os.path.isfile(name):
            problem = "which is missing"
        else:
            steps = os.path.relpath(name, os.path.dirname(self.source.name) or ".")
            relative = os.path.normpath(os.path.join(os.path.dirname(self.relative), steps))
            if not relative.startswith(os.pardir + os.sep):
                source = Source(name, encoding=self.source.given_encoding)
                return Input(source, relative.replace(os.sep, "/"), self.tree, named=False)
            problem = "by a path that leaves its folder"
        raise InputError(f"it refers to {reference}, {problem}", self.source.name)

    def _kind(self, prolog: Prolog, head: bytes) -> Kind:
        root = prolog.root.rpartition(":")[2]
        if root == "tmx":
            return "tmx"
        if root == "cesAlign" or (root == "cesDoc" and b"<cesAlign" in head):
            return "links"
        declared = prolog.doctype is not None or b"<?xml" in head[:8]
        if self.suffix in MARKUP_SUFFIXES or declared:
            return "tagged"
        # A line of plain text may well begin with something like <b>.
        return "tagged" if root and (_ROOT.fullmatch(root) or TOKEN_TAG.search(head)) else "text"


@dataclass(frozen=True)
class Opened:
    kind: Kind
    prolog: Prolog
    head: bytes
    chunks: Iterator[bytes]  # From the start, the head included.


def discover(paths: Iterable[PathName], encoding: str | None = None) -> list[Input]:
    """The files that `paths` mean. Folders are walked in name order, less what is hidden."""
    found: dict[object, Input] = {}
    for path in paths:
        for item in _inputs(os.fspath(path), encoding):
            found.setdefault(item.identity, item)
    return list(found.values())


def _inputs(path: str, encoding: str | None) -> Iterator[Input]:
    if path == STANDARD_INPUT:
        yield Input(Source("<stdin>", sys.stdin.buffer.read(), encoding), "stdin", None)
    elif os.path.isdir(path):
        yield from _walk(path, "", os.path.realpath(path), encoding)
    elif os.path.isfile(path) or not os.path.exists(path):
        tree = os.path.realpath(os.path.dirname(path))
        yield Input(Source(path, encoding=encoding), os.path.basename(path), tree)
    else:  # A pipe can be read only once.
        data = b"".join(Source(path).raw_chunks())
        yield Input(Source(path, data, encoding), os.path.basename(path), None)


def _walk(folder: str, prefix: str, tree: str, encoding: str | None) -> Iterator[Input]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", folder) from None
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name.endswith("~"):
            continue
        if entry.is_symlink() and not _within(os.path.realpath(entry.path), tree):
            message = "this link leads out of the input folder; name its target as an input instead"
            raise InputError(message, entry.path)
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(entry.path, f"{prefix}{entry.name}/", tree, encoding)
        elif entry.is_file():
            yield Input(Source(entry.path, encoding=encoding), prefix + entry.name, tree, False)


def _within(path: str, tree: str) -> bool:
    return path.startswith(os.path.join(tree, ""))
