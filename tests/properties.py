"""What must hold for any input at all. The seeded tests and the fuzzer both check it."""

import re
import unicodedata
from pathlib import Path

from corpora import p5, tokens, write
from lxml import etree

import mwumark


def tidy(text):
    return unicodedata.normalize("NFC", " ".join(text.split()))


def lxml_tokens(data):
    """None unless the data is well-formed XML that lxml can judge."""
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        return None
    names = [etree.QName(element).localname for element in root.iter(etree.Element)]
    odd_case = any(name.lower() in ("w", "c", "pc") and not name.islower() for name in names)
    if odd_case or re.search(
        rb"(?i)choice|app|note|header|standoff|include|break|doctype|tmx|ces|meta", data
    ):
        return None
    token = "local-name() = 'w' or local-name() = 'c' or local-name() = 'pc'"
    found = root.xpath(f"//*[{token}][not(ancestor::*[{token}])]")
    return [text for text in (tidy(element.xpath("string()")) for element in found) if text]


def check(data, suffix, folder, style=None):
    """Either a located error, or an output that strips back to the input. True for an output."""
    path = write(folder / f"in{suffix}", data)
    expected = lxml_tokens(data) if suffix == ".xml" else None
    try:
        (marked,) = map(Path, mwumark.normalise(path, folder / "once", style=style, window=2).files)
    except mwumark.InputError as error:
        whole_file = re.search(
            "no tokens|no words|P5 only|cannot be read|written back", error.message
        )
        assert error.line or whole_file, error
        assert not expected or "P5 only" in error.message or b"<s" in data, error
        return False
    if marked.name != path.name or path.read_bytes()[:2] == b"\x1f\x8b":
        return True
    found = tokens(path)
    assert expected is None or found == expected or "XCES" in mwumark.inspect(path).files[0].format
    assert tokens(marked) == found
    assert expected is None or lxml_tokens(marked.read_bytes()) == expected

    (again,) = map(Path, mwumark.normalise(marked, folder / "twice", style=style, window=2).files)
    assert again.read_bytes() == marked.read_bytes()
    for source, name in ((path, "plain"), (marked, "back")):
        mwumark.strip(source, folder / name)
    assert (folder / "back").read_bytes() == (folder / "plain").read_bytes()
    assert b"mwm." in data.lower() or (folder / "plain").read_bytes() == data
    return True


def random_sgml(rng):
    """Valid under our DTD, with every shorthand that it allows."""

    def token():
        name = rng.choice("wwwwwWc")
        attributes = rng.choice(["", "", "", " type=dig", "\ntype='a>b'", ' ctag="<"'])
        text = rng.choice(
            ["a", "a", "a", "b", "b", "&ccaron;", "&#269", "x y", "a<!-- <w> -->", "1 > 0"]
        )
        end = rng.choice([f"</{name}>", f"</{name}>", "</>", f"</{name}\n>", ""])
        return f"<{name}{attributes}>{text}{end}" + rng.choice(
            ["", " ", " ", "\n", "\r\n", " <?pi> "]
        )

    def stretch(depth=0):
        parts = [token() for _ in range(rng.randint(1, 6))]
        if depth < 2 and rng.random() < 0.2:
            parts.insert(rng.randint(0, len(parts)), "<mwu><w>a</w> <w>b</mwu>")
        return "".join(parts)

    def segment():
        return f"<seg lang={rng.choice(['en', 'EN', 'sl'])}>{stretch()}" + rng.choice(
            ["</seg>", "</SEG>\n", ""]
        )

    units = (f"<tu id=u{n}>{segment()}{segment()}" + rng.choice(["</tu>\n", ""]) for n in range(8))
    return f"<body>\n{''.join(units)}</body>\n".encode()


def random_p5(rng, special):
    """Well-formed, with tokens at several depths. `special` adds notes and choices."""
    wrappers = ["name", "phr", 'phr type="mwu"', "hi", "foreign xml:lang='la'"]
    wrappers += ["note", "choice"] * special
    serial = iter(range(10_000))

    def item(depth):
        if depth < 3 and rng.random() < 0.15:
            tag = rng.choice(wrappers)
            return f"<{tag}>{stretch(depth + 1)}</{tag.split()[0]}>"
        if rng.random() < 0.12:
            return rng.choice(
                ["<pc>,</pc>", "<c> </c>", "<lb/>", "<gap/>", "<w/>", "x", "<!--<w>-->", "<?p ?>"]
            )
        attributes = rng.choice(
            ["", "", f' xml:id="t{next(serial)}"', " join='right' ", ' lemma="&lt;"']
        )
        text = rng.choice(
            ["a", "a", "a", "b", "b", "&#x10D;", "c\u030c", "<![CDATA[a]]>", "<w>a</w>", " b\n"]
        )
        return f"<w{attributes}>{text}</w>"

    def stretch(depth=0):
        return rng.choice(["", " ", "\n"]).join(item(depth) for _ in range(rng.randint(1, 7)))

    text = p5(
        "<p>"
        + "".join(f"<s>{stretch()}</s>" if rng.random() < 0.9 else stretch() for _ in range(12))
        + "</p>"
    )
    return (text if special else re.sub("<teiHeader>.*</teiHeader>", "", text)).encode()


def damaged(rng, data):
    at = rng.randrange(len(data))
    noise = rng.choice(
        [
            b"",
            b"<",
            b">",
            b"&",
            b'"',
            b"</w>",
            b"<w>",
            b"</>",
            b"<!--",
            b"\xff",
            b"<mwu>",
            b"</mwu>",
        ]
    )
    return data[:at] + noise + data[at + rng.choice([0, 0, 1, 4, 30, len(data)]) :]
