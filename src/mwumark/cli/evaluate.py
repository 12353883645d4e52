import click

import mwumark
from mwumark.cli import options
from mwumark.cli.console import show


@click.command()
@click.argument("listed", type=options.PATH, metavar="LIST")
@click.option(
    "--gold", type=options.PATH, required=True, metavar="FILE", help="The right terms, one a line."
)
@click.option("--lang", metavar="TAG", help="The language to score, where the list has several.")
@click.option(
    "--at",
    type=click.IntRange(min=1),
    multiple=True,
    metavar="K",
    help="Give precision at this rank.  [default: 10, 50, 100, 500, 1000]",
)
def evaluate(listed: str, gold: str, lang: str | None, at: tuple[int, ...]) -> None:
    """Score a list of terms or units, or a glossary, against a gold list.

    Variants count as answers. Case and white space are ignored.

    \b
    Example:
      mwumark evaluate terms.tsv --gold gold.txt
    """
    result = mwumark.evaluate(listed, gold, lang=lang, at=at)
    rows = {"measure": "value"} | {
        name: f"{value:.4f}" if isinstance(value, float) else str(value)
        for name, value in result.measures().items()
    }
    show("\t".join(row) for row in rows.items())
