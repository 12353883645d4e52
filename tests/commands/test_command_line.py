import os
import pty
import subprocess
import sys

import pytest

import mwumark
from mwumark.cli.main import cli


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, **options
    )


@pytest.mark.parametrize("command", cli.commands)
def test_help_gives_an_example(run, command):
    assert f"mwumark {command} " in run(command, "--help").stdout


def test_help_imports_nothing_heavy():
    done = python("-X", "importtime", "-m", "mwumark", "--help")
    assert "normalise" in done.stdout
    assert not any(library in done.stderr for library in ("numpy", "lxml", "llvmlite"))


def test_a_warm_run_does_not_import_numba(run, sample, tmp_path):
    run("normalise", sample, "-o", tmp_path)
    done = python("-X", "importtime", "-m", "mwumark", "normalise", sample, "-o", tmp_path)
    assert "llvmlite" in done.stderr
    assert "numba" not in done.stderr


def test_version(run):
    assert run("--version").stdout == f"mwumark {mwumark.__version__}\n"


def test_shell_completion():
    request = {
        "_MWUMARK_COMPLETE": "bash_complete",
        "COMP_WORDS": "mwumark extract --key l",
        "COMP_CWORD": "3",
    }
    assert python("-m", "mwumark", env=os.environ | request).stdout.split() == [
        "plain,lower",
        "plain,lemma",
    ]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["extract"], 2),
        (["extract", "SAMPLE", "--window", "6"], 2),
        (["extract", "SAMPLE", "--encoding", "nonesuch"], 2),
        (["normalise", "SAMPLE"], 2),
        (["normalise", "SAMPLE", "-o", "-"], 2),
        (["normalise", "SAMPLE", "-o", "x", "--terms", "--units", "y"], 2),
        (["extract", "absent.sgml"], 1),
        (["extract", "SAMPLE", "--lang", "de"], 1),
    ],
)
def test_exit_status(run, sample, arguments, status):
    result = run(*(sample if word == "SAMPLE" else word for word in arguments))
    assert (result.exit_code, result.stdout) == (status, "")
    assert result.stderr


def test_normalize_is_the_same_command_and_can_validate(run, sample, tmp_path):
    result = run("normalize", sample, "-o", tmp_path, "--validate")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "occurrences marked" in result.stderr
    assert "elan-sgml.dtd" in result.stderr


def test_inspect(run, tmp_path):
    content = "<body><tu><seg lang=en><mwu><w>a<w>b</mwu><c>.<seg lang=sl></tu></body>"
    assert run("inspect", "-", input=content).stdout.splitlines() == [
        "<stdin>: ELAN SGML, utf-8",
        "  en: 1 segment, 3 tokens (2 words), 1 unit marked",
        "alignment: 1 link",
    ]


def test_progress_shows_on_a_terminal_alone(run, sample):
    assert "Extracting" not in run("extract", sample).stderr
    controller, terminal = pty.openpty()
    command = [sys.executable, "-m", "mwumark", "extract", sample]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    assert "Extracting" in os.read(controller, 10_000).decode()
    os.close(controller)
    os.close(terminal)
