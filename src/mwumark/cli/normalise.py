from typing import Any, get_args

import click

import mwumark
from mwumark.cli import options
from mwumark.cli.console import counted, say
from mwumark.cli.validate import validate as check
from mwumark.core.settings import Style


@click.command()
@options.inputs
@click.option(
    "-o", "--output", required=True, type=options.PATH, metavar="DIR", help="The output folder."
)
@click.option(
    "--units", type=options.PATH, metavar="FILE", help="Mark this unit list, term list or glossary."
)
@click.option("--terms", is_flag=True, help="Mark only the multiword terms.")
@click.option(
    "--style",
    type=click.Choice(get_args(Style)),
    help="The element to write; span is stand-off.  [default: phr for TEI P5, else mwu]",
)
@click.option("--validate", is_flag=True, help="Validate the files that were written.")
@options.method
@options.reading
def normalise(inputs: tuple[str, ...], output: str, validate: bool, **settings: Any) -> None:
    """Mark the multiword units in a copy of the corpus.

    Tags are inserted and no other byte changes, so `strip` gives the input back. TMX and plain
    text become XML. The command may also be spelt `normalize`.

    \b
    Example:
      mwumark normalise corpus.sgml -o out --validate
    """
    result = mwumark.normalise(inputs, output, **settings)
    for language in result.languages:
        say(
            f"{language.lang}: {counted(language.tokens, 'token')}, "
            f"{counted(language.units, 'unit')}, {counted(language.marked, 'occurrence')} marked, "
            f"{sum(language.skipped.values()):,} skipped"
        )
        for reason, count in language.skipped.items():
            say(f"  {count:>9,} {reason}")
    say(f"wrote {counted(len(result.files), 'document')} to {output} ({result.signature})")
    if validate:
        click.get_current_context().invoke(
            check, inputs=result.files, encoding=settings["encoding"]
        )
