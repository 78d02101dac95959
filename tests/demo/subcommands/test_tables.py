import csv
import gzip
import json
import re
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.demo.study.protocols import INCLUDABLE
from gazepen.engine.study.export.bids import evenly_sampled
from gazepen.engine.workspace.events import Eye, Gaze, Pen
from support.studies import NO_PRACTICE, Scripted, edited, only, shipped, written


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))


@pytest.fixture
def tables(tmp_path, gazepen):
    def export(*options, out="out"):
        assert gazepen("tables", tmp_path / "study", *options, "--out", tmp_path / out)[0] == 0
        return tmp_path / out

    return export


@pytest.fixture
def exported(tmp_path, tables):
    with Scripted(tmp_path / "study", edited(tmp_path, "pen-tasks", NO_PRACTICE), "007") as person:
        person.perform(eyes=None)
        person.perform(eyes=(300, 200))
    return tables()


def test_the_tables_hold_every_attempt_stroke_and_sample(exported):
    trials = rows(exported / "trials.csv")
    assert [(row["participant"], row["step"], row["verdict"], row["counts"]) for row in trials] == [
        ("sub-007", "1", "gaze-lost", "0"),
        ("sub-007", "1", "done", "1"),
    ]
    assert [row["exposure"] for row in trials] == ["1", "2"]
    recordings = [row["recording"] for row in trials]
    assert [row["recording"] for row in rows(exported / "strokes.csv")] == recordings
    samples = rows(exported / "samples.csv")
    gaze = {(row["recording"], row["x_px"]) for row in samples if row["stream"] == "gaze"}
    assert gaze == {(recordings[0], ""), (recordings[1], "300.0")}
    phases = [row["phase"] for row in samples if row["stream"] == "pen"]
    assert phases == ["down", *["move"] * 60, "up"] * 2


def test_bids_gaze_is_continuous_and_on_the_clock_of_the_events(exported):
    def file(ending):
        return exported / "bids/sub-007/beh" / f"sub-007_task-pentasks_run-1_{ending}"

    sidecar = json.loads(file("recording-eye1_physio.json").read_text())
    assert sidecar["Columns"] == ["timestamp", "x_coordinate", "y_coordinate"]
    assert (sidecar["PhysioType"], sidecar["RecordedEye"]) == ("eyetrack", "cyclopean")
    assert sidecar["SamplingFrequency"] == pytest.approx(60, rel=0.01)
    text = gzip.decompress(file("recording-eye1_physio.tsv.gz").read_bytes()).decode()
    gaze = np.loadtxt(text.replace("n/a", "nan").splitlines(), delimiter="\t")
    regular = sidecar["StartTime"] + np.arange(len(gaze)) / sidecar["SamplingFrequency"]
    assert gaze[:, 0] == pytest.approx(regular, abs=1 / 60)
    first_seen = gaze[np.isfinite(gaze[:, 1])][0]
    onset_s = float(rows(file("events.tsv"))[1]["onset"])
    assert first_seen == pytest.approx([onset_s + 1 / 60, 300, 200], abs=1e-3)
    screen = json.loads(file("events.json").read_text())["StimulusPresentation"]
    assert screen["ScreenSize"] == pytest.approx([0.505, 0.316], abs=1e-3)
    assert (screen["ScreenDistance"], screen["ScreenOrigin"]) == (0.65, ["top", "left"])


def test_an_earlier_export_is_not_overwritten(exported, tmp_path, gazepen):
    code, _, errors = gazepen("tables", tmp_path / "study", "--out", exported)
    assert (code, "already exists" in errors) == (1, True)


def test_answers_are_exported_and_a_question_cannot_be_a_formula(tmp_path, tables):
    changes = only("drag"), NO_PRACTICE, ("repeats = 3", "repeats = 1")
    changes += (('"sus", "tlx"]\n\n#', '"sus.toml", "tlx"]\n#'),)
    sus = INCLUDABLE["sus"].read_text("utf-8").replace("I think that", "=1+é")
    (tmp_path / "sus.toml").write_text(sus, "utf-8")
    with Scripted(
        tmp_path / "study", edited(tmp_path, "compare", *changes), tracker=None
    ) as person:
        for _ in range(2):
            person.read()
            person.wait(31)
        person.runner.submit([4, 1] * 5)
    out = tables()
    answers = rows(out / "answers.csv")
    assert [row["answer"] for row in answers] == ["4", "1"] * 5
    assert answers[0]["question"].startswith("'=1+é")
    assert [row["score"] for row in rows(out / "scores.csv")] == ["87.5"]
    assert not list(out.rglob("*eye*physio*"))


