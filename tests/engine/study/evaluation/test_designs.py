import math

import numpy as np
import pytest
from scipy import stats

from gazepen.engine.study.evaluation.designs import BetweenPeople, WithinPeople, contrasts, holm
from gazepen.engine.study.evaluation.effect_sizes import cohens_d, partial_eta_squared

# Cushny and Peebles's hours of extra sleep, on which Student (1908) showed his test.
FIRST_DRUG = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
SECOND_DRUG = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]


def by_person(values):
    return {f"P{number}": value for number, value in enumerate(values)}


def samples(sizes, seed=0):
    rng = np.random.default_rng(seed)
    return [rng.normal(shift, 1 + shift / 2, size) for shift, size in enumerate(sizes)]


def test_the_paired_test_gives_the_textbook_result():
    second = dict(reversed(by_person(SECOND_DRUG).items()))
    (contrast,) = contrasts(WithinPeople(), {"a": by_person(FIRST_DRUG), "b": second}).values()
    assert contrast.difference == pytest.approx((1.58, 0.8799), abs=1e-4)
    assert (contrast.t, contrast.p) == pytest.approx((4.0621, 0.002833), rel=1e-3)
    assert contrast.effect_size.value == pytest.approx(1.58 / 1.23, rel=1e-3)
    # Nine differences are not zero and all are positive: two of the 2**9 patterns of signs.
    assert contrast.p_wilcoxon == pytest.approx(2 / 2**9)


@pytest.mark.parametrize("conditions", [2, 3, 5])
def test_repeated_measures_agree_with_statsmodels(conditions):
    anova, pandas = map(pytest.importorskip, ("statsmodels.stats.anova", "pandas"))
    groups = [by_person(each) for each in samples([9] * conditions)]
    rows = [(person, c, y) for c, group in enumerate(groups) for person, y in group.items()]
    table = pandas.DataFrame(rows, columns=["person", "condition", "y"])
    f, df, error_df, p = (
        anova.AnovaRM(table, "y", "person", ["condition"]).fit().anova_table.iloc[0]
    )

    groups[0]["left early"] = 100
    found = WithinPeople().omnibus(groups)
    assert found[:5] == pytest.approx((9, df, error_df, f, p))


def test_the_correction_and_the_rank_test_for_repeated_measures():
    values = np.round(samples([9] * 4))
    found = WithinPeople().omnibus([by_person(each) for each in values])
    centring = np.eye(4) - 1 / 4
    spread = np.linalg.eigvalsh(centring @ np.cov(values) @ centring)
    epsilon = spread.sum() ** 2 / (3 * np.sum(spread**2))
    assert found.p_corrected == pytest.approx(stats.f.sf(found.f, 3 * epsilon, 24 * epsilon))
    assert found.p_ranks == pytest.approx(stats.friedmanchisquare(*values).pvalue)


@pytest.mark.parametrize("sizes", [(6, 11), (5, 8, 12)])
def test_groups_of_people_agree_with_statsmodels(sizes):
    oneway = pytest.importorskip("statsmodels.stats.oneway")
    weightstats = pytest.importorskip("statsmodels.stats.weightstats")
    values = samples(sizes)
    plain, welch = (oneway.anova_oneway(values, use_var=each) for each in ("equal", "unequal"))
    found = BetweenPeople().omnibus([by_person(each) for each in values])
    assert (found.f, found.p) == pytest.approx((plain.statistic, plain.pvalue))
    assert found.p_corrected == pytest.approx(welch.pvalue)
    with np.errstate(divide="ignore"):
        size = oneway.confint_effectsize_oneway(found.f, plain.df, nobs=sum(sizes))
    assert found.effect_size[2:] == pytest.approx(size.ci_eta**2, abs=1e-5)

    a, b = values[:2]
    pair = BetweenPeople().contrast(by_person(a), by_person(b))
    means = weightstats.CompareMeans.from_data(b, a)
    assert (pair.t, pair.p, pair.df) == pytest.approx(means.ttest_ind(usevar="unequal"))
    assert pair.difference.margin == pytest.approx(
        np.ptp(means.tconfint_diff(usevar="unequal")) / 2
    )
    assert pair.effect_size.value == pytest.approx(
        means.ttest_ind()[0] * math.sqrt(1 / len(a) + 1 / len(b))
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
    assert 0 <= low <= high <= 1 or f > 1e6


def test_holm_steps_down_and_passes_over_missing_tests():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])
    assert holm([math.nan, 0.01, 0.9]) == pytest.approx([math.nan, 0.02, 0.9], nan_ok=True)
