"""Coverage-guided fuzzing of the scanner and of splice and strip.

    python tests/fuzz.py FOLDER -max_total_time=1200

FOLDER keeps the inputs that reach new code. The kernels that read bytes run as plain Python here,
so that atheris sees their branches and NumPy checks their indices.
"""

import gc
import random
import sys
import tempfile
from pathlib import Path
from types import FunctionType

import atheris
from properties import check, random_p5, random_sgml

from mwumark.core import splicing
from mwumark.formats.sgml import scanner
from mwumark.formats.tagged import builder

# An input's first byte picks one of these.
MODES = [(".sgml", None), (".xml", None), (".xml", "span"), (".xml", "mwu")]


def one_input(data):
    if data:
        suffix, style = MODES[data[0] % len(MODES)]
        with tempfile.TemporaryDirectory() as folder:
            check(data[1:], suffix, Path(folder), style)


def seed(folder):
    folder.mkdir(parents=True, exist_ok=True)
    rng = random.Random(0)
    for number in range(16):
        mode = number % len(MODES)
        data = random_p5(rng, special=number > 7) if mode else random_sgml(rng)
        (folder / f"seed{number}").write_bytes(bytes([mode]) + data)
    small = b"<s><w>a</w> <w>b</w></s>" * 2
    doctype = (
        b'<!DOCTYPE TEI.2 SYSTEM "tei2.dtd" [<!ENTITY e "a">]><TEI.2><w>&e;</w>%b</TEI.2>' % small
    )
    for mode in range(len(MODES)):
        (folder / f"small{mode}").write_bytes(bytes([mode]) + b"<TEI>%b</TEI>" % small)
        (folder / f"doctype{mode}").write_bytes(bytes([mode]) + doctype)


def instrument():
    scanner.lex = scanner.lex.__wrapped__
    builder.build = builder.build.__wrapped__
    splicing._apply = splicing._apply.__wrapped__
    for function in [found for found in gc.get_objects() if type(found) is FunctionType]:
        if (function.__module__ or "").startswith(("mwumark.formats", "mwumark.markup")):
            atheris.instrument_func(function)


if __name__ == "__main__":
    seed(Path(sys.argv[1]))
    # Instrumented code cannot be compiled, so the other kernels must be loaded before.
    for path in Path(sys.argv[1]).glob("seed*"):
        one_input(path.read_bytes())
    instrument()
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
