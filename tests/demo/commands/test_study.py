import json
import re
import time
import wave

import numpy as np
import pygame
import pytest

from gazepen.demo.commands import study as command
from gazepen.demo.devices import tracking
from gazepen.demo.devices.gaze.source import TrackerSample
from gazepen.demo.dialogs.consent import ConsentDialog
from gazepen.demo.screens.calibration import CalibrationScreen
from gazepen.demo.study import conductor
from gazepen.demo.study.sitting_screen import SittingScreen
from gazepen.demo.window import window as window_module
from gazepen.engine.errors import InputError
from gazepen.engine.events import Do, Gaze, Key, Pen, Tick
from gazepen.engine.events.actions import Use
from gazepen.engine.files.models import decode_parts, encode_parts
from gazepen.engine.files.shipped import load_parts
from gazepen.engine.gaze.validation import Quality
from gazepen.engine.script.files import read_script
from gazepen.engine.simulation.participant import SimulatedParticipant
from gazepen.engine.study import load_study
from gazepen.engine.study.folder import read_participant
from gazepen.engine.study.runner import Briefing, ClosingValidation, Form
from gazepen.engine.study.trial import UNDO
from support.studies import NO_PRACTICE, attempts, edited, only, written
from support.tracking import wait_until

SHORT = {
    "pen-tasks": [NO_PRACTICE, ("repeats = 10", "repeats = 2")],
    "catalog": [("seconds = 30", "seconds = 20"), ("seconds = 60", "seconds = 20")],
    "compare": [NO_PRACTICE, ("repeats = 3", "repeats = 1"), ("small = 52.5", "")],
}
GOOD, POOR = Quality(0.6, 0.2, 0.01), Quality(11, 0.2, 0.01)
CHOICE = 'kind = "choice"'


class Hands:
    """Stands between a simulated participant and the runner, so that they use the screens."""

    def __init__(self, stack, runner):
        self.stack, self.runner, self.words = stack, runner, runner.file.words

    @property
    def showing(self):
        return self.runner.showing

    def handle(self, event):
        if button := self._button_for(event):
            self.stack.now = event.t
            self.stack.press(button)
        else:
            self.stack.handle(event)

    def submit(self, answers):
        form = self.showing
        for number, question in enumerate(form.questionnaire.questions, 1):
            name = getattr(question, "choices", [f"Question {number}"])[0]
            self.stack.draw()
            if question.answers and name not in {
                control.name for control in self.stack.controls.shown
            }:
                self.stack.press(self.words.go_on)
            if question.answers:
                self.stack.press(name)
            else:
                self.stack.tell(lambda pane: pane.typed("Because."))
        self.stack.press(self.words.go_on)
        assert self.showing is not form

    def _button_for(self, event):
        words = self.words
        match event:
            case Do(action=Use(mode=mode)):
                return words.draw_mode if mode == "ink" else words.move_mode
            case Do(action=action) if action == UNDO:
                return words.undo
            case Key(key="return"):
                return words.catalog.choose if self.showing.confirms_opened else words.done
        return None


class QuietTracker:
    """A source that is connected until it is unplugged. The tests give the gaze themselves."""

    name, tells_eyes_apart = "1", False
    size_mm = head = calibrator = None
    plugged_in = True

    def __init__(self, options):
        pass

    @staticmethod
    def add_options(add):
        pass

    def connect(self):
        if not self.plugged_in:
            raise InputError("unplugged")

    def listen(self, deliver, stop):
        while self.plugged_in and not stop.wait(0.005):
            deliver(TrackerSample(time.perf_counter()))


@pytest.fixture
def study(gazepen, monkeypatch, tmp_path):
    """Runs the command, with `at_sitting(stack, pane)` in place of the window's loop."""

    def run_command(
        protocol, *options, id="P01", at_sitting=take_part, consent="Agree", quality=GOOD
    ):
        def run(window, pane):
            stack = window.stack
            if window.tracking:
                wait_until(lambda: window.tracking.status.connected)
            stack.open(pane)
            if isinstance(pane, SittingScreen):
                at_sitting(stack, pane)
            elif isinstance(pane, CalibrationScreen):
                validate(stack, quality)
            else:
                assert isinstance(pane, ConsentDialog) or not (tmp_path / "study" / id).exists()
                stack.press(consent if isinstance(pane, ConsentDialog) else pane._words.save)
            stack.close()

        monkeypatch.setattr(window_module.Window, "run", run)
        return gazepen(
            "study", protocol, "--participant", id, "--out", tmp_path / "study", *options
        )

    monkeypatch.setitem(tracking.SOURCES, "quiet", QuietTracker)
    for module in (command, window_module):
        monkeypatch.setattr(module, "has_display", lambda: pygame.display.init() or True)
    return run_command


