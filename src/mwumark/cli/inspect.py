from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

import mwumark
from mwumark.cli import options
from mwumark.cli.console import counted, show

if TYPE_CHECKING:
    from mwumark.api.inspect import Inspection


@click.command()
@options.inputs
@options.reading
def inspect(inputs: tuple[str, ...], **settings: Any) -> None:
    """Show each file's format, languages, size and problems.

    \b
    Example:
      mwumark inspect corpus/
    """
    show(_lines(mwumark.inspect(inputs, **settings)))


def _lines(inspection: "Inspection") -> Iterator[str]:
    for file in inspection.files:
        yield f"{file.name}: {file.format}, {file.encoding}"
        for facts in file.languages:
            yield (
                f"  {facts.lang}: {counted(facts.segments, 'segment')}, "
                f"{counted(facts.tokens, 'token')} ({counted(facts.words, 'word')}), "
                f"{counted(facts.units, 'unit')} marked"
            )
        yield from (f"  problem: {problem}" for problem in file.problems)
    yield from (f"{name}: not read as text" for name in inspection.passed_over)
    yield f"alignment: {counted(inspection.links, 'link')}"
    yield from (f"problem: {problem}" for problem in inspection.problems)
