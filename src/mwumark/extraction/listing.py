"""From word numbers back to words: the units of a corpus as a list, best first."""

from functools import partial
from itertools import repeat

import numpy as np

from mwumark.core.settings import Settings
from mwumark.core.strings import Strings, concat
from mwumark.corpus.model import Corpus
from mwumark.corpus.units import GAP, INNER_SPACE, Unit
from mwumark.extraction.inventory import inventories


def list_units(corpus: Corpus, settings: Settings, jobs: int | None = None) -> list[Unit]:
    """By text if each is counted alone, then by language, score and spelling."""
    _, vocabulary = corpus.keys(settings.key)
    # A gap is word -1, which is the last.
    spelled = concat(
        Strings.of(word.replace(" ", INNER_SPACE) for word in (*vocabulary, GAP)), b" "
    )
    units: list[Unit] = []
    for inventory in inventories(corpus, settings, jobs):
        patterns = inventory.patterns
        spaced = spelled[patterns.words].grouped(patterns.bounds)
        texts = Strings(spaced.blob, spaced.starts, spaced.ends - 1).decode()
        order = np.array(sorted(range(len(texts)), key=texts.__getitem__), np.int64)
        order = order[np.argsort(-inventory.scores[order], kind="stable")]
        masks = patterns.masks[order].tolist()
        shapes = {mask: f"{mask:b}"[::-1] for mask in set(masks)}
        rows = zip(
            repeat(corpus.languages[inventory.language]),
            map(texts.__getitem__, order.tolist()),
            map(shapes.__getitem__, masks),
            inventory.freqs[order].tolist(),
            inventory.scores[order].tolist(),
            repeat(None if inventory.text is None else corpus.texts[inventory.text]),
        )
        units += map(partial(tuple.__new__, Unit), rows)
    return units
