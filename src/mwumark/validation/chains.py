"""The checks that must wait until all ids are known: references, chains and pointers."""

from collections.abc import Iterator

import numpy as np

from mwumark.core.arrays import Array
from mwumark.core.limits import MAX_FAULTS
from mwumark.formats.dialects import MARK, WORD
from mwumark.validation.grammar import NONE
from mwumark.validation.tables import Tables

# Rows with a place, which of them are at fault, the id that each names, and the message.
_Finding = tuple[Array, Array, Array | None, str]


def link_faults(t: Tables) -> Iterator[tuple[int, str]]:
    """The place and message of each fault in the documents that the tables hold."""
    state = t.state[0]
    references = t.references[: state["references"]]
    dangling = t.targets["order"][references["id"]] == 0
    findings = [
        (references, dangling, references["id"], 'no element has the id "{}"'),
        *_chains(t.fragments[: state["fragments"]], t.targets),
        *_pointers(t.pointers[: state["pointers"]], t.targets),
    ]
    for rows, faulty, ids, message in findings:
        if faulty.any():
            names = t.ids.strings()
            for row in np.flatnonzero(faulty)[:MAX_FAULTS]:
                name = "" if ids is None else names.text(ids[row])
                yield int(rows["place"][row]), message.format(name)


def _chains(fragments: Array, targets: Array) -> Iterator[_Finding]:
    gapped = fragments["gapped"] != 0
    alone = (fragments["next"] == NONE) & (fragments["prev"] == NONE)
    yield fragments, alone, None, "this non-cont unit stands alone: it has neither next nor prev"
    yield fragments, ~gapped, None, 'a unit with next or prev must have sequence="non-cont"'
    for link, answer, direction in (("next", "prev", "follow"), ("prev", "next", "precede")):
        own = fragments[fragments[link] != NONE]
        ids = own[link]
        rows = targets["fragment"][ids] - 1
        other = fragments[rows]
        found = (rows >= 0) & (other["gapped"] != 0)
        earlier, later = (own, other) if link == "next" else (other, own)
        says = link + ' points at "{}", '
        yield own, ~found, ids, says + "which is not the id of a non-cont unit"
        unanswered = (other[answer] != own["id"]) | (own["id"] == NONE)
        yield own, found & unanswered, ids, says + f"whose {answer} does not point back"
        apart = other["segment"] != own["segment"]
        yield own, found & apart, ids, says + "which is in another segment"
        backward = later["order"] <= earlier["last"]
        yield own, found & backward, ids, says + f"which does not {direction} this unit"


def _pointers(pointers: Array, targets: Array) -> Iterator[_Finding]:
    says = 'target points at "{}", '
    found = targets[pointers["id"]]
    is_token = np.isin(found["role"], (WORD, MARK))
    yield pointers, found["order"] == 0, pointers["id"], says + "but no element has that id"
    yield pointers, (found["order"] != 0) & ~is_token, pointers["id"], says + "which is no token"
    pointers, found = pointers[is_token], found[is_token]
    later, ids = pointers[1:], pointers["id"][1:]
    joined = later["span"] == pointers["span"][:-1]
    apart, backward = np.diff(found["segment"]) != 0, np.diff(found["order"]) <= 0
    yield later, joined & apart, ids, says + "which is in another segment than the token before"
    yield later, joined & backward, ids, says + "which does not follow the token before"
