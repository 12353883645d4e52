"""The files that we write beside marked documents, so that other parsers can validate them."""

from mwumark.formats.inputs import Input

DRIVER_SUFFIX = ".driver"
DTD_FOLDER = "mwumark-dtd"


def is_companion(item: Input) -> bool:
    """Whether a file is one of our drivers or DTD copies, and so no part of a corpus."""
    return item.relative.endswith(DRIVER_SUFFIX) or f"/{DTD_FOLDER}/" in f"/{item.relative}"
