import json
import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.demo.report.as_json import as_json
from gazepen.demo.report.conditions import sections
from gazepen.demo.report.outline import Report
from gazepen.demo.report.text import as_text
from gazepen.engine.study.attempt import Variable
from gazepen.engine.study.dataset import Rating, Reply, Study, TrialResult
from gazepen.engine.study.evaluation.conditions import NO_CONDITION, evaluate
from gazepen.engine.study.evaluation.options import Options

VARIABLES = {name: Variable(name) for name in ("time_s", "errors", "sus", "liked", "remarks")}


def trial(person, condition, time_s, errors=0, task="drag", position=1):
    measures = {"errors": errors} | ({} if time_s is None else {"time_s": time_s})
    return TrialResult(person, condition, task, position if condition else 0, measures)


def study(trials, **others):
    return Study(
        "own", False, [], conditions=("a", "b", "c"), trials=trials, variables=VARIABLES, **others
    )


def figures(trials, **others):
    return json.loads(as_json(evaluate(study(trials, **others), Options()).summary()))


def test_people_weigh_alike_and_unfinished_trials_have_no_time():
    trials = [trial("P1", "a", 2)] * 3 + [trial("P2", "a", 4)]
    trials += [trial("P2", "a", None, errors=4), trial("P2", "b", 3)]
    found = figures(trials, ratings=[Rating("P2", "b", "sus", 80)])
    measures = found["measures"]
    assert found["design"] == "within"
    assert measures["time_s"]["conditions"]["a"]["mean"] == 3
    assert measures["errors"]["conditions"]["a"]["scores"] == {"P1": 0, "P2": 2}
    assert (list(measures["sus"]["conditions"]), measures["sus"]["omnibus"]) == (["b"], None)
    (contrast,) = measures["time_s"]["contrasts"]
    assert (contrast["people"], contrast["difference"]["mean"], contrast["p"]) == (1, -1, None)


def test_people_who_each_met_one_condition_are_compared_as_groups():
    found = figures([trial(f"P{n}", "ab"[n % 2], n) for n in range(8)])
    time_s = found["measures"]["time_s"]
    assert (found["design"], time_s["by_order"]) == ("between", {})
    assert (time_s["omnibus"]["df"], time_s["omnibus"]["error_df"]) == (1, 6)
    assert time_s["contrasts"][0]["effect_size"]["value"] == pytest.approx(1 / math.sqrt(20 / 3))


def test_learning_shows_by_order_and_not_by_condition():
    trials = [
        trial(f"P{n}", condition, base / place + n * n * place / 500, task=task, position=place)
        for n in range(8)
        for place, condition in enumerate(("ab", "ba")[n % 2], 1)
        for task, base in (("drag", 4), ("scroll", 8))
    ]
    time_s = figures(trials)["measures"]["time_s"]
    assert time_s["order_effect"]["p"] < 0.001 < 0.5 < time_s["omnibus"]["p"]
    assert time_s["by_order"]["2"]["a"]["mean"] == pytest.approx(3, abs=0.1)
    assert time_s["by_task"]["scroll"]["a"]["mean"] == pytest.approx(6, abs=0.1)


def test_what_lies_outside_the_conditions_is_described_but_not_tested():
    replies = [Reply(p, None, "liked", text) for p, text in zip("123", "aab", strict=True)]
    replies += [Reply("1", "a", "remarks", text, free=True) for text in ("Too\nslow", " ")]
    found = figures([trial("1", None, 9), trial("1", "a", 1), trial("1", "b", 2)], replies=replies)
    time_s = found["measures"]["time_s"]
    assert (list(time_s["conditions"]), len(time_s["contrasts"])) == (["a", "b", NO_CONDITION], 1)
    assert found["choices"] == {"liked": {NO_CONDITION: {"a": 2, "b": 1}}}
    assert [each["text"] for each in found["comments"]] == ["Too\nslow"]


@pytest.mark.parametrize("design", ["within", "between"])
def test_shuffled_labels_hide_a_real_difference(design):
    trials = [
        trial(f"{person}{condition * (design == 'between')}", condition, time_s + person * n / 100)
        for person in range(8)
        for n in range(10)
        for condition, time_s in (("a", 4 + person / 10), ("b", 2))
    ]
    true, shuffled = (evaluate(study(trials), Options(shuffle_labels=b)) for b in (False, True))
    assert shuffled.design == design
    assert true.measures["time_s"].omnibus.p < 0.001 < 0.05 < shuffled.measures["time_s"].omnibus.p


@given(
    st.lists(
        st.tuples(
            st.sampled_from("1234"),
            st.sampled_from(["a", "b", "c", None]),
            st.sampled_from([0.1, 0.2, 0.3, 7, None]),
            st.integers(0, 2),
            st.sampled_from(["drag", "draw"]),
            st.integers(1, 2),
        ),
        min_size=1,
    ),
    st.booleans(),
)
def test_any_trials_give_json_and_a_report_without_nan_in_it(rows, between):
    trials = [trial(f"{person}{rest[0] if between else ''}", *rest) for person, *rest in rows]
    result = evaluate(study(trials), Options())
    assert "errors" in json.loads(as_json(result.summary()))["measures"]
    text = as_text(Report("", "", False, [], sections(result, study(trials))))
    assert not re.search(r"\b(nan|inf)\b", text)
