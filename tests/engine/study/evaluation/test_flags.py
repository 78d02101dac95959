from dataclasses import replace

import pytest

from gazepen.demo.report.outline import Report
from gazepen.engine.study.amendments import Amendment
from gazepen.engine.study.evaluation.flags import flags_of
from gazepen.engine.study.evaluation.options import Options
from support.experiments import experiment

STUDY = experiment(4, {"tool": "ab"})


@pytest.mark.parametrize(
    ("fields", "kinds"),
    [
        ({"devices": ("pen",), "shown_scale": 1.0}, []),
        ({"shown_scale": 0.8}, ["small-scenes"]),
        ({"devices": ("mouse", "pen")}, ["mouse"]),
        ({"simulated_model": True}, ["simulated-model"]),
        ({"seen_again": 1}, ["seen-again"]),
    ],
)
def test_what_befell_one_person_is_flagged_with_their_id(fields, kinds):
    first, *others = STUDY.participants
    study = replace(STUDY, participants=[replace(first, **fields), *others])
    assert [(flag.kind, flag.people) for flag in flags_of(study)] == [(k, ("P0",)) for k in kinds]
    cautions = Report.of(study, Options(), [], []).cautions
    assert [each.endswith("This concerns P0.") for each in cautions] == [True] * len(kinds)


def test_identical_orders_are_flagged_in_groups_too():
    mixed = experiment(8, {"tool": "ab"}, {"hand": "lr"})
    assert flags_of(mixed) == flags_of(experiment(8, {}, {"hand": "lr"})) == []
    for study in STUDY.without({"P1", "P3"}), mixed.without({"P2", "P3", "P6", "P7"}):
        assert [flag.kind for flag in flags_of(study)] == ["identical-orders"]


def test_an_amendment_is_flagged_while_anyone_who_met_it_is_left():
    study = replace(STUDY, amendments=[Amendment("purpose", "teh", "the", ("P3",))])
    assert [flag.text for flag in flags_of(study)] == ["Amendment of purpose, from “teh” to “the”."]
    assert flags_of(study.without({"P3"})) == []
