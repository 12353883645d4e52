"""RELAX NG validation, through lxml. It holds a whole document in memory."""

import re
from typing import Any
from urllib.parse import quote, unquote

from lxml import etree

from mwumark.core.errors import InputError
from mwumark.core.limits import MAX_ENTITY_DEPTH, MAX_MARKUP_BYTES
from mwumark.formats.inputs import Input
from mwumark.formats.sgml.entities import PREDEFINED, Entities
from mwumark.formats.sgml.references import NAME, TOO_MUCH
from mwumark.formats.source import Source
from mwumark.validation.results import Fault

_XINCLUDE = "http://www.w3.org/2001/XInclude"
_OPAQUE_OR_ENTITY = re.compile(rf"<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|&({NAME});", re.S)
_AS_REFERENCES = {ord(special): f"&#{ord(special)};" for special in "&<>'\"\n\r"}
_REMOTE = re.compile(r"(?!file:)[A-Za-z][\w+.-]+:")


class _Offline(etree.Resolver):
    def resolve(self, url: Any, public: Any, context: Any) -> Any:
        return self.resolve_string("", context) if _REMOTE.match(url or "") else None


class Schema:
    def __init__(self, name: str) -> None:
        self.name = name
        parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal", no_network=True)
        parser.resolvers.add(_Offline())
        try:
            self._schema = etree.RelaxNG(
                etree.fromstring(Source(name).read(), parser, base_url=name)
            )
        except (etree.XMLSyntaxError, etree.RelaxNGParseError) as error:
            message = f"not a RELAX NG schema in XML syntax, with all its parts at hand: {error}"
            raise InputError(message, name) from None

    def faults(self, item: Input) -> list[Fault]:
        """lxml knows lines, but not columns."""
        origins: dict[etree._Element, str] = {}
        try:
            root = _parse(item, origins, 0)
        except (etree.XMLSyntaxError, InputError, ValueError) as error:
            line = getattr(error, "lineno", None) or 1
            return [Fault(item.source.name, line, 1, f"the schema cannot be applied: {error}")]
        if self._schema.validate(root):
            return []
        faults = [
            Fault(_file_of(error.path, root, origins), max(error.line, 1), 1, error.message)
            for error in self._schema.error_log
        ]
        return list(dict.fromkeys(faults))


def _parse(item: Input, origins: dict[etree._Element, str], depth: int) -> etree._Element:
    """The document, with its inclusions in place. Notes which file each root came from."""
    if depth > MAX_ENTITY_DEPTH or item.source.name in origins.values():
        raise ValueError(f"{item.relative} is included more than once, or too deep")
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, collect_ids=False)
    root = etree.fromstring(_resolved(item), parser)
    origins[root] = item.source.name
    for include in list(root.iterdescendants(f"{{{_XINCLUDE}}}include")):
        parent, address = include.getparent(), include.get("href")
        assert parent is not None
        if address and include.get("parse") != "text":
            included = _parse(item.neighbour(unquote(address)), origins, depth + 1)
            included.tail = include.tail
            parent.replace(include, included)
    return root


def _resolved(item: Input) -> bytes:
    """The text with no prolog and no entities, so that lxml has no file to open. Lines are kept."""
    opened = item.open()
    entities, data = Entities.of(item, opened.prolog), b"".join(opened.chunks)

    allowance = MAX_MARKUP_BYTES + len(data)

    def replace(found: re.Match[str]) -> str:
        nonlocal allowance
        name = found[1]
        if not name or name in PREDEFINED:
            return found[0]
        if included := entities.included(name, item):
            path = included.relative.removeprefix(item.relative.rpartition("/")[0] + "/")
            return f'<include xmlns="{_XINCLUDE}" href="{quote(path)}"/>'
        entity, text = entities.dtd.entities.get(name), entities.expand(found[0])
        allowance -= len(text)
        if allowance < 0:
            raise ValueError(TOO_MUCH)
        if entity and "<" in (entity.text or ""):
            return text.replace("\n", " ")
        return text.translate(_AS_REFERENCES)

    lines = b"\n" * data.count(b"\n", 0, opened.prolog.end)
    return lines + _OPAQUE_OR_ENTITY.sub(replace, data[opened.prolog.end :].decode()).encode()


def _file_of(path: str | None, root: etree._Element, origins: dict[etree._Element, str]) -> str:
    if path and len(origins) > 1:
        prefixes = {
            prefix: space for one in origins for prefix, space in one.nsmap.items() if prefix
        }
        try:
            for element in root.xpath(f"{path}/ancestor-or-self::*", namespaces=prefixes)[::-1]:
                if element in origins:
                    return origins[element]
        except etree.XPathError:  # A prefix that is declared further down.
            pass
    return origins[root]
