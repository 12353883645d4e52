"""What a terminologist would strike out, where the labelled texts teach too little of it."""

import numpy as np

from mwumark.core.arrays import Array
from mwumark.terminology.candidates import Candidates
from mwumark.terminology.text import Text


def plausibility(text: Text, found: Candidates) -> Array:
    return np.ones(len(found), np.float32)
