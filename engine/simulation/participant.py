"""A simulated person who sits a study, through the same runner and events as a real one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.random import Generator

from ..browsing.states import State
from ..events import Choose, Do, Event, Key, Pen, Tick
from ..events.actions import Use
from ..intent.stroke import GAZE_LEAD_IN_S, Intent
from ..numeric.geometry import Point
from ..numeric.samples import Samples
from ..study.browsing_trial import LEAST_DECISION_S, BrowsingTrial
from ..study.runner import Briefing, Form, Runner
from ..study.task_trials import SETTLE_S, UNDO, TaskTrial
from .browsing import Shopper, browse
from .people import Person
from .stream import events_of
from .tasks import perform
from .tracker import Tracker

READING_S = 1.5
BUTTON_S = 1.3
"""To point at a button and press it, as in the keystroke-level model of Card, Moran & Newell."""
CORRECTING_S = 0.6 + BUTTON_S
"""To notice a mistake, and then press a button."""
FORGETS_MODE = 0.05
"""The chance of starting a stroke without changing the mode. It is a guess."""
AIM_MM = 1.0
"""The spread of a stroke's two ends about where they should be."""

_TIME_DECIMALS, _PLACE_DECIMALS = 4, 1
_BEYOND_ROUNDING_S = 0.01


@dataclass
class Participant:
    person: Person
    shopper: Shopper
    tracker: Tracker
    rng: Generator
    now: float = 0.0

    @classmethod
    def sample(cls, rng: Generator) -> Participant:
        return cls(Person.sample(rng), Shopper.sample(rng), Tracker.sample(rng), rng)

    def sit(self, runner: Runner) -> None:
        while runner.showing is not None:
            self.act(runner)

    def act(self, runner: Runner) -> None:
        """Answers what is showing. Questionnaires get random answers, alike in all conditions."""
        match showing := runner.showing:
            case Briefing():
                runner.handle(Key(self._after(READING_S), "space"))
            case Form():
                runner.submit(self.rng.choice(showing.scale, len(showing.items)).tolist())
            case BrowsingTrial():
                self._browse(runner, showing)
            case TaskTrial():
                self._attempt(runner, showing)

    def _browse(self, runner: Runner, trial: BrowsingTrial) -> None:
        page, state = trial.workspace.catalog, cast(State, trial.step.task)
        regions = page.regions()
        duration_s = trial.limit_s or max(self.shopper.decision_s, 2 * LEAST_DECISION_S)
        looks = browse(
            self.shopper, state, page.catalog, regions, trial.screen, duration_s, self.rng
        )
        self._gaze(runner, looks.gaze)
        runner.handle(Tick(self._after(duration_s + _BEYOND_ROUNDING_S)))
        if looks.choice is not None:
            place = next(region.rect for region in regions if region.item == looks.choice).centre
            runner.handle(Pen(self.now, "down", *place))
            runner.handle(Pen(self.now, "up", *place))

    def _attempt(self, runner: Runner, trial: TaskTrial) -> None:
        """One stroke, and in a usability trial whatever it takes to put it right or back."""
        mode = Use(mode="ink" if trial.intent is Intent.DRAW else "command")
        must_switch = trial.step.condition == "button" and trial.workspace.state.mode != mode.mode
        if must_switch and self.rng.random() >= FORGETS_MODE:
            runner.handle(Do(self._watch(runner, trial.task.start, BUTTON_S), mode))
        for event in self._stroke(trial):
            if runner.showing is trial:
                runner.handle(event)
        end, chips = trial.task.end, trial.workspace.chips
        if trial.over_s is None and chips and trial.intent in chips.intents:
            runner.handle(Choose(self._watch(runner, end, CORRECTING_S), trial.intent))
        if trial.over_s is None:
            runner.handle(Do(self._watch(runner, end, CORRECTING_S), UNDO))
        else:
            runner.handle(Tick(self._watch(runner, end, SETTLE_S + _BEYOND_ROUNDING_S)))

    def _watch(self, runner: Runner, point: Point, seconds: float) -> float:
        """Looks at one place for a while, and gives the time after it."""
        self._gaze(runner, np.array([(0, *point), (seconds, *point)]))
        return self._after(seconds)

    def _gaze(self, runner: Runner, true_gaze: Samples) -> None:
        """Its times count from now."""
        gaze = self.tracker.record(true_gaze, runner.screen, self.rng)
        gaze[:, 0] += self.now
        for event in events_of(_rounded(gaze)):
            runner.handle(event)

    def _stroke(self, trial: TaskTrial) -> list[Event]:
        aims = [trial.task.start, trial.task.end]
        start, end = self.rng.normal(aims, AIM_MM * trial.screen.px_per_mm).tolist()
        down_s = self._after(GAZE_LEAD_IN_S)
        pen, gaze = perform(
            self.person, self.tracker, trial.intent, start, end, trial.screen, self.rng, down_s
        )
        events = events_of(_rounded(gaze), [_rounded(pen)])
        self.now = events[-1].t
        return events

    def _after(self, seconds: float) -> float:
        self.now = round(self.now + seconds, _TIME_DECIMALS)
        return self.now


def _rounded(samples: Samples) -> Samples:
    """With no more digits than a device gives, which halves the size of a recording."""
    times, places = samples[:, :1].round(_TIME_DECIMALS), samples[:, 1:].round(_PLACE_DECIMALS)
    return np.hstack([times, places])
