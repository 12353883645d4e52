"""A term model fitted to labelled texts."""

import os
from collections.abc import Sequence
from typing import Unpack

from mwumark.api.options import ReadOptions
from mwumark.api.reading import read
from mwumark.core.errors import InputError, UsageError
from mwumark.core.outputs import Outputs, PathName
from mwumark.formats.lists.words import read_words
from mwumark.terminology.ranked.fitting import Sample, fit_model, samples_of
from mwumark.terminology.ranked.model import Model


def fit(
    texts: Sequence[PathName],
    output: PathName | None = None,
    *,
    notice: str = "",
    **options: Unpack[ReadOptions],
) -> Model:
    """Fits a model for `terms`. Each text has one language, and all its terms in `TEXT.gold`."""
    if not texts:
        raise UsageError("no text was given")
    model = fit_model([sample for text in texts for sample in labelled(text, **options)], notice)
    if output is not None:
        with Outputs([*texts, *map(_gold_of, texts)]) as outputs:
            outputs.write(output, [model.dumps().encode()])
    return model


def labelled(text: PathName, **options: Unpack[ReadOptions]) -> list[Sample]:
    corpus = read(text, annotations=True, **options).corpus
    if len(corpus.languages) > 1:
        found = ", ".join(corpus.languages)
        raise InputError(f"it holds several languages ({found}); give --lang", text)
    return samples_of(corpus, read_words(_gold_of(text)))


def _gold_of(text: PathName) -> str:
    return f"{os.fspath(text)}.gold"
