"""What the text and general language tell of each content word. Its forms pool their evidence."""

import numpy as np

from mwumark.core.arrays import Array, changes, ranges
from mwumark.core.interning import number
from mwumark.core.strings import Strings
from mwumark.terminology.language.grammar import Role
from mwumark.terminology.language.spelling import heads, tails
from mwumark.terminology.ranked.text import CAPITAL, INITIAL, LOWER, UPPER, Text
from mwumark.terminology.tallies import around, grouped_order, means, others, tally, variety

Columns = dict[str, Array]

# The neighbours that tell most about word classes and about the edges of phrases.
NEIGHBOURS = {
    "content": [Role.CONTENT],
    "determiner": [Role.DETERMINER],
    "genitive": [Role.GENITIVE],
    "preposition": [Role.PREPOSITION, Role.FUNCTION],
    "conjunction": [Role.CONJUNCTION],
    "clause": [Role.PRONOUN, Role.AUXILIARY, Role.ADVERB],
    "number": [Role.NUMBER, Role.HYPHEN],
    "bracket": [Role.BRACKET],
    "mark": [Role.MARK, Role.EDGE],
}
_NEIGHBOUR_OF = np.array(
    [next(k for k, roles in enumerate(NEIGHBOURS.values()) if role in roles) for role in Role],
    np.int8,
)
_GENERAL = (
    "zipf",
    "paradigm_zipf",
    "paradigm_size",
    "verb_forms",
    "verb_uses",
    "adjective_forms",
    "lemma_kind",
    "proper",
)
PASSAGE = 400  # Tokens. A word that keeps to few passages is bursty.
_GRAM = 5  # Bytes that related words share.


def neighbours(roles: Array, groups: Array, size: int) -> Array:
    """How often each group has each of the NEIGHBOURS, given its occurrences' neighbours' roles."""
    return tally(groups, _NEIGHBOUR_OF[roles], size, len(NEIGHBOURS))


