"""From inputs to one collection: a corpus in the selected languages, and its documents."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from mwumark.core.arrays import changes, renumber
from mwumark.core.errors import InputError
from mwumark.corpus import languages
from mwumark.corpus.model import Corpus
from mwumark.formats.documents import Collection, Document
from mwumark.formats.folders import tell_passed_over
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
    if not tokenised and (unspaced := _unspaced(corpus, documents, selected)):
        rest = [item for item in items if item not in unspaced[0].inputs]
        _report([unspaced[1]], on_error, fatal=not rest)
        return read_collection(rest, wanted, selected, tokenised, on_error)
    errors += _without_tokens(corpus, documents)
    if not len(corpus) and not errors:
        errors.append(InputError(_NO_TOKENS, ", ".join(item.source.name for item in items[:3])))
    _report(errors, on_error, fatal=not len(corpus))
    if loader.misalignment:
        corpus = replace(corpus, links=replace(corpus.links, fault=loader.misalignment))
    return Collection(
        _select(corpus, selected), documents, loader.others, extents, int(state["serial"])
    )


def _report(
    errors: list[InputError], on_error: Callable[[InputError], None] | None, fatal: bool
) -> None:
    """With nothing left to work on, the last error is raised even where others are passed over."""
    errors = list({str(error): error for error in errors}.values())  # A file may be reached twice.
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
    errors, passed_over = [], []
    for document, size in zip(documents, np.diff(corpus.text_bounds).tolist(), strict=True):
        if not (size or document.includes or document.includer):
            document.problems.append("it holds no tokens")
            if document.inputs[0].named:
                message = "it holds no words" if document.converted else _NO_TOKENS
                errors.append(InputError(message, document.source.name))
            else:
                passed_over += document.inputs
    tell_passed_over(passed_over if len(corpus) else [], "no tokens, such as <w> elements")
    return errors


def _unspaced(
    corpus: Corpus, documents: list[Document], selected: Sequence[str]
) -> tuple[Document, InputError] | None:
    """The first running text in a selected language that we cannot split into words."""
    running = np.array([document.converted for document in documents])
    for language in unspaced_languages(corpus, running) if running.any() else ():
        tag = corpus.languages[language]
        if not selected or any(languages.selects(wanted, tag) for wanted in selected):
            texts = corpus.segments.texts[corpus.segments.languages == language]
            document = documents[next(iter(texts[running[texts]]), int(running.argmax()))]
            return document, InputError(
                f"the text in {tag!r} has no spaces between its words, so tokenised input is "
                "needed: split it with a word segmenter and give --tokenised, or select other "
                "languages with --lang",
                document.source.name,
            )
    return None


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
