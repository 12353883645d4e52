"""`validate`: DTD validity and the rules for chains, with no outside program."""

import os
from typing import Unpack

from mwumark.api.options import Inputs, ReadOptions
from mwumark.api.reading import files_of
from mwumark.core.errors import InputError
from mwumark.core.outputs import PathName
from mwumark.validation.results import Validation
from mwumark.validation.run import Run


def validate(
    inputs: Inputs,
    *,
    dtd: PathName | None = None,
    schema: PathName | None = None,
    **options: Unpack[ReadOptions],
) -> Validation:
    """Finds all the faults of SGML and XML files. An invalid file raises nothing.

    A file is checked against `dtd`, or else its own local DTD, or else the bundled one. `schema`
    is a RELAX NG schema to use instead, or as well as `dtd`.
    """
    if dtd is not None and not os.path.isfile(dtd):
        raise InputError("there is no such DTD file", dtd)
    items = files_of(inputs, options.get("encoding"))
    relax_ng = None
    if schema is not None:
        from mwumark.validation.relaxng import Schema

        relax_ng = Schema(os.fspath(schema))
    run = Run(None if dtd is None else os.fspath(dtd), relax_ng)
    return run.validate(items, options.get("on_error"))
