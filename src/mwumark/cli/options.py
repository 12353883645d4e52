"""The options that commands share. Their names are those of the API's keywords."""

import codecs
from collections.abc import Callable
from typing import Any, TypeVar, get_args

import click

from mwumark.cli.console import skip_file
from mwumark.core.settings import MAX_WINDOW, Key, Measure, Punctuation, Settings

Command = TypeVar("Command", bound=Callable[..., Any])

# Files are opened by the readers, which give the better message and the right exit status.
PATH = click.Path(allow_dash=True, readable=False)
_COUNT = click.IntRange(min=1)


def together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _known_encoding(
    context: click.Context, option: click.Parameter, name: str | None
) -> str | None:
    try:
        return name and codecs.lookup(name).name
    except LookupError:
        raise click.BadParameter(f"there is no encoding named {name!r}") from None


inputs = click.argument("inputs", nargs=-1, required=True, type=PATH, metavar="INPUT...")

output = click.option(
    "-o",
    "--output",
    type=PATH,
    default="-",
    metavar="FILE",
    help="Write here, not to standard output.",
)

encoding = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="The encoding of files that do not state their own.  [default: UTF-8]",
)

keep_going = click.option(
    "--keep-going",
    "on_error",
    is_flag=True,
    callback=lambda context, option, given: skip_file if given else None,
    help="Pass over unreadable files, finish the others, and exit with status 1.",
)

jobs = click.option("-j", "--jobs", type=_COUNT, metavar="N", help="Threads.  [default: all cores]")

lang = click.option(
    "--lang",
    multiple=True,
    metavar="TAG",
    help="Use only this language, or name that of a file with none. May be repeated.",
)

tokenised = click.option(
    "--tokenised",
    "--tokenized",
    is_flag=True,
    help="Plain text and TMX are split at white space already.",
)

top = click.option(
    "--top",
    type=_COUNT,
    metavar="N",
    help="Take the N best terms of a language, whatever the cut-off.",
)

selection = together(
    top,
    click.option(
        "--min-words", type=_COUNT, default=1, metavar="N", help="Only terms of N words or more."
    ),
    click.option(
        "--min-freq",
        type=_COUNT,
        default=1,
        metavar="N",
        help="Only terms that occur N times or more.",
    ),
)

review = together(
    click.option(
        "--exclude",
        type=PATH,
        multiple=True,
        metavar="FILE",
        help="Leave out the terms of this term base, table or list. May be repeated.",
    ),
    click.option(
        "--decisions",
        type=PATH,
        multiple=True,
        metavar="FILE",
        help="Carry over the review in this sheet. May be repeated.",
    ),
)

reading = together(lang, encoding, tokenised, keep_going, jobs)

method = together(
    click.option(
        "--window",
        type=click.IntRange(1, MAX_WINDOW),
        default=Settings.window,
        show_default=True,
        help="How far a unit may reach on each side of one of its words.",
    ),
    click.option(
        "--min-freq",
        type=click.IntRange(min=2),
        default=Settings.min_freq,
        show_default=True,
        help="Keep only units that occur this often.",
    ),
    click.option(
        "--key",
        type=click.Choice(get_args(Key)),
        default=Settings.key,
        show_default=True,
        help="Count words as written, in lower case, or by lemma.",
    ),
    click.option(
        "--punctuation",
        type=click.Choice(get_args(Punctuation)),
        default=Settings.punctuation,
        show_default=True,
        help="Whether punctuation ends a run of words, or counts as a token.",
    ),
    click.option(
        "--measure",
        type=click.Choice(get_args(Measure)),
        default=Settings.measure,
        show_default=True,
        help="The association measure; me is Mutual Expectation.",
    ),
    click.option("--per-file", is_flag=True, help="Count each text alone."),
    click.option("--contiguous", is_flag=True, help="Leave out units with gaps."),
)
