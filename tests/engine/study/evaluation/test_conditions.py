import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gazepen.demo.report.as_json import as_json
from gazepen.demo.report.conditions import sections
from gazepen.demo.report.outline import Report
from gazepen.demo.report.text import as_text
from gazepen.engine.screen import Screen
from gazepen.engine.study.attempt import Attempt, GoalRecord, Step, Variable
from gazepen.engine.study.dataset import Rating, TrialResult
from gazepen.engine.study.evaluation.conditions import NO_CONDITION, evaluate
from gazepen.engine.study.evaluation.options import Options
from support.experiments import experiment

VARIABLES = {name: Variable(name) for name in ("time_s", "errors", "sus", "tlx", "tlx.1")}


def trial(person, condition, time_s, errors=0, task="drag", position=1):
    measures = {"errors": errors} | ({} if time_s is None else {"time_s": time_s})
    return TrialResult(person, condition, task, position if condition else 0, measures)


def study(trials, **others):
    return replace(experiment(0, {"tool": "abc"}), trials=trials, variables=VARIABLES, **others)


def text_of(study):
    return as_text(Report("", "", False, [], sections(evaluate(study, Options()), study)))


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


def test_what_lies_outside_the_conditions_is_described_but_not_tested():
    found = figures([trial("1", None, 9), trial("1", "a", 1), trial("1", "b", 2)])
    time_s = found["measures"]["time_s"]
    assert (list(time_s["conditions"]), len(time_s["contrasts"])) == (["a", "b", NO_CONDITION], 1)


def test_a_second_exposure_is_described_apart_and_enters_no_mean():
    trials = [trial("1", "a", 4), replace(trial("1", "a", 1), exposure=2), trial("2", "a", 6)]
    found = figures(trials)
    first = found["measures"]["time_s"]["conditions"]["a"]
    assert (first["scores"], first["sd"]) == ({"1": 4, "2": 6}, pytest.approx(2**0.5))
    assert found["later_exposures"]["time_s"]["a"]["scores"] == {"1": 1}
    assert "had been seen before" in text_of(study(trials))


def test_the_report_gives_subscales_and_leaves_out_what_never_varies():
    ratings = [Rating(person, "a", "tlx", 40 + int(person), 1) for person in "12"]
    subscales = [replace(each, name="tlx.1", value=each.value + 20) for each in ratings]
    text = text_of(study([trial("1", "a", 4)] * 2, ratings=ratings, subscales=subscales))
    assert re.search(r"tlx\.1 +61\.50 ± 6\.35 \(0\.71\)", text)
    assert (text.count("errors"), "never varied: time_s, always 4; errors" in text) == (1, True)


def test_each_kind_of_switch_has_its_time():
    goals = [("draw", 0, 1, 2, False), ("drag", 2, 2.9, 4, True), ("draw", 4, 4.5, 6, True)]
    step, records = Step("task", 1, condition="a"), tuple(GoalRecord(*each) for each in goals)
    attempt = Attempt(
        step=step,
        verdict="done",
        recording="a.jsonl",
        screen=Screen(),
        start_s=0,
        duration_s=6,
        goals=records,
    )
    found = figures([trial("1", "a", 6)], exposures=[("1", attempt)])["transitions"]
    times = {name: each["a"]["mean"] for name, each in found.items()}
    assert times == pytest.approx({"draw to drag": 0.9, "drag to draw": 0.5})


@pytest.mark.parametrize("design", ["within", "between"])
def test_shuffled_labels_hide_a_real_difference(design):
    planted = experiment(16, **{design: {"tool": "ab"}}, effect=lambda tool: 3 * (tool == "a"))
    true, shuffled = (evaluate(planted, Options(shuffle_labels=each)) for each in (False, True))
    assert shuffled.design.name == design
    assert true.measures["time_s"].omnibus.p < 0.001 < 0.05 < shuffled.measures["time_s"].omnibus.p


@settings(max_examples=40)
@given(st.integers(0, 2), st.lists(st.sampled_from([0.1, 0.2, 7, None]), min_size=1, max_size=24))
def test_any_trials_give_json_and_a_report_without_nan_in_it(between, times):
    factors = [("tool", "abc"), ("size", "xy")]
    full = experiment(24, factors[between:], factors[:between])
    pairs = zip(full.trials, times, strict=False)
    trials = [replace(each, measures={"time_s": t} if t else {}) for each, t in pairs]
    patchy = replace(full, trials=trials)
    json.loads(as_json(evaluate(patchy, Options()).summary()))
    assert not re.search(r"\b(nan|inf)\b", text_of(patchy))