def validate(stack, quality):
    """Ends the calibration screen that is showing with this result."""
    pane = stack.panes[-1]
    assert isinstance(pane, CalibrationScreen)
    pane.done = True
    pane._on_done(quality)
    stack.handle(Tick(stack.now))


def take_part(stack, pane, steps=1000):
    runner = pane.runner
    person = SimulatedParticipant.sample(np.random.default_rng(runner.store.sitting.order))
    drawn = set()
    while runner.showing is not None and (runner.step is None or runner.step.number <= steps):
        if (screen := (type(runner.showing), runner.step and runner.step.task)) not in drawn:
            drawn.add(screen)
            stack.draw()
        if isinstance(runner.showing, ClosingValidation):
            validate(stack, GOOD._replace(accuracy_deg=0.9))
        else:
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
    assert "SUS" in report.read_text(encoding="utf-8")

    session = read_participant(data / "P1")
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
    verdicts = [attempt.verdict for attempt in attempts(tmp_path / "study")]
    assert verdicts == ["done", "done", "interrupted", *["done"] * 4]


def test_the_tracker_its_validations_and_the_distance_are_kept(study, tmp_path):
    def lose_the_eyes(stack, pane):
        for point in ((9, 9), None):
            for _ in range(60):
                stack.handle(Gaze(stack.now + 1 / 60, point))
            frames.append(pygame.image.tobytes(stack.draw(), "RGB"))

    frames = []
    protocol = written(tmp_path, CHOICE)
    study(protocol, "--gaze", "quiet", "--distance-mm", 700, at_sitting=lose_the_eyes)
    assert frames[0] != frames[1]
    study(protocol, "--gaze", "quiet")
    (participant,) = load_study(tmp_path / "study").participants
    assert (participant.accuracy_deg, participant.final_accuracy_deg) == (0.6, 0.9)
    assert (participant.finished, participant.screen.distance_mm) == (True, 700)
    assert read_participant(tmp_path / "study/P01").first.tracker == QuietTracker.name


def test_the_study_waits_for_a_tracker_that_was_unplugged(study, tmp_path):
    def unplug_during_a_trial(stack, pane):
        def proceed():
            for event in (Tick(stack.now), *[Key(stack.now, "space")] * 2):
                stack.handle(event)

        proceed()
        pane._tracking.source.plugged_in = False
        wait_until(lambda: not pane._tracking.status.connected)
        proceed()
        stack.press("Continue")
        proceed()
        assert isinstance(pane.runner.showing, Briefing)

    study("catalog", "--gaze", "quiet", at_sitting=unplug_during_a_trial)
    (attempt,) = attempts(tmp_path / "study")
    assert attempt.verdict == "interrupted"


def test_a_message_is_spoken_until_it_is_dismissed(study, tmp_path):
    def listen(stack, pane):
        assert pygame.mixer.get_busy()
        stack.handle(Pen(stack.now + 1, "down", 9, 9))
        stack.handle(Pen(stack.now, "up", 9, 9))
        assert not pygame.mixer.get_busy()

    protocol = written(tmp_path, CHOICE, 'messages.welcome = { text = "Hi", audio = "a.wav" }')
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
    assert 'name = "catalog"' in (tmp_path / "mine.toml").read_text(encoding="utf-8")
    assert gazepen("study", "compare", "--save-as", tmp_path / "mine.toml")[0] == 1


@pytest.mark.parametrize(("settings", "quality"), [("", POOR), ("worst_validation_deg = 1", None)])
def test_nobody_starts_on_a_poor_validation(study, tmp_path, settings, quality):
    def try_to_go_on(stack, pane):
        assert not stack.press("Continue")
        for key in ("escape", "space", "space"):
            stack.handle(Key(stack.now, key))
        assert pane.runner.showing.name == "welcome"
        stack.press("Calibrate")
        validate(stack, GOOD)
        assert stack.press("Continue")
        take_part(stack, pane)

    protocol = written(tmp_path, CHOICE, settings)
    _, output, _ = study(protocol, "--gaze", "quiet", at_sitting=try_to_go_on, quality=quality)
    assert "Finished" in output
    assert load_study(tmp_path / "study").participants[0].accuracy_deg == 0.6


