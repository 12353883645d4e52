"""Term lists and glossaries on their way to review: decisions, known terms and the sheet."""

import os
from collections.abc import Iterable, Sequence

from mwumark.api.options import Inputs, paths_of
from mwumark.core.errors import InputError
from mwumark.core.outputs import PathName
from mwumark.core.progress import notice
from mwumark.export.lists.review_sheets import write_listing
from mwumark.formats.lists.entries import entries_of
from mwumark.formats.lists.exclusions import read_known_terms, term_key
from mwumark.formats.lists.sheets import Sheet, read_sheet
from mwumark.terminology.bilingual.pairs import Pair
from mwumark.terminology.review.carrying import carry, mismatch
from mwumark.terminology.review.listing import (
    Listing,
    glossary_listing,
    pairs_of,
    term_listing,
    terms_of,
)
from mwumark.terminology.terms import Term


def write_terms(
    terms: Sequence[Term],
    output: PathName | None,
    *,
    signature: str,
    inputs: Iterable[PathName],
    decisions: Inputs | None = None,
) -> list[Term]:
    """The terms with the `decisions` of a reviewed sheet, and with any that `output` holds.

    They are written to `output`: a file, `"-"` for standard output, or None for nowhere.
    """
    listing = _delivered(term_listing(terms), output, signature, inputs, decisions)
    return terms_of(listing) if listing.reviewed else list(terms)


def write_glossary(
    pairs: Sequence[Pair],
    source: str,
    target: str,
    output: PathName | None,
    *,
    signature: str,
    inputs: Iterable[PathName],
    decisions: Inputs | None = None,
) -> list[Pair]:
    """As `write_terms`, for the pairs from the language `source` to `target`."""
    listing = glossary_listing(pairs, source, target)
    listing = _delivered(listing, output, signature, inputs, decisions)
    return pairs_of(listing) if listing.reviewed else list(pairs)


def without_known(terms: Sequence[Term], term_bases: Inputs) -> list[Term]:
    """The terms of which no form, in any case, is in a term base. This is `--exclude`."""
    if not term_bases:
        return list(terms)
    known = {
        lang: {
            term_key(term) for path in paths_of(term_bases) for term in read_known_terms(path, lang)
        }
        for lang in sorted({term.lang for term in terms})
    }
    return [t for t in terms if known[t.lang].isdisjoint(map(term_key, (t.term, *t.variants)))]


def decided(listing: Listing, sheet: Sheet) -> Listing:
    if problem := mismatch(listing, sheet):
        raise InputError(f"it holds no decisions for this run, since {problem}", sheet.name)
    entries_of(sheet)  # Refuses a status that means nothing.
    carried = carry(listing, sheet, everything=False)
    notice(f"{sheet.name}: {carried.summary()}")
    return carried.listing


def _delivered(
    listing: Listing,
    output: PathName | None,
    signature: str,
    inputs: Iterable[PathName],
    decisions: Inputs | None,
) -> Listing:
    def decide(listing: Listing) -> Listing:
        # Writing onto a sheet keeps all that it holds, so it need not be applied as well.
        for path in paths_of(decisions):
            if output is None or not _same_file(path, output):
                listing = decided(listing, read_sheet(path))
        return listing

    if output is None:
        return decide(listing)
    return write_listing(listing, output, signature, inputs, decide)


def _same_file(path: PathName, other: PathName) -> bool:
    return os.path.isfile(path) and os.path.isfile(other) and os.path.samefile(path, other)
