import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.demo.models import new_workspace
from gazepen.engine.pen.commands import TASKS, Intent
from gazepen.engine.pen.strokes.learner import Learner
from gazepen.engine.study.dataset import load_study
from gazepen.engine.study.runner import Briefing, Form
from gazepen.engine.workspace.events import Choose, Do, Gaze, Key, Pen, Tick, Touch
from gazepen.engine.workspace.events.actions import Edit, Resize, Use, Zoom
from gazepen.engine.workspace.script.files import read_script
from gazepen.engine.workspace.summary import summarise
from support.studies import NO_PRACTICE, Scripted, attempts, edited, only, shipped

ONCE = "repeats = 10", "repeats = 1"
NO_BUTTON = 'mode = "button"', ""


def verdicts(study):
    return [(attempt.step.number, attempt.verdict) for attempt in attempts(study)]


def test_a_scripted_participant_gets_through_pen_tasks(tmp_path):
    names = []
    with Scripted(tmp_path, edited(tmp_path, "pen-tasks", ONCE)) as person:
        while person.runner.step:
            names += person.read()
            person.perform()
        assert [*person.read(), person.showing] == ["goodbye", None]
    assert (names[0], names[11], len(names)) == ("welcome", "block", 27)
    study = load_study(tmp_path)
    assert (study.source, study.scales) == ("recorded", ("large", "medium", "small"))
    assert len({(trial.task, trial.scale) for trial in study.pen_trials}) == 15
    for trial in study.pen_trials:
        length_mm = math.hypot(*trial.stroke.shift) / trial.stroke.screen.px_per_mm
        assert length_mm == pytest.approx(shipped("pen-tasks").protocol.paths_mm[trial.scale])
        assert trial.task in trial.stroke.possible
        assert trial.stroke.gaze[0, 0] == pytest.approx(trial.stroke.pen[0, 0] - 1, abs=0.02)
    assert {attempt.measures["errors"] for attempt in attempts(tmp_path)} == {0}


@pytest.mark.parametrize("eyes", [None, (1e8, 1e8)])
def test_lost_gaze_repeats_a_trial_a_bounded_number_of_times(tmp_path, eyes):
    with Scripted(tmp_path, edited(tmp_path, "pen-tasks", NO_PRACTICE)) as person:
        for _ in range(3):
            person.perform(eyes)
            assert person.read()[0] == "posture"
        person.perform()
    assert verdicts(tmp_path) == [(1, "gaze-lost")] * 3 + [(2, "done")]
    study = load_study(tmp_path)
    assert (len(study.pen_trials), study.participants[0].repeated) == (1, 3)


@pytest.mark.parametrize(("silent_s", "verdict"), [(0.3, "done"), (0.6, "gaze-lost")])
def test_a_tracker_that_falls_silent_counts_as_lost(tmp_path, silent_s, verdict):
    with Scripted(tmp_path, shipped("pen-tasks")) as person:
        person.read()
        person.look(2)
        person.wait(silent_s)
        person.stroke(person.showing.task.start, person.showing.task.end)
        person.wait(1)
    assert verdicts(tmp_path) == [(1, verdict)]


def test_without_a_tracker_no_gaze_is_needed(tmp_path):
    with Scripted(tmp_path, shipped("pen-tasks"), tracker=None) as person:
        person.perform(eyes=None)
    assert [(each.verdict, each.valid_share) for each in attempts(tmp_path)] == [("done", None)]


def test_a_stroke_that_falls_short_is_made_again(tmp_path):
    with Scripted(tmp_path, shipped("pen-tasks")) as person:
        person.read()
        person.stroke(person.showing.task.start, person.runner.screen.rect.centre)
        person.wait(1)
        assert person.read() == ["missed", "drag"]
        person.perform()
    assert verdicts(tmp_path) == [(1, "missed"), (1, "done")]


