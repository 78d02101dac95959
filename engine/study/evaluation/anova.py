"""Analysis of variance for balanced designs, with Tukey's test.

Values come as an array with an axis for each factor and a last axis for the replicates.
"""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy import stats

from ...numeric.samples import Floats

_NO_VARIANCE = 1e-20
"""Where replicates differ only by rounding, the tests are undefined and give NaN."""


class AnovaEffect(NamedTuple):
    """The F-test of one factor, or of an interaction."""

    name: str
    df: int
    error_df: int
    f: float
    p: float


class TukeyPair(NamedTuple):
    """Tukey's test of the first level minus the second."""

    first: str
    second: str
    difference: float
    p: float


def anova(values: Floats, factors: Sequence[str]) -> list[AnovaEffect]:
    """The effect of each of one or two factors, and then of their interaction."""
    cells = values.mean(axis=-1) - values.mean()
    deviations = {factors[0]: (cells, len(cells) - 1)}
    if len(factors) == 2:
        rows, columns = cells.mean(axis=1, keepdims=True), cells.mean(axis=0)
        row_df, column_df = len(rows) - 1, len(columns) - 1
        deviations = {
            factors[0]: (rows, row_df),
            factors[1]: (columns, column_df),
            " × ".join(factors): (cells - rows - columns, row_df * column_df),
        }
    error, error_df = _error(values)
    effects = []
    for name, (deviation, df) in deviations.items():
        f = float(np.square(deviation).mean() * values.size / df / error)
        effects.append(AnovaEffect(name, df, error_df, f, float(stats.f.sf(f, df, error_df))))
    return effects


def tukey(values: Floats, levels: Sequence[str]) -> list[TukeyPair]:
    """Compares each pair of the first factor's levels, against the whole design's error."""
    means = values.reshape(len(levels), -1).mean(axis=1)
    error, error_df = _error(values)
    standard_error = math.sqrt(error / values[0].size)
    comparisons = []
    for first, second in combinations(range(len(levels)), 2):
        difference = float(means[first] - means[second])
        p = stats.studentized_range.sf(abs(difference) / standard_error, len(levels), error_df)
        comparisons.append(TukeyPair(levels[first], levels[second], difference, float(p)))
    return comparisons


def _error(values: Floats) -> tuple[float, int]:
    """The mean square within cells, and its degrees of freedom."""
    within = values.var(axis=-1, ddof=1)
    error = float(within.mean())
    return error if error > _NO_VARIANCE else math.nan, values.size - within.size
