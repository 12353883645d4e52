"""A bilingual glossary from an aligned corpus."""

import os
from collections.abc import Iterable
from functools import partial
from typing import Unpack

from mwumark.api.options import Inputs, ReadOptions, names_of, paths_of, require_positive
from mwumark.api.reading import read
from mwumark.api.sheets import without_known, write_glossary
from mwumark.core.errors import InputError, UsageError
from mwumark.core.outputs import PathName
from mwumark.core.settings import signature
from mwumark.formats.lists.words import read_words
from mwumark.terminology.bilingual.bitext import aligned_part
from mwumark.terminology.bilingual.languages import language_pair
from mwumark.terminology.bilingual.pairing import pair_terms
from mwumark.terminology.bilingual.pairs import Pair
from mwumark.terminology.terms import Term, find_terms


def glossary(
    inputs: Inputs,
    output: PathName | None = None,
    *,
    source: str,
    target: str,
    translate: PathName | Iterable[str] | None = None,
    top: int | None = None,
    min_words: int = 1,
    min_freq: int = 1,
    exclude: Inputs = (),
    decisions: Inputs = (),
    **options: Unpack[ReadOptions],
) -> list[Pair]:
    """The terms of `source` with their translations, written to `output` if given (`"-"` prints).

    The terms are found as `terms` finds them, and those with no translation come last. Or else
    `translate` gives them, as a file or a list, and each has a row, in order. `exclude` are term
    bases or lists of known terms, and `decisions` are reviewed sheets.
    """
    limits = {"top": top, "min_words": min_words, "min_freq": min_freq}
    require_positive(**limits)
    if translate is not None and (top, min_words, min_freq) != (None, 1, 1):
        raise UsageError("top, min_words and min_freq are for found terms, not for given ones")
    if options.get("lang"):
        raise UsageError("source and target select a glossary's languages, so lang has no use")
    term_bases = paths_of(exclude)
    lists = [translate] if isinstance(translate, str | os.PathLike) else []
    given = None if translate is None else _given_terms(translate, source)

    selection: ReadOptions = {**options, "lang": (source, target)}
    collection = read(inputs, annotations=True, aligned=True, **selection)
    corpus, first, second = language_pair(collection.corpus, source, target)
    source, target, jobs = corpus.languages[first], corpus.languages[second], options.get("jobs")
    sift = partial(without_known, term_bases=term_bases)
    if given is None:
        corpus = aligned_part(corpus, first, second)
        terms = find_terms(
            corpus, first, top=top, min_words=min_words, min_freq=min_freq, sift=sift, jobs=jobs
        )
        pairs = pair_terms(corpus, source, target, terms, jobs)
        pairs.sort(key=lambda pair: not pair.target)
    else:
        terms = sift([Term(source, text, (), 0, 0.0) for text in given])
        pairs = pair_terms(corpus, source, target, terms, jobs)
    if output is None and not decisions:
        return pairs
    stated = signature(
        source=source,
        target=target,
        **(limits if given is None else {"translate": names_of(lists) or True}),
        exclude=names_of(term_bases),
    )
    used = [*collection.paths, *lists, *term_bases]
    return write_glossary(
        pairs, source, target, output, signature=stated, inputs=used, decisions=decisions
    )


def _given_terms(translate: PathName | Iterable[str], lang: str) -> list[str]:
    if not isinstance(translate, str | os.PathLike):
        return list(translate)
    if entries := read_words(translate, lang):
        return entries
    raise InputError("it holds no terms to translate; give one a line", translate)
