import os
import random
import re
import subprocess

import pytest
from corpora import tokens
from properties import check, damaged, random_p5, random_sgml, tidy


@pytest.mark.parametrize("seed", range(25))
def test_sgml_round_trips_and_has_the_tokens_that_onsgmls_sees(tmp_path, program, seed):
    assert check(random_sgml(random.Random(seed)), ".sgml", tmp_path)
    marked = tmp_path / "once" / "in.sgml"
    parsed = subprocess.run(
        [program("onsgmls"), f"{marked}.driver"],
        env=os.environ | {"SP_BCTF": "utf-8"},
        capture_output=True,
        encoding="utf-8",
    )
    assert parsed.stderr == ""
    contents = re.findall(r"^\([WC]\n(.*?)^\)[WC]$", parsed.stdout, re.M | re.S)
    data = ("".join(re.findall("^-(.*)", content, re.M)) for content in contents)
    assert [tidy(re.sub(r"\\n|\\01[25]", " ", text)) for text in data] == tokens(
        tmp_path / "in.sgml"
    )


@pytest.mark.parametrize("style", ["phr", "span", "mwu"])
@pytest.mark.parametrize("seed", range(16))
def test_xml_round_trips_and_has_the_tokens_that_lxml_sees(tmp_path, style, seed):
    assert check(random_p5(random.Random(seed), special=seed % 2), ".xml", tmp_path, style)
    assert b"mwm." in (tmp_path / "once" / "in.xml").read_bytes()


@pytest.mark.parametrize("suffix", [".sgml", ".xml"])
def test_damage_gives_a_located_error_or_a_round_trip(tmp_path, suffix):
    rng = random.Random(suffix)
    outcomes = set()
    for number in range(100):
        data = random_sgml(rng) if suffix == ".sgml" else random_p5(rng, special=number % 2)
        outcomes.add(check(damaged(rng, data), suffix, tmp_path / str(number)))
    assert outcomes == {True, False}
