"""What the readers hand on: the corpus, and what is needed to write its files again."""

import re
from dataclasses import dataclass, field
from typing import Self

from mwumark.core.arrays import Array
from mwumark.core.strings import Strings
from mwumark.corpus.model import Corpus
from mwumark.formats.dialects import Dialect, detect
from mwumark.formats.inputs import Input, Opened
from mwumark.formats.naming import UNREAD_SUFFIXES
from mwumark.formats.sgml.entities import Entities
from mwumark.formats.sgml.prolog import Prolog
from mwumark.formats.source import Source

_TOKEN_PREFIX = re.compile(rb"<((?:[A-Za-z_][\w.-]*:)?)w[\s>]")


@dataclass(eq=False)
class Document:
    """One SGML or XML file. TMX and plain text are turned into one first."""

    inputs: list[Input]  # Several for line-aligned text.
    source: Source  # The markup, which the corpus's offsets refer to.
    output_name: str  # Its place in an output folder. A compressed file stays compressed.
    format: str
    dialect: Dialect
    prolog: Prolog
    entities: Entities
    prefix: str = ""  # The namespace prefix of its tokens, with its colon.
    language: str | None = None  # For the tokens that state none.
    includes: list["Document"] = field(default_factory=list)
    includer: "Document | None" = None
    problems: list[str] = field(default_factory=list)

    @property
    def converted(self) -> bool:
        """Whether it was made from TMX or plain text."""
        return self.source is not self.inputs[0].source

    @classmethod
    def of(cls, item: Input, opened: Opened) -> Self:
        prolog = opened.prolog
        dialect = detect(prolog, opened.head)
        kind = f"{dialect.name} {'SGML' if prolog.sgml else 'XML'}"
        token = _TOKEN_PREFIX.search(opened.head, prolog.end) if b"xmlns:" in opened.head else None
        prefix = token[1].decode() if token else prolog.root[: prolog.root.rfind(":") + 1]
        entities = Entities.of(item, prolog)
        return cls([item], item.source, item.relative, kind, dialect, prolog, entities, prefix)


@dataclass(frozen=True)
class Extents:
    """Where each token's element lies in its document."""

    starts: Array
    sizes: Array
    # These are read only for stand-off marking.
    ids: Strings | None  # Empty where a token has none.
    start_tag_sizes: Array | None


@dataclass(frozen=True)
class Collection:
    """Everything read from some inputs. Document k is the corpus's text k."""

    corpus: Corpus
    documents: list[Document]
    others: list[Input]  # Files that hold no text: alignments, DTDs and the like.
    extents: Extents | None
    last_serial: int  # The highest number in an id of ours that the input has already.

    @property
    def paths(self) -> list[str]:
        """Every file that was read, and so must not be overwritten."""
        read = [item for document in self.documents for item in document.inputs]
        read += (item for item in self.others if item.named or item.suffix not in UNREAD_SUFFIXES)
        return [item.source.name for item in read]
