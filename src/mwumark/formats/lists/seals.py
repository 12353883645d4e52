"""Telling a list as we wrote it from one that has been edited since."""

import hashlib
import re
import zipfile
from collections.abc import Iterable
from typing import BinaryIO, Literal

from mwumark.core.errors import InputError
from mwumark.formats.source import Source

# A text table holds its own digest, taken with this in the digest's place.
BLANK_SEAL = "seal=" + "-" * 12
# This stands before the seal of a sheet that a run has put earlier decisions in.
CARRIED = "carried"

# Nothing is lost with a file that is only proposed. Any foreign file counts as edited.
State = Literal["proposed", "carried", "edited"]

_SEAL = re.compile(r"seal=[0-9a-f]{12}")


def seal(chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return f"seal={digest.hexdigest()[:12]}"


def with_seal(text: str) -> bytes:
    """`text`, which holds a blank seal, with the seal filled in."""
    return seal([text.encode()]).join(text.rsplit(BLANK_SEAL, 1)).encode()


def archive_seal(archive: zipfile.ZipFile) -> bytes:
    """A workbook's seal ends its ZIP comment, which no spreadsheet writes back."""
    return seal(f"{part.filename} {part.CRC}".encode() for part in archive.infolist()).encode()


def is_sealed(text: str) -> bool:
    found = _SEAL.search(text)
    if not found:
        return False
    blanked = text.replace(found[0], BLANK_SEAL, 1).replace("\r\n", "\n")
    return seal([blanked.encode()]) == found[0]


def is_sealed_archive(file: str | BinaryIO) -> bool:
    return _archive_state(file) != "edited"


def state_of(name: str) -> State:
    try:
        if zipfile.is_zipfile(name):
            return _archive_state(name)
        text = Source(name).text()
    except (InputError, zipfile.BadZipFile):
        return "edited"
    if is_sealed(text):
        return "carried" if f"{CARRIED} seal=" in text else "proposed"
    # A table with no rows has no cell for a seal.
    return "proposed" if re.fullmatch(r"(?:(?:\w+[\t,])+run)?\s*", text) else "edited"


def _archive_state(file: str | BinaryIO) -> State:
    with zipfile.ZipFile(file) as archive:
        if not archive.comment.endswith(archive_seal(archive)):
            return "edited"
        return "carried" if f"{CARRIED} seal=".encode() in archive.comment else "proposed"
