"""Language tags: one spelling for each, and which tags a request selects."""

from collections.abc import Sequence

from mwumark.core.errors import InputError

UNDETERMINED = "und"


def canonical(tag: str) -> str:
    """The usual BCP 47 spelling: `EN_gb` is `en-GB`, and `SR-latn` is `sr-Latn`."""
    first, *rest = tag.strip().replace("_", "-").lower().split("-")
    cased = (p.upper() if len(p) == 2 else p.title() if len(p) == 4 else p for p in rest)
    return "-".join([first, *cased]) if first else UNDETERMINED


def primary(tag: str) -> str:
    return canonical(tag).partition("-")[0]


def selects(wanted: str, tag: str) -> bool:
    """`en` selects `en` and `en-GB`; `en-GB` does not select `en-US`."""
    return f"{canonical(tag)}-".startswith(f"{canonical(wanted)}-")


def select(wanted: str, tags: Sequence[str]) -> list[int]:
    """The places of the tags that `wanted` selects. A miss lists the tags that there are."""
    found = [index for index, tag in enumerate(tags) if selects(wanted, tag)]
    if not found:
        raise InputError(f"no text in the language {wanted!r}; found: {', '.join(sorted(tags))}")
    return found
