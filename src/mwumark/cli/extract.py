from collections import Counter
from typing import Any

import click

import mwumark
from mwumark.cli import options
from mwumark.cli.console import counted, say


@click.command()
@options.inputs
@options.output
@options.method
@options.reading
def extract(inputs: tuple[str, ...], output: str, **settings: Any) -> None:
    """List the multiword units of each language, best first.

    The table is TSV, or CSV, XLSX or JSON Lines if -o ends so. Delete or add rows, and
    `normalise --units` marks what is left.

    \b
    Example:
      mwumark extract corpus.sgml -o units.tsv
    """
    units = Counter(unit.lang for unit in mwumark.extract(inputs, output, **settings))
    say(
        "\n".join(f"{tag}: {counted(n, 'unit')}" for tag, n in units.items())
        or "no units were found"
    )
