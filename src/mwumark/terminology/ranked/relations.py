"""Features from an earlier stage's scores: how a candidate's parts, rivals and kin fared."""

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.interning import number
from mwumark.terminology.language.grammar import Role
from mwumark.terminology.language.spelling import heads, tails
from mwumark.terminology.ranked.candidates import MAX_LENGTH, Candidates
from mwumark.terminology.ranked.text import Text
from mwumark.terminology.ranked.word_features import Columns
from mwumark.terminology.tallies import around, others


def relations(text: Text, found: Candidates, scores: Array) -> Columns:
    lengths, places, ends = found.lengths[found.owners], found.places, found.ends
    # The score of the candidate of each length at each place. Column 0 stays empty.
    grid = np.zeros((len(text.words), MAX_LENGTH + 1), np.float32)
    grid[places, lengths] = scores[found.owners]
    single = grid[:, 1].copy()
    firsts, lasts = found.firsts, found.lasts
    columns = {
        "earlier_first": single[firsts],
        "earlier_last": single[lasts],
        "earlier_prefix": grid[firsts, found.lengths - 1],
        "earlier_suffix": grid[firsts + 1, found.lengths - 1],
    }
    del grid
    near = around(single, 10) / (around(text.roles == Role.CONTENT, 10) + np.float32(0.05))
    columns["earlier_near"] = found.mean(near[places])
    for side, step, place in (("before", -1, places - 1), ("after", 1, ends)):
        # Terms are listed and coordinated with terms.
        joined = np.isin(text.roles[place], (Role.CONJUNCTION, Role.MARK))
        columns[f"earlier_{side}"] = found.mean(single[place])
        columns[f"earlier_joined_{side}"] = found.mean(
            single.take(place + step, mode="clip") * joined
        )
    # The best longer candidate with the same start, and with the same end.
    longer = np.zeros((2, len(text.words) + 1), np.float32)
    rivals = np.zeros((2, len(places)), np.float32)
    for length in range(MAX_LENGTH, 0, -1):
        rows = np.flatnonzero(lengths == length)
        for row, edges in enumerate((places[rows], ends[rows])):
            rivals[row, rows] = longer[row, edges]
            longer[row, edges] = np.maximum(rivals[row, rows], scores[found.owners[rows]])
    columns["longer_right"], columns["longer_left"] = map(found.mean, rivals)
    columns["unrivalled"] = found.mean(rivals.max(0) < scores[found.owners])
    return columns | _kin(text, found, scores)


def _kin(text: Text, found: Candidates, scores: Array) -> Columns:
    """How the other candidates scored that begin or end alike."""
    lexicon, columns = text.lexicon, {}
    phrases = (found.lengths > 1).astype(np.float32)
    for edge, places in (("first", found.firsts), ("last", found.lasts)):
        words = text.words[places]
        stems = lexicon.stems[words]
        columns[f"{edge}_kin"] = others(stems, scores, phrases)
        total = np.bincount(stems, scores * phrases)[stems] - scores * phrases
        columns[f"{edge}_kin_total"] = text.scaled(total)
        for name, part in (("root", heads), ("ending", tails)):
            alike, _ = number(part(lexicon.spellings, 5 if part is heads else 4))
            columns[f"{edge}_{name}_kin"] = others(alike[words], scores, 1 - phrases, 0.1)
    return columns
