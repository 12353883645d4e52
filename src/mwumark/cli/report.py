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
@options.top
@options.review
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
