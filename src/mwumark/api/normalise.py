"""`normalise`: extract the units and mark them in place."""

import os
from dataclasses import dataclass
from typing import Unpack, get_args

import numpy as np

from mwumark.api.options import Inputs, Options, settings_of
from mwumark.api.reading import collect
from mwumark.core.errors import InputError, UsageError
from mwumark.core.outputs import Outputs, PathName
from mwumark.core.settings import Style, require_choice
from mwumark.corpus.model import Corpus
from mwumark.extraction.inventory import Inventory, inventories
from mwumark.formats.documents import Collection
from mwumark.formats.lists.units import Listed, read_listed
from mwumark.formats.tagged.tables import (
    WANT_ALIGNED_LINES,
    WANT_ANNOTATIONS,
    WANT_EXTENTS,
    WANT_TOKEN_IDS,
)
from mwumark.markup.destinations import settle_names
from mwumark.markup.listed import listed_inventories
from mwumark.markup.placement import MARKED, OUTCOMES
from mwumark.markup.plan import Block, Planner
from mwumark.markup.tags import Tagger
from mwumark.markup.writing import write_marked


@dataclass(frozen=True)
class LanguageSummary:
    lang: str
    tokens: int
    units: int
    marked: int  # Occurrences.
    skipped: dict[str, int]  # Occurrences, by reason.


@dataclass(frozen=True)
class Normalised:
    files: list[str]  # The documents that were written.
    languages: list[LanguageSummary]
    signature: str  # The version and the settings.


def normalise(
    inputs: Inputs,
    output: PathName,
    *,
    units: PathName | None = None,
    terms: bool = False,
    style: Style | None = None,
    **options: Unpack[Options],
) -> Normalised:
    """Writes the inputs to the folder `output` with their units marked.

    `units` is a list to mark in place of what SENTA finds, and `terms` marks the multiword terms.
    By default `style` is `phr` for TEI P5, and otherwise `mwu`.
    """
    settings, jobs = settings_of(options), options.get("jobs")
    if units is not None and terms:
        raise UsageError("give either a list of units or --terms, not both")
    if output == "-":
        raise UsageError("the output is a folder, and cannot be standard output")
    if style is not None:
        require_choice("style", style, get_args(Style))
    listed = None if units is None else read_listed(units)
    keys = {entry.key or settings.key for entry in listed} if listed else {settings.key}
    wanted = WANT_EXTENTS | WANT_ALIGNED_LINES
    wanted |= WANT_ANNOTATIONS * (terms or "lemma" in keys) | WANT_TOKEN_IDS * (style == "span")
    collection = collect(inputs, wanted, options, output)
    corpus, extents = collection.corpus, collection.extents
    assert extents is not None
    styles = _styles(collection, style)
    settle_names(collection)

    listed = _terms(corpus, jobs) if terms else listed
    if listed is None:
        found = list(inventories(corpus, settings, jobs))
    else:
        found = listed_inventories(corpus, listed, settings)
    planner = Planner(corpus, extents.starts, found, settings.punctuation == "count")
    blocks = planner.blocks(styles, jobs)
    read = [*collection.paths, *(item.source.name for item in collection.others), units or ""]
    with Outputs(read) as outputs:
        tagger = Tagger(collection, extents, styles)
        files = write_marked(collection, tagger, blocks, styles, os.fspath(output), outputs, jobs)
    return Normalised(files, _summaries(corpus, found, blocks), settings.signature())


def _summaries(
    corpus: Corpus, found: list[Inventory], blocks: list[Block]
) -> list[LanguageSummary]:
    outcomes = np.sum([block.outcomes for block in blocks], axis=0).tolist()
    return [
        LanguageSummary(
            tag,
            int(np.count_nonzero(corpus.token_languages == language)),
            sum(len(inventory.patterns) for inventory in found if inventory.language == language),
            counts[MARKED],
            {reason: n for reason, n in zip(OUTCOMES[1:], counts[1:], strict=True) if n},
        )
        for language, (tag, counts) in enumerate(zip(corpus.languages, outcomes, strict=True))
    ]


def _styles(collection: Collection, style: Style | None) -> list[Style]:
    sizes = np.diff(collection.corpus.text_bounds)
    for document, size in zip(collection.documents, sizes, strict=True):
        if size and style and style not in document.dialect.styles:
            message = f"the style {style} is for TEI P5 only, and this is {document.format}"
            raise InputError(message, document.source.name)
    return [style or document.dialect.styles[0] for document in collection.documents]


def _terms(corpus: Corpus, jobs: int | None) -> list[Listed]:
    from mwumark.terminology.terms import find_terms

    return [
        Listed(term.lang, form, None, "lower", term.score, None, 0)
        for language in range(len(corpus.languages))
        for term in find_terms(corpus, language, jobs=jobs)
        for form in (term.term, *term.variants)
    ]
