"""What a document type definition says. SGML's element and attribute names are in lower case."""

import os
import stat
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

# A wheel has the DTDs inside the package, and a checkout has them at its top.
_PACKAGE = Path(__file__).parents[2]
BUNDLED = str(_PACKAGE / "dtd" if (_PACKAGE / "dtd").is_dir() else _PACKAGE.parents[1] / "dtd")
STANDARD_ENTITIES = os.path.join(BUNDLED, "characters.ent")
ELAN_DTD = {False: "elan-xml.dtd", True: "elan-sgml.dtd"}  # By whether the syntax is SGML.
PCDATA = "#pcdata"


class Particle(NamedTuple):
    """Part of a content model: a name, or a group whose `name` is its connector."""

    name: str
    members: tuple["Particle", ...] = ()
    occurrence: str = ""


class ElementType(NamedTuple):
    content: Particle | str  # A model, or EMPTY, ANY, CDATA or RCDATA.
    optional_start: bool = False
    optional_end: bool = False
    inclusions: tuple[str, ...] = ()
    exclusions: tuple[str, ...] = ()


class Attribute(NamedTuple):
    type: str  # A keyword such as CDATA or IDREF; empty for a list of choices.
    choices: tuple[str, ...]
    presence: str  # A keyword such as #REQUIRED; empty where there is only a default.
    default: str | None


class Entity(NamedTuple):
    text: str | None  # None if the entity is external.
    kind: str = ""  # A keyword such as CDATA, SDATA or NDATA; empty for parsed text.
    public: str | None = None
    system: str | None = None
    folder: str | None = None  # Where it is declared, which `system` is relative to.


class Problem(NamedTuple):
    file: str | None  # None for the document's internal subset.
    offset: int
    message: str


@dataclass(eq=False)
class Dtd:
    sgml: bool
    elements: dict[str, ElementType] = field(default_factory=dict)
    attributes: dict[str, dict[str, Attribute]] = field(default_factory=dict)
    entities: dict[str, Entity] = field(default_factory=dict)
    parameters: dict[str, Entity] = field(default_factory=dict)
    # Each file of the user's that was looked for, with its `version`.
    files: dict[str, tuple[int, int] | None] = field(default_factory=dict)
    absent: list[Entity] = field(default_factory=list)  # Missing or remote.
    problems: list[Problem] = field(default_factory=list)

    def fold(self, name: str) -> str:
        return name.lower() if self.sgml else name


def version(path: str) -> tuple[int, int] | None:
    """Changes when the file does. None for what is missing, or is a device, pipe or folder."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return (status.st_size, status.st_mtime_ns) if stat.S_ISREG(status.st_mode) else None
