"""The samples were written by the gazepen that stored version 1."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from gazepen.demo.study.protocols import open_protocol
from gazepen.engine.errors import InputError
from gazepen.engine.files.models import encode_parts
from gazepen.engine.pen.strokes.learner import Learner
from gazepen.engine.study import load_study
from gazepen.engine.study.membership import admit, difference
from gazepen.engine.study.version1 import as_it_ran
from support.studies import Scripted, attempts, shipped

SAMPLES = Path(__file__).parents[2] / "samples"
PROTOCOLS, STUDIES = SAMPLES / "protocols-1", SAMPLES / "study-1"


def test_pen_tasks_load_with_their_strokes_and_calibration():
    study = load_study(STUDIES / "pen-tasks")
    (person,) = study.participants
    assert (study.kind, study.version, person.accuracy_deg) == ("pen-tasks", 1, 0.6)
    assert [(each.task, each.scale) for each in study.pen_trials] == [
        ("drag", "large"),
        ("scroll", "large"),
    ]
    assert [len(each.stroke.pen) for each in study.pen_trials] == [17, 17]


def test_the_catalog_loads_with_its_states_regions_and_choice():
    trials = load_study(STUDIES / "catalog").catalog_trials
    assert [(each.state, each.choice, len(each.regions)) for each in trials] == [
        ("input", None, 64),
        ("decision", "Radio", 64),
        ("free-viewing", None, 64),
    ]


def test_compare_loads_with_its_measures_and_scores():
    study = load_study(STUDIES / "compare")
    measures = {"time_s": 2.1, "completed": 1, "errors": 0, "false_commands": 0, "corrections": 0}
    assert [(each.condition, each.measures) for each in study.trials] == [
        ("overlay", measures | {"mode_switches": 0}),
        ("button", measures | {"mode_switches": 1}),
    ]
    assert [each.value for each in study.ratings] == [75, 35, 50, 50]


@pytest.mark.parametrize("kind", ["pen-tasks", "catalog", "compare"])
def test_a_folder_gives_its_tables(kind, gazepen, tmp_path):
    assert gazepen("tables", STUDIES / kind, "--out", tmp_path / "out")[0] == 0
    assert len((tmp_path / "out/regions.csv").read_text("utf-8").splitlines()) > 2


def test_a_recording_takes_its_outcomes_from_the_journal(gazepen, monkeypatch):
    only_ink = {intent: float(intent == "draw") for intent in shipped("compare").protocol.trials}
    monkeypatch.setattr(Learner, "predict", lambda *_: only_ink)
    recording = STUDIES / "compare/P01/trials/0001-overlay-drag-medium.jsonl"
    _, output, errors = gazepen("replay", recording, "--json")
    assert ([each["outcome"] for each in json.loads(output)["strokes"]], errors) == (["drag"], "")


def test_a_folder_is_resumed_and_joined_with_the_track_that_it_began_with(tmp_path):
    study = shutil.copytree(STUDIES / "pen-tasks", tmp_path / "study")
    with Scripted(study, PROTOCOLS / "pen-tasks.toml") as person:
        while person.runner.step:
            person.perform()
    assert [attempt.step.number for attempt in attempts(study)] == [1, 2, 3, 4, 5, 6]
    for folder, has_track in ((study, True), (tmp_path / "new", False)):
        with Scripted(folder, PROTOCOLS / "pen-tasks.toml", "P02") as person:
            person.perform()
            assert ("track" in person.showing.instruction.text) == has_track
            person.read()
            assert ("track" in person.showing.workspace.document.objects) == has_track
    assert len(load_study(study).pen_trials) == 4


def test_a_sitting_whose_recordings_hold_no_model_is_not_resumed_with_one(tmp_path):
    study = shutil.copytree(STUDIES / "compare", tmp_path / "study")
    journal = study / "P01/sitting-1.ndjson"
    journal.write_bytes(b"\n".join(journal.read_bytes().splitlines()[:2]))
    with pytest.raises(InputError, match="began without --model"):
        Scripted(study, PROTOCOLS / "compare.toml", model=encode_parts({"a": {"b": np.array(1)}}))
    with Scripted(study, PROTOCOLS / "compare.toml") as person:
        assert person.runner.step.task == "sus"


@pytest.mark.parametrize("kind", ["pen-tasks", "catalog", "compare"])
def test_a_shipped_protocol_is_still_the_one_that_folders_began_with(kind):
    """The samples differ from what shipped only in being shorter."""
    former, now = open_protocol(str(PROTOCOLS / f"{kind}.toml")).protocol, shipped(kind).protocol
    shortened = {name: getattr(former, name) for name in ("repeats", "paths_mm", "blocks")}
    trials = (
        former.trials if kind == "catalog" else {name: now.trials[name] for name in former.trials}
    )
    conditions = {name: now.conditions[name] for name in former.conditions}
    now = replace(now, **shortened, trials=trials, conditions=conditions)
    assert difference(as_it_ran(former), as_it_ran(now)) is None


def test_the_catalogs_consent_asks_for_gaze_only_with_a_tracker_unless_a_folder_began_so(tmp_path):
    study = shutil.copytree(STUDIES / "catalog", tmp_path / "study")
    began = load_study(study).protocol
    today = replace(began, purpose=shipped("catalog").protocol.purpose)
    assert "if a tracker is connected" in today.purpose
    assert admit(study, "P02", today, {}, None).protocol == began
    assert admit(tmp_path / "new", "P02", today, {}, None).protocol == today


@pytest.mark.parametrize(
    ("kind", "old", "new", "cause"),
    [
        ("pen-tasks", "repeats = 1", "repeets = 1", "repeets: there is no such setting"),
        ("pen-tasks", '"pen-tasks"', '"pens"', "kind: 'pens' is not one of pen-tasks, compare"),
        ("pen-tasks", '["small"]', '["huge"]', "practice: there is no path called 'huge'"),
        ("pen-tasks", "drag.text", 'drag.audio = "no.wav"\ndrag.text', "messages.drag.audio"),
        ("catalog", "products = [", 'products = ["Yacht",', "products: there is no product"),
        ("compare", 'low = "Perfect"', "low = 1", "tlx.low: expected text, got a whole number"),
    ],
)
def test_a_mistake_in_a_former_protocol_is_named_with_its_line(tmp_path, kind, old, new, cause):
    text = (PROTOCOLS / f"{kind}.toml").read_text("utf-8").replace(old, new)
    (tmp_path / "p.toml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=cause) as caught:
        open_protocol(str(tmp_path / "p.toml"))
    assert caught.value.line == text.count("\n", 0, text.index(new)) + 1
