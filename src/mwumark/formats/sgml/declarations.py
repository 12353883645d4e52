"""The one parser of DTDs, for SGML and XML. It notes what it cannot parse, and reads on."""

import os
import re
from functools import cache
from urllib.parse import quote

from mwumark.core.errors import InputError
from mwumark.core.limits import MAX_DEPTH
from mwumark.formats.inputs import Input
from mwumark.formats.sgml.dtd import (
    BUNDLED,
    PCDATA,
    Attribute,
    Dtd,
    ElementType,
    Entity,
    Particle,
    version,
)
from mwumark.formats.sgml.parameters import Malformed, Parameters
from mwumark.formats.sgml.prolog import Prolog
from mwumark.formats.source import Source

_NAME_TOKEN = re.compile(r"[\w.:-]+")
_CONNECTORS = ("|", ",", "&")
_XML_TYPES = {"CDATA", "ID", "IDREF", "IDREFS", "ENTITY", "ENTITIES", "NMTOKEN", "NMTOKENS"}
_SGML_TYPES = _XML_TYPES | {"NAME", "NAMES", "NUMBER", "NUMBERS", "NUTOKEN", "NUTOKENS"}
# Entities whose text is to be put between delimiters.
_BRACKETS = {"STARTTAG": "<{}>", "ENDTAG": "</{}>", "MS": "<![{}]]>", "MD": "<!{}>", "PI": "<?{}>"}
_KEPT_DTDS = 64

_recent: dict[tuple[object, ...], Dtd] = {}


def read_dtd(item: Input, prolog: Prolog, substitute: str | None = None, switches: str = "") -> Dtd:
    """The internal subset, then the external one or the file that is its `substitute`.

    `switches` are declarations to read between the two. Documents that declare the same get the
    same object, which must not be changed.
    """
    doctype = prolog.doctype
    subset = ((doctype and doctype.subset) or "") + switches
    folder = os.path.dirname(item.source.name) if doctype and item.tree else None
    external = None
    if substitute:
        external = Entity(None, system=quote(substitute), folder="")
    elif doctype and (doctype.public or doctype.system):
        external = Entity(None, "", doctype.public, doctype.system, folder)
    key = (prolog.sgml, subset, external, folder, doctype and item.tree, item.source.given_encoding)
    dtd = _recent.get(key)
    if dtd is None or any(version(path) != seen for path, seen in dtd.files.items()):
        dtd = Dtd(prolog.sgml)
        try:
            _Parser(dtd, Parameters(dtd, item, subset, folder)).parse(external)
        except InputError as error:
            raise item.source.error(doctype.start if doctype else 0, error.message) from None
        if len(_recent) >= _KEPT_DTDS:
            _recent.clear()
        _recent[key] = dtd
    return dtd


@cache
def bundled(name: str, sgml: bool, switches: str = "") -> Dtd:
    """One of the files that come with the package, read with no document."""
    path = os.path.join(BUNDLED, name)
    nothing = Input(Source(path), name, None)
    return read_dtd(nothing, Prolog(sgml, None, 0, "", b""), path, switches)


