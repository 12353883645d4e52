"""`report`: a corpus's figures, lists and contexts as one HTML page, with review in the browser."""

import hashlib
import os
from dataclasses import asdict
from functools import partial
from typing import Unpack

import numpy as np

from mwumark.api.options import Inputs, Options, paths_of, require_positive, settings_of
from mwumark.api.reading import collect
from mwumark.api.sheets import decided, without_known
from mwumark.core.errors import InputError, UsageError
from mwumark.core.outputs import PathName, deliver
from mwumark.core.parallel import ordered_map
from mwumark.core.settings import signature
from mwumark.corpus.languages import select
from mwumark.corpus.model import Corpus
from mwumark.export.report.figures import Figures, figures_of
from mwumark.export.report.page import MAX_TERMS, Report, page_of
from mwumark.export.report.translations import translate_units
from mwumark.export.report.units import Units
from mwumark.formats.lists.sheets import TABLE_SUFFIXES, read_sheet
from mwumark.formats.tagged.tables import WANT_ANNOTATIONS, WANT_LINKS
from mwumark.terminology.bilingual.languages import language_pair
from mwumark.terminology.bilingual.pairing import pair_terms
from mwumark.terminology.review.listing import glossary_listing, term_listing
from mwumark.terminology.terms import find_terms

_NAMES_IN_TITLE = 3


def report(
    inputs: Inputs,
    output: PathName | None = None,
    *,
    source: str | None = None,
    target: str | None = None,
    top: int | None = None,
    exclude: Inputs = (),
    decisions: Inputs = (),
    **options: Unpack[Options],
) -> list[Figures]:
    """Each language's figures. With `output`, the page is written there (`"-"` prints it).

    Pairs are from `source` to `target`, by default the first two languages that are aligned.
    `top`, `exclude` and `decisions` are as in `terms`, but `decisions` may be several sheets.
    """
    settings, jobs = settings_of(options), options.get("jobs")
    if settings.per_file:
        raise UsageError("a report counts all its inputs together; make one for each file instead")
    if output is not None and os.fspath(output).lower().endswith(TABLE_SUFFIXES):
        raise UsageError(f"a report is a web page, so give -o a name in .html, not {output}")
    require_positive(top=top)
    paths, term_bases = paths_of(inputs), paths_of(exclude)
    sheets = list(map(read_sheet, paths_of(decisions)))
    collection = collect(paths, WANT_LINKS | WANT_ANNOTATIONS, options)
    corpus, pair = _paired(collection.corpus, source, target)
    languages = list(range(len(corpus.languages)))

    units = [Units.of(corpus, language, settings, jobs) for language in languages]
    sift = partial(without_known, term_bases=term_bases)
    terms = list(
        ordered_map(partial(find_terms, corpus, top=top, sift=sift, jobs=jobs), languages, jobs)
    )
    listings = {"term": term_listing(term for found in terms for term in found[:MAX_TERMS])}
    translations = {}
    if pair:
        source, target = (corpus.languages[language] for language in pair)
        pairs = pair_terms(corpus, source, target, terms[pair[0]][:MAX_TERMS], jobs)
        pairs.sort(key=lambda found: not found.target)
        listings["source"] = glossary_listing(pairs, source, target)
        translations = {
            own: translate_units(corpus, units, own, other, jobs)
            for own, other in (pair, pair[::-1])
        }
    for sheet in sheets:
        kind = sheet.main if sheet.main in listings else "term"
        listings[kind] = decided(listings[kind], sheet)
    shares = {language: found.share for language, found in translations.items()}
    figures = [
        figures_of(corpus, k, units[k], settings.window, len(terms[k]), shares.get(k))
        for k in languages
    ]
    if output is not None:
        stated = signature(**asdict(settings), source=source, target=target, top=top)
        content = Report(
            *(_title(paths), stated, _store(paths), corpus, settings, figures, units),
            *(listings["term"], pair, listings.get("source"), translations),
        )
        used = [*collection.paths, *term_bases, *(sheet.name for sheet in sheets)]
        deliver([page_of(content)], output, used)
    return figures


def _paired(
    corpus: Corpus, source: str | None, target: str | None
) -> tuple[Corpus, tuple[int, int] | None]:
    if corpus.links.fault and len(corpus.languages) > 1:
        raise corpus.links.fault
    if source is None or target is None:
        given = source or target
        found = _first_aligned(corpus, select(given, corpus.languages) if given else [])
        if not found and given:
            raise InputError(f"no other language is aligned with {given!r}")
        if not found:
            return corpus, None
        source, target = (found[1], target) if target else (source or found[0], found[1])
    corpus, first, second = language_pair(corpus, source, target)
    return corpus, (first, second)


def _first_aligned(corpus: Corpus, wanted: list[int]) -> tuple[str, str] | None:
    """The first two languages that share a link; with `wanted`, one of those and then another."""
    links, languages = corpus.links.links, corpus.segments.languages[corpus.links.segments]
    worded = (languages >= 0) & (np.diff(corpus.segments.bounds)[corpus.links.segments] > 0)
    links, languages = links[worded], languages[worded]
    kinds = np.isin(languages, wanted) if wanted else languages
    changes = np.flatnonzero((links[1:] == links[:-1]) & (kinds[1:] != kinds[:-1]))
    if not len(changes):
        return None
    two = languages[changes[0] : changes[0] + 2].tolist()
    first, second = sorted(two, key=lambda language: language not in wanted)
    return corpus.languages[first], corpus.languages[second]


def _title(paths: list[PathName]) -> str:
    names = [os.path.basename(os.path.abspath(path)) for path in paths]
    rest = len(names) - _NAMES_IN_TITLE
    return ", ".join(names[:_NAMES_IN_TITLE]) + (f" and {rest:,} more" if rest > 0 else "")


def _store(paths: list[PathName]) -> str:
    """A new report on the same files finds the decisions that were made in the last."""
    places = sorted(os.fsencode(os.path.realpath(path)) for path in paths)
    return hashlib.sha256(b"\0".join(places)).hexdigest()[:16]