def word_features(text: Text) -> Columns:
    """Columns with a row for each word of the lexicon."""
    lexicon = text.lexicon
    size = len(lexicon.roles)
    places = text.content
    places = places[grouped_order(lexicon.classes[text.words[places]])]
    words = text.words[places]
    classes = lexicon.classes[words]
    counts = np.bincount(classes, minlength=size)[lexicon.classes]
    columns: Columns = {name: lexicon.entries[name].astype(np.float32) for name in _GENERAL}
    zipf = np.zeros(size, np.float32)
    np.maximum.at(zipf, lexicon.classes, columns["zipf"])
    zipf = zipf[lexicon.classes]
    # Where general language is unknown, keyness would be frequency under another name.
    known = bool(zipf.any())
    keyness = (np.log10((counts + 0.01) * 1e9 / text.size) - np.maximum(zipf, 1)) * known
    cases = tally(classes, text.cases[places], size, 4)[:, lexicon.classes]
    telling = np.maximum(counts - cases[INITIAL], 1)
    passages, _ = variety(classes, places // PASSAGE, size)
    columns |= {
        "class_zipf": zipf if known else zipf - 1,
        "in_dictionary": lexicon.entries["lemma"] != 0,
        "kind": lexicon.kinds,
        "ending": lexicon.endings,
        "distance": lexicon.distances,
        "bytes": lexicon.spellings.sizes,
        "count": text.scaled(counts),
        "forms": np.bincount(lexicon.classes, minlength=size)[lexicon.classes],
        "keyness": keyness,
        "capital": np.where(counts > cases[INITIAL], cases[CAPITAL] / telling, -1),
        "upper": cases[UPPER] / telling,
        "spread": spread(passages[lexicon.classes], counts, text),
    }
    columns |= _spelling(lexicon.spellings)
    columns |= _syntax(text, places, words)
    columns |= _relatives(text, counts, keyness)
    for name, values in surroundings(text, keyness).items():
        columns[name] = means(classes, values[places], size)[lexicon.classes]
    for side, step in (("left", -1), ("right", 1)):
        distinct, _ = variety(classes, lexicon.stems[text.words[places + step]], size)
        columns[f"{side}_variety"] = distinct[lexicon.classes] / (counts + 1)
    return {name: column.astype(np.float32) for name, column in columns.items()}


def spread(passages: Array, counts: Array, text: Text) -> Array:
    """The passages that something occurs in, over those that chance would give it."""
    total = len(text.words) / PASSAGE
    ratios: Array = passages / (total * -np.expm1(-np.maximum(counts, 1) / total))
    return np.where(counts > 1, ratios, -1)


def surroundings(text: Text, keyness: Array) -> Columns:
    """What kind of passage each place is in: technical prose, a table, a list of references."""
    content = text.roles == Role.CONTENT
    density = around(content, 12) + np.float32(0.02)
    key = np.where(content, np.clip(keyness, 0, 3).astype(np.float32)[text.words], 0)
    return {
        "near_keyness": around(key, 12) / density,
        "near_prose": around(~content & (text.roles < Role.NUMBER), 12),
        "near_capitals": around(content & (text.cases != LOWER), 12) / density,
    }


def _spelling(words: Strings) -> Columns:
    def holds(marks: Array) -> Array:
        totals = np.concatenate([[0], np.cumsum(marks)])
        counts: Array = totals[words.ends] - totals[words.starts]
        return counts

    blob = words.blob
    hyphens, digits = blob == ord("-"), (blob >= ord("0")) & (blob <= ord("9"))
    signs = (blob < 0x80) & ((blob < ord("a")) | (blob > ord("z"))) & ~hyphens & ~digits
    return {"hyphens": holds(hyphens), "digits": holds(digits), "signs": holds(signs)}


def _syntax(text: Text, places: Array, words: Array) -> Columns:
    """A word's neighbours. A rare word is taken to have those of others that end as it does."""
    lexicon = text.lexicon
    size = len(lexicon.roles)
    endings, _ = number(tails(lexicon.spellings, 3))
    counts = np.bincount(words, minlength=size)
    pooled = np.bincount(lexicon.classes, counts)[lexicon.classes]
    columns = {}
    for side, step in (("before", -1), ("after", 1)):
        met = neighbours(text.roles[places + step], words, size)
        for name, row in zip(NEIGHBOURS, met, strict=True):
            usual = row.sum() / max(1, len(places))
            alike = others(endings, row / np.maximum(counts, 1), np.sqrt(counts), usual)
            total = np.bincount(lexicon.classes, row)[lexicon.classes]
            columns[f"{side}_{name}"] = (total + alike) / (pooled + 1)
            if name in ("content", "determiner", "clause"):
                columns[f"ending_{side}_{name}"] = alike
    return columns


def _relatives(text: Text, counts: Array, keyness: Array) -> Columns:
    """How much the word's parts recur in the text's key words, as `turbine` does in compounds."""
    lexicon = text.lexicon
    size = len(counts)
    leaders = np.flatnonzero((lexicon.classes == np.arange(size)) & (counts > 0))
    words = lexicon.spellings[leaders]
    weights = np.log1p(text.scaled(counts[leaders])) * np.clip(keyness[leaders] - 1, 0, 3)
    sizes = np.clip(words.sizes - _GRAM + 1, 1, 40)
    owners = np.repeat(np.arange(len(leaders)), sizes)
    starts = ranges(words.starts, sizes)
    grams, _ = number(heads(Strings.spans(words.blob, starts, words.ends[owners]), _GRAM))
    support = np.bincount(grams, weights[owners])[grams] - weights[owners]
    opening = changes(owners)
    # What begins a word is a root; what only ends words is a suffix, and tells nothing.
    rooted = np.bincount(grams, weights[owners] * opening)[grams] - weights[owners] * opening
    inner = np.zeros(len(leaders))
    np.maximum.at(inner, owners[~opening], rooted[~opening])
    found = {
        "root_support": support[opening],
        "part_support": inner,
        "likeness": means(owners, np.log1p(np.maximum(support, 0)), len(leaders)),
    }
    rows = np.zeros(size, np.int64)
    rows[leaders] = np.arange(len(leaders))
    return {name: np.append(column, 0)[rows[lexicon.classes]] for name, column in found.items()}
