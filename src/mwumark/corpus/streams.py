"""One language's runs as a single array of word numbers, which is all that extraction sees."""

from dataclasses import dataclass

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.native import kernel
from mwumark.corpus.model import BREAK, PUNCTUATION, Corpus

NO_WORD = -1


@dataclass(frozen=True)
class Stream:
    words: Array  # NO_WORD between runs and at both ends.
    tokens: Array  # Each word's index in the corpus.


def stream(
    corpus: Corpus,
    keys: Array,
    language: int,
    punctuation: bool = False,
    within: slice | None = None,
) -> Stream:
    """The runs in a language, of the whole corpus or of the tokens `within` a slice."""
    within = within or slice(0, len(corpus))
    columns = keys[within], corpus.flags[within], corpus.token_languages[within]
    # Memory that is never written costs nothing, so the worst case can be the size.
    size = 2 * int(np.count_nonzero(columns[2] == language)) + 1
    words, tokens = np.empty(size, np.int32), np.empty(size, np.int32)
    skipped = 0 if punctuation else PUNCTUATION
    size = _gather(*columns, language, skipped, within.start, words, tokens)
    return Stream(words[:size], tokens[:size])


@kernel
def _gather(
    keys: Array,
    flags: Array,
    languages: Array,
    language: int,
    skipped: int,
    first: int,
    words: Array,
    tokens: Array,
) -> int:
    words[0] = tokens[0] = NO_WORD
    size = 1
    for token in range(len(keys)):
        counted = languages[token] == language and not flags[token] & skipped
        if words[size - 1] != NO_WORD and (flags[token] & BREAK or not counted):
            words[size] = tokens[size] = NO_WORD
            size += 1
        if counted:
            words[size], tokens[size] = keys[token], first + token
            size += 1
    if words[size - 1] != NO_WORD:
        words[size] = tokens[size] = NO_WORD
        size += 1
    return size
