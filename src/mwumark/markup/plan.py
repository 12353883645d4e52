"""Finds the units' occurrences and places them, a block of segments at a time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mwumark.core import progress
from mwumark.core.arrays import Array, bounds_of, changes
from mwumark.core.parallel import ordered_map
from mwumark.core.settings import Style
from mwumark.corpus.model import Corpus
from mwumark.corpus.streams import stream
from mwumark.extraction.inventory import Inventory
from mwumark.extraction.matching import Trie
from mwumark.markup.existing import Existing
from mwumark.markup.placement import ALREADY, OUTCOMES, place

_BLOCK_TOKENS = 1 << 16


@dataclass(frozen=True)
class Block:
    style: Style
    pieces: Array  # Those of one unit stand together, in text order.
    outcomes: Array  # How many occurrences had each outcome, by language.


class Planner:
    def __init__(
        self, corpus: Corpus, starts: Array, inventories: Sequence[Inventory], punctuation: bool
    ) -> None:
        """`starts` gives each token's byte offset."""
        self._corpus, self._starts, self._punctuation = corpus, starts, punctuation
        self._masks = np.concatenate(
            [np.zeros(0, np.int64), *(i.patterns.masks for i in inventories)]
        )
        self._ranks = _ranks(self._masks, np.concatenate([[], *(i.scores for i in inventories)]))
        bases = bounds_of(np.array([len(i.patterns) for i in inventories], np.int64)).tolist()
        self._by_text: dict[int | None, list[tuple[Inventory, Trie, int]]] = defaultdict(list)
        for inventory, base in zip(inventories, bases, strict=False):
            self._by_text[inventory.text].append((inventory, Trie.of(inventory.patterns), base))
        # Units from a list may match the same words under two keys, or for a text and for all.
        self._may_repeat = len({(i.key, i.text is None) for i in inventories}) > 1
        self._existing = Existing(corpus.marks)

    def blocks(self, styles: Sequence[Style], jobs: int | None) -> list[Block]:
        """`styles` has the style of each text."""
        stretches = self._stretches(np.array(styles))
        blocks = []
        with progress.stage("Placing", len(stretches)) as advance:
            for block in ordered_map(lambda stretch: self._block(*stretch), stretches, jobs):
                blocks.append(block)
                advance(1)
        return blocks

    def _stretches(self, styles: Array) -> list[tuple[slice, range, Style]]:
        """Each block's tokens, texts and style. A block never parts a segment from its notes."""
        segments = self._corpus.segments
        filled = np.flatnonzero(np.diff(segments.bounds))
        firsts, texts = segments.bounds[filled], segments.texts[filled].astype(np.int64)
        reached = np.maximum.accumulate(texts << 40 | segments.closes[filled])
        free = np.append(True, reached[:-1] <= (texts << 40 | self._starts[firsts])[1:])
        firsts, texts = firsts[free], texts[free]
        cuts = np.flatnonzero(
            changes(firsts // _BLOCK_TOKENS) | changes(changes(styles).cumsum()[texts])
        )
        edges = pairwise([*firsts[cuts].tolist(), len(self._corpus)])
        reaches = zip(texts[cuts].tolist(), np.maximum.reduceat(texts, cuts).tolist(), strict=True)
        return [
            (slice(*edge), range(first, last + 1), styles[first].item())
            for edge, (first, last) in zip(edges, reaches, strict=True)
        ]

    def _block(self, tokens: slice, texts: range, style: Style) -> Block:
        corpus = self._corpus
        patterns, firsts = self._occurrences(tokens, texts)
        # A stable sort by rank, since the keys end in their own row.
        order = np.sort(self._ranks[patterns] << 32 | np.arange(len(patterns))) & 0xFFFFFFFF
        firsts, masks = firsts[order], self._masks[patterns[order]]
        outcomes = np.zeros(len(order), np.uint8)
        if self._may_repeat or len(corpus.marks.units):
            outcomes[self._existing.repeats(tokens, firsts, masks)] = ALREADY
        taken = self._existing.pieces(tokens)
        pieces = place(corpus.flags[tokens], firsts - tokens.start, masks, outcomes, taken, style)
        pieces["first"] += tokens.start
        pieces["last"] += tokens.start
        cells = corpus.token_languages[firsts].astype(np.int64) * len(OUTCOMES) + outcomes
        counts = np.bincount(cells, minlength=len(corpus.languages) * len(OUTCOMES))
        return Block(style, pieces, counts.reshape(-1, len(OUTCOMES)))

    def _occurrences(self, tokens: slice, texts: range) -> tuple[Array, Array]:
        """The pattern and first token of each occurrence, leftmost first and then by shape."""
        corpus = self._corpus
        patterns, firsts = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
        for text in (None, *texts):
            for inventory, trie, base in self._by_text.get(text, ()):
                start, stop = (
                    (0, len(corpus)) if text is None else corpus.text_bounds[text : text + 2]
                )
                within = slice(max(int(start), tokens.start), min(int(stop), tokens.stop))
                keys, _ = corpus.keys(inventory.key)
                runs = stream(corpus, keys, inventory.language, self._punctuation, within)
                found, places = trie.find(runs.words)
                patterns.append(found + base)
                firsts.append(runs.tokens[places])
        found, starts = np.concatenate(patterns), np.concatenate(firsts)
        # Only units that match the same words need be in order among themselves.
        order = np.argsort(starts, kind="stable") if self._may_repeat else slice(None)
        return found[order], starts[order]


def _ranks(masks: Array, scores: Array) -> Array:
    """Contiguous units first, then those with more words, then the higher score. Ties stay ties."""
    classes = (masks & (masks + 1) != 0) * 64 - np.bitwise_count(masks).astype(np.int64)
    order = np.lexsort((-scores, classes))
    ranks = np.empty(len(masks), np.int64)
    ranks[order] = np.cumsum(changes(classes[order]) | changes(scores[order]))
    return ranks
