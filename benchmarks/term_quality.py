"""Term quality on texts that the model has not seen: python benchmarks/term_quality.py

Each fold fits a model, cut-off included, without one domain or one language, and runs `terms` with
default settings on the texts left out.
"""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter
from pathlib import Path
from statistics import mean

import click
from fit_term_model import TERMS, labelled_texts

from mwumark import extract, terms
from mwumark.api.fit import labelled
from mwumark.formats.lists.words import read_words
from mwumark.terminology.evaluation import Evaluation, score_list
from mwumark.terminology.ranked.fitting import NO_LANGUAGE, fit_model

FOLDS = {"domain": attrgetter("stem"), "language": attrgetter("suffix")}
EXCERPT = 300


def gold_of(text: Path) -> list[str]:
    return read_words(f"{text}.gold")


def scored(texts: Sequence[Path], gold: list[str], **options) -> Evaluation:
    found = terms(texts, tokenised=True, **options)
    return score_list([(term.term, *term.variants) for term in found], gold)


def raw_units(text: Path) -> Evaluation:
    return score_list([(unit.text,) for unit in extract(text, tokenised=True)], gold_of(text))


def unnamed(text: Path, model: Path) -> Evaluation:
    """As for a language of which we have no word lists and no grammar."""
    copy = model.with_name("unnamed.txt")
    copy.write_bytes(text.read_bytes())
    return scored([copy], gold_of(text), model=model, lang=NO_LANGUAGE)


def excerpt(text: Path, model: Path) -> Evaluation:
    """The middle sentences, against the gold terms that occur in them."""
    lines = text.read_text("utf-8").splitlines()
    part = "\n".join(lines[len(lines) // 2 :][:EXCERPT])
    copy = model.with_name(text.name)
    copy.write_text(part, "utf-8")
    running = f" {' '.join(part.lower().split())} "
    return scored([copy], [term for term in gold_of(text) if f" {term} " in running], model=model)


def report(name: str, results: Iterable[Evaluation]) -> None:
    rows = [(r.overall.precision, r.overall.recall, r.overall.f1, r.multiword.f1) for r in results]
    print(f"| {name} |", *(f"{mean(column):.3f} |" for column in zip(*rows, strict=True)))


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path), default=TERMS)
def main(folder: Path) -> None:
    texts = labelled_texts(folder)
    samples = {text: labelled(text, tokenised=True) for text in texts}
    print("| | Precision | Recall | F1 | Multiword F1 |\n|---|---|---|---|---|")
    report("Raw SENTA", map(raw_units, texts))
    report("`--method paper`", (scored([text], gold_of(text), method="paper") for text in texts))
    by_text = {}
    for name, fold_of in FOLDS.items():
        results = defaultdict(dict)
        for fold in sorted(set(map(fold_of, texts))):
            unseen = [text for text in texts if fold_of(text) == fold]
            training = [sample for text in texts if text not in unseen for sample in samples[text]]
            with tempfile.TemporaryDirectory() as scratch:
                model = Path(scratch, "model.json")
                model.write_text(fit_model(training, "").dumps(), "utf-8")
                for text in unseen:
                    results[""][text] = scored([text], gold_of(text), model=model)
                    results[f", {EXCERPT} sentences"][text] = excerpt(text, model)
                    results[", no language resources"][text] = unnamed(text, model)
                if name == "language":
                    gold = [term for text in unseen for term in gold_of(text)]
                    results[", its texts joined"][fold] = scored(unseen, gold, model=model)
        for condition, found in results.items():
            report(f"Ranked, {name} left out{condition}", found.values())
        by_text[name] = results[""]
    print("\n| Text |", *(f"F1, {name} left out | Multiword F1 |" for name in FOLDS))
    print("|---" * (1 + 2 * len(FOLDS)) + "|")
    for text in texts:
        own = (by_text[name][text] for name in FOLDS)
        print(f"| `{text.name}` |", *(f"{r.overall.f1:.3f} | {r.multiword.f1:.3f} |" for r in own))


if __name__ == "__main__":
    main()
