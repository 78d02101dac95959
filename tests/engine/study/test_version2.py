"""The samples were written by the gazepen that stored version 2. It crashed in the first trial."""

import shutil
from pathlib import Path

import pytest

from gazepen.demo.study.protocols import open_protocol
from gazepen.engine.study import load_study
from gazepen.engine.study.amendments import difference
from support.studies import Scripted, shipped

SAMPLES = Path(__file__).parents[2] / "samples"
PROTOCOLS, STUDY = SAMPLES / "protocols-2", SAMPLES / "study-2"


def test_a_folder_loads_with_the_attempt_that_a_crash_cut_short():
    study = load_study(STUDY)
    seen = [(each.verdict, each.exposure, each.duration_s) for _, each in study.exposures]
    assert seen == [("cut-short", 1, 1.5), ("done", 2, 1.5)]
    assert [(each.choice, each.exposure) for each in study.trials] == [("memo", 2)]
    assert [each.value for each in study.ratings] == [35]
    assert [each.value for each in study.subscales] == [10, 20, 30, 40, 50, 60]
    assert (study.version, study.factors) == (2, {"condition": (("button", "eager"), False)})


def test_a_folder_can_be_resumed_and_joined(tmp_path):
    study = shutil.copytree(STUDY, tmp_path / "study")
    for id, step in (("P01", 3), ("P02", 1)):
        with Scripted(study, PROTOCOLS / "eager.toml", id) as person:
            assert (person.runner.step.number, person.runner.step.condition) == (step, "eager")
    assert load_study(study).amendments == []


@pytest.mark.parametrize("name", ["compare", "adaptation"])
def test_a_saved_protocol_is_still_the_one_that_ships(name):
    saved = open_protocol(str(PROTOCOLS / f"{name}.toml")).protocol
    assert difference(saved, shipped(name).protocol) is None
