"""Standardised effect sizes, with exact intervals from noncentral distributions (Steiger 2004)."""

import math
from collections.abc import Callable
from typing import NamedTuple

from scipy import optimize, stats

from .statistics import CONFIDENCE

LARGEST_T = 1000.0
"""The distributions cannot be computed much past this, so a larger effect gets no interval."""

_TAILS = (1 + CONFIDENCE) / 2, (1 - CONFIDENCE) / 2


class EffectSize(NamedTuple):
    """A standardised effect size and its 95% confidence interval. NaN where there is none."""

    name: str
    value: float
    low: float = math.nan
    high: float = math.nan


def cohens_d(name: str, t: float, df: int, people: float) -> EffectSize:
    """From Student's t. For two groups, `people` is half the harmonic mean of their sizes."""
    scale = 1 / math.sqrt(people)
    if not abs(t) < LARGEST_T:
        return EffectSize(name, t * scale)
    # The distribution is mirrored for negative t, and is computed more surely for positive.
    size = abs(t)
    ends = (_noncentrality(lambda nc: stats.nct.cdf(size, df, nc), tail, -2) for tail in _TAILS)
    low, high = sorted(math.copysign(scale, t) * end for end in ends)
    return EffectSize(name, t * scale, low, high)


def partial_eta_squared(f: float, df: int, error_df: int) -> EffectSize:
    """With one factor between people, this is plain eta squared."""
    name, value = "partial_eta_squared", f * df / (f * df + error_df)
    if not f * df < LARGEST_T**2:
        return EffectSize(name, value)
    ends = (_noncentrality(lambda nc: stats.ncf.cdf(f, df, error_df, nc), t, 1e-9) for t in _TAILS)
    low, high = (round(end / (end + df + error_df + 1), 9) for end in ends)
    return EffectSize(name, value, low, high)


def _noncentrality(cdf: Callable[[float], float], tail: float, least: float) -> float:
    """Where `cdf`, which falls as the noncentrality rises, equals `tail`; at least `least`."""

    def excess(noncentrality: float) -> float:
        share = cdf(noncentrality)
        return (0.0 if math.isnan(share) and noncentrality > 0 else share) - tail

    if not excess(least) > 0:
        return least
    most = 4.0
    while excess(most) > 0:
        most *= 2
    return optimize.brentq(excess, least, most, xtol=1e-8)
