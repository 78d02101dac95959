import math

import numpy as np
import pytest
from scipy import stats

from gazepen.engine.study.evaluation.contrasts import holm, paired
from gazepen.engine.study.evaluation.effect_sizes import cohens_d, partial_eta_squared
from gazepen.engine.study.evaluation.ranks import friedman, signed_rank
from gazepen.engine.study.evaluation.statistics import estimate

# Cushny and Peebles's hours of extra sleep, on which Student (1908) showed his test.
FIRST_DRUG = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
SECOND_DRUG = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]


def by_person(values):
    return {f"P{number}": value for number, value in enumerate(values)}


def test_the_paired_test_gives_the_textbook_result():
    second = dict(reversed(by_person(SECOND_DRUG).items()))
    contrast = paired(by_person(FIRST_DRUG), second)
    assert contrast.difference == pytest.approx((1.58, 0.8799), abs=1e-4)
    assert (contrast.t, contrast.p) == pytest.approx((4.0621, 0.002833), rel=1e-3)
    assert contrast.effect_size.value == pytest.approx(1.58 / 1.23, rel=1e-3)
    # Nine differences are not zero and all are positive: two of the 2**9 patterns of signs.
    assert contrast.p_wilcoxon == pytest.approx(2 / 2**9)


@pytest.mark.parametrize("people", [2, 5, 8, 14])
def test_the_signed_rank_test_agrees_with_scipy_despite_ties(people):
    differences = np.random.default_rng(people).integers(-2, 4, people).astype(float)
    assert signed_rank(differences) == pytest.approx(tuple(stats.wilcoxon(differences)))


def test_friedmans_test_of_two_conditions_counts_who_did_better():
    found = friedman(np.column_stack([FIRST_DRUG, SECOND_DRUG]))
    assert found == pytest.approx((9, 0.0026998), rel=1e-4)


def test_the_confidence_interval_agrees_with_scipy():
    mean, margin = estimate(FIRST_DRUG)
    expected = stats.ttest_1samp(FIRST_DRUG, 0).confidence_interval()
    assert (mean - margin, mean + margin) == pytest.approx(expected)
    assert estimate([0.5]) == pytest.approx((0.5, math.nan), nan_ok=True)


@pytest.mark.parametrize("f", [6.0, 30.0])
def test_the_interval_of_eta_squared_leaves_two_and_a_half_percent_in_each_tail(f):
    ends = np.array(partial_eta_squared(f, 2, 40)[2:])
    assert stats.ncf.cdf(f, 2, 40, 43 * ends / (1 - ends)) == pytest.approx(
        [0.975, 0.025], abs=1e-4
    )


@pytest.mark.parametrize("t", [-6.0, -0.3, 0.0, 2.5, 40.0])
@pytest.mark.parametrize("people", [2, 12])
def test_the_interval_of_d_leaves_two_and_a_half_percent_in_each_tail(t, people):
    _, value, low, high = cohens_d("d_z", t, people - 1, people)
    assert low < value < high
    rng = np.random.default_rng(0)
    for end, share in (low, 0.975), (high, 0.025):
        drawn = rng.normal(end, 1, (20_000, people))
        ts = drawn.mean(axis=1) / drawn.std(axis=1, ddof=1) * math.sqrt(people)
        assert np.mean(ts < t) == pytest.approx(share, abs=0.005)


@pytest.mark.parametrize("f", [0, 1e-6, 1, 900, 4e5, 1e18])
def test_eta_squared_stays_between_zero_and_one(f):
    _, value, low, high = partial_eta_squared(f, 2, 4)
    assert 0 <= value <= 1
    assert 0 <= low <= high <= 1 or (math.isnan(high) and value > 0.999)


def test_holm_steps_down_and_passes_over_missing_tests():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])
    assert holm([math.nan, 0.01, 0.9]) == pytest.approx([math.nan, 0.02, 0.9], nan_ok=True)
