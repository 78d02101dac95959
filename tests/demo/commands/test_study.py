import json
import wave

import numpy as np
import pygame
import pytest

from gazepen.demo.commands import study as command
from gazepen.demo.dialogs.consent import ConsentDialog
from gazepen.demo.screens.calibration import CalibrationScreen
from gazepen.demo.study.sitting_screen import SittingScreen
from gazepen.demo.window import window as window_module
from gazepen.engine.events import Do, Gaze, Key, Pen, Tick
from gazepen.engine.files.models import decode_parts
from gazepen.engine.gaze.validation import Quality
from gazepen.engine.script.files import read_script
from gazepen.engine.simulation.participant import Participant
from gazepen.engine.study.dataset import load_study
from gazepen.engine.study.folder import read_session
from gazepen.engine.study.runner import Briefing
from gazepen.engine.study.task_trials import UNDO
from support.studies import NO_PRACTICE, edited, only
from support.tracking import wait_until

SHORT = {
    "pen-tasks": [NO_PRACTICE, ("repeats = 10", "repeats = 2")],
    "catalog": [("input_s = 30", "input_s = 20"), ("viewing_s = 60", "viewing_s = 20")],
    "compare": [NO_PRACTICE, ("repeats = 3", "repeats = 1"), ("small = 52.5", "")],
}


class Hands:
    """Stands between a simulated participant and the runner, so that they use the screens."""

    def __init__(self, stack, runner):
        self.stack, self.runner, self.screen = stack, runner, runner.screen

    @property
    def showing(self):
        return self.runner.showing

    def handle(self, event):
        if type(event) is Do:
            self.stack.now = event.t
            mode = event.action != UNDO and event.action.mode
            self.stack.press({"ink": "Draw", "command": "Move", False: "Undo"}[mode])
        else:
            self.stack.handle(event)

    def submit(self, answers):
        form = self.showing
        for number in range(len(answers)):
            self.stack.press("Continue")
            assert self.showing is form
            self.stack.press(f"Question {number + 1}")
        self.stack.press("Continue")


@pytest.fixture
def study(gazepen, monkeypatch, tmp_path):
    """Runs the command, with `at_sitting(stack, pane)` in place of the window's loop."""

    def run_command(protocol, *options, id="P01", at_sitting=take_part, consent="Agree"):
        def run(window, pane):
            stack = window.stack
            stack.open(pane)
            if isinstance(pane, SittingScreen):
                at_sitting(stack, pane)
            elif isinstance(pane, CalibrationScreen):
                pane._on_done(Quality(0.6, 0.2, 0.01))
                stack.press("Close")
            else:
                assert isinstance(pane, ConsentDialog) or not (tmp_path / "study" / id).exists()
                stack.press(consent if isinstance(pane, ConsentDialog) else "Save")
            stack.close()

        monkeypatch.setattr(window_module.Window, "run", run)
        return gazepen(
            "study", protocol, "--participant", id, "--out", tmp_path / "study", *options
        )

    for module in (command, window_module):
        monkeypatch.setattr(module, "has_display", lambda: pygame.display.init() or True)
    return run_command


def take_part(stack, pane, steps=1000):
    runner = pane.runner
    person = Participant.sample(np.random.default_rng(runner.store.sitting.order))
    drawn = set()
    while runner.showing is not None and (runner.step is None or runner.step.number <= steps):
        if (screen := (type(runner.showing), runner.step and runner.step.task)) not in drawn:
            drawn.add(screen)
            stack.draw()
        person.act(Hands(stack, runner))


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
    recording = next(data.rglob("*-drag-small.jsonl")).read_text()
    script.write_text(recording.replace('"mode":"command"', '"mode":"predict"'))
    shipped, trained = (
        printed(gazepen("replay", script, "--json", "--predictor", "paper", *options))["strokes"][0]
        for options in ([], ["--model", model])
    )
    assert trained["outcome"] == "drag"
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
    assert [list(region.values()) for region in trained["regions"]] == json.loads(
        json.dumps(regions)
    )
    assert str(tmp_path.anchor) not in read_script(recording).header.catalog[0].image


