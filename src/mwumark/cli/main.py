"""The `mwumark` command: its subcommands, and how a run ends."""

import gc
import os
import signal
import sys
from typing import Any

import click

from mwumark.cli.console import SKIPPED, Log, Terminal, say
from mwumark.cli.evaluate import evaluate
from mwumark.cli.export import export
from mwumark.cli.extract import extract
from mwumark.cli.fit import fit
from mwumark.cli.glossary import glossary
from mwumark.cli.inspect import inspect
from mwumark.cli.normalise import normalise
from mwumark.cli.report import report
from mwumark.cli.strip import strip
from mwumark.cli.terms import terms
from mwumark.cli.validate import validate
from mwumark.core import progress
from mwumark.core.errors import MwumarkError, UsageError
from mwumark.core.version import __version__

# In the order of a usual day's work.
_COMMANDS = [
    inspect,
    extract,
    normalise,
    validate,
    strip,
    terms,
    glossary,
    report,
    export,
    evaluate,
    fit,
]
_ALIASES = {"normalize": "normalise"}
_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return super().get_command(ctx, _ALIASES.get(cmd_name, cmd_name))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with progress.listening(Terminal() if sys.stderr.isatty() else Log()):
                super().invoke(ctx)
        except UsageError as error:
            raise click.UsageError(str(error)) from None
        except (MwumarkError, MemoryError) as error:
            say(error if isinstance(error, MwumarkError) else "there is not enough memory")
            ctx.exit(1)
        except KeyboardInterrupt:
            say("\ninterrupted")
            ctx.exit(_INTERRUPTED)
        ctx.exit(1 if ctx.meta.get(SKIPPED) else 0)


@click.group(
    cls=_Commands, commands=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, prog_name="mwumark", message="%(prog)s %(version)s")
def cli() -> None:
    """Find the multiword units and terms of a corpus, and mark them in place.

    An INPUT is a file, a folder or - for standard input, in ELAN SGML or XML, TEI P4 or P5, XCES,
    TMX or plain text, compressed or not.
    """


def main() -> None:
    # We do no linear algebra, and starting its threads slows NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # We make many small objects and few cycles, so the collector need seldom look.
    gc.set_threshold(1_000_000)
    # A request to stop unwinds like Ctrl-C, which clears away unfinished output.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        cli(prog_name="mwumark")
    finally:
        gc.freeze()  # Spares the last collection at exit.
