"""The terms that a term base holds already: TBX 2 or 3, a table, or a word list."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mwumark.core.errors import InputError
from mwumark.core.outputs import PathName
from mwumark.core.progress import notice
from mwumark.corpus.languages import UNDETERMINED, primary
from mwumark.formats.lists.cells import tidy
from mwumark.formats.lists.entries import entries_of
from mwumark.formats.lists.grids import source_of
from mwumark.formats.lists.sheets import MAIN_COLUMNS, Sheet, names_columns, sheet_in
from mwumark.formats.source import Source

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_XML_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:\?xml|!--|!DOCTYPE|martif|tbx)")
_TAG = re.compile(
    r"(?:.*\()?([a-z]{2}(?:[-_](?:[A-Za-z]{2}|[A-Z][a-z]{3}|\d{3}))*)\)?|([A-Z]{2}(?:[-_][A-Z]{2})?)"
)
# fmt: off
_LANGUAGE_NAMES = {
    "arabic": "ar", "bosnian": "bs", "bulgarian": "bg", "catalan": "ca", "chinese": "zh",
    "croatian": "hr", "czech": "cs", "danish": "da", "dutch": "nl", "english": "en",
    "estonian": "et", "finnish": "fi", "french": "fr", "german": "de", "greek": "el",
    "hungarian": "hu", "irish": "ga", "italian": "it", "japanese": "ja", "korean": "ko",
    "latvian": "lv", "lithuanian": "lt", "macedonian": "mk", "maltese": "mt", "norwegian": "no",
    "polish": "pl", "portuguese": "pt", "romanian": "ro", "russian": "ru", "serbian": "sr",
    "slovak": "sk", "slovene": "sl", "slovenian": "sl", "spanish": "es", "swedish": "sv",
    "turkish": "tr", "ukrainian": "uk",
}
# fmt: on


def read_known_terms(path: PathName, lang: str) -> set[str]:
    """The terms in one language, in lower case. `en-US` terms are known in `en-GB` too.

    Terms that name no language count in every one, and a text that names none knows every term.
    """
    source = source_of(path)
    found: defaultdict[str, set[str]] = defaultdict(set)
    terms = _tbx_terms(source) if _is_xml(source) else _table_terms(sheet_in(source, _is_header))
    for tag, term in terms:
        if term:
            found[primary(tag or "")].add(term.lower())
    fitting = [tag for tag in found if tag == primary(lang) or UNDETERMINED in (tag, lang)]
    if not fitting:  # No error: a corpus may have more languages than its term base.
        notice(f"{source.name}: no terms in {lang}; found: {', '.join(sorted(found)) or 'none'}")
    return {term for tag in fitting for term in found[tag]}


def term_key(term: str) -> str:
    """Equal for spellings that differ only in case, hyphens, or the spaces by punctuation."""
    spaced = re.sub("[-‐‑–]", " ", term.lower().replace("’", "'"))
    return re.sub(r" ?([^\w ]) ?", r"\1", tidy(spaced))


def _is_xml(source: Source) -> bool:
    head = (source.data or b"")[:200].replace(b"\0", b"").lstrip(b"\xff\xfe")
    return bool(_XML_START.match(head))


def _tbx_terms(source: Source) -> Iterator[tuple[str | None, str]]:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities="internal", no_network=True, collect_ids=False)
    try:
        root = etree.fromstring(source.data or b"", parser)
    except etree.XMLSyntaxError as error:
        message = re.sub(r", line \d+, column \d+$", "", error.msg)
        raise InputError(f"not well-formed TBX: {message}", source.name, *error.position) from None
    name = etree.QName(root).localname
    if name not in ("martif", "tbx", "TBX"):
        raise InputError(f"this is not TBX: its root is <{name}>", source.name, root.sourceline)
    for term in root.iter("{*}term"):
        # The root's language is that of the definitions and notes.
        tags = (e.get(_XML_LANG) or e.get("lang") for e in term.iterancestors() if e is not root)
        yield next(filter(None, tags), None), tidy("".join(term.itertext()))


def _language(heading: str) -> str | None:
    """The language that a column is headed by, as `en-GB`, `English` or `Term (en)`."""
    tag = _TAG.fullmatch(tidy(heading))
    if tag and heading.strip().lower() not in ("id", "no", "nr"):
        return tag[1] or tag[2]
    return _LANGUAGE_NAMES.get(re.split("[ _(]", tidy(heading).lower())[0])


def _is_header(cells: Sequence[str]) -> bool:
    tags = {primary(tag) for tag in map(_language, cells) if tag}
    return names_columns(cells) or len(tags & {*_LANGUAGE_NAMES.values()}) > 1


def _table_terms(sheet: Sheet) -> Iterator[tuple[str | None, str]]:
    if sheet.main in MAIN_COLUMNS:
        for entry in entries_of(sheet, with_status=False):
            for side in filter(None, (entry.source, entry.target)):
                yield from ((side.lang, form) for form in side.forms)
        return
    languages = dict(zip(sheet.columns, map(_language, sheet.headings), strict=True))
    # With no header it is laid out as OmegaT's glossary: a source, a target and a comment.
    columns = sheet.columns[:2] if sheet.header is None else list(filter(languages.get, languages))
    for row in sheet.rows:
        yield from ((languages[column], term) for column in columns for term in row.items(column))
