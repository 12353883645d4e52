import click

import mwumark
from mwumark.cli import options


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
    click.echo("measure\tvalue")
    for name, value in result.measures().items():
        click.echo(f"{name}\t{value:.4f}" if isinstance(value, float) else f"{name}\t{value}")
