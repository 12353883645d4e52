"""Times mwumark and its peers: `python benchmarks/speed.py [SUITE...]`, by default every suite."""

import sys
import tempfile
from pathlib import Path

import workloads as w
from measuring import OUT, medians, once, ours, table

import mwumark

PAIR = ["--source", "en", "--target", "sl"]


def peer(name, *files):
    return [sys.executable, Path(__file__).with_name("peers.py"), name, OUT, *files]


def jobs(corpus, parallel):
    """Each command, and the API call that does the same."""
    marked, out = str(w.marked(corpus)), OUT + ".tsv"
    corpus, parallel = str(corpus), str(parallel)
    pair = "source='en', target='sl'"
    return {
        "inspect": (["inspect", corpus], f"inspect({corpus!r})"),
        "extract": (["extract", corpus, "-o", out], f"extract({corpus!r})"),
        "normalise": (["normalise", corpus, "-o", OUT], f"normalise({corpus!r}, {OUT!r})"),
        "validate": (["validate", marked], f"validate({marked!r})"),
        "strip": (["strip", marked, "-o", OUT], f"strip({marked!r}, {OUT!r})"),
        "export": (
            ["export", marked, "--to", "cupt", "-o", OUT],
            f"export_corpus({marked!r}, 'cupt', {OUT!r})",
        ),
        "terms": (["terms", corpus, "-o", out], f"terms({corpus!r})"),
        "evaluate": (
            ["evaluate", str(_terms(corpus)), "--gold", str(_terms(corpus))],
            f"evaluate({str(_terms(corpus))!r}, gold={str(_terms(corpus))!r})",
        ),
        "glossary": (["glossary", parallel, *PAIR, "-o", out], f"glossary({parallel!r}, {pair})"),
        "report": (
            ["report", parallel, "-o", OUT + ".html"],
            f"report({parallel!r}, {OUT + '.html'!r})",
        ),
    }


def _terms(corpus):
    path = w.WORK / f"terms-{Path(corpus).stem}.tsv"
    if not path.exists():
        mwumark.terms(corpus, output=path, lang="en")
    return path


def start():
    """The first run, with nothing compiled, and then each command on the bundled sample."""
    commands = {"--help": ["--help"]} | {
        name: job[0] for name, job in jobs(w.SAMPLE, w.SAMPLE).items()
    }
    rows = []
    for name, command in commands.items():
        with tempfile.TemporaryDirectory() as cache:
            first = once(ours(*command), MWUMARK_CACHE=cache)
            (warm,) = medians(ours(*command), MWUMARK_CACHE=cache)
        rows.append([f"`{name}`", first, warm])
    table("On the bundled sample", ["Command", "First run", "Warm"], rows)


def peers():
    source, runs = w.help_sgml(), [w.help_runs(language) for language in ("en", "sl")]
    marked = w.marked(source)
    normalise = ours("normalise", source, "-o", OUT)
    onsgmls = ["onsgmls", "-s", f"{marked}.driver"]
    pairs = [
        (
            "`extract`",
            ours("extract", source, "-o", OUT + ".tsv"),
            "Colibri Core",
            peer("colibri", *runs),
        ),
        ("`normalise`", normalise, "gensim Phrases", peer("gensim", *runs)),
        (
            "`glossary`",
            ours("glossary", *w.HELP_TEXT, *PAIR, "-o", OUT + ".tsv"),
            "fast_align",
            peer("fast_align", w.help_bitext()),
        ),
        ("`validate`", ours("validate", marked), "onsgmls", onsgmls),
    ]
    rows = []
    for job, command, name, theirs in pairs:
        once(command)
        own, other = medians(command, theirs)
        rows.append([job, own, name, other, f"{other.seconds / own.seconds:.1f}"])
    table("Against the peers", ["Job", "mwumark", "Peer", "Its cost", "Times as fast"], rows)


def relative():
    """Jobs whose cost is stated as a multiple of another's."""
    source, files = w.help_sgml(), w.small_files(5000)
    packed = w.SHARED / "elan-sgml" / "help.sgml.gz"
    million = w.english_share(10)
    extract, normalise = ["extract", "-o", OUT + ".tsv"], ["normalise", "-o", OUT]
    pairs = [
        ("`terms` to `normalise`, `help.sgml.gz`", ["terms", packed], [*normalise, packed]),
        ("`terms` to `normalise`, the same unpacked", ["terms", source], [*normalise, source]),
        (
            "`extract`, window 5 to window 3, help",
            [*extract, source, "--window", "5"],
            [*extract, source],
        ),
        (
            "the same, 1 million English words",
            [*extract, million, "--window", "5"],
            [*extract, million],
        ),
        ("`extract`, 5,000 files to one", [*extract, files], [*extract, source]),
        ("`normalise`, 5,000 files to one", [*normalise, files], [*normalise, source]),
        (
            "`validate`, 5,000 files to one",
            ["validate", w.marked(files)],
            ["validate", w.marked(source)],
        ),
    ]
    rows = []
    for name, *commands in pairs:
        once(ours(*commands[0]))
        first, second = medians(*(ours(*command) for command in commands))
        rows.append([name, first, second, f"{first.seconds / second.seconds:.2f}"])
    table("Against each other", ["Jobs", "The first", "The second", "Ratio"], rows)


