"""Whole processes that are interrupted, starved, or given input past a limit."""

import gzip
import lzma
import os
import resource
import signal
import subprocess
import sys
import time

import pytest
from corpora import elan, tmx, write

import mwumark
from mwumark.core.limits import MIB

COMMAND = [sys.executable, "-m", "mwumark"]
LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


def process(*arguments, limits=(), **options):
    def limit():
        for kind, most in limits:
            resource.setrlimit(kind, (most, most))

    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    done = subprocess.run([*COMMAND, *map(str, arguments)], preexec_fn=limit, text=True, **options)
    assert "Traceback" not in done.stderr
    return done


def listing(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def large(tmp_path_factory, sample):
    body = sample.read_text().partition("<body>")[2].partition("</body>")[0]
    # Compressing the output keeps it unfinished for long enough to be caught so.
    packed = lzma.compress(f"<body>{body * 1000}</body>".encode(), preset=0)
    path = write(tmp_path_factory.mktemp("large") / "c.sgml.xz", packed)
    mwumark.normalise(sample, path.parent / "warm")  # Compiles the kernels.
    return path


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_leaves_the_older_output(large, tmp_path, sign):
    older = write(tmp_path / large.name, "older")
    child = subprocess.Popen(
        [*COMMAND, "normalise", large, "-o", tmp_path],
        stderr=subprocess.PIPE,
        # A shell's background jobs ignore Ctrl-C, and hand that down.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not any(tmp_path.glob(f".*/{large.name}")):
        assert child.poll() is None
        time.sleep(0.001)
    child.send_signal(sign)
    assert b"Traceback" not in child.communicate()[1]
    assert child.returncode == (-sign if sign == signal.SIGKILL else 130)
    assert (list(tmp_path.glob("[!.]*")), older.read_text()) == ([older], "older")
    assert sign == signal.SIGKILL or listing(tmp_path) == {large.name: b"older"}


@pytest.mark.parametrize(
    "arguments",
    [["normalise"], ["extract"], ["strip"], ["export", "--to", "cupt"], ["terms"], ["report"]],
)
def test_a_full_disk_leaves_the_older_output(run, sample, tmp_path, arguments):
    output = tmp_path / ("result.html" if arguments == ["report"] else "result")
    assert run(*arguments, sample, "-o", output).exit_code == 0
    before = listing(tmp_path)
    done = process(*arguments, sample, "-o", output, limits=[(resource.RLIMIT_FSIZE, 1000)])
    assert (done.returncode, listing(tmp_path)) == (1, before)
    assert "cannot be written" in done.stderr


@pytest.mark.parametrize("command", ["extract", "inspect", "strip", "terms"])
def test_standard_output_that_is_full_or_closed(sample, command):
    with open("/dev/full", "w") as full:
        done = process(command, sample, stdout=full)
    assert done.returncode == 1
    assert done.stderr.endswith("cannot be written: No space left on device\n")
    reader, writer = os.pipe()
    os.close(reader)
    assert process(command, sample, stdout=writer).stderr == ""
    os.close(writer)


@pytest.mark.parametrize("command", ["normalise", "extract"])
def test_a_folder_that_cannot_be_written(run, sample, tmp_path, command):
    result = run(command, sample, "-o", write(tmp_path / "file", "mine") / "out")
    assert (result.exit_code, listing(tmp_path)) == (1, {"file": b"mine"})
    assert "cannot be written" in result.stderr


def test_it_works_with_nowhere_to_keep_compiled_code(sample, tmp_path):
    nowhere = write(tmp_path / "file", "") / "cache"
    done = process("strip", sample, env=os.environ | {"MWUMARK_CACHE": str(nowhere)})
    assert done.stdout == sample.read_text()


def test_the_locale_changes_nothing(run, sample):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = process("extract", sample, env=os.environ | plain, encoding="utf-8")
    assert "č" in done.stdout
    assert done.stdout == run("extract", sample).stdout


PAST_A_LIMIT = {
    "deep.xml": lambda: elan("<hi>" * 100_000 + "<w>a</w>" + "</hi>" * 100_000),
    "deep.tmx": lambda: tmx({"en": "<hi>" * 100_000 + "a" + "</hi>" * 100_000}),
    "token.sgml": lambda: elan("a" * MIB),
    "token.en": lambda: "a" * MIB,
    "attributes.xml": lambda: elan("<w " + "".join(f'a{n}="" ' for n in range(5000)) + ">a</w>"),
    "comment.xml": lambda: "<body><w>a</w><!--" + "a" * 40 * MIB,
    "entities.xml": lambda: f"<!DOCTYPE body [{LAUGHS}]>" + elan("<w>&e12;</w>"),
    "entities.tmx": lambda: tmx({"en": "&e12;"}).replace("<tmx", f"<!DOCTYPE tmx [{LAUGHS}]><tmx"),
    "repeated.xml": lambda: (
        f"<!DOCTYPE body [{LAUGHS}]>" + elan("".join(f"<w>&e4;{n}</w>" for n in range(200_000)))
    ),
    "bomb.xml.gz": lambda: gzip.compress(b"<body>") + gzip.compress(b" " * 16 * MIB) * 600,
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_is_quick_and_clear(large, tmp_path, name):
    path = write(tmp_path / name, PAST_A_LIMIT[name]())
    limits = [(resource.RLIMIT_AS, 1536 * MIB), (resource.RLIMIT_CPU, 20)]
    done = process("normalise", path, "-o", tmp_path / "out", limits=limits)
    assert (done.returncode, (tmp_path / "out").exists()) == (1, False)
    assert done.stderr.startswith(str(path))
    assert "limit" in done.stderr


@pytest.mark.parametrize("name", ["c.xml", "c.tmx"])
def test_a_document_cannot_draw_in_a_file_from_outside(run, tmp_path, name):
    write(tmp_path / "secret.txt", "hidden words hidden words")
    doctype = '<!DOCTYPE x [<!ENTITY e SYSTEM "../secret.txt">]>'
    content = elan("<w>a</w> &e;") if name == "c.xml" else tmx({"en": "a &e;"}).partition("\n")[2]
    result = run(
        "normalise", write(tmp_path / "in" / name, doctype + content), "-o", tmp_path / "out"
    )
    assert "hidden" not in result.output + str(listing(tmp_path / "out"))
