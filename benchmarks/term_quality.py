"""Term quality on texts that the model has not seen: python benchmarks/term_quality.py

Each fold fits a model, cut-off included, without one domain or one language, and runs `terms` with
default settings on the texts left out.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import click
from fit_term_model import TERMS, labelled_texts

from mwumark.api.extract import extract
from mwumark.api.fit import labelled
from mwumark.api.terms import terms
from mwumark.formats.lists.words import read_words
from mwumark.terminology.evaluation import Evaluation, score_list
from mwumark.terminology.fitting import NO_LANGUAGE, fit_model

FOLDS: dict[str, Callable[[Path], str]] = {
    "domain": lambda text: text.stem,
    "language": lambda text: text.suffix,
}


def scored(text: Path, rows: list[tuple[str, ...]]) -> Evaluation:
    return score_list(rows, read_words(f"{text}.gold"), [100])


def of_terms(text: Path, source: Path | None = None, **options) -> Evaluation:
    found = terms(source or text, tokenised=True, **options)
    return scored(text, [(term.term, *term.variants) for term in found])


def without_language(text: Path, folder: Path, model: Path) -> Evaluation:
    """As for a language of which we have no word lists and no grammar."""
    copy = folder / "unnamed.txt"
    copy.write_bytes(text.read_bytes())
    return of_terms(text, copy, model=model, lang=NO_LANGUAGE)


def report(title: str, results: dict[Path, Evaluation], each: bool = False) -> None:
    def line(name: str, chosen: list[Evaluation]) -> None:
        rows = [
            (
                e.overall.precision,
                e.overall.recall,
                e.overall.f1,
                e.multiword.f1,
                e.precision_at[100],
            )
            for e in chosen
        ]
        print(f"| {name} |", *(f"{mean(column):.3f} |" for column in zip(*rows, strict=True)))

    line(title, list(results.values()))
    for text in sorted(results) if each else ():
        line(f"- {text.name}", [results[text]])


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path), default=TERMS)
@click.option("--leave-out", type=click.Choice(list(FOLDS)), multiple=True, default=list(FOLDS))
def main(folder: Path, leave_out: tuple[str, ...]) -> None:
    texts = labelled_texts(folder)
    samples = {text: labelled(text, tokenised=True) for text in texts}
    print("| | Precision | Recall | F1 | Multiword F1 | Precision at 100 |\n" + "|---" * 6 + "|")
    units = {text: [(unit.text,) for unit in extract(text, tokenised=True)] for text in texts}
    report("Raw SENTA", {text: scored(text, units[text]) for text in texts})
    report("`--method paper`", {text: of_terms(text, method="paper") for text in texts})
    with tempfile.TemporaryDirectory() as scratch:
        model = Path(scratch, "model.json")
        for name in leave_out:
            fold_of, results, unnamed = FOLDS[name], {}, {}
            for fold in sorted(set(map(fold_of, texts))):
                training = [s for text in texts if fold_of(text) != fold for s in samples[text]]
                model.write_text(fit_model(training, "").dumps(), "utf-8")
                for text in (text for text in texts if fold_of(text) == fold):
                    results[text] = of_terms(text, model=model)
                    unnamed[text] = without_language(text, Path(scratch), model)
            report(f"Ranked, {name} left out", results, each=True)
            report(f"Ranked, {name} left out, no language resources", unnamed)


if __name__ == "__main__":
    main()
