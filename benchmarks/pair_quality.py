"""Scores `mwumark glossary --translate` against LibreOffice's own translations of its labels.

    python benchmarks/pair_quality.py DATA [--more]

DATA holds `parallel/` and `pairs/`. An answer is right if its `target`, in lower case and white
space aside, is a listed translation; no answer is wrong. --more adds the reversed lists, samples
of 500 segments, an unknown language, and headings in other languages.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

Gold = dict[str, list[str]]

CORPORA = {"sl": "help.en-sl", "fr": "help.en-fr-it-pt"}
TARGETS = {"en-sl": 0.86, "en-fr": 0.88}
CONFIDENT_TARGET = 0.94
SAMPLE_SEGMENTS = 500
SCORE_BANDS = (0.35, 0.5, 0.7, 0.9, 1.001)
HEADING = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+){0,5}")


@dataclass(frozen=True)
class Task:
    name: str
    source: str
    target: str
    segments: list[tuple[str, str]]
    gold: Gold


@dataclass(frozen=True)
class Answer:
    score: float
    given: bool
    right: bool
    held_out: bool


def squeezed(text: str) -> str:
    return "".join(text.lower().split())


def lines(path: Path) -> list[str]:
    return path.read_text("utf-8").removesuffix("\n").split("\n")


def held_out(task: Task, term: str) -> bool:
    """Half of the terms played no part in tuning. An English label is in one half in all lists."""
    label = task.gold[term][0] if task.target == "en" else term
    return zlib.crc32(label.encode()) % 2 == 1


def answers(task: Task) -> list[Answer]:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in (f"a.{task.source}", f"a.{task.target}", "a.txt")]
        for file, texts in zip(files, [*zip(*task.segments, strict=True), task.gold], strict=True):
            file.write_text("".join(f"{text}\n" for text in texts), "utf-8")
        command = [sys.executable, "-m", "mwumark", "glossary", *files[:2], "--translate", files[2]]
        command += ["--source", task.source, "--target", task.target]
        table = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    header, *rows = (line.split("\t") for line in table.removesuffix("\n").split("\n"))
    found = {row["source"]: row for row in (dict(zip(header, r, strict=True)) for r in rows)}
    return [
        Answer(
            float(found[term]["score"]),
            bool(found[term]["target"]),
            squeezed(found[term]["target"]) in map(squeezed, listed),
            held_out(task, term),
        )
        for term, listed in task.gold.items()
    ]


def accuracy(some: list[Answer]) -> float:
    return sum(answer.right for answer in some) / len(some)


def confident_half(some: list[Answer]) -> list[Answer]:
    """Where scores tie at the cut, the wrong answers are counted in."""
    return sorted(some, key=lambda answer: (-answer.score, answer.right))[: (len(some) + 1) // 2]


def segments_of(data: Path, stem: str, source: str, target: str) -> list[tuple[str, str]]:
    halves = (lines(data / "parallel" / f"{stem}.{lang}") for lang in (source, target))
    return list(zip(*halves, strict=True))


def labels(data: Path, lang: str) -> Task:
    rows = (line.split("\t") for line in lines(data / "pairs" / f"ui.en-{lang}.tsv"))
    gold = {term: listed for term, *listed in rows}
    return Task(f"en-{lang}", "en", lang, segments_of(data, CORPORA[lang], "en", lang), gold)


def reversed_task(task: Task) -> Task:
    gold: Gold = defaultdict(list)
    for term, listed in task.gold.items():
        for translation in listed:
            gold[translation].append(term)
    segments = [(second, first) for first, second in task.segments]
    return Task(f"{task.target}-{task.source}", task.target, task.source, segments, gold)


def attested(segments: list[tuple[str, str]], gold: Gold) -> Gold:
    """The terms that some pair of segments holds together with a listed translation."""
    holders: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for pair in segments:
        source, target = map(spaced, pair)
        for word in set(source.split()):
            holders[word].append((source, target))
    found = {}
    for term, listed in gold.items():
        ours, theirs = spaced(term), list(map(spaced, listed))
        pairs = min((holders[word] for word in ours.split()), key=len)
        if any(ours in source and any(t in target for t in theirs) for source, target in pairs):
            found[term] = listed
    return found


def spaced(text: str) -> str:
    return " " + " ".join(re.findall(r"[\w-]+|\S", text.lower())) + " "


def sample(task: Task) -> Task:
    segments = random.Random(1).sample(task.segments, SAMPLE_SEGMENTS)
    name = f"{task.name}, {SAMPLE_SEGMENTS} segments"
    return Task(name, task.source, task.target, segments, attested(segments, task.gold))


def headings(data: Path, source: str, target: str) -> Task:
    """Short segments are the answers, and leave the corpus: only running text is evidence."""
    segments = segments_of(data, CORPORA["fr"], source, target)
    gold: Gold = defaultdict(list)
    for first, second in segments:
        if HEADING.fullmatch(first) and HEADING.fullmatch(second) and 1 <= first.count(" ") <= 3:
            gold[first.lower()].append(second.lower())
    rest = [pair for pair in segments if pair[0].lower() not in gold]
    return Task(f"{source}-{target}, headings", source, target, rest, attested(rest, gold))


def tasks(data: Path, more: bool) -> Iterator[Task]:
    lists = [labels(data, lang) for lang in CORPORA]
    yield from lists
    if more:
        yield from map(reversed_task, lists)
        yield from map(sample, lists)
        # A code for private use stands for a language of which we know nothing.
        yield replace(lists[0], name="en-sl, as an unknown language", target="qaa")
        for source, target in ("en", "it"), ("en", "pt"), ("pt", "fr"):
            yield headings(data, source, target)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--more", action="store_true")
    arguments = parser.parse_args()
    print("| Task | Terms | Accuracy | Held-out half | More confident half | No answer |")
    print("|---|---|---|---|---|---|")
    unseen, missed = [], False
    for task in tasks(arguments.data, arguments.more):
        found = answers(task)
        unseen += (held := [answer for answer in found if answer.held_out])
        whole, confident = accuracy(found), accuracy(confident_half(found))
        figures = f"{whole:.3f} | {accuracy(held):.3f} | {confident:.3f}"
        withheld = sum(not answer.given for answer in found)
        print(f"| {task.name} | {len(found):,} | {figures} | {withheld} |", flush=True)
        if task.name in TARGETS:
            missed |= whole < TARGETS[task.name] or confident < CONFIDENT_TARGET
    print("\n| Score | Held-out answers | Mean score | Accuracy |\n|---|---|---|---|")
    for low, high in pairwise(SCORE_BANDS):
        if band := [answer for answer in unseen if answer.given and low <= answer.score < high]:
            mean = sum(answer.score for answer in band) / len(band)
            print(
                f"| {low} to {min(high, 1)} | {len(band):,} | {mean:.2f} | {accuracy(band):.2f} |"
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
