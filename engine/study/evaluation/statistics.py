"""Means with confidence intervals, and counts of confusions."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

CONFIDENCE = 0.95
NO_SPREAD = 1e-9
"""Values closer than this differ only by rounding, and no test can be made on them."""


class MeanEstimate(NamedTuple):
    """A mean and its 95% confidence interval."""

    mean: float
    margin: float
    """Half the width of the 95% confidence interval; NaN with fewer than two values."""


def estimate(values: ArrayLike) -> MeanEstimate:
    """The mean of independent values, with Student's interval."""
    sample = np.asarray(values, dtype=float)
    if len(sample) < 2:
        return MeanEstimate(float(sample[0]) if len(sample) else math.nan, math.nan)
    error = sample.std(ddof=1) / math.sqrt(len(sample))
    return MeanEstimate(float(sample.mean()), margin_of(error, len(sample) - 1))


def margin_of(standard_error: float, df: float) -> float:
    return float(stats.t.ppf((1 + CONFIDENCE) / 2, df) * standard_error)


def varies(values: NDArray[np.float64]) -> bool:
    return values.size > 1 and bool(np.ptp(values) > NO_SPREAD)


def confusion_counts(truth: ArrayLike, answers: ArrayLike, classes: int) -> NDArray[np.intp]:
    """Examples by their true class (rows) and the answer given (columns)."""
    cells = np.asarray(truth, np.intp) * classes + np.asarray(answers, np.intp)
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)
