import numpy as np
import pytest

from gazepen.demo.driver import Driver
from gazepen.demo.panes.pen_calibration import PenCalibrationPane
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.errors import InputError
from gazepen.engine.pen.prediction.profile import Profile
from gazepen.engine.simulation.people import Person
from gazepen.engine.simulation.tasks import perform
from gazepen.engine.simulation.tracker import Tracker
from gazepen.engine.workspace.calibration.pen import MAX_CALIBRATION_S
from gazepen.engine.workspace.events import Key, Tick
from support.intent import events_of


class Pupil:
    def __init__(self, drift=(0, 0), **header):
        host = Driver(window=(1280, 720), **header).do("drift", offset=drift).workspace
        self.kept, self.stack = [], PaneStack(host.state.screen)
        self.pane = PenCalibrationPane(host, self.kept.append)
        self.stack.open(self.pane)
        self._drift, self._rng = drift, np.random.default_rng(0)

    def start(self):
        self.stack.press("Start")
        self.stack.draw()

    def follow_prompt(self):
        prompt, stack = self.pane.calibration.prompt, self.stack
        task = prompt.intent, prompt.start, prompt.end, stack.screen
        pen, gaze = perform(Person(looks_ahead=1), Tracker(), *task, self._rng, stack.now + 1)
        for event in events_of(pen, gaze - (0, *self._drift)):
            stack.handle(event)
        stack.handle(Tick(self.pane.calibration.next_s))


def test_a_whole_calibration_gives_a_profile_within_two_minutes():
    pupil = Pupil(drift=(250, -200))
    pupil.start()
    while pupil.pane.calibration.outcome is None:
        pupil.follow_prompt()
    outcome = pupil.pane.calibration.outcome
    assert pupil.kept == [outcome.profile]
    assert outcome.errors_after < outcome.errors_before / 2
    assert pupil.stack.now < MAX_CALIBRATION_S
    pupil.stack.press("Done")
    assert pupil.stack.panes == []


def test_the_calibration_says_when_its_time_ran_out():
    pupil = Pupil()
    pupil.start()
    pupil.follow_prompt()
    pupil.stack.handle(Tick(MAX_CALIBRATION_S))
    pupil.stack.press("Done")
    assert (pupil.stack.panes, pupil.kept) == ([], [])


def test_escape_leaves_with_nothing_changed():
    pupil = Pupil()
    pupil.start()
    pupil.follow_prompt()
    pupil.stack.handle(Key(pupil.stack.now, "escape"))
    assert (pupil.stack.panes, pupil.kept) == ([], [])


def test_a_frozen_profile_cannot_start():
    with pytest.raises(InputError, match="there are: Close"):
        Pupil(profile=Profile(frozen=True)).stack.press("Start")
