"""Which of the files that are found in a folder belong to its corpus."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress

from mwumark.core.errors import InputError
from mwumark.core.progress import notice
from mwumark.formats import naming
from mwumark.formats.companions import DRIVER_SUFFIX, is_companion
from mwumark.formats.inputs import MARKUP_SUFFIXES, Input
from mwumark.formats.signature import is_signed

_NOTES = re.compile("(?i)read_?me|licen[cs]e|copying|notice|changes|changelog|authors")
_PROGRAMS = (b"#!", b"\x7fELF", b"%!")  # `clean.pl` is no Polish, and `libz.so` no Somali.
_NAMES_SHOWN = 3


def originals(items: Sequence[Input]) -> list[Input]:
    """The inputs less our own earlier output, where that lies beside or below what it came from."""
    found = {item: _stem(item) for item in items if not (item.named or is_companion(item))}
    by_stem: dict[object, list[Input]] = {}
    for item, stem in found.items():
        by_stem.setdefault((item.tree, stem), []).append(item)
    copies = []
    for item, stem in found.items():
        tails = (stem.split("/", depth)[-1] for depth in range(stem.count("/") + 1))
        twins = [twin for tail in tails for twin in by_stem.get((item.tree, tail), ())]
        if len(twins) > 1 and _is_ours(item) and any(map(_is_original, twins)):
            copies.append(item)
    tell_passed_over(copies, "our earlier output, as its source is there too")
    kept = found.keys() - copies
    return [item for item in items if item.named or item in kept]


def may_hold_text(item: Input, language: str | None) -> bool:
    """`language` is one that the user has named."""
    suffix = item.suffix[1:]
    if suffix == "txt":
        return not _NOTES.fullmatch(os.path.basename(_stem(item)))
    if suffix == (language or "-").lower() or naming.is_language(suffix, sure=True):
        return not next(item.source.raw_chunks(), b"").startswith(_PROGRAMS)
    return naming.may_be_tagged(item)


def text_languages(texts: Sequence[Input]) -> list[str | None]:
    """What their names say. `it/` is Italian beside `en/`, but not beside `law/`."""
    stated = [naming.text_name(item)[1] for item in texts]
    by_folder = [
        own or naming.folder_language(item.relative)
        for own, item in zip(stated, texts, strict=True)
    ]
    return (
        by_folder
        if all(tag or item.named for tag, item in zip(by_folder, texts, strict=True))
        else stated
    )


def tell_passed_over(items: Sequence[Input], reason: str) -> None:
    if items:
        names = ", ".join(item.source.name for item in items[:_NAMES_SHOWN])
        more = f" and {len(items) - _NAMES_SHOWN:,} more" * (len(items) > _NAMES_SHOWN)
        notice(f"not counted: {names}{more}: {reason}")


def _stem(item: Input) -> str:
    return item.plain_name.removesuffix(item.suffix)


def _is_original(item: Input) -> bool:
    return may_hold_text(item, None) and not _is_ours(item)


def _is_ours(item: Input) -> bool:
    if item.suffix in MARKUP_SUFFIXES:
        with suppress(InputError):  # Reading it will say what is wrong.
            return os.path.exists(item.source.name + DRIVER_SUFFIX) or is_signed(item.source)
    return False
