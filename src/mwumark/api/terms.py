"""Term candidates of each language, best first."""

from collections.abc import Iterable
from functools import partial
from typing import Literal, Unpack, get_args

from mwumark.api.options import Inputs, ReadOptions, names_of, paths_of, require_positive
from mwumark.api.reading import read
from mwumark.api.sheets import without_known, write_terms
from mwumark.core.errors import InputError, UsageError
from mwumark.core.outputs import PathName
from mwumark.core.parallel import ordered_map
from mwumark.core.settings import require_choice, signature
from mwumark.corpus.languages import UNDETERMINED, primary
from mwumark.corpus.model import Corpus
from mwumark.formats.lists.words import read_words
from mwumark.terminology.ranked.model import Model
from mwumark.terminology.terms import Term, find_terms

Method = Literal["ranked", "paper"]


def terms(
    inputs: Inputs,
    output: PathName | None = None,
    *,
    method: Method = "ranked",
    top: int | None = None,
    min_words: int = 1,
    min_freq: int = 1,
    stopwords: Inputs = (),
    exclude: Inputs = (),
    reference: Inputs = (),
    model: PathName | None = None,
    decisions: Inputs = (),
    **options: Unpack[ReadOptions],
) -> list[Term]:
    """The terms of one language after another, written to `output` if given (`"-"` prints them).

    `top` is for each language, and replaces the cut-off. `stopwords` are word lists, `exclude`
    term bases or lists of known terms, and `decisions` are reviewed sheets. `model` is for the
    ranked method, and `reference` is a corpus for the paper's.
    """
    stop_lists, term_bases, references = map(paths_of, (stopwords, exclude, reference))
    _check(method, bool(references), model)
    require_positive(top=top, min_words=min_words, min_freq=min_freq)
    stop_words = [word for path in stop_lists for word in read_words(path)]
    fitted = None if model is None else Model.read(model)
    collection = read(inputs, annotations=method == "ranked", **options)
    corpus, jobs = collection.corpus, options.get("jobs")
    sift = partial(without_known, term_bases=term_bases)
    used = [*collection.paths, *stop_lists, *term_bases, *filter(None, [model])]
    if method == "ranked":
        find = partial(
            find_terms,
            corpus,
            top=top,
            min_words=min_words,
            min_freq=min_freq,
            stopwords=stop_words,
            sift=sift,
            model=fitted,
            jobs=jobs,
        )
        lists = list(ordered_map(find, list(range(len(corpus.languages))), jobs))
    else:
        other = None
        if references:
            unselected: ReadOptions = {**options, "lang": None}
            others = read(references, **unselected)
            other, used = others.corpus, [*used, *others.paths]
        lists = []
        for elected in _by_paper(corpus, other, stop_words, jobs):
            wanted = [t for t in elected if t.freq >= min_freq and len(t.term.split()) >= min_words]
            lists.append(sift(wanted)[:top])
    stated = signature(
        method=method,
        top=top,
        min_words=min_words,
        min_freq=min_freq,
        stopwords=names_of(stop_lists),
        exclude=names_of(term_bases),
        reference=names_of(references),
        model=names_of([model] if model else []),
    )
    found = [term for listed in lists for term in listed]
    if output is None and not decisions:
        return found
    return write_terms(found, output, signature=stated, inputs=used, decisions=decisions)


def _check(method: str, referenced: bool, model: PathName | None) -> None:
    require_choice("method", method, get_args(Method))
    if referenced and method != "paper":
        raise UsageError("a reference corpus is for the method 'paper'")
    if model is not None and method != "ranked":
        raise UsageError("a model is for the method 'ranked'")


def _by_paper(
    corpus: Corpus, reference: Corpus | None, stop_words: list[str], jobs: int | None
) -> Iterable[list[Term]]:
    from mwumark.terminology.paper import count_words, paper_terms

    for language, lang in enumerate(corpus.languages):
        counts = None
        if reference is not None:
            tags = [primary(tag) for tag in reference.languages]
            fitting = (k for k, tag in enumerate(tags) if tag in (primary(lang), UNDETERMINED))
            if not (counts := count_words(reference, fitting)):
                raise InputError(f"the reference has no text in {lang!r}; found: {', '.join(tags)}")
        yield paper_terms(corpus, language, stopwords=stop_words, reference=counts, jobs=jobs)