def test_a_form_is_handed_in_only_when_it_is_answered(study, tmp_path):
    def answer(stack, pane):
        stack.handle(Key(stack.now, "space"))
        assert not stack.press("Continue")
        stack.press("Right")
        stack.press("Continue")
        stack.draw()
        stack.tell(lambda pane: pane.typed("Not  sure?"))
        stack.handle(Key(stack.now, "backspace"))
        stack.press(".")
        assert (pane.takes_text, type(pane.runner.showing)) == (True, Form)
        stack.press("Continue")

    rest = """[questionnaires.you]
    questions = [
        { kind = "choice", text = "Which hand?", choices = ["Left", "Right"] },
        { kind = "text", text = "Why?" },
        { kind = "text", text = "And?" },
    ]
    [[blocks]]
    questionnaires = ["you"]"""
    study(written(tmp_path, CHOICE, rest=rest), at_sitting=answer)
    (answers,) = read_participant(tmp_path / "study/P01").answers
    assert answers.values == ("Right", None, "Not  sure.")


def test_markers_tell_when_each_trial_starts_and_ends(study, tmp_path, monkeypatch):
    class Outlet:
        def __init__(self, epoch_s):
            self.follow = self.close = lambda *_: None

        def publish(self, event, t, **fields):
            sent.append((event, t, fields))

    sent = []
    monkeypatch.setattr(conductor, "Markers", Outlet)
    monkeypatch.setattr(command, "import_lsl", lambda: None)
    protocol = written(tmp_path, CHOICE, "conditions.a = {}")
    study(protocol, "--lsl-markers", consent="Decline")
    assert sent == []
    study(protocol, "--lsl-markers")
    (attempt,) = attempts(tmp_path / "study")
    about = {"step": 1, "condition": "a", "task": "task", "practice": False}
    assert [(event, fields) for event, _, fields in sent] == [
        ("trial-start", about),
        ("trial-end", about | {"verdict": "done", "choice": attempt.choice}),
    ]
    assert sent[1][1] - sent[0][1] == pytest.approx(attempt.duration_s)


def test_every_word_on_screen_can_be_translated(study, gazepen, tmp_path, drawn_words):
    """With the protocol's own text in digits, any word on screen is English that was left."""
    gazepen("study", "words", "--save-as", words := tmp_path / "words.toml")
    keep_placeholders = re.compile(r"(?<=\s= \").*(?=\")")
    translated = keep_placeholders.sub(
        lambda text: "".join(["§", *re.findall(r"\{\w+\}", text[0])]), words.read_text("utf-8")
    )
    for key, sign in {"agree": "✓", "save": "✓", "choose": "1!", "done": "2!"}.items():
        translated = translated.replace(f'\n{key} = "§"', f'\n{key} = "{sign}"')
    words.write_text(translated, "utf-8")
    (tmp_path / "shop.csv").write_text("name,category,price\n1,3,$4\n2,3,$5\n6,7,$8\n")
    (tmp_path / "p.toml").write_text(
        """purpose = "0"
        include = ["words.toml"]
        scenes.shop = { kind = "catalog", file = "shop.csv" }
        trials.a = { instruction = "0", scene = "shop", goal = { kind = "choice" } }
        trials.b.instruction = "0"
        trials.b.mode = "button"
        trials.b.goal = { kind = "free", seconds = 9, may_finish = true }
        questionnaires.q.questions = [{ kind = "text", text = "0" }]
        blocks = [{ trials = ["a", "b"], questionnaires = ["q"] }]"""
    )

    def look_at_everything(stack, pane):
        for _ in range(2):
            stack.handle(Key(stack.now, "escape"))
            stack.draw()
        person = SimulatedParticipant.sample(np.random.default_rng(0))
        while not isinstance(pane.runner.showing, Form):
            person.act(Hands(stack, pane.runner))
            stack.draw()

    options = tmp_path / "p.toml", "--gaze", "quiet"
    _, output, errors = study(*options, at_sitting=look_at_everything, consent="✓")
    assert "Stopped before step 3" in output, errors
    assert {"1!", "2!", "q"} <= set(drawn_words)
    assert [line for line in drawn_words if re.search("[A-Za-z]{2}", line)] == []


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
