"""OmegaT's glossary: a source, a target and a comment on each line, parted by tabs."""

from collections.abc import Sequence

from mwumark.formats.lists.entries import Entry
from mwumark.formats.lists.seals import BLANK_SEAL, with_seal


def omegat(entries: Sequence[Entry], signature: str) -> bytes:
    rows = [
        # A line that begins with # would be a comment.
        [f" {source}" if source.startswith("#") else source, target, entry.row["note"]]
        for entry in entries
        if entry.target
        for source in (entry.source.text, *entry.source.synonyms)
        for target in (entry.target.text, *entry.target.synonyms)
    ]
    # Translators add to this file as they work, so a later export must know it from its own.
    rows[-1][2] = f"{rows[-1][2]} ({signature} {BLANK_SEAL})".lstrip()
    return with_seal("".join("\t".join(row).rstrip("\t") + "\n" for row in rows))
