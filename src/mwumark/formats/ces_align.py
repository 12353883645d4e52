"""XCES `cesAlign` files: which sentences of which documents translate each other."""

from dataclasses import dataclass, field

from lxml import etree

from mwumark.core.errors import InputError
from mwumark.formats.inputs import Input, Opened
from mwumark.formats.strict_xml import elements


@dataclass
class Pairing:
    """The links between two documents. A side is its sentence ids, parted by spaces."""

    languages: list[str | None]
    sides: list[list[str]] = field(default_factory=lambda: [[], []])
    ids: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)


def read_pairings(item: Input, opened: Opened) -> dict[tuple[str, str], Pairing]:
    """The links for each pair of documents, which are named as the file names them."""
    name = item.source.name
    pairings: dict[tuple[str, str], Pairing] = {}
    for link in elements(name, opened, "link", lambda link: ""):
        source, target = _inherited(link, "fromDoc"), _inherited(link, "toDoc")
        sides = link.get("xtargets", "").split(";")
        if not (source and target and len(sides) == 2):
            message = 'a link needs a fromDoc, a toDoc and xtargets="IDS;IDS"'
            raise InputError(message, name, link.sourceline)
        if (source, target) not in pairings:
            pairings[source, target] = Pairing(
                [_inherited(link, a) for a in ("fromLang", "toLang")]
            )
        pairing = pairings[source, target]
        for column, side in zip(pairing.sides, sides, strict=True):
            column.append(side)
        pairing.ids.append(link.get("id", ""))
        pairing.lines.append(link.sourceline or 1)
    return pairings


def _inherited(element: etree._Element | None, attribute: str) -> str | None:
    while element is not None and attribute not in element.attrib:
        element = element.getparent()
    return None if element is None else element.get(attribute)
