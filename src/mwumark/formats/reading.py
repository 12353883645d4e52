"""From inputs to one collection: a corpus in the selected languages, and its documents."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from mwumark.core.arrays import changes, renumber
from mwumark.core.errors import InputError
from mwumark.corpus import languages
from mwumark.corpus.model import Corpus
from mwumark.formats.documents import Collection, Document
from mwumark.formats.inputs import Input
from mwumark.formats.loading import Loader
from mwumark.formats.running.scripts import unspaced_languages
from mwumark.formats.tagged.assembly import assemble
from mwumark.formats.tagged.tables import STANDOFF, WANT_TOKEN_IDS

_NO_TOKENS = (
    "no tokens were found: SGML and XML need their words in <w> elements. Tokenise the file "
    "first, or give its text as plain text or TMX, which mwumark tokenises itself"
)


def read_collection(
    items: Sequence[Input],
    wanted: int,
    selected: Sequence[str] = (),
    tokenised: bool = False,
    on_error: Callable[[InputError], None] | None = None,
) -> Collection:
    """`wanted` holds the WANT flags of `tagged.tables`."""
    named = languages.canonical(selected[0]) if len(selected) == 1 else None
    loader = Loader(wanted, named, tokenised)
    errors: list[InputError] = []
    loader.load(items, on_error and errors.append)
    tables, documents = loader.collector.finish(), loader.collector.documents
    state = tables.state[0]
    if not wanted & WANT_TOKEN_IDS and STANDOFF in tables.marks["kind"][: state["marks"]]:
        return read_collection(items, wanted | WANT_TOKEN_IDS, selected, tokenised, on_error)

    defaults = [_default_language(document, named) for document in documents]
    corpus, extents = assemble(loader.collector, defaults, loader.link_groups)
    errors += _without_tokens(corpus, documents)
    if not len(corpus) and not errors:
        errors.append(InputError(_NO_TOKENS, ", ".join(corpus.texts[:3]) or None))
    _report(errors, on_error, fatal=not len(corpus))
    if loader.misalignment:
        corpus = replace(corpus, links=replace(corpus.links, fault=loader.misalignment))
    if not tokenised:
        _refuse_unspaced(corpus, documents, selected)
    return Collection(
        _select(corpus, selected),
        documents,
        loader.others,
        extents,
        loader.misalignment,
        int(state["serial"]),
    )


def _report(
    errors: list[InputError], on_error: Callable[[InputError], None] | None, fatal: bool
) -> None:
    """With nothing left to work on, the last error is raised even where others are passed over."""
    for error in errors:
        if on_error is None or (fatal and error is errors[-1]):
            raise error
        on_error(error)


def _default_language(document: Document | None, named: str | None) -> str:
    while document and not document.language:
        document = document.includer
    return languages.canonical((document and document.language) or named or "")


def _without_tokens(corpus: Corpus, documents: list[Document]) -> list[InputError]:
    """A file that was named must give some text. One that was found in a folder need not."""
    sizes = dict(zip(documents, np.diff(corpus.text_bounds).tolist(), strict=True))
    errors = []
    for document in documents:
        if not sizes[document]:
            document.problems.append("it holds no tokens")
            if document.inputs[0].named and not (document.includes or document.includer):
                message = "it holds no words" if document.converted else _NO_TOKENS
                errors.append(InputError(message, document.source.name))
    return errors


def _refuse_unspaced(corpus: Corpus, documents: list[Document], selected: Sequence[str]) -> None:
    running = np.array([document.converted for document in documents])
    for tag in unspaced_languages(corpus, running) if running.any() else ():
        if not selected or any(languages.selects(wanted, tag) for wanted in selected):
            raise InputError(
                f"the text in {tag!r} has no spaces between its words, so tokenised input is "
                "needed: split it with a word segmenter and give --tokenised, or select other "
                "languages with --lang",
                documents[int(running.argmax())].source.name,
            )


def _select(corpus: Corpus, selected: Sequence[str]) -> Corpus:
    """Numbers the selected languages that have tokens in tag order, and the others -1."""
    present = np.zeros(len(corpus.languages), bool)
    present[corpus.token_languages[changes(corpus.token_languages)]] = True
    tags = sorted(
        tag for tag, has_tokens in zip(corpus.languages, present, strict=True) if has_tokens
    )
    if selected:
        tags = sorted({tags[n] for wanted in selected for n in languages.select(wanted, tags)})
    numbers = np.array(
        [tags.index(tag) if tag in tags else -1 for tag in corpus.languages], np.int16
    )
    segments = replace(corpus.segments, languages=numbers[corpus.segments.languages])
    return replace(
        corpus,
        languages=tags,
        token_languages=renumber(corpus.token_languages, numbers),
        segments=segments,
    )
