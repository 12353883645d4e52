from typing import Any

import click

import mwumark
from mwumark.cli import options
from mwumark.cli.console import counted, say


@click.command()
@options.inputs
@click.option(
    "-o", "--output", type=options.PATH, required=True, metavar="FILE.html", help="The page."
)
@click.option("--source", metavar="TAG", help="Pair from this language.  [default: the first]")
@click.option("--target", metavar="TAG", help="Pair into this language.  [default: the second]")
@click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    help="List the N best terms of each language, whatever the cut-off.",
)
@click.option(
    "--exclude",
    type=options.PATH,
    multiple=True,
    metavar="FILE",
    help="Leave out the terms of this term base, table or list.",
)
@click.option(
    "--decisions",
    type=options.PATH,
    multiple=True,
    metavar="FILE",
    help="Start from the review in this glossary or term list.",
)
@options.method
@options.reading
def report(inputs: tuple[str, ...], output: str, **settings: Any) -> None:
    """Make a web page with figures, contexts and review.

    It is one file, and works offline. Decisions stay in the browser, and download as a sheet that
    --decisions, `export` and `normalise --units` read.

    \b
    Example:
      mwumark report memory.tmx -o report.html
    """
    for found in mwumark.report(inputs, output, **settings):
        say(f"{found.tag}: {counted(found.units, 'unit')}, {counted(found.terms, 'term')}")
