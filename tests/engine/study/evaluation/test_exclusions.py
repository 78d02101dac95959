from dataclasses import replace

import pytest

from gazepen.engine.errors import InputError
from gazepen.engine.screen import Screen
from gazepen.engine.study.dataset import Participant, Study, TrialResult
from gazepen.engine.study.evaluation.exclusions import ExclusionRules

GOOD = Participant("good", Screen(), True, 1, 0, 0.95, 60, 0.6, 0.1, final_accuracy_deg=0.8)
PEOPLE = [
    GOOD,
    replace(GOOD, id="off", accuracy_deg=11),
    replace(GOOD, id="drifted", final_accuracy_deg=2.5),
    replace(GOOD, id="hidden", valid_share=0.4),
    replace(GOOD, id="left", finished=False, final_accuracy_deg=None),
]
TRIALS = [TrialResult(each.id, None, "drag", 0, {}) for each in PEOPLE]
STUDY = Study("own", False, PEOPLE, trials=TRIALS, worst_validation_deg=2)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, ["off", "drifted"]),
        ({"worst_accuracy_deg": 3}, ["off"]),
        ({"worst_accuracy_deg": 20, "least_valid_gaze": 0.5}, ["hidden"]),
        ({"worst_accuracy_deg": 20, "finished_only": True, "people": ["good"]}, ["good", "left"]),
    ],
)
def test_each_rule_removes_its_people_and_their_trials(rules, expected):
    study, removed = ExclusionRules(**rules).applied_to(STUDY)
    assert [each.participant.id for each in removed] == expected
    assert [each.person for each in study.trials] == [p.id for p in PEOPLE if p.id not in expected]


def test_every_reason_is_given():
    _, removed = ExclusionRules(["off"]).applied_to(STUDY)
    assert removed[0].reasons == [
        "excluded by name",
        "opening validation of 11.00° is worse than 2°",
    ]


def test_rules_that_leave_nobody_say_why():
    with pytest.raises(InputError, match=r"leave nobody \(good: valid gaze of 95.0% is under 99"):
        ExclusionRules(least_valid_gaze=0.99).applied_to(STUDY)
