"""Times whole processes, and prints the results as Markdown tables."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

MWUMARK = Path(sys.executable).with_name("mwumark")
OUT = "{out}"  # In a command: a path that does not exist yet.

# A child inherits its parent's peak memory, so a small process starts the one that is measured.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss * 1024)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    seconds: float
    peak: int  # Bytes of resident memory.

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.peak / 1e6:,.0f} MB"


def once(command, **environment):
    scratch = tempfile.mkdtemp()
    try:
        words = [str(word).replace(OUT, os.path.join(scratch, "out")) for word in command]
        done = subprocess.run(
            [sys.executable, "-S", "-c", _LAUNCHER, *words],
            env=os.environ | environment,
            capture_output=True,
            text=True,
            errors="replace",
        )
    finally:
        shutil.rmtree(scratch)
    if done.returncode:
        raise SystemExit(f"{' '.join(words)} failed:\n{done.stderr[-2000:]}")
    seconds, peak = done.stdout.split()
    return Cost(float(seconds), int(peak))


def medians(*commands, runs=5, **environment):
    """The commands take turns, so that a change in the machine's load falls on all alike."""
    rounds = [[once(command, **environment) for command in commands] for _ in range(runs)]
    return [
        Cost(statistics.median(c.seconds for c in costs), max(c.peak for c in costs))
        for costs in zip(*rounds, strict=True)
    ]


def ours(*arguments):
    return [MWUMARK, *arguments]


def table(title, header, rows):
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
