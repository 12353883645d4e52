"""Declarations as text."""

import re
from collections.abc import Iterator

from mwumark.formats.sgml.dtd import PCDATA, Attribute, Dtd, ElementType, Entity, Particle

_SPECIAL = re.compile(r'[&%"]|[^\0-\x7f]')


def element_declarations(dtd: Dtd) -> Iterator[str]:
    for name, element in dtd.elements.items():
        yield element_declaration(name, element, dtd.sgml)
        if attributes := dtd.attributes.get(name):
            yield f"<!ATTLIST {name} {' '.join(map(_attribute, attributes, attributes.values()))}>"


def element_declaration(name: str, element: ElementType, sgml: bool) -> str:
    parts = [name]
    if sgml:
        parts += ["-O"[element.optional_start], "-O"[element.optional_end]]
    parts.append(element.content if isinstance(element.content, str) else _model(element.content))
    for sign, names in (("-", element.exclusions), ("+", element.inclusions)):
        if names:
            parts.append(f"{sign}({'|'.join(names)})")
    return f"<!ELEMENT {' '.join(parts)}>"


def entity_declaration(name: str, entity: Entity) -> str:
    """For an internal entity."""
    value = _SPECIAL.sub(lambda special: f"&#{ord(special[0])};", entity.text or "")
    return f'<!ENTITY {name} {entity.kind + " " if entity.kind else ""}"{value}">'


def _model(particle: Particle) -> str:
    if particle.name == PCDATA:
        return "#PCDATA"
    if not particle.members:
        return particle.name + particle.occurrence
    return f"({particle.name.join(map(_model, particle.members))}){particle.occurrence}"


def _attribute(name: str, attribute: Attribute) -> str:
    # Notations and the entities that use them are not printed, so nothing may name them.
    kind = "CDATA" if attribute.type.startswith("ENTIT") else attribute.type
    parts = [name, kind or f"({'|'.join(attribute.choices)})", attribute.presence]
    if attribute.default is not None:
        parts.append('"{}"'.format(attribute.default.replace('"', "&#34;")))
    return " ".join(filter(None, parts))
