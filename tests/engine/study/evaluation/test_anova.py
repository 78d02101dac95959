import math

import numpy as np
import pytest
from scipy import stats

from gazepen.engine.study.evaluation.anova import anova, tukey
from gazepen.engine.study.evaluation.statistics import estimate

VALUES = np.random.default_rng(0).normal(size=(3, 4, 5)) + np.arange(3)[:, None, None] / 2


def test_one_factor_agrees_with_scipy():
    groups = VALUES[:, 0]
    ((_, df, error_df, f, p),) = anova(groups, ["method"])
    assert (df, error_df, f, p) == pytest.approx((2, 12, *stats.f_oneway(*groups)))

    theirs, pairs = stats.tukey_hsd(*groups), np.triu_indices(3, 1)
    comparisons = tukey(groups, "abc")
    assert [each.first + each.second for each in comparisons] == ["ab", "ac", "bc"]
    assert [each.difference for each in comparisons] == pytest.approx(theirs.statistic[pairs])
    assert [each.p for each in comparisons] == pytest.approx(theirs.pvalue[pairs])


def test_two_factors_agree_with_nested_regressions():
    def residual(*factors):
        design = np.hstack([np.eye(12)[factor.ravel()] for factor in factors])
        return np.square(design @ np.linalg.lstsq(design, VALUES.ravel())[0] - VALUES.ravel()).sum()

    a, b, _ = np.indices(VALUES.shape)
    additive, full = residual(a, b), residual(4 * a + b)
    squares = (residual(b) - additive) / 2, (residual(a) - additive) / 3, (additive - full) / 6
    effects = anova(VALUES, ["a", "b"])
    assert [effect[:3] for effect in effects] == [("a", 2, 48), ("b", 3, 48), ("a × b", 6, 48)]
    assert [effect.f for effect in effects] == pytest.approx(np.divide(squares, full / 48))


def test_with_two_levels_tukeys_test_is_the_f_test():
    assert tukey(VALUES[:2], "ab")[0].p == pytest.approx(anova(VALUES[:2], ["a", "b"])[0].p)


def test_folds_that_all_agree_give_no_test():
    values = np.repeat([[0.1], [0.7]], 5, axis=1)
    assert math.isnan(anova(values, ["method"])[0].p)
    assert math.isnan(tukey(values, "ab")[0].p)


def test_the_confidence_interval_agrees_with_scipy():
    mean, margin = estimate(VALUES[0, 0])
    expected = stats.ttest_1samp(VALUES[0, 0], 0).confidence_interval()
    assert (mean - margin, mean + margin) == pytest.approx(expected)
    assert estimate([0.5]) == pytest.approx((0.5, math.nan), nan_ok=True)
