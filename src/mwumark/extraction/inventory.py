"""Runs SENTA on each part of a corpus that is counted apart: a language, in one text or all."""

from collections.abc import Iterator
from dataclasses import dataclass

from mwumark.core.arrays import Array, distinct
from mwumark.core.settings import Key, Settings
from mwumark.corpus.model import Corpus
from mwumark.corpus.streams import stream
from mwumark.extraction.patterns import Patterns
from mwumark.extraction.senta import elect


@dataclass(frozen=True)
class Inventory:
    """The units of one language, in one text or in all."""

    language: int
    text: int | None
    key: Key
    patterns: Patterns
    scores: Array
    freqs: Array  # Zeros where the units come from a list.


def inventories(corpus: Corpus, settings: Settings, jobs: int | None) -> Iterator[Inventory]:
    keys, _ = corpus.keys(settings.key)
    for text in range(len(corpus.texts)) if settings.per_file else [None]:
        within = None if text is None else slice(*corpus.text_bounds[text : text + 2].tolist())
        present = (
            distinct(corpus.token_languages[within]) if within else range(len(corpus.languages))
        )
        for language in (int(language) for language in present if language >= 0):
            words = stream(corpus, keys, language, settings.punctuation == "count", within).words
            election = elect(words, settings, jobs)
            patterns = Patterns.elected(words, election)
            yield Inventory(language, text, settings.key, patterns, election.scores, election.freqs)
