"""Tests on ranks, which assume no distribution."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from ...numeric.samples import Floats
from .statistics import rounded, varies

MOST_ENUMERATED = 13
"""The most people for whom the signed-rank test enumerates every pattern of signs."""


class RankTest(NamedTuple):
    """A rank test's statistic and p. Both are NaN if all the values tie."""

    statistic: float = math.nan
    p: float = math.nan


def friedman(values: Floats) -> RankTest:
    """Friedman's χ² test, on a row for each person and a column for each condition."""
    values = rounded(values)
    if len(values) < 2 or not np.ptp(values, axis=1).any():
        return RankTest()
    if values.shape[1] > 2:
        return RankTest(*map(float, stats.friedmanchisquare(*values.T)))
    # SciPy refuses two conditions, for which Friedman's test is the χ² sign test.
    first, second = values.T
    return RankTest(*map(float, stats.chisquare([np.sum(first > second), np.sum(first < second)])))


def kruskal_wallis(samples: Sequence[Floats]) -> RankTest:
    """Kruskal and Wallis's H test, on separate groups of people."""
    if not varies(np.concatenate(samples)):
        return RankTest()
    return RankTest(*map(float, stats.kruskal(*map(rounded, samples))))


def signed_rank(differences: Floats) -> RankTest:
    """Wilcoxon's signed-rank test, on each person's difference."""
    differences = rounded(differences)
    if len(differences) < 2 or not differences.any():
        return RankTest()
    if len(differences) > MOST_ENUMERATED:
        return RankTest(*map(float, stats.wilcoxon(differences)))
    # SciPy gives the same result, but takes half a second over it if there are ties.
    differences = differences[differences != 0]
    ranks = stats.rankdata(np.abs(differences))
    statistic = min(ranks[differences > 0].sum(), ranks[differences < 0].sum())
    sums = np.indices((2,) * len(ranks)).reshape(len(ranks), -1).T @ ranks
    return RankTest(float(statistic), min(2 * float(np.mean(sums <= statistic)), 1))


def rank_sum(first: Floats, second: Floats) -> RankTest:
    """Mann and Whitney's U test, on two groups of people."""
    if not varies(np.r_[first, second]):
        return RankTest()
    return RankTest(*map(float, stats.mannwhitneyu(rounded(first), rounded(second))))