def test_someone_who_only_consented_is_listed_but_has_no_runs(tmp_path, tables):
    with Scripted(tmp_path / "study", shipped("catalog")):
        pass
    out = tables()
    assert [row["trials"] for row in rows(out / "participants.csv")] == ["0"]
    assert not list(out.rglob("sub-*"))


def test_every_file_from_simulated_people_says_so(tmp_path, tables, gazepen):
    gazepen("simulate", "catalog", "--people", 1, "--out", tmp_path / "study")
    files = [path for path in tables().rglob("*.*") if path.suffix != ".gz"]
    assert len(files) >= 9
    assert [path.name for path in files if "simulated" not in path.read_text("utf-8")] == []


@given(st.lists(st.sampled_from([0, 0.0099, 0.01, 0.0101, 0.03, 2]), min_size=1))
def test_filling_gaps_keeps_every_sample_in_order(steps):
    times = np.cumsum([0, 0.01, *steps])
    gaze = np.column_stack([times, np.arange(len(times)), times])
    even = evenly_sampled(gaze)
    assert even[np.isfinite(even[:, 1])].tolist() == gaze.tolist()
    assert (np.diff(even[:, 0]) >= 0).all()


def test_fixations_saccades_and_regions_follow_an_object_that_moves(tmp_path, tables):
    goal = 'kind = "place", object = "photo", at_mm = [0, 40]'
    settings = 'conditions.a.mode = "given"'
    with Scripted(tmp_path / "study", written(tmp_path, goal, settings)) as person:
        person.read()
        photo, memo, goal = person.place(-60, 0), person.place(0, -60), person.place(0, 40)
        person.look(0.5, photo)
        person.look(0.2, memo)
        person.stroke(photo, goal, eyes=memo)
        person.look(0.6, goal)
    out = tables()
    looks = groupby(row["region"] for row in rows(out / "fixations.csv"))
    assert [region for region, _ in looks] == ["photo", "memo", "photo"]
    amplitudes = [float(row["amplitude_deg"]) for row in rows(out / "saccades.csv")]
    assert amplitudes == pytest.approx([7.5, 8.8], abs=0.1)
    regions = {row["region"]: row for row in rows(out / "regions.csv")}
    assert [regions[name]["visits"] for name in ("photo", "memo", "rows")] == ["2", "1", "0"]
    assert (regions["memo"]["condition"], float(regions["memo"]["width_px"])) == ("a", 190)
    assert rows(out / "trials.csv")[0]["condition"] == "a"


def test_each_eye_and_the_pressure_reach_the_tables_and_bids(tmp_path, tables):
    goal = 'kind = "free", seconds = 1'
    with Scripted(tmp_path / "study", written(tmp_path, goal, 'mode = "given"')) as person:
        person.read()
        eyes = Eye((299, 200), 3.1), Eye(None)
        for tick, phase in enumerate(("down", "move", "up"), 1):
            person.runner.handle(Gaze(person.now + tick / 100, (299, 200), eyes))
            person.runner.handle(Pen(person.now + tick / 100, phase, 20 * tick, 9, pressure=0.25))
        person.wait(2)
    out = tables()
    pen, *_, gaze = rows(out / "samples.csv")
    assert (pen["pressure"], pen["left_valid"]) == ("0.25", "")
    assert list(gaze.values())[-8:] == ["299.0", "200.0", "1", "3.1", "", "", "0", ""]

    def physio(label):
        (path,) = out.rglob(f"*recording-{label}_physio.json")
        line = gzip.decompress(path.with_suffix(".tsv.gz").read_bytes()).decode().splitlines()[0]
        sidecar = json.loads(path.read_text())
        cells = dict(zip(sidecar["Columns"], line.split("\t"), strict=True))
        return (
            sidecar.get("RecordedEye"),
            cells.get("pupil_size"),
            cells.get("valid", cells.get("pressure")),
        )

    assert physio("eye2") == ("left", "3.1", "1")
    assert physio("eye3") == ("right", "n/a", "0")
    assert physio("pen") == (None, None, "0.25")


QUESTIONS = """
[questionnaires.about]
questions = [
    { kind = "text", text = "Remarks?" },
    { kind = "number", text = "Postal code?" },
    { kind = "ranking", text = "Best?", choices = ["a", "b"] },
    { kind = "scale", text = "Fun?" },
]
[[blocks]]
trials = ["task"]
questionnaires = ["about"]
"""


@pytest.fixture
def two_folders(tmp_path):
    """Two people who answered questions. The second, in another folder, met a new wording."""
    path = written(tmp_path, 'kind = "free", seconds = 1', rest=QUESTIONS)
    for folder, id in ("study", "JaneDoe"), ("other", "Kim-77"):
        with Scripted(tmp_path / folder, path, id, tracker="Tobii TPSP1-0102") as person:
            person.read()
            person.look(1.2)
            person.runner.submit(["I live in Leeds", 90210, ("b", "a"), 6])
        path.write_text(path.read_text("utf-8").replace("To test.", "Agreed 2031-05-06."), "utf-8")
    return tmp_path / "other"


