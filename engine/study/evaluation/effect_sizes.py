"""Standardised effect sizes, with exact intervals from noncentral distributions (Steiger 2004)."""

import math
from typing import NamedTuple

from scipy import optimize, stats
from statsmodels.stats.oneway import confint_noncentrality

from .statistics import CONFIDENCE

LARGEST_T, LARGEST_NONCENTRALITY = 1000.0, 9999.0
"""The limits past which the distributions cannot be inverted, so there is no interval."""

_TAILS = (1 + CONFIDENCE) / 2, (1 - CONFIDENCE) / 2


class EffectSize(NamedTuple):
    """A standardised effect size and its 95% confidence interval. NaN where there is none."""

    name: str
    value: float
    low: float = math.nan
    high: float = math.nan


def cohens_d(name: str, t: float, df: int, people: float) -> EffectSize:
    """Cohen's d, from Student's t.

    For two groups, `people` is half the harmonic mean of their sizes.
    """
    scale = 1 / math.sqrt(people)
    if not abs(t) < LARGEST_T:
        return EffectSize(name, t * scale)
    # Negative t mirrors positive t, for which SciPy's noncentral distribution is more stable.
    ends = (_noncentrality(abs(t), df, tail) for tail in _TAILS)
    low, high = sorted(math.copysign(scale, t) * end for end in ends)
    return EffectSize(name, t * scale, low, high)


def partial_eta_squared(f: float, df: int, error_df: int) -> EffectSize:
    """Partial eta squared and its confidence interval, from an F-test."""
    found = EffectSize("partial_eta_squared", f * df / (f * df + error_df))
    low, high = confint_noncentrality(f, (df, error_df)).tolist()
    if not high < LARGEST_NONCENTRALITY:
        return found
    total = df + error_df + 1
    return found._replace(low=low / (low + total), high=high / (high + total))


def _noncentrality(t: float, df: int, tail: float) -> float:
    """The noncentrality at which this share of the t distribution lies below `t`, for t ≥ 0."""

    def excess(noncentrality: float) -> float:
        share = stats.nct.cdf(t, df, noncentrality)
        return (0.0 if math.isnan(share) else share) - tail

    most = 4.0
    while excess(most) > 0:
        most *= 2
    return optimize.brentq(excess, -2, most, xtol=1e-8)
