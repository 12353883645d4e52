"""Which DTD a document is checked against."""

import os
from typing import NamedTuple

from mwumark.formats.dialects import ELAN, TEI_P4, Dialect
from mwumark.formats.inputs import Input, Opened
from mwumark.formats.sgml.declarations import bundled, read_dtd
from mwumark.formats.sgml.dtd import BUNDLED, ELAN_DTD, Dtd
from mwumark.markup.doctype.admission import (
    EXTENDED,
    OPEN_LINKS,
    admits,
    fits_bundled,
    is_part,
    is_whole,
    widened,
)
from mwumark.markup.doctype.drivers import has_driver

_NO_DTD = Dtd(sgml=False)


class Selection(NamedTuple):
    dtd: Dtd
    name: str | None  # None if the DTD is not the document's, so that its rules do not bind.
    absent: str | None = None  # The address of a DTD that the document names, and we lack.


def select(
    item: Input, opened: Opened, dialect: Dialect, given: str | None, schema: bool
) -> Selection:
    """The DTD given, or else the document's own, or else the bundled one if it fits."""
    prolog, doctype = opened.prolog, opened.prolog.doctype
    if given:
        return Selection(read_dtd(item, prolog, given), given)
    own = read_dtd(item, prolog) if doctype else _NO_DTD
    if schema:
        return Selection(
            Dtd(False, entities=own.entities, absent=own.absent) if doctype else own, None
        )
    if doctype and is_whole(own, prolog):
        name = doctype.system or "the DTD in its DOCTYPE"
        # A driver says that the file was marked though its DTD could not be extended in place.
        lacking = not (admits(own, "mwu") and admits(own, "phr"))
        if lacking and (dialect not in (ELAN, TEI_P4) or has_driver(item)):
            return Selection(widened(widened(own, "mwu"), "phr"), f"{name}, with units admitted")
        return Selection(own, name)
    absent = (doctype.system or doctype.public) if doctype else None
    ours = ELAN_DTD[prolog.sgml]
    # Our DTD is only a part of P4, so it cannot stand in for a P4 DTD that a document names.
    fits = (
        opened.kind == "tagged"
        and fits_bundled(dialect, prolog)
        and (dialect is ELAN or not absent)
    )
    if not fits and not prolog.sgml:
        return Selection(own, None, absent)
    switches = EXTENDED + OPEN_LINKS * (is_part(prolog) or not fits)
    if doctype:
        dtd = read_dtd(item, prolog, os.path.join(BUNDLED, ours), switches)
    else:
        dtd = bundled(ours, prolog.sgml, switches)
    return Selection(dtd, f"the bundled {ours}" if fits else None, absent)
