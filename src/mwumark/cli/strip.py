from typing import Any

import click

import mwumark
from mwumark.cli import options


@click.command()
@click.argument("path", type=options.PATH, metavar="INPUT")
@options.output
@click.option("--all", "all_units", is_flag=True, help="Remove other people's units too.")
@options.encoding
def strip(path: str, output: str, **settings: Any) -> None:
    """Remove our markup, which gives the original byte for byte.

    For a folder, -o names the folder to write.

    \b
    Example:
      mwumark strip out/corpus.sgml | cmp - corpus.sgml
    """
    mwumark.strip(path, output, **settings)
