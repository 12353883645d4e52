from collections import Counter
from typing import Any

import click

import mwumark
from mwumark.cli import options
from mwumark.cli.console import counted, say


@click.command()
@options.inputs
@options.output
@click.option(
    "--method",
    type=click.Choice(["ranked", "paper"]),
    default="ranked",
    show_default=True,
    help="Rank all words and phrases, or filter SENTA's units as the ELAN paper does.",
)
@options.selection
@click.option(
    "--stopwords",
    type=options.PATH,
    multiple=True,
    metavar="FILE",
    help="More words that cannot begin or end a term, one a line.",
)
@options.review
@click.option(
    "--model", type=options.PATH, metavar="FILE", help="Rank with a model that `fit` made."
)
@click.option(
    "--reference",
    type=options.PATH,
    multiple=True,
    metavar="INPUT",
    help="For --method paper: the corpus that keywords stand out against.",
)
@options.reading
def terms(inputs: tuple[str, ...], output: str, **settings: Any) -> None:
    """List the terms of each language, best first, with their variants.

    The table is TSV, or CSV, XLSX or JSON Lines if -o ends so. Its status column is for review.

    \b
    Example:
      mwumark terms memory.tmx --lang en -o terms.xlsx
    """
    found = Counter(term.lang for term in mwumark.terms(inputs, output, **settings))
    lines = (f"{tag}: {counted(count, 'term')}" for tag, count in found.items())
    say("\n".join(lines) or "no terms were found")