def test_folders_are_pooled_and_the_exclusion_rules_apply(tables, two_folders, gazepen):
    out = tables(two_folders)
    answers = [(row["answer"], row["ranked"]) for row in rows(out / "answers.csv")]
    assert (
        answers == [("I live in Leeds", ""), ("90210", ""), ("1", "b"), ("2", "a"), ("6", "")] * 2
    )
    (amendment,) = rows(out / "amendments.csv")
    assert (amendment["participant"], amendment["setting"]) == ("sub-Kim77", "purpose")

    fewer = tables(two_folders, "--exclude", "JaneDoe", out="fewer")
    assert ("JaneDoe" in everything_in(fewer), "Kim77" in everything_in(fewer)) == (False, True)
    code, _, err = gazepen("tables", two_folders, two_folders, "--out", out / "twice")
    assert (code, "hold the same sitting" in err) == (1, True)


def everything_in(folder):
    """The names and the contents of all the files."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    contents = (
        gzip.decompress(p.read_bytes()) if p.suffix == ".gz" else p.read_bytes() for p in files
    )
    return " ".join([*(str(p.relative_to(folder)) for p in files), *map(bytes.decode, contents)])


def test_an_anonymised_set_holds_no_id_date_or_typed_answer(tables, two_folders):
    secrets = "Jane", "Kim", "Leeds", ",90210", "2031-05", "TPSP1"
    plain = everything_in(tables(two_folders))
    out = tables(two_folders, "--anonymise", out="public")
    assert [(each in plain, each in everything_in(out)) for each in secrets] == [(True, False)] * 6
    assert not re.search(r"\d{4}-\d\d-\d\d", everything_in(out))

    people = rows(out / "participants.csv")
    assert {row["order"] + row["seed"] for row in people} == {""}
    codes = [row["participant"] for row in people]
    assert codes == sorted(path.name for path in (out / "bids").glob("sub-*"))
    assert [row["answer"] for row in rows(out / "answers.csv")] == ["", "", "1", "2", "6"] * 2


def test_with_no_tracker_regions_come_from_hovering_and_say_so(tmp_path, tables):
    path = written(tmp_path, 'kind = "free", seconds = 3')
    with Scripted(tmp_path / "study", path, tracker=None) as person:
        person.read()
        for place, seconds in ((-60, 0), 1.5), ((0, -60), 0.7), ((-60, 0), 1):
            person.runner.handle(Pen(person.now, "hover", *person.place(*place)))
            person.wait(seconds)
    out = tables()
    regions = {row["region"]: row for row in rows(out / "regions.csv")}
    assert {row["measured_by"] for row in regions.values()} == {"hover"}
    dwell_s = [float(regions[name]["dwell_s"]) for name in ("photo", "memo", "rows")]
    assert dwell_s == pytest.approx([2.1, 0.7, 0], abs=0.2)
    assert rows(out / "fixations.csv") == []


def test_a_table_says_which_state_and_suggestion_appeared_when(tmp_path, tables, gazepen):
    path = written(tmp_path, 'kind = "free", seconds = 20', scene="shop")
    gazepen("simulate", path, "--people", 1, "--out", tmp_path / "study")
    (recording,) = (tmp_path / "study").rglob("*.jsonl")
    replayed = json.loads(gazepen("replay", recording, "--json")[1])["catalog"]
    changes = rows(tables() / "browsing.csv")
    for change, key, field in ("state", "states", "state"), ("suggestion", "adaptations", "kind"):
        found = [(float(row["t_s"]), row[change]) for row in changes if row["change"] == change]
        assert found == [(pytest.approx(each["t"]), each[field]) for each in replayed[key]] != []


def test_an_attempt_that_a_crash_cut_short_is_listed_before_its_retry(tmp_path, tables):
    path = written(tmp_path, 'kind = "free", seconds = 1')
    with Scripted(tmp_path / "study", path) as person:
        person.read()
        person.look(0.5)
    journal = tmp_path / "study/P01/sitting-1.ndjson"
    journal.write_bytes(journal.read_bytes().splitlines(keepends=True)[0])
    with Scripted(tmp_path / "study", path) as person:
        person.read()
        person.look(1.2)
    out = tables()
    for attempts in (
        rows(out / "trials.csv"),
        [rows(each)[0] for each in sorted(out.rglob("*events.tsv"))],
    ):
        assert [(a["verdict"], a["exposure"]) for a in attempts] == [
            ("cut-short", "1"),
            ("done", "2"),
        ]
