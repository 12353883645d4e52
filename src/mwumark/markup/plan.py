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
from mwumark.corpus.model import Corpus, Marks
from mwumark.corpus.streams import stream
from mwumark.extraction.inventory import Inventory
from mwumark.extraction.matching import Trie
from mwumark.extraction.patterns import MAX_WIDTH
from mwumark.markup.placement import ALREADY, OUTCOMES, PIECE, place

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
        self._existing = _existing_pieces(corpus.marks)
        self._existing_units = _existing_units(corpus.marks)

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
        return [
            (
                slice(int(firsts[a]), int(firsts[b]) if b < len(firsts) else len(self._corpus)),
                range(texts[a], texts[b - 1] + 1),
                styles[texts[a]].item(),
            )
            for a, b in pairwise([*cuts.tolist(), len(firsts)])
        ]

    def _block(self, tokens: slice, texts: range, style: Style) -> Block:
        corpus = self._corpus
        patterns, firsts = self._occurrences(tokens, texts)
        order = np.sort(self._ranks[patterns] << 32 | np.arange(len(patterns))) & 0xFFFFFFFF
        firsts, masks = firsts[order], self._masks[patterns[order]]
        outcomes = np.zeros(len(order), np.uint8)
        known = self._existing_units[
            :, slice(*np.searchsorted(self._existing_units[0], [tokens.start, tokens.stop]))
        ]
        if known.size or self._may_repeat:
            outcomes[
                _repeats(np.concatenate([known, [firsts, masks]], axis=1))[known.shape[1] :]
            ] = ALREADY

        existing = self._existing[
            slice(*np.searchsorted(corpus.marks.firsts, [tokens.start, tokens.stop]))
        ].copy()
        existing["first"] -= tokens.start
        existing["last"] = np.minimum(existing["last"], tokens.stop - 1) - tokens.start
        pieces = place(
            corpus.flags[tokens], firsts - tokens.start, masks, outcomes, existing, style
        ).copy()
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


def _repeats(columns: Array) -> Array:
    """Whether each column equals an earlier one."""
    order = np.lexsort(columns[::-1])
    repeated = np.empty(len(order), bool)
    repeated[order] = ~(changes(columns[0, order]) | changes(columns[1, order]))
    return repeated


def _existing_pieces(marks: Marks) -> Array:
    pieces = np.zeros(len(marks.units), PIECE)
    pieces["first"], pieces["last"] = marks.firsts, marks.lasts
    pieces["gapped"] = np.bincount(marks.units)[marks.units] > 1
    return pieces


def _existing_units(marks: Marks) -> Array:
    """The first token and the mask of each unit that is marked already, by first token."""
    firsts = marks.firsts[np.unique(marks.units, return_index=True)[1]]
    starts, ends = marks.firsts - firsts[marks.units], marks.lasts + 1 - firsts[marks.units]
    masks = np.zeros(len(firsts), np.int64)
    np.bitwise_or.at(
        masks, marks.units, np.where(ends > MAX_WIDTH, -1, (1 << ends) - (1 << starts))
    )
    return np.array([firsts, masks])
