"""`inspect`: what the inputs hold, and what might surprise."""

from dataclasses import dataclass
from typing import Unpack

import numpy as np

from mwumark.api.options import Inputs, ReadOptions
from mwumark.api.reading import read
from mwumark.corpus.languages import UNDETERMINED
from mwumark.corpus.model import PUNCTUATION, Corpus


@dataclass(frozen=True)
class LanguageFacts:
    lang: str
    segments: int
    tokens: int
    words: int  # The tokens that are not punctuation.
    units: int  # The occurrences that are marked already.


@dataclass(frozen=True)
class FileFacts:
    name: str
    format: str
    encoding: str
    languages: list[LanguageFacts]
    problems: list[str]


@dataclass(frozen=True)
class Inspection:
    files: list[FileFacts]
    links: int  # Translation units, or other groups of aligned segments.
    passed_over: list[str]  # Files that hold no text.
    problems: list[str]


def inspect(inputs: Inputs, **options: Unpack[ReadOptions]) -> Inspection:
    """Each file's format, encoding, languages, segments, tokens, existing units and problems."""
    collection = read(inputs, **options)
    corpus = collection.corpus
    files = []
    for document, facts in zip(collection.documents, _facts(corpus), strict=True):
        problems = list(dict.fromkeys(document.problems))
        if any(language.lang == UNDETERMINED for language in facts):
            problems.append(
                f"some text states no language and counts as {UNDETERMINED}; see --lang"
            )
        encodings = ", ".join(dict.fromkeys(item.source.encoding for item in document.inputs))
        files.append(FileFacts(document.source.name, document.format, encodings, facts, problems))
    others = [item.source.name for item in collection.others]
    fault = corpus.links.fault
    links = int(np.count_nonzero(np.bincount(corpus.links.links) > 1))
    return Inspection(files, links, others, [str(fault)] if fault else [])


def _facts(corpus: Corpus) -> list[list[LanguageFacts]]:
    # Language -1, which is any that was not selected, takes the first cell of each text.
    width = len(corpus.languages) + 1
    texts = np.arange(len(corpus.texts), dtype=np.int32)
    cells = np.repeat(texts * width + 1, np.diff(corpus.text_bounds)) + corpus.token_languages
    counted = (
        corpus.segments.texts * width + 1 + corpus.segments.languages,
        cells,
        cells[corpus.flags & PUNCTUATION == 0],
        cells[corpus.marks.firsts[corpus.marks.first_pieces]],
    )
    counts = np.transpose([np.bincount(column, minlength=len(texts) * width) for column in counted])
    return [
        [
            LanguageFacts(tag, *row)
            for tag, row in zip(corpus.languages, rows[1:], strict=True)
            if any(row)
        ]
        for rows in counts.reshape(len(texts), width, len(counted)).tolist()
    ]