@pytest.mark.parametrize("task", ["draw", "drag"])
def test_taps_and_a_bounce_of_the_pen_do_not_end_a_trial(tmp_path, task):
    with Scripted(tmp_path, edited(tmp_path, "pen-tasks", only(task), NO_PRACTICE)) as person:
        person.read()
        start, end = person.showing.task.start, person.showing.task.end
        middle = person.runner.screen.rect.centre
        person.tap((1500, 200))
        person.look(1)
        person.stroke(start, middle)
        person.runner.handle(Pen(person.now + 0.005, "down", *middle))
        person.look(0.7)
        person.runner.handle(Pen(person.now, "up", *end))
        person.look(1)
    (trial,) = load_study(tmp_path).pen_trials
    assert trial.stroke.pen[[0, -1], 1:].tolist() == [list(start), list(end)]


def test_resizing_the_window_starts_the_trial_again_at_its_new_size(tmp_path):
    with Scripted(tmp_path, shipped("pen-tasks")) as person:
        person.read()
        person.do(Resize((1280, 720), 3.8, 650))
        assert person.runner.shortfalls == []
        person.read()
        person.do(Resize((1000, 640), 3.8, 650))
        person.perform()
    assert verdicts(tmp_path) == [(1, "interrupted")] * 2 + [(1, "done")]
    assert [round(attempt.path_mm) for attempt in attempts(tmp_path)] == [210, 210, 179]
    assert person.runner.shortfalls == [
        "The screen is too small for the large path: it will be 179 mm long, not 210 mm."
    ]


def test_the_catalog_runs_for_its_times_and_until_a_choice(tmp_path):
    with Scripted(tmp_path, shipped("catalog")) as person:
        assert person.read() == ["welcome", "input"]
        page = person.showing.workspace.catalog
        radio = next(region.rect.centre for region in page.regions() if region.item == "Radio")
        person.tap(radio)
        person.stroke(radio, (900, 100))
        person.look(29)
        assert person.read() == ["decision"]
        person.tap(radio)
        person.look(100)
        person.tap(radio)
        assert person.read() == ["free-viewing"]
        person.look(61)
        assert person.read() == ["goodbye"]
    trials = load_study(tmp_path).catalog_trials
    assert [(trial.state, trial.choice) for trial in trials] == [
        ("input", None),
        ("decision", "Radio"),
        ("free-viewing", None),
    ]
    assert [round(attempt.duration_s) for attempt in attempts(tmp_path)] == [30, 101, 60]
    assert all(trial.regions == page.regions() for trial in trials)
    assert len({region.item for region in trials[0].regions}) == 16


def test_the_mode_button_counts_errors_false_commands_and_corrections(tmp_path):
    with Scripted(tmp_path, edited(tmp_path, "compare", only("draw"), NO_PRACTICE)) as person:
        assert person.read() == ["welcome", "button", "block", "draw"]
        task = person.showing.task
        person.do(Edit("undo"))
        person.do(Use(mode="command"))
        person.stroke((1500, 200), (1500, 600))
        person.stroke(task.start, task.end)
        person.wait(1)
        person.runner.handle(Key(person.now, "ctrl+z"))
        person.do(Use(mode="ink"))
        person.stroke(task.start, task.end, force="command")
        person.wait(1)
    (trial,) = load_study(tmp_path).trials
    assert trial.measures == {
        "time_s": pytest.approx(4.3),
        "completed": 1,
        "errors": 1,
        "false_commands": 1,
        "corrections": 1,
        "mode_switches": 2,
    }
    (attempt,) = attempts(tmp_path)
    assert [stroke.final for stroke in attempt.strokes] == [None, Intent.DRAW]


def test_a_chip_is_a_correction_and_the_replay_agrees(tmp_path, monkeypatch):
    in_doubt = dict.fromkeys(TASKS, 0.0) | {Intent.DRAW: 0.6, Intent.DRAG: 0.4}
    monkeypatch.setattr(Learner, "predict", lambda *_: in_doubt)
    file = edited(tmp_path, "compare", only("drag"), NO_PRACTICE, NO_BUTTON)
    with Scripted(tmp_path, file) as person:
        person.read()
        workspace, task = person.showing.workspace, person.showing.task
        person.do(Use(mode="command"))
        person.stroke(task.start, task.end)
        person.tap(workspace.chips.rects[Intent.DRAG].centre)
        person.wait(1)
    (attempt,) = attempts(tmp_path)
    counts = "completed", "errors", "false_commands", "corrections", "mode_switches"
    assert [attempt.measures[name] for name in counts] == [1, 1, 0, 1, 0]
    monkeypatch.undo()
    header, events = read_script(tmp_path / "P01/trials" / attempt.recording)
    replayed = new_workspace(header)
    for event in events:
        replayed.handle(event)
    assert summarise(replayed) == summarise(workspace)


