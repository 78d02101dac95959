"""Running `gazepen study`, with a simulated participant at its screens."""

import time

import numpy as np
import pygame
import pytest

from gazepen.demo.devices import tracking
from gazepen.demo.devices.gaze.source import TrackerSample
from gazepen.demo.dialogs.consent import ConsentDialog
from gazepen.demo.panes.calibration import CalibrationPane
from gazepen.demo.study.sitting_pane import SittingPane
from gazepen.demo.subcommands import study as command
from gazepen.demo.window import window as window_module
from gazepen.engine.errors import InputError
from gazepen.engine.eyes.gaze.validation import Quality
from gazepen.engine.study.participant import SimulatedParticipant
from gazepen.engine.study.runner import ClosingValidation
from gazepen.engine.study.trial import UNDO
from gazepen.engine.workspace.events import Do, Key, Tick
from gazepen.engine.workspace.events.actions import Use
from support.studies import NO_PRACTICE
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
    """Runs the command, with `at_sitting(stack, pane)` in place of the window's loop.

    With no `id`, `protocol` is a participant's file, which is opened as a file manager would.
    """

    def run_command(
        protocol, *options, id="P01", at_sitting=take_part, consent="Agree", quality=GOOD
    ):
        def run(window, pane):
            stack = window.stack
            if window.tracking:
                wait_until(lambda: window.tracking.status.connected)
            stack.open(pane)
            if isinstance(pane, SittingPane):
                at_sitting(stack, pane)
            elif isinstance(pane, CalibrationPane):
                validate(stack, quality)
            else:
                assert isinstance(pane, ConsentDialog) or not (tmp_path / f"study/{id}").exists()
                stack.press(consent if isinstance(pane, ConsentDialog) else pane._words.save)
            stack.close()

        monkeypatch.setattr(window_module.Window, "run", run)
        if id is None:
            return gazepen(protocol, *options)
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
    assert isinstance(pane, CalibrationPane)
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
