from typing import Any, get_args

import click

import mwumark
from mwumark.cli import options
from mwumark.cli.console import say
from mwumark.core.settings import CorpusFormat, ListFormat


@click.command()
@options.inputs
@click.option(
    "--to", required=True, type=click.Choice(get_args(CorpusFormat) + get_args(ListFormat))
)
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    default="-",
    help="A file, or for a corpus a folder, which gets a file for each language.",
)
@click.option("--accepted", is_flag=True, help="Of a list, export only the accepted rows.")
@click.option("--source", metavar="TAG", help="For a list that states no language: its terms'.")
@click.option("--target", metavar="TAG", help="Likewise, its translations'.")
@options.reading
def export(inputs: tuple[str, ...], to: Any, output: str, **settings: Any) -> None:
    """Write a marked corpus or a reviewed list for other tools.

    \b
    A marked corpus:
      vertical  for CWB and Sketch Engine
      cupt      PARSEME's CoNLL-U
      text      units joined by _, for aligners and embeddings
      xml       plain UTF-8 XML
    A glossary or a term list, less its rejected rows:
      tbx       TBX 2, which most tools read
      tbx3      TBX 3
      omegat    OmegaT's tab-separated glossary

    \b
    Examples:
      mwumark export out/corpus.sgml --to text -o training
      mwumark export review.xlsx --to tbx -o client.tbx
    """
    for_lists = {name: settings.pop(name) for name in ("accepted", "source", "target")}
    if to in get_args(ListFormat):
        say(mwumark.export_list(inputs, to, output, **for_lists))
    else:
        say(mwumark.export_corpus(inputs, to, output, **settings))
