"""Other people's validators, run as a driver's first comment says."""

import re
import shlex
import subprocess
from pathlib import Path

import mwumark

DTDS = Path(__file__).parents[2] / "dtd"
# The rules that no DTD can state.
_BEYOND_DTDS = re.compile(
    r"points at|stands alone|must have sequence|holds no word|text is not allowed in <mwu>", re.I
)


def run_driver(file, driver=None, quiet=True):
    driver = driver or Path(f"{file}.driver")
    command = re.search(r"To validate, run: (.*)", driver.read_text("utf-8"))[1]
    paths = {"FILE": file, "DRIVER": driver}
    command = re.sub("FILE|DRIVER", lambda word: shlex.quote(str(paths[word[0]])), command)
    command = command if quiet else command.replace("onsgmls -s", "onsgmls")
    return subprocess.run(command, shell=True, capture_output=True, stdin=subprocess.DEVNULL)


def complaints(file, driver=None):
    result = run_driver(file, driver)
    return result.stderr.decode(errors="replace") or ("failed" if result.returncode else "")


def character_data(file, driver=None):
    """What onsgmls passes on to an application as text."""
    lines = run_driver(file, driver, quiet=False).stdout.split(b"\n")
    return b"".join(line[1:] for line in lines if line.startswith(b"-"))


def direct(*command):
    result = subprocess.run(list(map(str, command)), capture_output=True)
    return result.stderr.decode(errors="replace") or ("failed" if result.returncode else "")


def dtd_faults(file, **options):
    faults = mwumark.validate(file, **options).faults
    return [fault for fault in faults if not _BEYOND_DTDS.search(fault.message)]


def messages(file, **options):
    return [fault.message for fault in mwumark.validate(file, **options).faults]


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def units(count=3, quote='"'):
    """Translation units in which "fuel pump" and "turn _ off" are units."""
    return "".join(
        f'<tu id={quote}t{n}{quote}><seg lang="en"><w>a{n}</w> <w>fuel</w> <w>pump</w><c>,</c> '
        f"<w>turn</w> <w>x{n}</w> <w>off</w></seg></tu>\n"
        for n in range(count)
    )
