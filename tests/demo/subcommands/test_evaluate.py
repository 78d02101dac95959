"""`evaluate` and `train`, on folders that `simulate` wrote."""

import base64
import json
import math
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from gazepen.demo.cli import main
from gazepen.engine.files.models import decode_parts, encode_parts
from gazepen.engine.files.shipped import load_parts
from support.pen_trials import pen_trials

SAMPLES = Path(__file__).parents[2] / "samples"


def simulated(folder, kind, people, repeats=1):
    words = f"simulate {kind} --people {people} --repeats {repeats} --seed 1 --out".split()
    assert main([*words, str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def pen(tmp_path_factory):
    return simulated(tmp_path_factory.mktemp("pen"), "pen-tasks", people=2, repeats=3)


def test_a_quick_run_prints_one_object_and_shows_progress_apart(gazepen, pen):
    code, out, err = gazepen("evaluate", pen, "--quick", "--json")
    figures = json.loads(out)
    assert (code, out.count("\n"), figures["source"]) == (0, 1, "simulated")
    assert list(figures["accuracy"]) == ["gaze", "idm", "zernike", "gaze+idm"]
    assert figures["accuracy"]["gaze"] > 0.5
    assert "5/5" in err
    assert gazepen("evaluate", pen, "--quick", "--json")[1] == out


def test_shuffled_labels_give_chance_and_are_marked(gazepen, pen):
    figures = json.loads(gazepen("evaluate", pen, "--quick", "--json", "--shuffle-labels")[1])
    assert figures["shuffled"]
    assert max(figures["accuracy"].values()) < 0.35
    assert "labels were shuffled" in gazepen("evaluate", pen, "--quick", "--shuffle-labels")[1]


def test_the_report_holds_everything_and_marks_each_plot_as_simulated(gazepen, tmp_path):
    folder, report = simulated(tmp_path / "pen", "pen-tasks", people=1), tmp_path / "report.html"
    code, out, _ = gazepen("evaluate", folder, "--report", report)
    assert code == 0
    assert "too few people to leave one out" in out

    page = report.read_text(encoding="utf-8")
    assert re.findall("<h2.*?>(.*)</h2>", page) == [
        "Method",
        "Accuracy, five-fold",
        "During the stroke",
        "ANOVA and Tukey&#39;s test",
        "Comparison of fusions",
        "Characteristic curves",
        "mRMR ranking",
        "Published figures",
        "Departures from the paper",
        "Measures",
        "By task",
        "Later exposures",
        "Data quality",
    ]
    published = re.findall("<caption>(Published.*)</caption>", page)
    assert [caption.endswith("(simulated)") for caption in published] == [False] * 3
    addresses = re.findall('(?:src|href)="([^#].*?)"', page)
    plots = [
        base64.b64decode(each.removeprefix("data:image/svg+xml;base64,")) for each in addresses
    ]
    assert [b"Simulated data" in plot for plot in plots] == [True] * 5


def script_of(stroke, path):
    picture = {"id": "a", "kind": "picture", "rect": stroke.hit.target}
    actions = ["down", *["move"] * (len(stroke.pen) - 2), "up"]
    events = [{"t": t, "gaze": [x, y]} for t, x, y in stroke.gaze if not math.isnan(x)]
    for action, (t, x, y) in zip(actions, stroke.pen, strict=True):
        events.append({"t": t, "pen": action, "x": x, "y": y})
    lines = [{"gazepen": 1, "objects": [picture]}, *sorted(events, key=lambda event: event["t"])]
    path.write_text("\n".join(map(json.dumps, lines)))
    return path


def test_a_trained_model_changes_both_predictors_in_a_replay(gazepen, pen, tmp_path):
    catalog, model = simulated(tmp_path / "catalog", "catalog", people=2), tmp_path / "model.npz"
    code, out, _ = gazepen("train", pen, catalog, pen, "--out", model)
    assert code == 0
    assert "Fitted paper, intent, states to 96 simulated trials." in out
    assert [part["simulated"] for part in decode_parts(model).values()] == [True] * 3

    trials = enumerate(pen_trials(1, 1))
    scripts = [script_of(trial.stroke, tmp_path / f"{number}.jsonl") for number, trial in trials]
    for predictor in "default", "paper":
        replay = "replay", *scripts, "--json", "--predictor", predictor
        (_, shipped, _), (code, trained, _) = gazepen(*replay), gazepen(*replay, "--model", model)
        assert code == 0
        assert shipped != trained


@pytest.mark.parametrize("words", [("train", "--out"), ("evaluate", "--quick", "--report")])
def test_no_output_replaces_a_document_or_the_studys_data(gazepen, pen, tmp_path, words):
    document = Path(shutil.copy(SAMPLES / "document-1.gazepen", tmp_path / "a.gazepen"))
    for path in document, next(pen.glob("*/*.ndjson")), next(pen.rglob("*.jsonl")):
        before = path.read_bytes()
        code, _, err = gazepen(words[0], pen, *words[1:], path)
        assert (code, path.read_bytes()) == (1, before)
        assert path.name in err


def test_the_adaptation_study_is_tested_between_its_conditions(gazepen, tmp_path):
    folder = simulated(tmp_path / "adaptation", "adaptation", people=2)
    figures = json.loads(gazepen("evaluate", folder, "--json")[1].splitlines()[-1])
    shown = figures["measures"]["suggestions_shown"]
    assert (figures["design"], shown["omnibus"]["people"]) == ("within", 2)
    assert shown["conditions"]["on"]["mean"] > shown["conditions"]["off"]["mean"] == 0
    assert list(shown["by_order"]) == ["1", "2"]
    code, _, err = gazepen("train", folder, "--out", tmp_path / "model.npz")
    assert (code, list(tmp_path.iterdir())) == (1, [folder])
    assert f"{folder}: there are no strokes or browsing states" in err


def test_sketching_is_scored_and_trained_on(gazepen, tmp_path):
    folder, model = simulated(tmp_path / "sketching", "sketching", people=2), tmp_path / "m.npz"
    assert "Fitted to the others" in gazepen("evaluate", folder)[1]
    out = gazepen("train", folder, "--out", model)[1]
    assert re.search(
        "Fitted intent to .*\nintent: the new model .* 2 simulated people left out", out
    )
    fitted, shipped = decode_parts(model)["intent"], load_parts()["intent"]
    changed = {name for name in shipped if not np.allclose(fitted[name], shipped[name], atol=1e-3)}
    assert {"pen", "gaze"} <= {name.partition(".")[0] for name in changed}


def test_a_model_is_scored_on_strokes_that_the_participants_own_mode_read(gazepen, tmp_path):
    folder, model = simulated(tmp_path / "compare", "compare", people=1), tmp_path / "model.npz"
    arrays = load_parts()["intent"]
    never = {name: 0 * each for name, each in arrays.items() if re.match(r"(pen|gaze)\.\d", name)}
    model.write_bytes(encode_parts({"intent": arrays | never}))
    figures = json.loads(
        gazepen("evaluate", folder, "--model", model, "--json")[1].splitlines()[-1]
    )
    shipped, given = figures["strokes"]["shipped"], figures["strokes"]["model"]
    assert np.sum(given["confusion"]) == np.sum(shipped["confusion"]) >= 30
    assert given["confusion"] != shipped["confusion"]
    assert figures["model"]["intent"]["standing"] == "untested"


def test_folders_are_pooled_and_a_copy_is_caught(gazepen, pen):
    first, second = sorted(each for each in pen.iterdir() if each.is_dir())
    whole = gazepen("evaluate", pen, "--quick", "--json")[1]
    assert gazepen("evaluate", first, second, "--quick", "--json")[1] == whole
    code, _, err = gazepen("evaluate", pen, second)
    assert (code, "hold the same sitting" in err) == (1, True)


def test_excluded_people_are_named_and_count_for_nothing(gazepen, pen, tmp_path):
    first, second = sorted(each.name for each in pen.iterdir() if each.is_dir())
    figures = json.loads(gazepen("evaluate", pen, "--quick", "--json", "--exclude", first)[1])
    assert [each["participant"]["id"] for each in figures["excluded"]] == [first]
    assert (figures["trials"], list(figures["five-fold"]["scores"]["gaze"])) == (45, [second])
    assert (
        f"{first}  "
        in gazepen("evaluate", pen, "--quick", "--exclude", first)[1].split("Excluded:")[1]
    )
    out = gazepen("train", pen, "--exclude", first, "--out", tmp_path / "model.npz")[1]
    assert f"Left out {first}" in out
    assert "to 45 simulated trials" in out
    code, _, err = gazepen("evaluate", pen, "--exclude", "nobody")
    assert (code, "no 'nobody' to exclude" in err) == (1, True)
