"""The page itself: the template, styles and scripts in `page/`, with the data set in."""

import base64
import html
import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np

from mwumark.core.arrays import Array, bounds_of
from mwumark.core.settings import Settings
from mwumark.corpus.model import BREAK, GLUED, PUNCTUATION, Corpus
from mwumark.export.lists.tables import typed
from mwumark.export.report.excerpt import Excerpt, excerpt_of
from mwumark.export.report.figures import Figures
from mwumark.export.report.translations import SAMPLED_UNITS, Translations
from mwumark.export.report.units import Units
from mwumark.extraction.patterns import GAP
from mwumark.formats.lists.cells import NOT_TEXT
from mwumark.formats.lists.entries import status_named
from mwumark.terminology.review.listing import Listing, terms_of

MAX_TOKENS = 2_000_000
MAX_UNITS = 100_000
MAX_TERMS = 30_000  # In each language.

_STYLES = ("page", "overview", "table", "contexts")
_SCRIPTS = ("basics", "text", "contexts", "sheet", "views", "table", "overview", "review", "main")


@dataclass(frozen=True)
class Report:
    title: str
    signature: str
    store: str  # Names the decisions in the browser's storage.
    corpus: Corpus
    settings: Settings
    figures: list[Figures]  # By language, like `units`.
    units: list[Units]
    terms: Listing
    pair: tuple[int, int] | None  # The source and the target language.
    pairs: Listing | None
    translations: dict[int, Translations]


def page_of(report: Report) -> bytes:
    folder = files(__package__) / "page"
    data = json.dumps(_data(report), ensure_ascii=False, separators=(",", ":"))
    page = Template((folder / "page.html").read_text("utf-8")).substitute(
        title=html.escape(report.title),
        style="\n".join((folder / f"{name}.css").read_text("utf-8") for name in _STYLES),
        script="\n".join((folder / f"{name}.js").read_text("utf-8") for name in _SCRIPTS),
        data=data.replace("<", "\\u003c"),  # So that no text can end its element.
    )
    return page.encode(errors="replace")  # A file's name need not be Unicode.


def _data(report: Report) -> dict[str, Any]:
    listed = [units.best(MAX_UNITS // len(report.units)) for units in report.units]
    firsts = bounds_of(np.array([len(units) for units in listed])).tolist()
    excerpt = excerpt_of(report.corpus, listed, terms_of(report.terms), report.pair, MAX_TOKENS)
    words = np.concatenate([units.words for units in listed])
    text, arrays, words = _text(report.corpus, report.settings, excerpt, words)
    units = {
        "words": words,
        "bounds": bounds_of(np.concatenate([np.diff(units.bounds) for units in listed])),
        "freqs": np.concatenate([units.freqs for units in listed]),
        "languages": np.repeat(np.arange(len(listed)), np.diff(firsts)),
    }
    return {
        "signature": report.signature,
        "store": report.store,
        "notes": _notes(report, listed, excerpt),
        "notText": NOT_TEXT.pattern,
        "key": report.settings.key,
        "languages": list(map(asdict, report.figures)),
        "pair": report.pair,
        "pairs": report.pairs and _table(report.pairs),
        "terms": _table(report.terms),
        "translations": {
            firsts[language] + rank: forms
            for language, translations in report.translations.items()
            for rank, forms in translations.forms.items()
            if rank < len(listed[language])
        },
        "unitScores": [typed(score) for units in listed for score in units.scores.tolist()],
        "units": {name: _packed(array) for name, array in units.items()},
        "text": text,
        "arrays": {name: _packed(array) for name, array in arrays.items()},
    }


def _text(
    corpus: Corpus, settings: Settings, excerpt: Excerpt, unit_words: Array
) -> tuple[dict[str, Any], dict[str, Array], Array]:
    """The excerpt's strings and columns, and the units' words, numbered anew by what is in use."""
    keys, key_vocabulary = corpus.keys(settings.key)
    keys = keys[excerpt.tokens]
    key_numbers, key_vocabulary = _renumbering(key_vocabulary, keys, unit_words)
    places = np.full(len(corpus.segments), -1)
    places[excerpt.segments] = np.arange(len(excerpt.segments))
    linked = places[corpus.links.segments]
    held = (linked >= 0) & (corpus.links.fault is None)
    arrays = {
        "forms": key_numbers[keys],
        "flags": corpus.flags[excerpt.tokens] & (BREAK | GLUED | PUNCTUATION),
        "bounds": excerpt.bounds,
        "languages": corpus.segments.languages[excerpt.segments],
        "links": corpus.links.links[held],
        "linked": linked[held],
    }
    uncounted = PUNCTUATION if settings.punctuation == "break" else 0
    text = {
        "vocabulary": key_vocabulary,
        "ids": corpus.segments.ids[excerpt.segments].decode(),
        "flagBits": {"break": BREAK, "glued": GLUED, "uncounted": uncounted},
        "partial": excerpt.partial,
    }
    if settings.key != "form":
        forms = corpus.forms[excerpt.tokens]
        numbers, vocabulary = _renumbering(corpus.vocabulary, forms)
        arrays |= {"keys": arrays["forms"], "forms": numbers[forms]}
        text |= {"keyVocabulary": key_vocabulary, "vocabulary": vocabulary}
    return text, arrays, key_numbers[unit_words]


def _renumbering(vocabulary: list[str], *columns: Array) -> tuple[Array, list[str]]:
    """New numbers for the words that the columns use, and those words. A gap stays a gap."""
    used = np.zeros(len(vocabulary) + 1, bool)
    for column in columns:
        used[column] = True
    numbers = np.cumsum(used) - 1
    numbers[GAP] = GAP
    return numbers, [vocabulary[word] for word in np.flatnonzero(used[:GAP]).tolist()]


def _packed(array: Array) -> str:
    return base64.b64encode(zlib.compress(array.astype("<i4").tobytes(), 1)).decode()


def _table(listing: Listing) -> dict[str, Any]:
    columns = [*listing.columns, *listing.own_columns]
    rows = [[typed(record.value(name)) for name in columns] for record in listing.records]
    status = columns.index("status")
    for row in rows:
        row[status] = status_named(str(row[status] or ""))
    return {
        "columns": columns,
        "headings": [*listing.columns, *listing.own_columns.values()],
        "rows": [["" if cell is None else cell for cell in row] for row in rows],
    }


def _notes(report: Report, listed: Sequence[Units], excerpt: Excerpt) -> list[str]:
    notes = [
        f"The table and the contexts show the best {len(shown):,} of the {figures.units:,} units "
        f"in {figures.tag}; the figures count them all."
        for figures, shown in zip(report.figures, listed, strict=True)
        if len(shown) < figures.units
    ]
    notes += [
        f"The tables show the best {MAX_TERMS:,} of the {figures.terms:,} terms in {figures.tag}."
        for figures in report.figures
        if figures.terms > MAX_TERMS
    ]
    if excerpt.partial:
        notes.append(
            f"Contexts come from {len(excerpt.tokens):,} of the {len(report.corpus):,} tokens, "
            "chosen to show the best terms and units first."
        )
    if any(len(report.units[language]) > SAMPLED_UNITS for language in report.translations):
        notes.append(
            f"Translations are highlighted for the best {SAMPLED_UNITS:,} units of a language."
        )
    if report.pair is None and len(report.figures) > 1:
        notes.append("There are no pairs, since the languages are not aligned.")
    return notes
