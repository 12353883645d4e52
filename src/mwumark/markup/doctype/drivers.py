"""Drivers: small documents that declare what a marked file needs, and then include it."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from mwumark.core.errors import InputError
from mwumark.core.settings import Style
from mwumark.formats.companions import DRIVER_SUFFIX, DTD_FOLDER
from mwumark.formats.dialects import ELAN, TEI_P4
from mwumark.formats.documents import Document
from mwumark.formats.inputs import COMPRESSED_SUFFIXES, Input
from mwumark.formats.sgml.dtd import BUNDLED, ELAN_DTD, Dtd, ElementType
from mwumark.formats.sgml.entities import PREDEFINED
from mwumark.formats.sgml.parameters import lies_in_tree
from mwumark.markup.doctype import printing
from mwumark.markup.doctype.admission import (
    EXTENDED,
    OPEN_LINKS,
    admits,
    fits_bundled,
    is_part,
    is_whole,
    top_level,
    widened,
)
from mwumark.markup.doctype.insertion import is_extensible

# Past this many files, a driver for each would take longer to write than the marking does.
MAX_OWN_DRIVERS = 200

_SHARED_NAME = "mwumark-{}" + DRIVER_SUFFIX
_SHARED_FILES = ("elan.mod", "mwu.mod", "characters.ent")
_ONSGMLS_ENCODINGS = re.compile(r"utf-8|iso8859-[1-9]")
_DECOMPRESSORS = dict(zip(COMPRESSED_SUFFIXES, ("gzip", "xz", "bzip2"), strict=True))
# An XML file can be included only if its declaration has an encoding, and nothing after that.
_UNFIT_DECLARATION = re.compile(
    rb"""(\xef\xbb\xbf)?<\?xml\s(?![^>]*encoding\s*=\s*\S+["']\s*\?>)"""
)


class _Plan(NamedTuple):
    """All that a driver says, but for the names of its files."""

    folder: str
    sgml: bool
    root: str
    declared: bool
    own_dtd: Dtd | None  # The document's, widened; None for the bundled one.
    declarations: str
    filters: str  # The commands that turn the file into UTF-8 with no prolog.


def companions(documents: list[Document], style: Style) -> Iterator[tuple[str, bytes]]:
    """The name and content of each further file that onsgmls or xmllint needs."""
    portable: dict[Dtd, bool] = {}
    marked = {document.output_name for document in documents}
    plans = []
    for document in documents:
        dtd = document.entities.dtd
        has_dtd = document.dialect in (ELAN, TEI_P4) or is_whole(dtd, document.prolog)
        if not has_dtd or _is_under_doctype(document):
            continue
        if dtd not in portable:
            copies = dict(_copies(document))
            portable[dtd] = len(copies) == sum(map(bool, dtd.files.values()))
            yield from (copy for copy in copies.items() if copy[0] not in marked)
        if plan := _plan(document, style, portable[dtd]):
            plans.append((document, plan))
    if len(plans) <= MAX_OWN_DRIVERS:
        for document, plan in plans:
            driver = _driver(plan, [document.output_name], _address(document))
            yield document.output_name + DRIVER_SUFFIX, driver
    else:
        names = defaultdict(list)
        for document, plan in plans:
            names[plan].append(document.output_name)
        counts: dict[str, int] = defaultdict(int)
        for plan, files in names.items():
            counts[plan.folder] += 1
            name = posixpath.join(plan.folder, _SHARED_NAME.format(counts[plan.folder]))
            yield name, _driver(plan, files, None)
    if plans:
        for name in (*sorted({ELAN_DTD[plan.sgml] for _, plan in plans}), *_SHARED_FILES):
            yield f"{DTD_FOLDER}/{name}", Path(BUNDLED, name).read_bytes()


def has_driver(item: Input) -> bool:
    shared = os.path.join(os.path.dirname(item.source.name), _SHARED_NAME.format(1))
    return os.path.isfile(item.source.name + DRIVER_SUFFIX) or os.path.isfile(shared)


def _is_under_doctype(document: Document) -> bool:
    """Whether a file with a DOCTYPE includes it, at any depth, and so answers for it."""
    outer = document.includer
    return outer is not None and (outer.prolog.doctype is not None or _is_under_doctype(outer))


def _copies(document: Document) -> Iterator[tuple[str, bytes]]:
    """The files of its DTD that lie in the document's folder tree."""
    item, files = document.inputs[0], document.entities.dtd.files
    for path in filter(files.get, files):
        steps = os.path.relpath(path, os.path.dirname(item.source.name) or os.curdir)
        with suppress(InputError):
            content = Path(item.neighbour(steps).source.name).read_bytes()
            name = posixpath.join(posixpath.dirname(document.output_name), Path(steps).as_posix())
            yield posixpath.normpath(name), content


def _plan(document: Document, style: Style, portable: bool) -> _Plan | None:
    """None if the document, as it is written, needs no driver."""
    prolog, dtd = document.prolog, document.entities.dtd
    whole = is_whole(dtd, prolog)
    if is_extensible(dtd, prolog) and (style == "mwu" or not whole or not portable):
        return None
    if whole and portable and admits(dtd, style):
        return None
    if not (whole and portable) and not fits_bundled(document.dialect, prolog):
        return None
    own_dtd = widened(widened(dtd, "mwu"), style) if whole and portable else None
    return _Plan(
        document.output_name.rpartition("/")[0],
        prolog.sgml,
        prolog.doctype.root if prolog.doctype else prolog.root,
        prolog.doctype is not None,
        own_dtd,
        "".join(_declarations(document)),
        _filters(document),
    )


def _declarations(document: Document) -> Iterator[str]:
    """The document's entities, and the options that it needs of the bundled DTD."""
    item, entities = document.inputs[0], document.entities
    if is_part(document.prolog):
        yield OPEN_LINKS + "\n"
    if entities.dtd.entities:
        yield _internal_entities(entities.dtd, item.tree)
    for name in entities.file_names(item):
        with suppress(InputError):  # A file that is declared, but neither used nor at hand.
            if included := entities.included(name, item):
                path = posixpath.relpath(
                    included.plain_name, posixpath.dirname(item.relative) or "."
                )
                yield f"<!ENTITY {name} SYSTEM {_literal(path, document)}>\n"


@lru_cache(maxsize=64)
def _internal_entities(dtd: Dtd, tree: str | None) -> str:
    return "".join(
        printing.entity_declaration(name, entity) + "\n"
        for name, entity in dtd.entities.items()
        if entity.text is not None
        and (dtd.sgml or name not in PREDEFINED)
        and (entity.folder is None or lies_in_tree(os.path.join(entity.folder, name), tree))
    )


def _filters(document: Document) -> str:
    prolog, encoding = document.prolog, document.source.encoding
    commands = []
    if decompressor := _DECOMPRESSORS.get("." + document.output_name.rpartition(".")[2]):
        commands.append(f"{decompressor} -d")
    if encoding != "utf-8":
        commands.append(f"iconv -f {re.sub('-(?=[lb]e$)', '', encoding)} -t utf-8")
    if prolog.end:
        commands.append(f"tail -c +{prolog.end + 1}")
    return "".join(f"{command} | " for command in commands)


def _address(document: Document) -> str | None:
    """The literal by which a driver includes the file. None if it has to be piped in."""
    source, name = document.source, posixpath.basename(document.output_name)
    if document.prolog.doctype or name.endswith(COMPRESSED_SUFFIXES):
        return None
    has_prolog = document.prolog.end and not document.converted
    head = next(source.chunks(), b"")[: document.prolog.end] if has_prolog else b""
    if document.prolog.sgml:
        fit = _ONSGMLS_ENCODINGS.fullmatch(source.encoding) and b"<!SGML" not in head.upper()
    else:
        told = source.given_encoding and source.encoding != "utf-8"
        fit = not told and not _UNFIT_DECLARATION.match(head)
    return _literal(name, document) if fit else None


def _literal(path: str, document: Document) -> str:
    if not document.prolog.sgml:
        return f'"{quote(path)}"'
    encoding = document.source.encoding.replace("iso8859", "iso-8859")
    # In a formal system identifier, a character that we choose opens a character reference.
    escaped = re.sub(r'["<^]', lambda special: f"^{ord(special[0])};", path)
    return f'"<OSFILE ENCODING={encoding}{" SMCRD=^" if escaped != path else ""}>{escaped}"'


def _driver(plan: _Plan, files: list[str], address: str | None) -> bytes:
    command = "onsgmls -s DRIVER" if plan.sgml else "xmllint DRIVER"
    if address is None:
        address = '"<OSFD ENCODING=utf-8>0"' if plan.sgml else '"/dev/stdin"'
        command = f"cat FILE | {plan.filters}{command}"
    # xmllint takes its options with one hyphen too, and a comment cannot hold two.
    command = command.replace("xmllint", "xmllint -noout -noent -valid")
    listed = "".join(
        f"\n  {quote(name.rpartition('/')[2]).replace('--', '-%2D')}" for name in files
    )
    dtds = "../" * (plan.folder.count("/") + bool(plan.folder)) + DTD_FOLDER
    wrapper = ElementType(top_level(plan.root, plan.declared))
    lines = [f"<!-- Written by mwumark. To validate, run: {command}\n  FILE is:{listed}\n-->"]
    if plan.own_dtd:
        lines += ["<!DOCTYPE mwumark [", *printing.element_declarations(plan.own_dtd)]
        characters = f'<!ENTITY % characters SYSTEM "{dtds}/characters.ent">%characters;'
        lines.append(plan.declarations + characters)
    else:
        lines.append(f'<!DOCTYPE mwumark SYSTEM "{dtds}/{ELAN_DTD[plan.sgml]}" [')
        lines.append(plan.declarations + EXTENDED)
    lines += [
        printing.element_declaration("mwumark", wrapper, plan.sgml),
        f"<!ENTITY mwumark.text SYSTEM {address}>",
        "]>\n<mwumark>&mwumark.text;</mwumark>\n",
    ]
    declaration = Path(BUNDLED, "elan.dcl").read_bytes() if plan.sgml else b""
    return declaration + "\n".join(lines).encode(errors="surrogateescape")
