import numpy as np
import pytest
import wordfreq

from mwumark.terminology.language.grammar import GRAMMARS, Kind, grammar_of
from mwumark.terminology.language.lexicon import Lexicon
from mwumark.terminology.language.tags import kind_of


def described(words, lang):
    return Lexicon.of(words, np.ones(len(words), int), lang)


@pytest.mark.parametrize(
    ("lang", "groups"),
    [
        ("en-GB", "party parties, part parts, train trains, training, trained, analysis analyses"),
        ("sl", "sistem sistema sistemu, podatek podatki podatkov, zvrklja zvrklje zvrkljami"),
        ("fr", "cheval chevaux, port ports, porter, actif active actives"),
        ("nl", "snelheid snelheden, snel snelle, rotorblad rotorbladen"),
    ],
)
def test_classes_hold_the_forms_of_one_word(lang, groups):
    expected = [group.split() for group in groups.split(",")]
    words = [word for group in expected for word in group]
    found = {}
    for word, number in zip(words, described(words, lang).classes.tolist(), strict=True):
        found.setdefault(number, []).append(word)
    assert list(found.values()) == expected


def test_general_frequencies_are_those_of_wordfreq():
    words = ["the", "turbine", "aerofoil", "qzxwv"]
    expected = [wordfreq.zipf_frequency(word, "en") for word in words]
    assert described(words, "en").zipf.tolist() == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize(
    ("lang", "stop", "content"),
    [
        ("en", "the of shall 12 , ’s", "system value state goods page line"),
        ("fr", "l’ d' dans", "force effet droite"),
        ("sl", "in za ki", "dan visoka odprt"),
        ("ru", "и на что", "насос закон"),
    ],
)
def test_stop_words_are_function_words_only(lang, stop, content):
    found = described(f"{stop} {content}".split(), lang).stop.tolist()
    assert found == [True] * len(stop.split()) + [False] * len(content.split())


@pytest.mark.parametrize("path", sorted(GRAMMARS.glob("*.toml")), ids=lambda path: path.stem)
def test_grammars_cover_the_commonest_words(path):
    commonest = [word for word in wordfreq.top_n_list(path.stem, 15, "small") if len(word) > 1]
    assert set(commonest) <= grammar_of(path.stem).roles.keys()


@pytest.mark.parametrize(
    ("kind", "tags"),
    [
        (Kind.NOUN, "Ncmsn mte:Npfsg #Ncns Somei NNS PROPN UPosTag=NOUN|Case=Nom"),
        (Kind.ADJECTIVE, "Afp Agpmsny Ppnzei JJ VBN ADJ"),
        (Kind.VERB, "Vmip3s Ggnste VBZ VERB"),
        (Kind.CLOSED, "Spsl Cc Va-r3s-n IN MD DET AUX"),
        (Kind.UNKNOWN, "??? X Y"),
    ],
)
def test_tags_of_three_tagsets_are_read(kind, tags):
    assert {tag: kind_of(tag) for tag in tags.split()} == dict.fromkeys(tags.split(), kind)
