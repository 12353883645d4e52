import pytest

import mwumark


def squeezed(text):
    return "".join(text.lower().split())


@pytest.mark.parametrize(
    ("lang", "stem", "least"), [("sl", "help.en-sl", 0.94), ("fr", "help.en-fr-it-pt", 0.90)]
)
def test_accuracy_on_interface_labels(shared, lang, stem, least):
    lines = (shared / "pairs" / f"ui.en-{lang}.tsv").read_text("utf-8").splitlines()
    gold = {term: listed for term, *listed in (line.split("\t") for line in lines)}
    files = [shared / "parallel" / f"{stem}.{suffix}" for suffix in ("en", lang)]
    pairs = mwumark.glossary(files, source="en", target=lang, translate=gold)
    pairs.sort(key=lambda pair: -pair.score)
    right = [squeezed(pair.target) in map(squeezed, gold[pair.source]) for pair in pairs]
    assert sum(right) >= least * len(gold)
    assert sum(right[: len(gold) // 2]) >= 0.96 * (len(gold) // 2)


@pytest.mark.parametrize(
    ("name", "source", "target", "expected"),
    [
        ("elan-2.0", "en", "sl", {"Deputy President": "podpredsednik", "fish": "riba"}),
        ("elan-2.0", "sl", "en", {"državni zbor": "National Assembly"}),
        (
            "tmx/tico19.en-fr.tmx",
            "en",
            "fr",
            {"pangolin": "pangolin", "sore throat": "mal de gorge"},
        ),
        ("xces/opus", "en", "de", {"full employment": "Vollbeschäftigung"}),
        ("xces/uplug", "src", "trg", {"arbetslivet": "working life"}),
        ("tmx/dgt.tmx", "en", "de", {"Member States": "Mitgliedstaaten"}),
    ],
)
def test_real_corpora(shared, name, source, target, expected):
    pairs = mwumark.glossary(shared / name, source=source, target=target, translate=expected)
    assert {pair.source: pair.target for pair in pairs} == expected
