"""Each shipped protocol, from consent through the screens to what is made of its data."""

import json
import re

from gazepen.engine.files.models import decode_parts, encode_parts
from gazepen.engine.files.shipped import load_parts
from gazepen.engine.study import load_study
from gazepen.engine.study.folder import read_participant
from gazepen.engine.workspace.script.files import read_script
from support.sittings import SHORT
from support.studies import edited


def conduct(study, tmp_path, kind, people, *options):
    protocol = edited(tmp_path, kind, *SHORT[kind])
    for number in range(people):
        code, output, _ = study(protocol, "--seed", number, *options, id=f"P{number}")
        assert (code, output.startswith("Finished")) == (0, True)
    return tmp_path / "study"


def printed(result):
    code, output, errors = result
    assert code == 0, errors
    return json.loads(output)


def test_pen_tasks_from_consent_to_a_model_in_a_replay(study, gazepen, tmp_path):
    data, model = conduct(study, tmp_path, "pen-tasks", 3), tmp_path / "model.npz"
    result = printed(gazepen("evaluate", data, "--quick", "--json"))
    assert result["source"] == "recorded"
    assert result["accuracy"]["gaze"] > 0.4

    assert gazepen("train", data, "--out", model)[0] == 0
    script = tmp_path / "drag.jsonl"
    recording = min(data.rglob("*-drag-small.jsonl")).read_text()
    script.write_text(recording.replace('"mode":"command"', '"mode":"predict"'))
    shipped, trained = (
        printed(gazepen("replay", script, "--json", "--predictor", "paper", *options))["strokes"][0]
        for options in ([], ["--model", model])
    )
    assert max(trained["p"], key=trained["p"].get) == "drag"
    assert trained["p"] != shipped["p"]


def test_the_catalog_from_consent_to_a_model_in_a_replay(study, gazepen, tmp_path):
    data, model = conduct(study, tmp_path, "catalog", 3), tmp_path / "model.npz"
    result = printed(gazepen("evaluate", data, "--json"))
    assert (result["kind"], len(result["participants"])) == ("catalog", 3)

    assert gazepen("train", data, "--out", model)[0] == 0
    recording = data / "P0/trials/0002-decision.jsonl"
    shipped, trained = (
        printed(gazepen("replay", recording, "--json", *options))["catalog"]
        for options in ([], ["--model", model])
    )
    assert trained["states"] != shipped["states"]
    assert trained["adaptations"] == []
    regions = load_study(data).catalog_trials[1].regions
    assert [list(region.values())[:3] for region in trained["regions"]] == json.loads(
        json.dumps(regions)
    )


def test_compare_from_a_given_model_to_a_report(study, gazepen, tmp_path):
    model, report = tmp_path / "m.npz", tmp_path / "report.html"
    model.write_bytes(encode_parts({"intent": load_parts()["intent"]}))
    data = conduct(study, tmp_path, "compare", 2, "--model", model)

    measures = printed(gazepen("evaluate", data, "--json", "--report", report))["measures"]
    assert measures["completed"]["conditions"]["button"]["scores"] == {"P0": 1, "P1": 1}
    assert measures["sus"]["conditions"]["overlay"]["mean"] == 50
    assert re.search("Time, s.*SUS[^;]*, always 50", report.read_text(encoding="utf-8"), re.S)

    session = read_participant(data / "P1")
    for attempt in session.attempts[:5]:
        header = read_script(session.recording(attempt)).header
        assert decode_parts(header.model).keys() == decode_parts(model).keys()
        replayed = printed(gazepen("replay", session.recording(attempt), "--json"))["strokes"]
        assert [each["outcome"] for each in replayed] == [each.outcome for each in attempt.strokes]


def test_adaptation_can_be_sat_through_the_screens(study, tmp_path):
    six = '["child", "new-home", "colleague", "grandparent", "holiday", "yourself"]'
    practice = '[[blocks]]\npractice = true\ntrials = ["warm-up"]', ""
    protocol = edited(tmp_path, "adaptation", practice, (six, '["child", "holiday"]'))
    _, output, errors = study(protocol)
    assert "Finished" in output, errors
    data = load_study(tmp_path / "study")
    assert [(each.condition, each.measures["completed"]) for each in data.trials] == [
        ("on", 1),
        ("off", 1),
    ]
    assert [each.text for each in data.replies] == ["With suggestions", "Because."]
