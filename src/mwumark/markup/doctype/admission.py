"""Whether a document's own DTD admits units, and what it is checked against if it does not."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from mwumark.formats.dialects import ELAN, TEI_P4, Dialect
from mwumark.formats.sgml.declarations import bundled
from mwumark.formats.sgml.dtd import ELAN_DTD, PCDATA, Attribute, Dtd, Particle
from mwumark.formats.sgml.prolog import Prolog

# Declarations that set the bundled ELAN DTD's options.
EXTENDED = '<!ENTITY % extended "INCLUDE">'
OPEN_LINKS = '<!ENTITY % links "CDATA">'

_REPEATABLE_ROOTS = ("tu", "seg", "s", "p")
_TOKEN_ROOTS = ("w", "c", "mwu", "phr")


def is_whole(dtd: Dtd, prolog: Prolog) -> bool:
    """Whether the document brings a DTD, and not just a few entities or a name for one."""
    if prolog.doctype is None:
        return False
    if dtd.fold(prolog.doctype.root) in dtd.elements:
        return True
    return not dtd.absent and bool(dtd.elements.keys() - {"mwu"})


def fits_bundled(dialect: Dialect, prolog: Prolog) -> bool:
    """Whether the document is of the kind that our DTD describes."""
    if dialect is not TEI_P4:
        return dialect is ELAN
    return prolog.sgml or prolog.root in bundled(ELAN_DTD[False], False, EXTENDED).elements


def is_part(prolog: Prolog) -> bool:
    """Whether the file points into others, as the halves and libraries of ELAN 2.0 do."""
    return not prolog.doctype and (b"corresp" in prolog.root_tag or prolog.root == "fsLib")


def top_level(root: str, declared: bool) -> Particle:
    """What a file may hold. With no DOCTYPE it may have been cut out of a larger document."""
    kind = "" if declared else root.lower()
    if kind in _REPEATABLE_ROOTS:
        return Particle(",", (Particle(root),), "+")
    if kind in _TOKEN_ROOTS:
        return Particle("|", tuple(map(Particle, (PCDATA, *_TOKEN_ROOTS))), "*")
    if kind == "teiheader":
        text = Particle("|", (Particle("text"), Particle("body"), Particle("tu", (), "+")), "?")
        return Particle(",", (Particle(root), text))
    return Particle(",", (Particle(root),))


def unit_module(sgml: bool) -> Dtd:
    return bundled("mwu.mod", sgml, f'<!ENTITY % mwu.sgml "{"INCLUDE" if sgml else "IGNORE"}">')


@lru_cache(maxsize=64)
def admits(dtd: Dtd, unit: str) -> bool:
    """Whether the element `unit` is declared, with our attributes, and has a place."""
    declared = (
        unit in dtd.elements and _attributes(unit).keys() <= dtd.attributes.get(unit, {}).keys()
    )
    return declared and any(
        element.content == "ANY" or unit in (*element.inclusions, *names_in(element.content))
        for name, element in dtd.elements.items()
        if name != unit
    )


@lru_cache(maxsize=64)
def widened(dtd: Dtd, unit: str) -> Dtd:
    """`dtd`, with `unit` allowed wherever words are, other than in a word."""
    if admits(dtd, unit):
        return dtd
    elements = dict(dtd.elements)
    for name, element in dtd.elements.items():
        content = element.content
        if isinstance(content, Particle) and name != "w" and unit not in names_in(content):
            elements[name] = element._replace(content=_beside_words(content, unit))
    model = unit_module(dtd.sgml).elements["mwu"]
    assert isinstance(model.content, Particle)
    members = tuple(Particle(unit) if one.name == "mwu" else one for one in model.content.members)
    elements.setdefault(unit, model._replace(content=model.content._replace(members=members)))
    attributes = dtd.attributes | {unit: _attributes(unit) | dtd.attributes.get(unit, {})}
    return replace(dtd, elements=elements, attributes=attributes)


def names_in(content: Particle | str) -> Iterator[str]:
    if isinstance(content, Particle):
        if not content.members:
            yield content.name
        for member in content.members:
            yield from names_in(member)


def _attributes(unit: str) -> dict[str, Attribute]:
    attributes = dict(unit_module(False).attributes["mwu"])
    if unit == "phr":
        del attributes["sequence"]
        attributes["type"] = Attribute("CDATA", (), "#IMPLIED", None)
    return attributes


def _beside_words(particle: Particle, unit: str) -> Particle:
    if particle.name == "w":
        return Particle("|", (Particle("w"), Particle(unit)), particle.occurrence)
    # XML's mixed content must stay one flat group.
    if particle.name == "|" and Particle("w") in particle.members:
        return particle._replace(members=(*particle.members, Particle(unit)))
    return particle._replace(members=tuple(_beside_words(one, unit) for one in particle.members))
