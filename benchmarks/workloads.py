"""The benchmarks' inputs. Each is made once, from real text, and kept in a work folder."""

import gzip
import random
import re
import string
from functools import wraps
from html import escape, unescape
from itertools import islice, pairwise
from pathlib import Path

import mwumark
from mwumark.api.reading import read
from mwumark.corpus.streams import stream

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared" / "data"
WORK = ROOT / "build" / "benchmarks"
SAMPLE = ROOT / "samples" / "pumps.sgml"
HELP_TEXT = [SHARED / "parallel" / f"help.en-sl.{language}" for language in ("en", "sl")]

# Debian's dict-gcide, wordnet-base, linux-doc-6.1 and python3.11-doc.
DEBIAN = {
    "/usr/share/dictd": "gcide.dict.dz",
    "/usr/share/wordnet": "data.*",
    "/usr/share/doc/linux-doc-6.1/html/_sources": "**/*.txt",
    "/usr/share/doc/python3.11/html/_sources": "**/*.txt",
}
TOKEN = re.compile(r"\w+(?:[-']\w+)*|\S")
WORD = re.compile(r"<w>([^<]*)</w>")


def kept(name):
    """Turns a generator of text into a function that gives the path of a file with that text."""

    def decorate(generate):
        @wraps(generate)
        def path_of(*arguments):
            path = WORK / name.format(*arguments)
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                partial = path.with_name(path.name + ".partial")
                with partial.open("w", encoding="utf-8") as file:
                    file.writelines(generate(*arguments))
                partial.rename(path)
            return path

        return path_of

    return decorate


def segment(text, language="en"):
    tokens = (
        f"<w>{t}</w>" if t[0].isalnum() else f"<c>{escape(t, False)}</c>"
        for t in TOKEN.findall(text)
    )
    return f'<seg lang="{language}">{" ".join(tokens)}</seg>'


def body(units):
    yield "<body>\n"
    yield from (f'<tu id="u{number}">{unit}</tu>\n' for number, unit in enumerate(units, 1))
    yield "</body>\n"


def units_of(path):
    return re.findall(r"<tu [^>]*>(.*?)</tu>", path.read_text("utf-8"), re.S)


def words_in(path):
    with path.open(encoding="utf-8") as file:
        return sum(line.count("<w>") for line in file)


def renamed(unit, copy):
    """Each copy gets a vocabulary of its own, by an ending that no real word has."""
    return unit.replace("</w>", f"{string.ascii_lowercase[copy - 1]}ŋ</w>") if copy else unit


@kept("help.sgml")
def help_sgml():
    yield gzip.decompress((SHARED / "elan-sgml" / "help.sgml.gz").read_bytes()).decode()


@kept("runs.{}")
def help_runs(language):
    """The same word runs as plain text, for the peers."""
    corpus = read(help_sgml(), lang=language).corpus
    spelled = [word + " " for word in corpus.vocabulary] + ["\n"]
    yield from (spelled[word] for word in stream(corpus, corpus.forms, 0).words[1:])


@kept("help.bitext")
def help_bitext():
    for pair in zip(*(path.read_text("utf-8").split("\n") for path in HELP_TEXT), strict=True):
        sides = [" ".join(TOKEN.findall(line.lower())) for line in pair]
        if all(sides):
            yield " ||| ".join(sides) + "\n"


@kept("english.sgml")
def english():
    """All the Debian text, a paragraph a segment, without lines that are mostly not words."""

    def paragraphs():
        for folder, pattern in DEBIAN.items():
            paths = sorted(Path(folder).glob(pattern))
            if not paths:
                raise SystemExit(f"{folder} is missing; docs/benchmarks.md names the packages")
            for path in paths:
                data = (
                    gzip.decompress(path.read_bytes())
                    if path.suffix == ".dz"
                    else path.read_bytes()
                )
                text = re.sub(r"[\0-\x08\x0b-\x1f]", " ", data.decode(errors="replace"))
                glosses = "wordnet" in folder
                yield from re.findall(r"\| (.*)", text) if glosses else re.split(r"\n\s*\n", text)

    def prose(paragraph):
        lines = paragraph.splitlines()
        return " ".join(
            line for line in lines if 2 * sum(map(str.isalpha, line)) > len(line.strip())
        )

    return body(map(segment, filter(None, map(prose, paragraphs()))))


@kept("english.en")
def english_text():
    return (unescape(re.sub("<[^>]*>", "", unit)) + "\n" for unit in units_of(english()))


