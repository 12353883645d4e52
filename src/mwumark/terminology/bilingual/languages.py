"""Which of a corpus's languages are the source and the target."""

from dataclasses import replace

import numpy as np

from mwumark.core.arrays import distinct
from mwumark.core.errors import InputError, UsageError
from mwumark.corpus.languages import canonical, select
from mwumark.corpus.model import Corpus


def language_pair(corpus: Corpus, source: str, target: str) -> tuple[Corpus, int, int]:
    """The corpus, and the numbers of the two languages in it that a user's tags stand for.

    Memories from different tools say `en`, `en-GB` and `en-US` for the same thing, so `en` makes
    one language of those. Variants that share a file or a link are meant to differ, and stay apart.
    """
    tags = []
    for wanted in map(canonical, (source, target)):
        found = select(wanted, corpus.languages)
        names = [corpus.languages[number] for number in found]
        if len(found) > 1 and not _meet(corpus, found):
            corpus = _merged(corpus, found, wanted)
        elif len(found) > 1 and wanted not in names:
            raise InputError(f"the language {wanted!r} could be {' or '.join(names)}; name one")
        tags.append(wanted if len(found) > 1 else names[0])
    if tags[0] == tags[1]:
        raise UsageError(f"the source and the target are both {tags[0]}")
    return corpus, corpus.languages.index(tags[0]), corpus.languages.index(tags[1])


def _meet(corpus: Corpus, languages: list[int]) -> bool:
    """Whether any text or link holds two of the languages."""
    segments, links = corpus.segments, corpus.links
    for holders, held in (
        (segments.texts, segments.languages),
        (links.links, segments.languages[links.segments]),
    ):
        owners = np.concatenate([distinct(holders[held == language]) for language in languages])
        if len(distinct(owners)) < len(owners):
            return True
    return False


def _merged(corpus: Corpus, languages: list[int], tag: str) -> Corpus:
    names = [tag if number in languages else name for number, name in enumerate(corpus.languages)]
    tags = sorted(set(names))
    numbers = np.array([*map(tags.index, names), -1], np.int16)
    return replace(
        corpus,
        languages=tags,
        token_languages=numbers[corpus.token_languages],
        segments=replace(corpus.segments, languages=numbers[corpus.segments.languages]),
    )