class _Parser:
    def __init__(self, dtd: Dtd, parameters: Parameters) -> None:
        self._dtd = dtd
        self._in = parameters
        self._open_sections = 0

    def parse(self, external: Entity | None) -> None:
        self._declarations()
        if external:
            self._in.enter(external)
            self._declarations()

    def _declarations(self) -> None:
        parsers = {
            "<!ENTITY": self._entity,
            "<!ELEMENT": self._element,
            "<!ATTLIST": self._attribute_list,
            "<!NOTATION": self._pass_over,
            "<!SHORTREF": self._pass_over,
            "<!USEMAP": self._pass_over,
            "<![": self._marked_section,
        }
        lost = False
        while opener := self._in.opener():
            if opener.upper() in parsers:
                try:
                    self._in.advance()
                    parsers[opener.upper()]()
                    lost = False
                except Malformed as fault:
                    self._in.report(f"malformed declaration: {fault}")
                    lost = True
            elif opener == "]]>" and self._open_sections:
                self._open_sections -= 1
            elif not lost:
                self._in.report("this is not a declaration")
                lost = True

    def _marked_section(self) -> None:
        keywords = set()
        while self._in.token != "[":
            keywords.add(self._name().upper())
        if keywords - {"INCLUDE", "TEMP"}:
            self._in.skip_section()
        else:
            self._open_sections += 1

    def _pass_over(self) -> None:
        while self._in.token != ">":
            self._in.advance()

    def _entity(self) -> None:
        table = self._dtd.parameters if self._accept("%") else self._dtd.entities
        name = self._accept("#DEFAULT") or self._name()
        folder = self._in.folder
        if keyword := self._accept("PUBLIC", "SYSTEM"):
            public = self._literal() if keyword == "PUBLIC" else None
            system = self._literal() if self._at_literal() else None
            kind = self._accept("NDATA", "CDATA", "SDATA", "SUBDOC")
            if kind:
                self._pass_over()
            entity = Entity(None, kind, public, system, folder)
        else:
            kind = self._accept("CDATA", "SDATA", *_BRACKETS)
            text = self._in.interpret(self._literal())
            if kind in _BRACKETS:
                text, kind = _BRACKETS[kind].format(text), ""
            entity = Entity(text, kind, folder=folder)
        self._close()
        table.setdefault(name, entity)

    def _element(self) -> None:
        names = self._names()
        omissions = [bool(self._dtd.sgml and self._accept("-", "O") == "O") for _ in range(2)]
        content = self._accept("EMPTY", "ANY", "CDATA", "RCDATA") or self._group(0)
        exceptions = [
            self._name_group(opener) if self._in.token == opener else () for opener in ("-(", "+(")
        ]
        self._close()
        element = ElementType(content, omissions[0], omissions[1], exceptions[1], exceptions[0])
        for name in names:
            if self._dtd.elements.setdefault(name, element) is not element:
                self._in.report(f"the element <{name}> is declared twice")

    def _group(self, depth: int) -> Particle:
        if depth > MAX_DEPTH:
            raise Malformed(f"its groups nest past the limit of {MAX_DEPTH} levels")
        self._expect("(")
        members = [self._particle(depth)]
        connector = self._in.token if self._in.token in _CONNECTORS else ","
        while self._accept(connector):
            members.append(self._particle(depth))
        if not self._in.token.startswith(")"):
            raise Malformed(f"expected {connector} or ) in the content model")
        return Particle(connector, tuple(members), self._in.advance()[1:])

    def _particle(self, depth: int) -> Particle:
        if self._in.token == "(":
            return self._group(depth + 1)
        if self._accept("#PCDATA"):
            return Particle(PCDATA, occurrence="*")
        occurrence = self._in.touches("?*+")
        return Particle(self._dtd.fold(self._name()), (), occurrence)

    def _attribute_list(self) -> None:
        if self._accept("#NOTATION"):
            self._pass_over()
            return
        elements = self._names()
        attributes: dict[str, Attribute] = {}
        while self._in.token != ">":
            name = self._dtd.fold(self._name())
            attributes.setdefault(name, self._attribute())
        for element in elements:
            declared = self._dtd.attributes.setdefault(element, {})
            declared |= {name: one for name, one in attributes.items() if name not in declared}

    def _attribute(self) -> Attribute:
        kind = self._accept(*(_SGML_TYPES if self._dtd.sgml else _XML_TYPES))
        self._accept("NOTATION")
        choices = () if kind else self._name_group("(")
        presence = self._accept("#REQUIRED", "#IMPLIED", "#CURRENT", "#CONREF", "#FIXED")
        if presence not in ("", "#FIXED"):
            return Attribute(kind, choices, presence, None)
        default = self._name() if self._dtd.sgml and not self._at_literal() else self._literal()
        return Attribute(kind, choices, presence, default)

    def _names(self) -> tuple[str, ...]:
        return self._name_group("(") if self._in.token == "(" else (self._dtd.fold(self._name()),)

    def _name_group(self, opener: str) -> tuple[str, ...]:
        self._expect(opener)
        names = [self._name()]
        while self._accept(*_CONNECTORS):
            names.append(self._name())
        self._expect(")")
        return tuple(map(self._dtd.fold, names))

    def _name(self) -> str:
        if not _NAME_TOKEN.fullmatch(self._in.token):
            raise Malformed("expected a name")
        return self._in.advance()

    def _at_literal(self) -> bool:
        return len(self._in.token) > 1 and self._in.token[0] in "\"'"

    def _literal(self) -> str:
        if not self._at_literal():
            raise Malformed("expected a value in quotes")
        return self._in.advance()[1:-1]

    def _accept(self, *keywords: str) -> str:
        """Takes the current parameter if it is one of `keywords`."""
        return self._in.advance().upper() if self._in.token.upper() in keywords else ""

    def _expect(self, delimiter: str) -> None:
        if not self._accept(delimiter):
            raise Malformed(f"expected {delimiter}")

    def _close(self) -> None:
        if self._in.token != ">":
            raise Malformed("expected >")
