from typing import Any

import click

import mwumark
from mwumark.cli import options
from mwumark.cli.console import counted, say


@click.command()
@options.inputs
@click.option("--source", required=True, metavar="TAG", help="The language of the terms.")
@click.option("--target", required=True, metavar="TAG", help="The language of their translations.")
@options.output
@click.option(
    "--translate",
    type=options.PATH,
    metavar="FILE",
    help="Look up these source terms, one a line, instead of finding terms.",
)
@options.selection
@options.review
@options.together(options.encoding, options.tokenised, options.keep_going, options.jobs)
def glossary(inputs: tuple[str, ...], output: str, **settings: Any) -> None:
    """Pair the terms of an aligned corpus with their translations.

    The score is the chance that the target is right; where that is low, there is no target. The
    table is TSV, or CSV, XLSX or JSON Lines if -o ends so. Its status column is for review.

    \b
    Example:
      mwumark glossary memory.tmx --source en --target sl -o review.xlsx
    """
    pairs = mwumark.glossary(inputs, output, **settings)
    absent = sum(not (pair.target or pair.source_freq) for pair in pairs)
    translated = sum(bool(pair.target) for pair in pairs)
    summary = f"{counted(len(pairs), 'term')}, {translated:,} with a translation"
    say(summary + (f", {absent:,} not in the aligned text" if absent else ""))
