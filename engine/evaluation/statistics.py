"""Means with confidence intervals."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    mean: float
    margin: float
    """Half the width of the 95% confidence interval; NaN with fewer than two values."""


def estimate(values: ArrayLike) -> Estimate:
    """The mean of independent values, with Student's interval."""
    sample = np.asarray(values, dtype=float)
    if len(sample) < 2:
        return Estimate(float(sample[0]) if len(sample) else math.nan, math.nan)
    error = sample.std(ddof=1) / math.sqrt(len(sample))
    margin = stats.t.ppf((1 + CONFIDENCE) / 2, len(sample) - 1) * error
    return Estimate(float(sample.mean()), float(margin))
