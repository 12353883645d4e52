"""Streams the elements of well-formed XML through lxml, with no DTD and no network."""

import re
from collections.abc import Callable, Iterable, Iterator

from lxml import etree

from mwumark.core.errors import InputError
from mwumark.formats.inputs import Opened
from mwumark.formats.sgml.references import CONTROLS_AS_SPACES

# CAT tools write control characters, which XML forbids; we read each as a space.
_CONTROL_REFERENCE = re.compile(
    rb"&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01]|6553[45])|x0*(?i:[0-8bcef]|1[0-9a-f]|fff[ef]));"
)
_PLACE = re.compile(r",? line \d+, column \d+$")
_LONGEST_REFERENCE = 16


def elements(
    name: str, opened: Opened, tag: str, describe: Callable[[etree._Element], str]
) -> Iterator[etree._Element]:
    """Each element named `tag`, whole; those of earlier chunks are freed.

    `describe` names the element that a fault lies in.
    """
    parser = etree.XMLPullParser(
        ("start", "end"), tag="{*}" + tag, encoding="utf-8", resolve_entities=False
    )
    current: etree._Element | None = None
    for chunk in _legal(_without_prolog(opened)):
        fault = None
        try:
            parser.feed(chunk) if chunk else parser.close()
        except etree.XMLSyntaxError as error:
            fault = error
        last = None
        for event, element in parser.read_events():
            current = element if event == "start" else None
            if current is None:
                yield (last := element)
        if last is not None and (parent := last.getparent()) is not None:
            del parent[: parent.index(last)]
        if fault:
            message = _PLACE.sub("", fault.msg).strip()
            message = message if chunk else f"the file is cut short: {message}"
            context = "" if current is None else describe(current)
            raise InputError(message + context, name, *fault.position)


def _without_prolog(opened: Opened) -> Iterator[bytes]:
    """Under a DOCTYPE that it cannot read, libxml2 leaves every entity for us to resolve."""
    lines = b"\n" * opened.head.count(b"\n", 0, opened.prolog.end)
    yield b'<!DOCTYPE any SYSTEM "none">' + lines + next(opened.chunks)[opened.prolog.end :]
    yield from opened.chunks


def _legal(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The chunks with their control characters blanked, and then an empty one."""
    rest = b""
    for chunk in chunks:
        chunk = _CONTROL_REFERENCE.sub(b" ", rest + chunk).translate(CONTROLS_AS_SPACES)
        cut = max(0, len(chunk) - _LONGEST_REFERENCE)
        rest = chunk[cut:]
        if cut:
            yield chunk[:cut]
    if rest:
        yield rest
    yield b""