def test_trials_time_out_and_each_condition_ends_with_both_questionnaires(tmp_path):
    file = edited(tmp_path, "compare", only("drag"), NO_PRACTICE, ("repeats = 3", "repeats = 1"))
    with Scripted(tmp_path, file) as person:
        while person.read() != ["goodbye"]:
            if not isinstance(person.showing, Form):
                person.wait(31)
                continue
            with pytest.raises(ValueError, match="not answers"):
                person.runner.submit([7] * 10)
            person.runner.submit([5, 1] * 5)
            person.runner.submit([0, 10, 20, 30, 40, 50])
    study = load_study(tmp_path)
    assert [trial.measures["completed"] for trial in study.trials] == [0] * 6
    assert [(each.condition, each.name, each.value) for each in study.ratings] == [
        (condition, *rating)
        for condition in ("button", "prediction", "overlay")
        for rating in (("sus", 100), ("tlx", 25))
    ]


def test_one_tap_dismisses_one_briefing_even_if_it_bounces(tmp_path):
    with Scripted(tmp_path, shipped("pen-tasks")) as person:
        person.tap((9, 9))
        for phase in ("down", "up"):
            person.runner.handle(Pen(person.now + 0.005, phase, 9, 9))
        assert (type(person.showing), person.showing.name) == (Briefing, "drag")


def test_a_finger_stands_in_for_the_pen_until_there_is_one(tmp_path):
    def swipe(start, end):
        person.wait(1)
        for phase, point in (("down", start), ("move", end), ("up", end)):
            person.wait(0.2)
            person.runner.handle(Touch(person.now, phase, 3, *point))
        person.wait(1)

    with Scripted(tmp_path, shipped("pen-tasks"), tracker=None) as person:
        for _ in ("welcome", "drag"):
            swipe((9, 9), (9, 9))
        swipe(person.showing.task.start, person.showing.task.end)
        person.read()
        person.runner.handle(Pen(person.now, "hover", 9, 9, device="pen"))
        swipe(person.showing.task.start, person.showing.task.end)
    assert verdicts(tmp_path) == [(1, "done"), (2, "interrupted")]


PLACES = st.sampled_from([(614.0, 400.0), (787.0, 500.0), (1305.0, 800.0), (1133.0, 700.0), (0, 0)])
EVENTS = st.one_of(
    st.tuples(st.just(Pen), st.sampled_from(["down", "move", "up", "hover", "cancel"]), PLACES).map(
        lambda each: (*each[:2], *each[2])
    ),
    st.tuples(st.just(Gaze), st.none() | PLACES),
    st.tuples(st.just(Key), st.sampled_from(["space", "return", "ctrl+z", "delete", "2", "e"])),
    st.tuples(st.just(Choose), st.sampled_from(Intent)),
    st.tuples(st.just(Do), st.sampled_from([Edit("delete"), Use(mode="command"), Zoom(2)])),
    st.tuples(st.just(Touch), st.sampled_from(["down", "move", "up"]), st.just(1), PLACES).map(
        lambda each: (*each[:3], *each[3])
    ),
    st.tuples(st.just(Tick)),
)


@given(
    st.sampled_from(["pen-tasks", "catalog", "compare", "adaptation", "sketching"]),
    st.lists(st.tuples(st.sampled_from([-0.01, 0, 0.2, 1, 20]), EVENTS), min_size=30, max_size=90),
)
def test_any_events_leave_a_study_that_loads(tmp_path_factory, kind, events):
    study = tmp_path_factory.mktemp("study")
    with Scripted(study, shipped(kind)) as person:
        person.read()
        for seconds, (event, *fields) in events:
            person.now += seconds
            if not isinstance(person.showing, Form):
                person.runner.handle(event(person.now, *fields))
    assert load_study(study).kind == kind
    recordings = sorted(path.name for path in study.rglob("*.jsonl"))
    assert recordings == sorted(attempt.recording for attempt in attempts(study))
    assert all(0 <= attempt.valid_share <= 1 for attempt in attempts(study))
