"""Tests of the difference between two sets of scores, with one score for each person in each."""

import gc
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.weightstats import CompareMeans, DescrStatsW

from ...numeric.samples import Floats
from .anova import fit_with_order
from .effect_sizes import EffectSize, cohens_d
from .ranks import rank_sum, signed_rank
from .statistics import MeanEstimate, estimate, varies

SIGNIFICANCE = 0.05

Key = TypeVar("Key")
ByPerson = dict[str, float]


class NetOfOrder(NamedTuple):
    """A paired difference and its t-test, in a model that also holds the order of conditions."""

    difference: MeanEstimate
    t: float
    df: int
    p: float
    p_holm: float = math.nan


class Contrast(NamedTuple):
    """The second scores minus the first, with a t-test. A test that cannot be made is NaN."""

    people: int
    difference: MeanEstimate
    effect_size: EffectSize
    t: float = math.nan
    df: float = math.nan
    p: float = math.nan
    wilcoxon: float = math.nan
    """The signed-rank statistic W within people, and the rank-sum statistic U between them."""
    p_wilcoxon: float = math.nan
    p_holm: float = math.nan
    """The t-test's p, adjusted for the other pairs of its family."""
    net_of_order: NetOfOrder | None = None


def paired(first: ByPerson, second: ByPerson, order: Mapping[str, Floats] = {}) -> Contrast:
    """The paired t-test, on the people who have both scores.

    `order` has, for each person, the second score's weight on each place less the first's.
    """
    people = sorted(first.keys() & second.keys())
    differences = np.array([second[person] - first[person] for person in people], float)
    count, (statistic, p_ranks) = len(people), signed_rank(differences)
    found = Contrast(count, estimate(differences), EffectSize("d_z", math.nan))
    found = found._replace(wilcoxon=statistic, p_wilcoxon=p_ranks)
    if not varies(differences):
        return found
    t, p, df = map(float, DescrStatsW(differences).ttest_mean())
    net = _net_of_order(differences, np.array([order[each] for each in people])) if order else None
    size = cohens_d("d_z", t, count - 1, count)
    return found._replace(effect_size=size, t=t, df=round(df), p=p, net_of_order=net)


def unpaired(first: ByPerson, second: ByPerson) -> Contrast:
    """Welch's t-test on two groups of people. Cohen's d uses their pooled deviation."""
    a, b = (np.array([*group.values()], float) for group in (first, second))
    people, gap = len(a) + len(b), estimate(b).mean - estimate(a).mean
    found = Contrast(people, MeanEstimate(gap, math.nan), EffectSize("d", math.nan))
    if min(len(a), len(b)) < 2:
        return found
    statistic, p_ranks = rank_sum(b, a)
    found = found._replace(wilcoxon=statistic, p_wilcoxon=p_ranks)
    if not (varies(a) or varies(b)):
        return found
    means = CompareMeans.from_data(b, a)
    t, p, df = map(float, means.ttest_ind(usevar="unequal"))
    margin = float(np.ptp(means.tconfint_diff(usevar="unequal"))) / 2
    size = cohens_d("d", float(means.ttest_ind()[0]), people - 2, len(a) * len(b) / people)
    return found._replace(difference=MeanEstimate(gap, margin), effect_size=size, t=t, df=df, p=p)


def as_family(contrasts: dict[Key, Contrast]) -> dict[Key, Contrast]:
    """The contrasts with `p_holm` filled in, by Holm's correction for multiple comparisons."""
    plain = holm([each.p for each in contrasts.values()])
    net = holm([(each.net_of_order or each).p for each in contrasts.values()])
    return {
        key: each._replace(
            p_holm=p, net_of_order=each.net_of_order and each.net_of_order._replace(p_holm=p_net)
        )
        for (key, each), p, p_net in zip(contrasts.items(), plain, net, strict=True)
    }


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down adjustment. NaN stays NaN, and counts as no test."""
    adjusted = np.array(p_values, float)
    if (made := ~np.isnan(adjusted)).any():
        # statsmodels collects garbage in each call, which would walk all of a study's objects.
        ours = not gc.get_freeze_count()
        gc.freeze()
        adjusted[made] = multipletests(adjusted[made], method="holm")[1]
        if ours:  # What the host program froze stays frozen.
            gc.unfreeze()
    return adjusted.tolist()


def _net_of_order(differences: Floats, order: Floats) -> NetOfOrder | None:
    fit = fit_with_order(differences, np.ones((len(differences), 1)), order)
    if fit is None:
        return None
    difference = MeanEstimate(float(fit.params[0]), float(np.ptp(fit.conf_int()[0])) / 2)
    return NetOfOrder(difference, float(fit.tvalues[0]), round(fit.df_resid), float(fit.pvalues[0]))
