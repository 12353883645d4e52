"""Small corpora for tests, and plain views of what is read from them."""

from itertools import pairwise, starmap

from mwumark.api.reading import read
from mwumark.corpus.streams import stream

P5_HEAD = (
    '<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en"><teiHeader><fileDesc><titleStmt>'
    "<title>A <w>header</w></title></titleStmt><publicationStmt><p/></publicationStmt>"
    "<sourceDesc><p/></sourceDesc></fileDesc></teiHeader><text><body>"
)


def words(text):
    return " ".join(f"<w>{t}</w>" if t[0].isalnum() else f"<c>{t}</c>" for t in text.split())


def elan(*segments, lang="en"):
    """Each segment is markup already, or text to split at spaces."""
    units = (
        f'<tu id="u{n}"><seg lang="{lang}">{text if "<" in text else words(text)}</seg></tu>\n'
        for n, text in enumerate(segments, 1)
    )
    return f"<body>\n{''.join(units)}</body>\n"


def p5(content):
    return f"{P5_HEAD}{content}</body></text></TEI>\n"


def tmx(*units):
    """Each unit maps languages to the content of their segments."""
    variant = '<tuv xml:lang="{}"><seg>{}</seg></tuv>'.format
    body = "".join(f"<tu>{''.join(starmap(variant, unit.items()))}</tu>\n" for unit in units)
    return f'<?xml version="1.0"?>\n<tmx version="1.4"><header/><body>\n{body}</body></tmx>\n'


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def random_runs(rng, vocabulary, runs, longest):
    """Runs of few words, some of them copies, so that ties and long repeats are common."""
    made = []
    for _ in range(runs):
        fresh = rng.choices("abcdefghijkl"[:vocabulary], k=rng.randint(1, longest))
        old = rng.choice(made) if made and rng.random() < 0.3 else []
        made.append(
            (old[rng.randint(0, len(old)) :] + fresh)[:longest]
            if rng.random() < 0.8
            else old or fresh
        )
    return made


def tokens(path, **options):
    corpus = read(path, **options).corpus
    return [corpus.vocabulary[form] for form in corpus.forms]


def runs(path, **options):
    """{language: its runs, each with `|` between its words}"""
    corpus = read(path, **options).corpus
    found = {}
    for language, tag in enumerate(corpus.languages):
        numbers = stream(corpus, corpus.forms, language).words.tolist()
        text = "|".join("\n" if number < 0 else corpus.vocabulary[number] for number in numbers)
        found[tag] = text[2:-2].split("|\n|")
    return found


def links(path, **options):
    """Each link, as {language: text}."""
    corpus = read(path, aligned=True, **options).corpus
    texts = [corpus.surface(*ends) for ends in pairwise(corpus.segments.bounds)]
    found = [{} for _ in range(len(corpus.links))]
    for link, segment in zip(corpus.links.links, corpus.links.segments, strict=True):
        tag = corpus.languages[corpus.segments.languages[segment]]
        found[link][tag] = f"{found[link].get(tag, '')} {texts[segment]}".strip()
    return found
