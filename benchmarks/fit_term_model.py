"""Refits the model that mwumark ships: python benchmarks/fit_term_model.py [FOLDER]"""

import sys
from pathlib import Path

from mwumark.api.fit import fit
from mwumark.terminology.ranked.model import DEFAULT_MODEL

TERMS = Path(__file__).resolve().parents[2] / "shared" / "data" / "terms"
NOTICE = """\
mwumark's term model: decision trees over numeric features. It holds no word of its training data.
Fitted by benchmarks/fit_term_model.py to eleven labelled texts:
- ACTER 1.5 (corp, equi, wind), labelled by Ayla Rigouts Terryn and colleagues, CC BY-NC-SA 4.0;
- RSDO5 (bim, jez), labelled by Jemec Tomazin and colleagues, CC BY-SA 4.0, in a tokenised copy
  under CC BY-NC-SA 4.0.
This file is under CC BY-NC-SA 4.0 (https://creativecommons.org/licenses/by-nc-sa/4.0/), which
does not allow commercial use. `mwumark fit` makes a model from your own data, for `--model`."""


def labelled_texts(folder: Path) -> list[Path]:
    texts = sorted(gold.with_suffix("") for gold in folder.glob("*.gold"))
    return texts or sys.exit(f"{folder} holds no .gold files")


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else TERMS
    fit(labelled_texts(folder), DEFAULT_MODEL, notice=NOTICE, tokenised=True)
