"""TMX 1.1 to 1.4: the text of each segment, without its native codes."""

from collections.abc import Iterator
from functools import lru_cache

from lxml import etree

from mwumark.core.errors import InputError
from mwumark.core.limits import MAX_MARKUP_BYTES
from mwumark.corpus.languages import canonical
from mwumark.formats.inputs import Input, Opened
from mwumark.formats.running.rendering import TranslationUnit, quoted
from mwumark.formats.running.tagging import GAP, JOINT
from mwumark.formats.sgml.entities import Entities
from mwumark.formats.sgml.references import CONTROLS_AS_SPACES, TOO_MUCH
from mwumark.formats.strict_xml import elements

_XML_LANG = b"{http://www.w3.org/XML/1998/namespace}lang"
# What each native code leaves behind. Formatting may change within a word; a placeholder stands
# for something, so no unit reaches over it; `ut` might be either, so it only parts words.
_CODES = {"bpt": "", "ept": "", "it": "", "bx": "", "ex": "", "ph": GAP, "x": GAP, "ut": JOINT}


class Memory:
    def __init__(self, item: Input, opened: Opened) -> None:
        self._name = item.source.name
        self._opened = opened
        self._entities = Entities.of(item, opened.prolog)
        self._count = self._expanded = 0

    def units(self) -> Iterator[TranslationUnit]:
        for unit in elements(self._name, self._opened, "tu", self._describe):
            segments = []
            for segment in unit.iter(b"{*}seg"):
                variant = segment.getparent()
                tag = variant.get(_XML_LANG) or variant.get(b"lang")  # type: ignore[union-attr]
                if not tag:
                    message = f"a <tuv> has no language{self._describe(unit)}"
                    raise InputError(message, self._name, segment.sourceline)
                text = self._text(segment) if len(segment) else segment.text or ""
                segments.append((_language(tag), text))
            yield self._id(unit), unit.sourceline, segments
            self._count += 1

    def _id(self, unit: etree._Element) -> str:
        return unit.get(b"tuid") or str(self._count + 1)

    def _describe(self, unit: etree._Element) -> str:
        return f" (in unit {self._id(unit)})"

    def _text(self, element: etree._Element) -> str:
        parts = [element.text or ""]
        for child in element:
            if isinstance(child, etree._Entity):
                parts.append(self._resolved(child))
            elif isinstance(child.tag, str):
                code = _CODES.get(child.tag.rpartition("}")[2])
                parts.append(self._text(child) if code is None else code)
            parts.append(child.tail or "")
        return "".join(parts)

    def _resolved(self, reference: etree._Entity) -> str:
        try:
            text = self._entities.expand(reference.text or "")
        except ValueError as error:
            raise InputError(str(error), self._name, reference.sourceline) from None
        self._expanded += len(text)
        if self._expanded > MAX_MARKUP_BYTES:
            raise InputError(TOO_MUCH, self._name, reference.sourceline)
        return text.encode().translate(CONTROLS_AS_SPACES).decode()


@lru_cache(maxsize=256)
def _language(tag: str) -> str:
    return quoted(canonical(tag))
