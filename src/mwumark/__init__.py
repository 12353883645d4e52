"""Find the multiword units and terms of aligned corpora, and mark them in place."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mwumark.core.errors import InputError as InputError
from mwumark.core.errors import MwumarkError as MwumarkError
from mwumark.core.errors import OutputError as OutputError
from mwumark.core.errors import UsageError as UsageError
from mwumark.core.version import __version__ as __version__

if TYPE_CHECKING:
    from mwumark.api.evaluate import evaluate as evaluate
    from mwumark.api.export_corpus import export_corpus as export_corpus
    from mwumark.api.export_list import export_list as export_list
    from mwumark.api.extract import extract as extract
    from mwumark.api.fit import fit as fit
    from mwumark.api.glossary import glossary as glossary
    from mwumark.api.inspect import inspect as inspect
    from mwumark.api.normalise import normalise as normalise
    from mwumark.api.report import report as report
    from mwumark.api.strip import strip as strip
    from mwumark.api.terms import terms as terms
    from mwumark.api.validate import validate as validate

# Each function lives in the module of its name, and is imported when it is first used.
_FUNCTIONS = [
    "evaluate",
    "export_corpus",
    "export_list",
    "extract",
    "fit",
    "glossary",
    "inspect",
    "normalise",
    "report",
    "strip",
    "terms",
    "validate",
]


def __getattr__(name: str) -> Any:
    if name not in _FUNCTIONS:
        raise AttributeError(f"module 'mwumark' has no attribute {name!r}")
    return getattr(import_module(f"mwumark.api.{name}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_FUNCTIONS]
