from typing import Any

import click

import mwumark
from mwumark.cli import options
from mwumark.cli.console import counted, say


@click.command()
@click.argument("texts", nargs=-1, required=True, type=options.PATH, metavar="TEXT...")
@click.option("-o", "--output", type=click.Path(), required=True, metavar="FILE", help="The model.")
@click.option("--notice", default="", help="Credit and licence, to be kept in the model.")
@options.together(options.lang, options.encoding, options.tokenised)
def fit(texts: tuple[str, ...], output: str, **settings: Any) -> None:
    """Fit a model for `terms --model` to your own labelled texts.

    Beside each TEXT stands TEXT.gold, which lists every term in it, in each of its forms.

    \b
    Example:
      mwumark fit pumps.en valves.en -o model.json
    """
    mwumark.fit(texts, output, **settings)
    say(f"{output}: fitted to {counted(len(texts), 'text')}")