@kept("english-{}.sgml")
def english_share(step):
    """One stretch of 200 segments in every `step`."""
    return body(unit for n, unit in enumerate(units_of(english())) if n // 200 % step == 0)


@kept("english-x{}.sgml")
def english_copies(copies):
    units = units_of(english())
    return body(renamed(unit, copy) for copy in range(copies) for unit in units)


@kept("bilingual-{}.sgml")
def bilingual(units):
    """So many units of the help text; past its end come copies with the vocabulary renamed."""
    real = units_of(help_sgml())
    return body(islice((renamed(unit, copy) for copy in range(26) for unit in real), units))


@kept("shape-{}-{}.sgml")
def awkward(shape, size):
    words = WORD.findall(english_share(8).read_text("utf-8"))[:size]
    if shape == "one-segment":
        return body([segment(" ".join(words))])
    if shape == "one-word":
        return body([segment("la " * size)])
    if shape == "distinct":
        words = [f"w{number}" for number in range(size)]
    sentences = [" ".join(words[a:b]) for a, b in pairwise(range(0, size + 1, 20))]
    if shape == "duplicates":
        sentences = sentences[: len(sentences) // 10] * 10
        random.Random(1).shuffle(sentences)
    return body(map(segment, sentences))


def small_files(count):
    folder, units = WORK / f"files-{count}", units_of(help_sgml())
    if not folder.exists():
        folder.mkdir()
        for number in range(count):
            part = units[number * len(units) // count : (number + 1) * len(units) // count]
            (folder / f"part-{number}.sgml").write_text("".join(body(part)), "utf-8")
    return folder


def marked(path):
    folder = WORK / "marked" / path.name
    if not folder.exists():
        mwumark.normalise(path, folder)
    return folder if path.is_dir() else folder / path.name


def _help_segments():
    """The help text's segments as (language, [(element, text)]), with entities resolved."""
    corpus = read(help_sgml()).corpus
    spelled = [escape(word) for word in corpus.vocabulary]
    pairs = zip((corpus.flags & 1).tolist(), corpus.forms.tolist(), strict=True)
    tokens = [("pc" if mark else "w", spelled[form]) for mark, form in pairs]
    for language, (start, end) in zip(
        corpus.segments.languages, pairwise(corpus.segments.bounds), strict=True
    ):
        yield corpus.languages[language], tokens[start:end]


@kept("help-p5-{}.xml")
def help_p5(detail):
    """`annotated` gives each token an id, a lemma and features, as ParlaMint's do."""
    yield '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><p>\n'
    attributes = ' xml:id="s{}.t{}" lemma="{}" msd="UPosTag=NOUN|Case=Nom|Number=Sing"' * (
        detail == "annotated"
    )
    for n, (language, tokens) in enumerate(_help_segments()):
        lines = (
            f"<{e}{attributes.format(n, k, t.lower())}>{t}</{e}>\n"
            for k, (e, t) in enumerate(tokens)
        )
        yield f'<s xml:id="s{n}" xml:lang="{language}">\n{"".join(lines)}</s>\n'
    yield "</p></body></text></TEI>\n"


@kept("xces/{}/help.xml")
def _help_sentences(wanted):
    yield '<?xml version="1.0" encoding="utf-8"?>\n<document>\n'
    sentences = (tokens for language, tokens in _help_segments() if language == wanted)
    for n, tokens in enumerate(sentences):
        words = "".join(f' <w id="w{n}.{k}">{text}</w>\n' for k, (_, text) in enumerate(tokens))
        yield f'<s id="s{n}">\n{words}</s>\n'
    yield "</document>\n"


@kept("xces/en-sl.xml")
def help_xces():
    yield '<cesAlign><linkGrp fromDoc="en/help.xml" toDoc="sl/help.xml">\n'
    yield from (f'<link xtargets="s{n};s{n}"/>\n' for n in range(len(units_of(help_sgml()))))
    yield "</linkGrp></cesAlign>\n"


def help_opus():
    for language in ("en", "sl"):
        _help_sentences(language)
    return help_xces()


@kept("help.tmx")
def help_tmx():
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4"><header/><body>\n'
    for pair in zip(*(path.read_text("utf-8").split("\n") for path in HELP_TEXT), strict=True):
        sides = zip(("en", "sl"), pair, strict=True)
        variants = (
            f'<tuv xml:lang="{tag}"><seg>{escape(text, False)}</seg></tuv>\n' for tag, text in sides
        )
        yield f"<tu>\n{''.join(variants)}</tu>\n"
    yield "</body></tmx>\n"