def test_compare_from_a_trained_model_to_a_report(study, gazepen, tmp_path):
    simulated, model, report = tmp_path / "simulated", tmp_path / "m.npz", tmp_path / "report.html"
    protocol = edited(tmp_path, "pen-tasks", NO_PRACTICE)
    gazepen("simulate", protocol, "--people", 2, "--repeats", 2, "--out", simulated)
    assert gazepen("train", simulated, "--out", model)[0] == 0
    data = conduct(study, tmp_path, "compare", 2, "--model", model)

    measures = printed(gazepen("evaluate", data, "--json", "--report", report))["measures"]
    assert measures["completed"]["conditions"]["button"] == {"mean": 1, "margin": 0, "people": 2}
    assert measures["sus"]["conditions"]["overlay"]["mean"] == 50
    assert "Paired tests" in report.read_text(encoding="utf-8")

    session = read_session(data / "P1")
    for attempt in session.attempts[:5]:
        header = read_script(session.recording(attempt)).header
        assert decode_parts(header.model).keys() == decode_parts(model).keys()
        replayed = printed(gazepen("replay", session.recording(attempt), "--json"))["strokes"]
        assert [each["outcome"] for each in replayed] == [each.outcome for each in attempt.strokes]


def test_nothing_is_stored_without_consent(study, tmp_path):
    assert "nothing was stored" in study("catalog", consent="Decline")[1]
    assert not (tmp_path / "study").exists()


def test_stopping_and_resuming(study, tmp_path):
    def stop_during_the_third_trial(stack, pane):
        take_part(stack, pane, steps=2)
        for key in ("space", "escape", "space"):
            stack.handle(Key(stack.now, key))
        stack.press("Stop")
        assert pane.done

    protocol = edited(tmp_path, "pen-tasks", *SHORT["pen-tasks"], only("draw"))
    assert "before step 3 of 6" in study(protocol, at_sitting=stop_during_the_third_trial)[1]
    assert "began with --seed" in study(protocol, "--order", 4)[2]
    _, output, errors = study(protocol)
    assert ("Finished" in output, "P01 resumes at step 3" in errors) == (True, True)
    assert "already finished" in study(protocol)[2]
    verdicts = [attempt.verdict for attempt in read_session(tmp_path / "study/P01").attempts]
    assert verdicts == ["done", "done", "interrupted", *["done"] * 4]


def test_the_tracker_its_calibration_and_the_screen_are_stored(study, tmp_path, tobii, monitors):
    def lose_the_eyes(stack, pane):
        for point in ((9, 9), None):
            for _ in range(60):
                stack.handle(Gaze(stack.now + 1 / 60, point))
            frames.append(pygame.image.tobytes(stack.draw(), "RGB"))

    frames = []
    study("catalog", "--gaze", "tobii", "--distance-mm", 700, at_sitting=lose_the_eyes)
    assert frames[0] != frames[1]
    (participant,) = load_study(tmp_path / "study").participants
    assert (participant.accuracy_deg, participant.screen.distance_mm) == (0.6, 700)
    assert "Tobii" in read_session(tmp_path / "study/P01").first.tracker


def test_the_study_waits_for_a_tracker_that_was_unplugged(study, tmp_path, tobii, monitors):
    def unplug_during_a_trial(stack, pane):
        def proceed():
            for event in (Tick(stack.now), *[Key(stack.now, "space")] * 2):
                stack.handle(event)

        proceed()
        tobii.unplug()
        wait_until(lambda: not pane._tracking.status.connected)
        proceed()
        stack.press("Continue")
        proceed()
        assert isinstance(pane.runner.showing, Briefing)

    study("catalog", "--gaze", "tobii", at_sitting=unplug_during_a_trial)
    (attempt,) = read_session(tmp_path / "study/P01").attempts
    assert attempt.verdict == "interrupted"


def test_a_message_is_spoken_until_it_is_dismissed(study, tmp_path):
    def listen(stack, pane):
        assert pygame.mixer.get_busy()
        stack.handle(Pen(stack.now + 1, "down", 9, 9))
        stack.handle(Pen(stack.now, "up", 9, 9))
        assert not pygame.mixer.get_busy()

    protocol = edited(
        tmp_path, "catalog", ("welcome.text", 'welcome.audio = "a.wav"\nwelcome.text')
    )
    (tmp_path / "a.wav").write_text("no sound")
    assert "a.wav: this cannot be played" in study(protocol)[2]
    with wave.open(str(tmp_path / "a.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000 * 60))
    assert "Stopped" in study(protocol, at_sitting=listen)[1]


def test_without_a_display_it_says_so(gazepen, tmp_path):
    code, _, errors = gazepen("study", "compare", "--participant", "P01", "--out", tmp_path / "s")
    assert (code, "needs a display" in errors, (tmp_path / "s").exists()) == (1, True, False)


def test_a_protocol_can_be_copied_but_not_over_a_file(gazepen, tmp_path):
    assert gazepen("study", "catalog", "--save-as", tmp_path / "mine.toml")[0] == 0
    assert 'kind = "catalog"' in (tmp_path / "mine.toml").read_text(encoding="utf-8")
    assert gazepen("study", "compare", "--save-as", tmp_path / "mine.toml")[0] == 1
