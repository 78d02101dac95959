"""Means with confidence intervals, and counts of confusions."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

CONFIDENCE = 0.95
NO_SPREAD = 1e-9
"""The spread below which values differ only by rounding, and cannot be tested."""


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
    margin = stats.t.ppf((1 + CONFIDENCE) / 2, len(sample) - 1) * error
    return MeanEstimate(float(sample.mean()), float(margin))


def deviation(values: Sequence[float]) -> float:
    """The sample's standard deviation, or NaN with fewer than two values."""
    return float(np.std(values, ddof=1)) if len(values) > 1 else math.nan


def described(scores: dict[str, float]) -> dict[str, Any]:
    """The mean, interval and deviation of people's scores, and the scores themselves, for JSON."""
    values = [*scores.values()]
    spread = {"sd": deviation(values), "people": len(values), "scores": scores}
    return estimate(values)._asdict() | spread


def rounded(values: ArrayLike) -> NDArray[np.float64]:
    """The values without rounding errors, so that equal values tie in a rank test."""
    return np.round(np.asarray(values, float), 9)


def varies(values: NDArray[np.float64]) -> bool:
    """Whether the values differ by more than rounding error."""
    return values.size > 1 and bool(np.ptp(values) > NO_SPREAD)


def confusion_counts(truth: ArrayLike, answers: ArrayLike, classes: int) -> NDArray[np.intp]:
    """Examples by their true class (rows) and the answer given (columns)."""
    cells = np.asarray(truth, np.intp) * classes + np.asarray(answers, np.intp)
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)
