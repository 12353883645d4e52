"""Which segments translate which: translation units, `corresp` and cesAlign links."""

import os
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mwumark.core.arrays import Array, changes, components, distinct, ranges
from mwumark.core.errors import InputError
from mwumark.core.interning import look_up
from mwumark.core.strings import Strings, stack
from mwumark.corpus.model import Links
from mwumark.formats.dialects import DIVISION, GROUP, NOTE
from mwumark.formats.tagged.tables import NONE, Tables


class LinkGroup(NamedTuple):
    """Links between some texts. `sides[k]` has, for each link, its segment ids in `texts[k]`."""

    file: str
    texts: list[int]
    sides: list[list[str]]
    ids: list[str]
    lines: list[int]


def align(
    t: Tables, owners: Array, groups: Sequence[LinkGroup], names: Sequence[str]
) -> tuple[Strings, Links]:
    """The segments' ids, and the links. `owners` gives the container of each segment."""
    rows = t.containers[: t.state[0]["containers"]]
    if not len(rows):
        nothing = Strings.spans(b"", *np.zeros((2, 1), np.int64))
        none = np.zeros(0, np.int64)
        blank = np.zeros(len(owners), np.int64)
        return Strings(nothing.blob, blank, blank), Links(none, none, nothing[none])
    ids = Strings.spans(t.pool[: t.state[0]["pool"]], rows["id"], rows["id_end"])
    named = _nearest(rows, owners, (ids.sizes > 0) & (rows["role"] != DIVISION), False)
    segment_ids = ids[named].where(named != NONE)

    # Until the end, a link is known by a container's number, or by a higher one for cesAlign.
    units = np.flatnonzero(rows["role"] == GROUP)
    stated, fault = _stated(groups, ids, rows["text"], names, len(rows))
    links, members = np.concatenate(
        [[units, units], _corresponding(t, rows, ids, names), stated], 1
    )
    link_ids = stack([ids, Strings.of(name for group in groups for name in group.ids)])

    by_member = np.argsort(members, kind="stable")
    holders = _nearest(rows, owners, np.bincount(members, minlength=len(rows)) > 0, True)
    firsts = np.searchsorted(members[by_member], holders)
    counts = np.searchsorted(members[by_member], holders, "right") - firsts
    pairs = links[by_member[ranges(firsts, counts)]] << 32 | np.repeat(
        np.arange(len(owners)), counts
    )
    pairs = distinct(pairs)
    links, segments = pairs >> 32, pairs & 0xFFFFFFFF
    opening = changes(links)
    own = link_ids[links[opening]]
    chosen = np.where(own.sizes > 0, np.arange(len(own)), len(own) + segments[opening])
    return segment_ids, Links(
        np.cumsum(opening) - 1, segments, stack([own, segment_ids])[chosen], fault
    )


def _nearest(rows: Array, owners: Array, suitable: Array, stop_at_notes: bool) -> Array:
    """For each segment, the innermost suitable container around it, or NONE."""
    found = owners.astype(np.int64)
    climbing = np.flatnonzero(found != NONE)
    while len(climbing := climbing[~suitable[found[climbing]]]):
        # A note is not part of what its segment's translation says.
        stopped = stop_at_notes & (rows["role"][found[climbing]] == NOTE)
        found[climbing] = np.where(stopped, NONE, rows["parent"][found[climbing]])
        climbing = climbing[found[climbing] != NONE]
    return found


def _corresponding(t: Tables, rows: Array, ids: Strings, names: Sequence[str]) -> Array:
    """(link, container) pairs for the containers that `corresp` joins, directly or not."""
    pointers = Strings.spans(t.pool, rows["corresp"], rows["corresp_end"])
    sources, targets = pointers.where(rows["role"] != DIVISION).words()
    if not len(sources):
        return np.zeros((2, 0), np.int64)
    files, _, wanted = zip(*(pointer.rpartition("#") for pointer in targets.decode()), strict=True)
    numbers = {os.path.abspath(name): number for number, name in enumerate(names)}
    texts = rows["text"][sources]
    for row, file in enumerate(files):
        if file:
            path = os.path.abspath(os.path.join(os.path.dirname(names[texts[row]]), file))
            texts[row] = numbers.get(path, texts[row])
    # An id is sought in the text itself, then in its folder, then anywhere.
    folders = np.unique([os.path.dirname(name) for name in names], return_inverse=True)[1]
    found = np.full(len(sources), NONE)
    for scopes in (np.arange(len(names)), folders, np.zeros(len(names), np.int64)):
        if len(missing := np.flatnonzero(found == NONE)):
            sought = Strings.of(wanted)[missing]
            found[missing] = look_up(sought, scopes[texts[missing]], ids, scopes[rows["text"]])
    joined = (found != NONE) & (found != sources)
    members = np.union1d(sources[joined], found[joined])
    return np.array([components(len(rows), sources[joined], found[joined])[members], members])


def _stated(
    groups: Sequence[LinkGroup], ids: Strings, texts: Array, names: Sequence[str], first_link: int
) -> tuple[Array, InputError | None]:
    """(link, container) pairs for cesAlign links, and the first link to a missing sentence."""
    if not groups:
        return np.zeros((2, 0), np.int64), None
    sizes = [len(group.ids) for group in groups]
    starts = first_link + np.cumsum([0, *sizes])
    cell_links = np.concatenate(
        [
            np.tile(np.arange(s, s + len(g.ids)), len(g.sides))
            for g, s in zip(groups, starts, strict=False)
        ]
    )
    cell_texts = np.concatenate([np.repeat(group.texts, len(group.ids)) for group in groups])
    cells, wanted = Strings.of(cell for g in groups for side in g.sides for cell in side).words()
    found = look_up(wanted, cell_texts[cells], ids, texts)
    fault = None
    if (found == NONE).any():
        miss = int(np.argmax(found == NONE))
        link = cell_links[cells[miss]]
        group = int(np.searchsorted(starts, link, "right")) - 1
        fault = InputError(
            f"the link names {wanted.text(miss)}, which is not in {names[cell_texts[cells[miss]]]}",
            groups[group].file,
            groups[group].lines[link - starts[group]],
        )
    return np.array([cell_links[cells], found])[:, found != NONE], fault
