"""Tests of one measure between conditions, with a value for each person in each.

A test that cannot be made, for want of people or of any variation, has NaN for its results.
"""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple, Protocol

import numpy as np
from scipy import stats

from ...numeric.samples import Floats
from .effect_sizes import EffectSize, cohens_d, partial_eta_squared
from .statistics import MeanEstimate, estimate, margin_of, varies

ByPerson = dict[str, float]


class Omnibus(NamedTuple):
    """A one-way analysis of variance over all the conditions."""

    people: int
    df: int = 0
    error_df: int = 0
    f: float = math.nan
    p: float = math.nan
    p_corrected: float = math.nan
    """By Greenhouse and Geisser within people, and by Welch between them."""
    p_ranks: float = math.nan
    """By Friedman within people, and by Kruskal and Wallis between them."""
    effect_size: EffectSize = partial_eta_squared(math.nan, 1, 1)


class Contrast(NamedTuple):
    """The second condition minus the first, with its t-test."""

    people: int
    difference: MeanEstimate
    effect_size: EffectSize
    t: float = math.nan
    df: float = math.nan
    p: float = math.nan
    p_wilcoxon: float = math.nan
    """The signed-rank test within people, and the rank-sum test between them."""
    p_holm: float = math.nan
    """The t-test's p, adjusted for the other pairs of this measure."""


class Design(Protocol):
    """How people were given conditions, and so which tests suit their values."""

    name: str

    def omnibus(self, groups: Sequence[ByPerson]) -> Omnibus: ...

    def contrast(self, first: ByPerson, second: ByPerson) -> Contrast: ...


class WithinPeople:
    """Each person met every condition. A test uses those who have all the values that it needs."""

    name = "within"

    def omnibus(self, groups: Sequence[ByPerson]) -> Omnibus:
        values = _complete_rows(groups)
        people, df = len(values), len(groups) - 1
        if people < 2 or df < 1:
            return Omnibus(people)
        centred = values - values.mean(axis=1, keepdims=True)
        residuals = centred - centred.mean(axis=0)
        if not varies(residuals):
            return Omnibus(people, p_ranks=_friedman(values))
        error_df, scatter = df * (people - 1), residuals.T @ residuals
        f = float(people * (people - 1) * np.square(centred.mean(axis=0)).sum() / scatter.trace())
        epsilon = scatter.trace() ** 2 / (df * np.square(scatter).sum())
        p, p_corrected = (float(stats.f.sf(f, by * df, by * error_df)) for by in (1, epsilon))
        size = partial_eta_squared(f, df, error_df)
        return Omnibus(people, df, error_df, f, p, p_corrected, _friedman(values), size)

    def contrast(self, first: ByPerson, second: ByPerson) -> Contrast:
        differences = _rounded(np.diff(_complete_rows([first, second]))[:, 0])
        people = len(differences)
        found = Contrast(people, estimate(differences), EffectSize("d_z", math.nan))
        if people > 1 and differences.any():
            found = found._replace(p_wilcoxon=float(stats.wilcoxon(differences).pvalue))
        if not varies(differences):
            return found
        t, p = map(float, stats.ttest_1samp(differences, 0))
        size = cohens_d("d_z", t, people - 1, people)
        return found._replace(effect_size=size, t=t, df=people - 1, p=p)


