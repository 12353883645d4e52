"""What the readers hand on: the corpus, and what is needed to write its files again."""

from dataclasses import dataclass, field

from mwumark.core.arrays import Array
from mwumark.core.strings import Strings
from mwumark.corpus.model import Corpus
from mwumark.formats.dialects import Dialect
from mwumark.formats.inputs import Input
from mwumark.formats.sgml.entities import Entities
from mwumark.formats.sgml.prolog import Prolog
from mwumark.formats.source import Source


@dataclass(eq=False)
class Document:
    """One SGML or XML file. TMX and plain text are turned into one first."""

    inputs: list[Input]  # Several for line-aligned text.
    source: Source  # The markup, which the corpus's offsets refer to.
    output_name: str  # Its place in an output folder.
    format: str
    dialect: Dialect
    prolog: Prolog
    entities: Entities
    includes: list["Document"] = field(default_factory=list)
    includer: "Document | None" = None
    problems: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Extents:
    """Where each token's element lies in its document."""

    starts: Array
    sizes: Array
    ids: Strings | None  # Read only for stand-off marking; empty where a token has none.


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
        return [item.source.name for item in (*read, *self.others)]
