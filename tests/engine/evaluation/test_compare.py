import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.demo.report.compare import sections
from gazepen.engine.errors import InputError
from gazepen.engine.evaluation.compare import contrasts, evaluate, holm
from gazepen.engine.evaluation.options import Options
from gazepen.engine.study.dataset import CompareTrial, Rating, Study

# Cushny and Peebles's hours of extra sleep, on which Student (1908) showed his test.
FIRST_DRUG = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
SECOND_DRUG = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]


def trial(person, condition, time_s, completed=True, errors=0):
    return CompareTrial(person, condition, completed, time_s, errors, 0, 0)


def study(trials, ratings=()):
    return Study("compare", False, [], compare_trials=list(trials), ratings=list(ratings))


def test_the_paired_test_gives_the_textbook_result():
    second = dict(reversed(list(enumerate(SECOND_DRUG))))
    (contrast,) = contrasts({"button": dict(enumerate(FIRST_DRUG)), "overlay": second})
    assert contrast.difference == pytest.approx((1.58, 0.8799), abs=1e-4)
    assert (contrast.t, contrast.p) == pytest.approx((4.0621, 0.002833), rel=1e-3)
    # Nine differences are not zero and all are positive: two of the 2**9 patterns of signs.
    assert contrast.p_wilcoxon == pytest.approx(2 / 2**9)


def test_holm_steps_down_and_passes_over_missing_tests():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])
    assert holm([math.nan, 0.01, 0.9]) == pytest.approx([math.nan, 0.03, 1], nan_ok=True)


def test_people_weigh_alike_and_unfinished_trials_have_no_time():
    trials = [trial("a", "button", 2)] * 3 + [trial("b", "button", 4)]
    trials += [trial("b", "button", 30, completed=False, errors=4), trial("b", "overlay", 3)]
    measures = evaluate(study(trials, [Rating("b", "overlay", "sus", 80)]), Options()).measures
    assert measures["time_s"].estimates["button"].mean == 3
    assert measures["completed"].estimates["button"].mean == 0.75
    assert measures["errors"].scores["button"] == {"a": 0, "b": 2}
    assert measures["sus"].scores == {"button": {}, "overlay": {"b": 80}}
    (contrast,) = measures["time_s"].contrasts
    assert (contrast.people, contrast.difference.mean) == (1, -1)
    assert math.isnan(contrast.p)


def test_shuffled_labels_hide_a_real_difference():
    trials = [
        trial(str(person), condition, time_s + person * repeat / 100)
        for person in range(8)
        for repeat in range(10)
        for condition, time_s in (("button", 4 + person / 10), ("overlay", 2))
    ]

    def p(**options):
        return evaluate(study(trials), Options(**options)).measures["time_s"].contrasts[0].p

    assert p() < 0.001 < 0.05 < p(shuffle_labels=True)


def test_practice_alone_is_refused():
    with pytest.raises(InputError, match="beyond the practice"):
        evaluate(study([]), Options())


@given(
    st.lists(
        st.builds(
            trial,
            st.sampled_from("abcd"),
            st.sampled_from(["button", "prediction", "overlay"]),
            st.sampled_from([0.1, 0.2, 0.3, 7]),
            st.booleans(),
            st.integers(0, 2),
        ),
        min_size=1,
    )
)
def test_any_trials_give_a_report_without_nan_in_it(trials):
    result = evaluate(study(trials), Options())
    tables = [block for each in sections(result) for block in each.blocks if hasattr(block, "rows")]
    assert len(tables) == 2
    assert not any("nan" in cell for table in tables for row in table.rows for cell in row)