class BetweenPeople:
    """Each person met one condition. The t-test is Welch's, and d uses the pooled deviation."""

    name = "between"

    def omnibus(self, groups: Sequence[ByPerson]) -> Omnibus:
        samples = [_rounded([*group.values()]) for group in groups]
        people, df = sum(map(len, samples)), len(samples) - 1
        if df < 1 or not varies(np.concatenate(samples)):
            return Omnibus(people)
        error_df, p_ranks = people - len(samples), float(stats.kruskal(*samples).pvalue)
        if not any(map(varies, samples)):
            return Omnibus(people, p_ranks=p_ranks)
        f, p = map(float, stats.f_oneway(*samples))
        size = partial_eta_squared(max(f, 0), df, error_df)
        return Omnibus(people, df, error_df, f, p, _welch_anova(samples), p_ranks, size)

    def contrast(self, first: ByPerson, second: ByPerson) -> Contrast:
        a, b = (_rounded([*group.values()]) for group in (first, second))
        people, gap = len(a) + len(b), estimate(b).mean - estimate(a).mean
        found = Contrast(people, MeanEstimate(gap, math.nan), EffectSize("d", math.nan))
        if min(len(a), len(b)) < 2 or not varies(np.r_[a, b]):
            return found
        found = found._replace(p_wilcoxon=float(stats.mannwhitneyu(a, b).pvalue))
        if not (varies(a) or varies(b)):
            return found
        sizes, variances = np.array([len(a), len(b)]), np.array([a.var(ddof=1), b.var(ddof=1)])
        shares, weight = variances / sizes, len(a) * len(b) / people
        error, pooled = math.sqrt(shares.sum()), np.average(variances, weights=sizes - 1)
        df = float(error**4 / (shares**2 / (sizes - 1)).sum())
        return found._replace(
            difference=MeanEstimate(gap, margin_of(error, df)),
            effect_size=cohens_d("d", gap * math.sqrt(weight / pooled), people - 2, weight),
            t=gap / error,
            df=df,
            p=float(2 * stats.t.sf(abs(gap / error), df)),
        )


def contrasts(design: Design, groups: dict[str, ByPerson]) -> dict[tuple[str, str], Contrast]:
    """For every pair of conditions."""
    pairs = list(combinations(groups, 2))
    found = [design.contrast(groups[first], groups[second]) for first, second in pairs]
    adjusted = holm([each.p for each in found])
    return {
        pair: each._replace(p_holm=p) for pair, each, p in zip(pairs, found, adjusted, strict=True)
    }


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's (1979) step-down adjustment. NaN stays NaN, and counts as no test."""
    rising = np.argsort(p_values)
    scaled = np.take(p_values, rising) * (
        np.arange(len(p_values), 0, -1) - np.isnan(p_values).sum()
    )
    adjusted = np.minimum(np.maximum.accumulate(scaled), 1)
    return adjusted[np.argsort(rising)].tolist()


def _rounded(values: Floats | list[float] | list[list[float]]) -> Floats:
    """Rounding keeps equal values equal, so that they tie."""
    return np.round(np.asarray(values, float), 9)


def _complete_rows(groups: Sequence[ByPerson]) -> Floats:
    """By person and condition."""
    people = sorted(set.intersection(*map(set, groups))) if groups else []
    rows = [[group[person] for group in groups] for person in people]
    return np.reshape(rows, (len(people), len(groups))).astype(float)


def _friedman(values: Floats) -> float:
    """SciPy's refuses two conditions."""
    ranks = stats.rankdata(_rounded(values), axis=1) - (values.shape[1] + 1) / 2
    if not ranks.any():
        return math.nan
    df = values.shape[1] - 1
    return float(stats.chi2.sf(df * np.square(ranks.sum(axis=0)).sum() / np.sum(ranks**2), df))


def _welch_anova(samples: Sequence[Floats]) -> float:
    """SciPy has it only from 1.16, which Python 3.10 lacks."""
    if not all(map(varies, samples)):
        return math.nan
    sizes, means = np.array([(len(each), each.mean()) for each in samples]).T
    weights, count = sizes / [each.var(ddof=1) for each in samples], len(samples)
    spread = np.sum((1 - weights / weights.sum()) ** 2 / (sizes - 1)) / (count**2 - 1)
    between = np.sum(weights * (means - np.average(means, weights=weights)) ** 2) / (count - 1)
    return float(stats.f.sf(between / (1 + 2 * (count - 2) * spread), count - 1, 1 / (3 * spread)))