def formats():
    """The help text in each format. Ratios are to ELAN, for each token."""
    readers = {
        "ELAN SGML": [w.help_sgml()],
        "ELAN SGML, gzip": [w.SHARED / "elan-sgml" / "help.sgml.gz"],
        "TEI P5": [w.help_p5("plain")],
        "TEI P5 with ids, lemmas and features": [w.help_p5("annotated")],
        "XCES with links": [w.help_opus()],
        "TMX": [w.help_tmx()],
        "Line-aligned text": w.HELP_TEXT,
    }
    sizes = [
        sum(facts.tokens for file in mwumark.inspect(paths).files for facts in file.languages)
        for paths in readers.values()
    ]
    columns = []
    for command in (["inspect"], ["extract", "-o", OUT + ".tsv"], ["normalise", "-o", OUT]):
        costs = medians(*(ours(*command, *paths) for paths in readers.values()))
        rates = [cost.seconds / size for cost, size in zip(costs, sizes, strict=True)]
        columns.append(
            [f"{c.seconds:.2f} s ({r / rates[0]:.1f})" for c, r in zip(costs, rates, strict=True)]
        )
    header = ["Input", "Tokens", "`inspect`", "`extract`", "`normalise`"]
    table("Readers", header, zip(readers, (f"{size:,}" for size in sizes), *columns, strict=True))

    marked, names = w.marked(w.help_sgml()), ["vertical", "cupt", "text", "xml"]
    exports = [ours("export", marked, "--to", name, "-o", OUT) for name in names]
    normalise, *costs = medians(ours("normalise", w.help_sgml(), "-o", OUT), *exports)
    rows = [
        [f"`{n}`", c, f"{c.seconds / normalise.seconds:.1f}"]
        for n, c in zip(names, costs, strict=True)
    ]
    table("Exporters", ["Format", "Cost", "Ratio to `normalise`"], rows)


def scale():
    corpora = [w.english_share(500), w.english_share(10), w.english()]
    parallels = [w.bilingual(units) for units in (700, 38_000, 380_000)]
    for kind, paths in (("English", corpora), ("Bilingual", parallels)):
        print(f"\n{kind} words:", ", ".join(f"{w.words_in(path):,}" for path in paths))
    sizes = [jobs(*paths) for paths in zip(corpora, parallels, strict=True)]
    rows = []
    for name in sizes[0]:
        calls = {
            "command": [ours(*size[name][0]) for size in sizes],
            "API": [
                [sys.executable, "-c", f"import mwumark; mwumark.{size[name][1]}"] for size in sizes
            ],
        }
        once(calls["command"][0])
        for way, commands in calls.items():
            costs = medians(*commands, runs=3 if way == "command" else 1)
            rows.append([f"`{name}`, {way}", *costs, f"{costs[2].seconds / costs[1].seconds:.1f}"])
    table("By size", ["Job", "Small", "1 million", "10 million", "Last ratio"], rows)


def memory():
    words = w.words_in(w.english())
    rows = []
    for name, path in (("SGML", w.english()), ("plain text", w.english_text())):
        for command in (["extract", path, "-o", OUT + ".tsv"], ["normalise", path, "-o", OUT]):
            cost = once(ours(*command))
            rows.append([f"`{command[0]}`, {name}", cost, f"{cost.peak / words:.0f}"])
    table(f"Memory at {words:,} words", ["Job", "Cost", "Bytes a word"], rows)


def shapes():
    rows = []
    for shape in ("one-segment", "one-word", "duplicates", "distinct"):
        paths = [w.awkward(shape, size) for size in (100_000, 1_000_000)]
        for name in ("extract", "normalise", "terms"):
            output = OUT if name == "normalise" else OUT + ".tsv"
            small, large = medians(*(ours(name, path, "-o", output) for path in paths), runs=3)
            rows.append([shape, f"`{name}`", small, large, f"{large.seconds / small.seconds:.1f}"])
    table("Awkward shapes", ["Shape", "Job", "100,000 words", "1 million", "Ratio"], rows)


def huge():
    """Copies with a vocabulary each. ME ignores the corpus's size, so each has the same units."""
    copies = -(-100_000_000 // w.words_in(w.english()))
    path = w.english_copies(copies)
    with tempfile.TemporaryDirectory() as folder:
        (one,) = mwumark.normalise(w.english(), Path(folder, "one")).languages
        summary = Path(folder, "summary")
        cost = once(["sh", "-c", f"exec {ours()[0]} normalise {path} -o {OUT} 2> {summary}"])
        expected = f"{copies * one.units:,} units, {copies * one.marked:,} occurrences marked"
        exact = expected in summary.read_text()
    row = [f"{w.words_in(path):,}", cost, f"{'yes' if exact else 'NO'}: {expected}"]
    table(
        "A hundred million words",
        ["Words", "`normalise`", f"{copies} times one copy's result"],
        [row],
    )


SUITES = {
    suite.__name__: suite
    for suite in (start, peers, relative, formats, scale, memory, shapes, huge)
}

if __name__ == "__main__":
    for chosen in sys.argv[1:] or SUITES:
        SUITES[chosen]()
