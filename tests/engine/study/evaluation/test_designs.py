"""Expected figures are R 4.2's for the same data: `lm`, `aov`, `car::Anova`, `afex` and others."""

import math
from dataclasses import replace

import numpy as np
import pytest

from gazepen.engine.study.evaluation.conditions import evaluate
from gazepen.engine.study.evaluation.options import Options
from support.experiments import experiment

TOOL, SIZE, HAND = {"tool": "abc"}, {"size": "xy"}, {"hand": "lr"}


def time_of(study):
    return evaluate(study, Options()).measures["time_s"]


def as_r(*figures):
    return pytest.approx(figures, rel=1e-4)


def in_one_order(study):
    places = {name: index % 6 + 1 for index, name in enumerate(study.conditions)}
    return replace(study, trials=[replace(t, position=places[t.condition]) for t in study.trials])


def test_conditions_and_order_are_tested_in_one_model():
    found = time_of(experiment(11, TOOL, effect=lambda tool: 1.5 * (tool == "c"), learning=0.3))
    assert found.omnibus[1:5] == as_r(2, 18, 90.63699, 4.00311e-10)
    assert found.order_effect[1:5] == as_r(2, 18, 5.97853, 0.0102085)
    # With two degrees of freedom, scaling χ² by 10/11 raises p to that power.
    ranks = found.omnibus.p_ranks, found.order_effect.p_ranks
    assert ranks == as_r(0.000148017, 0.00297301 ** (10 / 11))

    pair = found.contrasts["a", "b"]
    assert (pair.t, pair.df, pair.p, pair.p_wilcoxon) == as_r(1.203649, 10, 0.256444, 0.123047)
    net = pair.net_of_order
    assert (net.difference.mean, net.t, net.df, net.p) == as_r(0.171444, 1.591368, 8, 0.150191)


def test_two_factors_within_people_each_have_their_own_error():
    def effect(tool, size):
        return 0.5 * (tool + size == "cy")

    found = time_of(experiment(12, TOOL | SIZE, effect=effect, learning=0.1))
    assert {name: test[1:5] for name, test in found.effects.items()} == {
        "tool": as_r(2, 18, 5.09893, 0.0175998),
        "size": as_r(1, 10, 6.29622, 0.030954),
        "tool × size": as_r(2, 18, 8.03306, 0.0032103),
    }
    assert found.order_effect[1:5] == as_r(5, 50, 12.57751, 6.33487e-08)
    assert [("ax", "ay") in found.contrasts, ("ax", "by") in found.contrasts] == [True, False]
    _, sizes = found.by_factor["size"]
    assert sizes["x", "y"].net_of_order.p == pytest.approx(found.effects["size"].p)


def test_a_mixed_design_with_unequal_groups():
    def effect(tool, hand):
        return 0.6 * (tool + hand == "cr")

    found = time_of(experiment(13, TOOL, HAND, effect, learning=0.2))
    assert {name: test[1:5] for name, test in found.effects.items()} == {
        "hand": as_r(1, 11, 0.17354, 0.684998),
        "tool": as_r(2, 20, 9.97438, 0.000989163),
        "hand × tool": as_r(2, 20, 3.89266, 0.0373377),
    }
    assert (found.omnibus, found.order_effect[1:5]) == (None, as_r(2, 20, 2.0661, 0.152873))
    sizes = [found.contrasts[pair].effect_size.name for pair in (("la", "lb"), ("la", "ra"))]
    assert sizes == ["d_z", "d"]


def test_two_factors_between_people():
    found = time_of(experiment(27, {}, HAND | TOOL, lambda tool, hand: 2 * (tool + hand == "cr")))
    assert {name: test[1:5] for name, test in found.effects.items()} == {
        "hand": as_r(1, 21, 0.2643, 0.612549),
        "tool": as_r(2, 21, 4.6175, 0.0217744),
        "hand × tool": as_r(2, 21, 3.40544, 0.0523657),
    }


def test_one_factor_between_people():
    found = time_of(experiment(20, {}, TOOL, lambda tool: 1.5 * (tool == "c")))
    assert found.omnibus[1:7] == as_r(2, 17, 12.4615, 0.000465549, 0.00247924, 0.00182076)
    pair = found.contrasts["a", "c"]
    assert pair[3:8] == as_r(3.263303, 10.177552, 0.00833564, 39, 0.00815851)
    assert pair.difference.margin == pytest.approx((2.413607 - 0.457726) / 2, rel=1e-4)
    assert (found.order_effect, found.by_order) == (None, {})


def test_with_one_order_the_analysis_is_the_classic_one_and_order_is_untested():
    def effect(tool, size, hand):
        return 0.5 * (tool + size == "cy")

    found = time_of(in_one_order(experiment(13, TOOL | SIZE, HAND, effect)))
    assert {name: test[3:6] for name, test in found.effects.items() if "tool" in name} == {
        "tool": as_r(0.960663, 0.398118, 0.373168),
        "hand × tool": as_r(0.687663, 0.513233, 0.466681),
        "tool × size": as_r(7.443418, 0.00339675, 0.00521082),
        "hand × tool × size": as_r(0.369552, 0.695253, 0.668684),
    }
    assert found.effects["size"].effect_size.value == pytest.approx(0.4898771)
    assert not any(test.with_order for test in found.effects.values())
    assert math.isnan(found.order_effect.p)


def test_learning_does_not_pass_for_an_effect_when_one_order_is_commoner():
    study = experiment(24, {"tool": "ab"}, learning=1).without({f"P{n}" for n in range(1, 19, 2)})
    found = time_of(study)
    (pair,) = found.contrasts.values()
    assert pair.p < 0.05 < found.omnibus.p == pytest.approx(pair.net_of_order.p)


def test_someone_who_left_early_is_in_no_test_that_needs_their_missing_scores():
    study = experiment(8, TOOL)
    found = time_of(replace(study, trials=study.trials[:-1]))
    assert found.omnibus == time_of(study.without({"P7"})).omnibus
    assert np.sort([pair.people for pair in found.contrasts.values()]).tolist() == [7, 7, 8]
