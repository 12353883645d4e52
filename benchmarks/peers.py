"""Each peer's job, as a process of its own: `peers.py NAME OUTPUT_FOLDER FILE...`."""

import sys
from pathlib import Path


def colibri(output, files):
    """Counts the n-grams and skipgrams that SENTA counts at window 3. It elects nothing."""
    import colibricore

    options = colibricore.PatternModelOptions(
        mintokens=2, maxlength=7, doskipgrams_exhaustive=True, minskiptypes=1
    )
    for file in files:
        encoded = str(output / f"{Path(file).name}.dat")
        encoder = colibricore.ClassEncoder()
        encoder.build(file)
        encoder.encodefile(file, encoded)
        colibricore.UnindexedPatternModel().train(encoded, options)


def gensim(output, files):
    """Two passes of Phrases, with the text written out."""
    from gensim.models.phrases import Phrases

    for file in files:
        runs = [line.split() for line in Path(file).read_text("utf-8").splitlines()]
        for _ in range(2):
            phrases = Phrases(runs, min_count=2, threshold=0.5, scoring="npmi").freeze()
            runs = [phrases[run] for run in runs]
        (output / Path(file).name).write_text("".join(" ".join(r) + "\n" for r in runs), "utf-8")


def fast_align(output, files):
    """Trains the alignment model in both directions, as `fast_align -d -o -v` does."""
    import systran_align

    systran_align.generate_alignment_probabilities(
        files[0],
        str(output / "forward"),
        str(output / "backward"),
        favor_diagonal=True,
        optimize_tension=True,
        variational_bayes=True,
    )


if __name__ == "__main__":
    name, folder, *paths = sys.argv[1:]
    Path(folder).mkdir(exist_ok=True)
    {"colibri": colibri, "gensim": gensim, "fast_align": fast_align}[name](Path(folder), paths)
