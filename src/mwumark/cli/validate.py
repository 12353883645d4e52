from collections import defaultdict
from typing import TYPE_CHECKING, Any

import click

import mwumark
from mwumark.cli import options
from mwumark.cli.console import counted, say, show

if TYPE_CHECKING:
    from mwumark.validation.results import CheckedFile


@click.command()
@options.inputs
@click.option("--dtd", type=options.PATH, metavar="FILE", help="Check against this DTD.")
@click.option(
    "--schema", type=options.PATH, metavar="FILE", help="Check against this RELAX NG schema."
)
@options.encoding
@options.keep_going
@options.jobs
def validate(inputs: tuple[str, ...], **settings: Any) -> None:
    """Check files against a DTD, and check the chains of their units.

    The DTD is the document's own, if it is at hand, or else the bundled one. Each fault is printed
    as file:line:column: message, and makes the exit status 1.

    \b
    Example:
      mwumark validate out
    """
    result = mwumark.validate(inputs, **settings)
    show(map(str, result.faults))
    sound = defaultdict(list)
    for file in result.files:
        if file.faults:
            say(f"{file.file}: {counted(len(file.faults), 'fault')} {_basis(file)}")
        else:
            sound[_basis(file)].append(file.file)
    for basis, files in sound.items():
        say(f"{files[0] if len(files) == 1 else counted(len(files), 'file')}: valid {basis}")
    if not result.valid:
        click.get_current_context().exit(1)


def _basis(file: "CheckedFile") -> str:
    """What a file was checked against."""
    grammars = " and ".join(filter(None, (file.dtd, file.schema)))
    basis = f"against {grammars}" if grammars else "in syntax, ids and chains, with no DTD"
    if file.absent_dtd:
        return f"{basis} ({file.absent_dtd} is not at hand; give it with --dtd)"
    return basis
