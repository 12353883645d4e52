"""The features of term candidates. None of them names a word or a language."""

from collections.abc import Iterable

import numpy as np

from mwumark.core.arrays import ranges
from mwumark.terminology.language.grammar import Role
from mwumark.terminology.ranked.candidates import Candidates
from mwumark.terminology.ranked.text import CAPITAL, UPPER, USUAL_SIZE, Text
from mwumark.terminology.ranked.word_features import (
    NEIGHBOURS,
    PASSAGE,
    Columns,
    neighbours,
    spread,
    word_features,
)
from mwumark.terminology.tallies import tally, variety

# The features of a candidate's first and last word that the quick first stage looks at.
_TELLING = (
    "class_zipf",
    "keyness",
    "count",
    "kind",
    "verb_uses",
    "adjective_forms",
    "capital",
    "bytes",
    "before_determiner",
    "before_clause",
    "after_content",
    "after_determiner",
    "near_keyness",
)
_INNER = {
    "contents": Role.CONTENT,
    "determiners": Role.DETERMINER,
    "genitives": Role.GENITIVE,
    "prepositions": Role.PREPOSITION,
    "conjunctions": Role.CONJUNCTION,
    "hyphens": Role.HYPHEN,
}


class Features:
    """Makes columns for any selection of a text's candidates."""

    def __init__(self, text: Text, candidates: Candidates) -> None:
        self.text = text
        self.words = word_features(text)
        self._free = (text.roles != Role.CONTENT) & (text.roles != Role.HYPHEN)
        self._capitals = (text.cases == CAPITAL) | (text.cases == UPPER)
        # How firmly each place is tied to the next: Dice's coefficient, from the second meeting.
        pairs = candidates[np.flatnonzero((candidates.lengths == 2) & (candidates.counts > 1))]
        counts = self.words["count"]
        both = counts[text.words[pairs.firsts]] + counts[text.words[pairs.lasts]]
        self._ties = np.zeros(len(text.words), np.float32)
        self._ties[pairs.places] = (2 * text.scaled(pairs.counts - 1) / both)[pairs.owners]

    def quick(self, found: Candidates) -> Columns:
        """Enough to tell the hopeless candidates, which are most."""
        text = self.text
        opened, closed = self._free[found.places - 1], self._free[found.ends]
        columns = {
            "size": np.full(len(found), min(text.size, USUAL_SIZE)),
            "length": found.lengths,
            "count": text.scaled(found.counts),
            "free_left": found.mean(opened),
            "free_right": found.mean(closed),
            "free": found.mean(opened & closed),
        }
        columns["free_count"] = columns["free"] * columns["count"]
        owners = np.repeat(np.arange(len(found), dtype=np.int32), found.lengths)
        roles = tally(
            owners, text.roles[ranges(found.firsts, found.lengths)], len(found), len(Role)
        )
        columns |= {name: roles[role] for name, role in _INNER.items()}
        return columns | self._edge_words(found, _TELLING)

    def full(self, found: Candidates) -> Columns:
        columns = self.quick(found) | self._edge_words(found, self.words.keys() - _TELLING)
        columns |= self._inside(found) | self._outside(found)
        for edge in ("first", "last"):
            columns[f"{edge}_share"] = columns["count"] / columns[f"{edge}.count"]
        return columns

    def _edge_words(self, found: Candidates, names: Iterable[str]) -> Columns:
        edges = {"first": self.text.words[found.firsts], "last": self.text.words[found.lasts]}
        return {
            f"{edge}.{name}": self.words[name].take(words)
            for edge, words in edges.items()
            for name in names
        }

    def _inside(self, found: Candidates) -> Columns:
        """All the content words of each candidate, and how they are written."""
        text = self.text
        steps = np.arange(found.lengths.max(initial=1))[:, None]
        places = np.minimum(found.firsts + steps, found.lasts)
        places = np.where(text.roles[places] == Role.CONTENT, places, found.lasts)
        words = text.words[places]
        columns = {}
        for name in ("keyness", "class_zipf", "count", "verb_uses", "kind", "bytes", "capital"):
            values = self.words[name][words]
            columns[f"least.{name}"], columns[f"most.{name}"] = values.min(0), values.max(0)
        columns["most.before_clause"] = self.words["before_clause"][words].max(0)
        columns["weakest_tie"] = self._ties[
            np.minimum(places, np.maximum(found.lasts - 1, found.firsts))
        ].min(0)
        columns["capital_first"] = found.mean(self._capitals[found.places])
        columns["capital_last"] = found.mean(self._capitals[found.ends - 1])
        endings = text.lexicon.spellings.blob[text.lexicon.spellings.ends[words[:2]] - 1]
        columns["agreement"] = endings[0] == endings[-1]
        return columns

    def _outside(self, found: Candidates) -> Columns:
        """What stands next to each candidate."""
        text, size = self.text, len(found)
        passages, _ = variety(found.owners, found.places // PASSAGE, size)
        columns = {"spread": spread(passages, found.counts, text)}
        for side, places, ties in (
            ("before", found.places - 1, found.places - 1),
            ("after", found.ends, found.ends - 1),
        ):
            roles, words = text.roles[places], text.words[places]
            shares = neighbours(roles, found.owners, size) / found.counts.astype(np.float32)
            columns |= {f"{side}_{name}": row for name, row in zip(NEIGHBOURS, shares, strict=True)}
            content = roles == Role.CONTENT
            distinct, _ = variety(found.owners, text.lexicon.stems[words], size)
            held = np.flatnonzero(content)
            _, most = variety(found.owners[held], text.lexicon.stems[words[held]], size)
            columns[f"{side}_distinct"] = text.scaled(distinct)
            columns[f"{side}_fixed"] = most / found.counts
            columns[f"{side}_tie"] = found.mean(self._ties[ties])
            columns[f"{side}_capital"] = found.mean(self._capitals[places] & content)
            for name in ("keyness", "verb_uses", "adjective_forms", "after_content"):
                mean = found.mean(self.words[name][words] * content)
                columns[f"{side}.{name}"] = np.where(most, mean / np.maximum(shares[0], 1e-6), -1)
        bounded = (text.roles[found.places - 1] >= Role.BRACKET) & (
            text.roles[found.ends] >= Role.BRACKET
        )
        columns["alone"] = found.mean(bounded)
        return columns
