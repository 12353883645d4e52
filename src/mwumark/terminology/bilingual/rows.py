"""Puts what was found for each term into words and figures."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from mwumark.core.arrays import Array
from mwumark.terminology.bilingual.bitext import Bitext
from mwumark.terminology.bilingual.choice import confidence
from mwumark.terminology.bilingual.mentions import Mentions
from mwumark.terminology.bilingual.pairs import Pair
from mwumark.terminology.bilingual.shortlist import Shortlist
from mwumark.terminology.bilingual.sides import CAPITAL, Side
from mwumark.terminology.bilingual.stretches import Stretches
from mwumark.terminology.bilingual.votes import champions
from mwumark.terminology.terms import Term

MIN_CONFIDENCE = 0.35
_MAX_ALTERNATIVES = 3
_MAX_VARIANTS = 12
_EXAMPLE_REACH = 50  # Tokens on either side of the term.
_NOTHING = 0.0, 0, 0, "", "", ""


@dataclass(frozen=True)
class Findings:
    terms: Sequence[Term]
    bitext: Bitext
    source: Side
    target: Side
    mentions: Mentions
    listed: Shortlist

    def pairs(self) -> list[Pair]:
        forms = np.concatenate([self.listed.choices["form"], self.listed.variants])
        details = self._details(forms)
        targets, alternatives = self._targets(forms), self._targets(self._alternatives())
        freqs = np.bincount(self.mentions.terms, self.mentions.copies, len(self.terms)).astype(int)
        inflected = self._inflected()
        pairs = []
        for index, (term, freq) in enumerate(zip(self.terms, freqs.tolist(), strict=True)):
            score, target_freq, pair_freq, *example = details.get(index, _NOTHING)
            texts, others = targets[index], alternatives[index]
            if score < MIN_CONFIDENCE:
                texts, others, target_freq, pair_freq = [""], texts[:1] + others, 0, 0
            pairs.append(
                Pair(
                    term.term,
                    texts[0],
                    tuple(others[:_MAX_ALTERNATIVES]),
                    score,
                    freq,
                    target_freq,
                    pair_freq,
                    term.variants or tuple(inflected[index][:_MAX_VARIANTS]),
                    tuple(texts[1 : 1 + _MAX_VARIANTS]),
                    *example,
                )
            )
        return pairs

    def _details(self, forms: Array) -> dict[int, tuple[float, int, int, str, str, str]]:
        """The score, the target's and the pair's frequency, and the example, by term."""
        choices = self.listed.choices
        chosen = choices["form"]["term"]
        freqs, target_weights = self._target_frequencies(forms)
        source_weights = np.bincount(self.mentions.terms, self.mentions.weights)[chosen]
        dice = np.minimum(2 * choices["votes"] / (source_weights + target_weights + 1), 1)
        pairs = self.source.pairs_of(choices["example_source"])
        columns = (
            confidence(choices, dice).round(3).tolist(),
            freqs.tolist(),
            np.minimum(choices["freq"], freqs).tolist(),
            _examples(self.source, choices["example_source"]),
            _examples(self.target, choices["example_target"]),
            self.bitext.ids[pairs].decode(),
        )
        return dict(zip(chosen.tolist(), zip(*columns, strict=True), strict=True))

    def _target_frequencies(self, forms: Array) -> tuple[Array, Array]:
        """How often each choice occurs in any inflection: plainly, and weighed as evidence."""
        numbers, found, places = self.target.find(self._stretches(forms).stems())
        pairs = self.target.pairs_of(places)
        distinct = np.unique(forms["term"].astype(np.int64) << 32 | numbers)
        owners, numbers = np.unique(distinct >> 32, return_inverse=True)[1], distinct & 0xFFFFFFFF
        freqs, weights = (
            np.bincount(owners, np.bincount(found, values[pairs], len(forms))[numbers])
            for values in (self.bitext.copies, self.bitext.weights)
        )
        return freqs.astype(int), weights

    def _alternatives(self) -> Array:
        """Less those that are only a piece of the choice."""
        best, others = self.listed.choices["form"], self.listed.alternatives
        rivals = best[np.searchsorted(best["term"], others["term"])]
        stems = zip(self._stretches(others).stems(), self._stretches(rivals).stems(), strict=True)
        kept: Array = others[np.array([not {*ours} < {*theirs} for ours, theirs in stems], bool)]
        return kept

    def _targets(self, forms: Array) -> dict[int, list[str]]:
        """The texts of forms by term, less the capital of a heading or a sentence's start."""
        owners, starts = forms["term"].tolist(), forms["start"]
        texts = self._stretches(forms).texts()
        needless = (self.target.kinds[starts] & CAPITAL > 0) & self.target.common(starts)
        for row in np.flatnonzero(needless).tolist():
            text, term = texts[row], self.terms[owners[row]].term
            first, *rest = text.split(" ")
            if _titled(first) and not (any(map(_titled, rest)) or _titled(term) or term.isupper()):
                texts[row] = text[0].lower() + text[1:]
        return _by_term(owners, texts)

    def _inflected(self) -> dict[int, list[str]]:
        """The other forms of the terms that name none themselves, the most frequent first."""
        mentions = self.mentions
        bare = np.array([not term.variants for term in self.terms], bool)
        rows = np.flatnonzero(bare[mentions.terms] & ~mentions.exact)
        owners = mentions.terms[rows]
        found = Stretches(self.source, mentions.starts[rows], mentions.ends[rows])
        forms = found.numbered(owners, self.source.words)
        samples = champions(forms, self.source.kinds[found.starts] & CAPITAL == 0)
        samples = samples[np.argsort(-np.bincount(forms), kind="stable")]
        return _by_term(owners[samples].tolist(), found[samples].texts())

    def _stretches(self, forms: Array) -> Stretches:
        return Stretches(self.target, forms["start"], forms["end"])


def _titled(text: str) -> bool:
    """True of `Pump house`, but not of `USB port` or `LibreOffice`."""
    first = text.partition(" ")[0]
    return first[:1].isupper() and first[1:] == first[1:].lower()


def _by_term(owners: Iterable[int], texts: Iterable[str]) -> dict[int, list[str]]:
    grouped = defaultdict(list)
    for owner, text in zip(owners, texts, strict=True):
        grouped[owner].append(text)
    return grouped


def _examples(side: Side, places: Array) -> list[str]:
    """The text around each place: its side of the pair, or of a long one only what is near."""
    shown = Stretches(side, places, places + 1).widened(_EXAMPLE_REACH)
    more = shown.widened(1)
    cuts = (more.starts < shown.starts).tolist(), (more.ends > shown.ends).tolist()
    return [
        f"{'… ' * before}{text}{' …' * after}"
        for text, before, after in zip(shown.texts(), *cuts, strict=True)
    ]
