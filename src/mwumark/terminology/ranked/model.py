"""The ranker's fitted numbers, and the JSON file that holds them."""

import json
from dataclasses import dataclass
from functools import cache
from os import fspath
from pathlib import Path
from typing import Self

from mwumark.core.errors import InputError
from mwumark.core.outputs import PathName
from mwumark.formats.source import Source
from mwumark.terminology.ranked.forest import Forest

DEFAULT_MODEL = Path(__file__).parent / "model.json"
# Changes whenever a feature does, since a model fits only the features that it was fitted to.
FORMAT = "mwumark term model 1"


@dataclass(frozen=True)
class Model:
    notice: str
    density: float  # Terms for each distinct content word, in the labelled texts.
    coverage: float  # The share of their terms that passed the screen.
    screen: Forest  # Drops the hopeless candidates quickly.
    ranker: Forest

    @classmethod
    def read(cls, path: PathName) -> Self:
        try:
            fields = json.loads(Source(fspath(path)).text())
            if fields["format"] != FORMAT:
                raise ValueError(f"its format is not {FORMAT!r}")
            forests = [Forest(**fields[name]) for name in ("screen", "ranker")]
            numbers = float(fields["density"]), float(fields["coverage"])
            if not all(0 < n < 100 for n in numbers) or not all(f.is_sound() for f in forests):
                raise ValueError("numbers are missing or out of range")
            return cls("\n".join(fields["notice"]), *numbers, *forests)
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
            raise InputError(f"not a model that `mwumark fit` made: {error}", path) from error

    def dumps(self) -> str:
        """JSON with a tree a line."""
        head = {
            "format": FORMAT,
            "notice": self.notice.splitlines(),
            "density": self.density,
            "coverage": self.coverage,
        }
        parts = [json.dumps(head, indent=2, ensure_ascii=False).removesuffix("\n}")]
        for name, forest in (("screen", self.screen), ("ranker", self.ranker)):
            trees = ",\n".join(json.dumps(tree, separators=(",", ":")) for tree in forest.trees)
            features = json.dumps(forest.features)
            parts.append(f'  "{name}": {{"features": {features}, "trees": [\n{trees}\n  ]}}')
        return ",\n".join(parts) + "\n}\n"


@cache
def default_model() -> Model:
    return Model.read(DEFAULT_MODEL)
