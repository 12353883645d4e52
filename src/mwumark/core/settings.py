"""The settings that decide which units are found."""

from dataclasses import asdict, dataclass
from typing import Literal, get_args

from mwumark.core.errors import UsageError
from mwumark.core.version import __version__

Key = Literal["form", "lower", "lemma"]
Punctuation = Literal["break", "count"]
Measure = Literal["me", "pmi", "dice", "phi2", "llr", "scp"]
Style = Literal["mwu", "phr", "span"]
CorpusFormat = Literal["vertical", "cupt", "text", "xml"]
ListFormat = Literal["tbx", "tbx3", "omegat"]

MAX_WINDOW = 5


@dataclass(frozen=True)
class Settings:
    window: int = 3
    min_freq: int = 2
    key: Key = "form"
    punctuation: Punctuation = "break"
    measure: Measure = "me"
    per_file: bool = False
    contiguous: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.window <= MAX_WINDOW:
            raise UsageError(f"window must be from 1 to {MAX_WINDOW}, not {self.window}")
        if self.min_freq < 2:
            raise UsageError(f"a unit occurs at least twice, so min_freq cannot be {self.min_freq}")
        for name, choices in (("key", Key), ("punctuation", Punctuation), ("measure", Measure)):
            require_choice(name, getattr(self, name), get_args(choices))

    def signature(self) -> str:
        return signature(**asdict(self))


def signature(**settings: object) -> str:
    """The version and the settings that a result needs to be repeated, on one line."""
    stated = (
        name.replace("_", "-") + ("" if value is True else f"={value}")
        for name, value in settings.items()
        if value is not None and value is not False
    )
    return " ".join(["mwumark", __version__, *stated])


def require_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise UsageError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
