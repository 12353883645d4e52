"""Results that are slow to make and the same each time, kept in the user's cache folder."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from mwumark.core.errors import OutputError
from mwumark.core.outputs import Outputs


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """What `make` returns. `name` must change with all that the result depends on."""
    folder = os.environ.get("MWUMARK_CACHE") or platformdirs.user_cache_dir("mwumark", False)
    path = Path(folder, name)
    if os.access(path, os.R_OK):
        return path.read_bytes()
    data = make()
    # Where there is nowhere to keep it, each run makes it anew.
    with suppress(OutputError), Outputs() as outputs:
        outputs.write(path, [data])
    return data
