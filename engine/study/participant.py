"""A simulated person who sits a study, through the same runner and events as a real one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from numpy.random import Generator

from ..catalog.products import Catalog, Region
from ..errors import InputError
from ..eyes.browsing.states import State
from ..eyes.gaze.validation import overall, quality_at
from ..numeric.geometry import Point
from ..numeric.samples import Samples
from ..pen.commands import Intent
from ..pen.prediction.stroke import GAZE_LEAD_IN_S
from ..simulation.browsing import Shopper, browse, look_at
from ..simulation.people import Person
from ..simulation.stream import events_of
from ..simulation.tasks import perform
from ..simulation.tracker import Tracker
from ..workspace.events import Choose, Do, Event, Eye, Gaze, Key, Pen, Tick
from ..workspace.events.actions import Action
from .journal import Validation
from .questionnaires import Answer, NumberQuestion, Question, RankingQuestion
from .runner import Briefing, ClosingValidation, Form, Runner
from .trial import Trial

READING_S = 1.5
BUTTON_S = 1.3
"""The time to point at a button and press it, from Card, Moran & Newell's keystroke-level model."""
KEY_S = 0.2
"""The time to press a button that is already under a finger, or to notice a hold."""
CORRECTING_S = 0.6 + BUTTON_S
"""The time to notice a mistake and then press a button."""
SURVEYING_S = 5.0
"""The time to survey a page of many products, before choosing among a few."""
AIM_MM = 1.0
"""The spread of a stroke's two ends about where they should be."""
PRESSURE = 0.5
PUPIL_MM = 3.5
"""Constant pressure and pupil size, which are not modelled and only fill their columns."""
MOST_GOES = 5000
"""The most calls of `rehearse` in one trial. An hour of free work takes fewer."""

_TIME_DECIMALS, _PLACE_DECIMALS = 4, 1
_BEYOND_ROUNDING_S = 0.01
_FIXATION_S = 0.4
_VALIDATION_SPOTS = ((0.3, 0.3), (0.7, 0.3), (0.3, 0.7), (0.7, 0.7))


@dataclass
class SimulatedParticipant:
    """A simulated person, with a shopper's habits and an eye tracker, who sits a study."""

    person: Person
    shopper: Shopper
    tracker: Tracker
    rng: Generator
    now: float = 0.0
    tracked: bool = True
    """Whether the runner is given their gaze."""

    @classmethod
    def sample(cls, rng: Generator) -> SimulatedParticipant:
        return cls(Person.sample(rng), Shopper.sample(rng), Tracker.sample(rng), rng)

    def sit(self, runner: Runner) -> None:
        """Goes through the runner's whole protocol."""
        self.tracked = runner.store.sitting.tracker is not None
        if self.tracked:
            runner.validated(self._validation(runner))
        while runner.showing is not None:
            self.act(runner)

    def act(self, runner: Runner) -> None:
        """Answers what is showing. Questionnaires get random answers, alike in all conditions."""
        match showing := runner.showing:
            case Briefing():
                runner.handle(Key(self.after(showing.least_s + READING_S), "space"))
            case Form():
                runner.submit(list(map(self._answer, showing.questionnaire.questions)))
            case ClosingValidation():
                runner.validated(self._validation(runner))
            case Trial():
                TrialActor(self, runner, showing).finish()

    def after(self, seconds: float) -> float:
        """Advances the participant's clock, and returns the new time."""
        self.now = round(self.now + seconds, _TIME_DECIMALS)
        return self.now

    def _answer(self, question: Question) -> Answer:
        if isinstance(question, RankingQuestion):
            return tuple(self.rng.permutation(question.choices).tolist())
        if isinstance(question, NumberQuestion):
            low, high = question.range
            number = float(self.rng.uniform(low, high))
            return max(math.floor(number), math.ceil(low)) if question.whole else number
        answers = question.answers or ["A simulated answer."]
        return answers[int(self.rng.integers(len(answers)))]

    def _validation(self, runner: Runner) -> Validation:
        screen, qualities = runner.screen, []
        for across, down in _VALIDATION_SPOTS:
            spot = across * screen.width_px, down * screen.height_px
            gaze = self.tracker.record(np.array([(0, *spot), (1, *spot)]), screen, self.rng)
            qualities.append(quality_at(spot, gaze[:, 1:], screen))
        return Validation.of(overall(qualities))


class TrialActor:
    """A simulated participant at one trial, who does what that trial's `rehearse` asks."""

    def __init__(self, participant: SimulatedParticipant, runner: Runner, trial: Trial) -> None:
        self.rng = participant.rng
        self._me = participant
        self._runner = runner
        self._trial = trial
        self._tracked = participant.tracked
        self._looking_at = trial.screen.rect.centre

    def finish(self) -> None:
        trial = self._trial
        for _ in range(MOST_GOES):
            if self._runner.showing is not trial:
                return
            if trial.over_s is None:
                trial.rehearse(self)
            else:
                self._send(Tick(self._watch(trial.settle_s + _BEYOND_ROUNDING_S)))
        raise InputError(f"a simulated participant found no way to finish {trial.step.task}")

    def stroke(
        self, intent: Intent, start: Point, end: Point, *, barrel: bool = False, hold_s: float = 0
    ) -> bool:
        me, trial = self._me, self._trial
        start, end = self.rng.normal([start, end], AIM_MM * trial.screen.px_per_mm).tolist()
        if barrel or hold_s:
            self._watch(KEY_S)
        down_s = me.after(GAZE_LEAD_IN_S)
        pen, gaze = perform(
            me.person, me.tracker, intent, start, end, trial.screen, self.rng, down_s
        )
        if hold_s:
            pen[1:, 0] += hold_s
            gaze[gaze[:, 0] > down_s, 0] += hold_s
        events = events_of(_rounded(gaze), [_rounded(pen)])
        if barrel:
            events = [replace(e, force="command") if type(e) is Pen else e for e in events]
        me.now, self._looking_at = events[-1].t, end
        self._send(*events)
        chips = trial.workspace.chips
        latest = [reading.number for reading in trial.strokes[-1:]]
        offered = chips and chips.number in latest and intent in chips.intents
        if offered and not self._has_made(intent):
            self._send(Choose(self._watch(CORRECTING_S), intent))
        return self._has_made(intent)

    def tap(self, point: Point) -> None:
        self._send(Pen(self._me.now, "down", *point), Pen(self._me.now, "up", *point))

    def press(self, action: Action) -> None:
        self._send(Do(self._watch(BUTTON_S), action))

    def confirm(self) -> None:
        self._send(Key(self._watch(BUTTON_S), "return"))

    def glance(self, points: Sequence[Point], seconds: float) -> None:
        count = max(math.ceil(seconds / _FIXATION_S), 1)
        visited = [points[index] for index in self.rng.integers(len(points), size=count)]
        seconds = max(seconds, _FIXATION_S)
        self._look(look_at(visited, [seconds / count] * count, self._trial.screen), seconds)

    def browse(
        self,
        state: State,
        catalog: Catalog,
        regions: Sequence[Region],
        seconds: float | None,
    ) -> str | None:
        shopper, screen = self._me.shopper, self._trial.screen
        seconds = seconds or SURVEYING_S + shopper.decision_s * self.rng.lognormal(0, 0.3)
        looks = browse(shopper, state, catalog, regions, screen, seconds, self.rng)
        self._look(looks.gaze, seconds)
        return looks.choice

    def _has_made(self, intent: Intent) -> bool:
        return any(reading.meaning is intent for reading in self._trial.strokes[-1:])

    def _watch(self, seconds: float) -> float:
        """Keeps looking at one place for `seconds`, and returns the time afterwards."""
        self._look(np.array([(0, *self._looking_at), (seconds, *self._looking_at)]), seconds)
        return self._me.now

    def _look(self, true_gaze: Samples, seconds: float) -> None:
        """Looks along a path whose times count from now. With no tracker, the pen hovers there."""
        me = self._me
        gaze = me.tracker.record(true_gaze, self._trial.screen, self.rng)
        gaze[:, 0] += me.now
        events = events_of(_rounded(gaze))
        if not self._tracked:
            seen = (e for e in events if type(e) is Gaze)
            events = [Pen(e.t, "hover", *e.point) for e in seen if e.point]
        self._send(*events, Tick(me.after(seconds + _BEYOND_ROUNDING_S)))

    def _send(self, *events: Event) -> None:
        for event in events:
            if self._runner.showing is self._trial and (self._tracked or type(event) is not Gaze):
                self._runner.handle(_as_devices_give(event))


def _as_devices_give(event: Event) -> Event:
    if type(event) is Gaze:
        eye = Eye(event.point, PUPIL_MM if event.point else None)
        return Gaze(event.t, event.point, (eye, eye))
    return replace(event, pressure=PRESSURE, device="pen") if type(event) is Pen else event


def _rounded(samples: Samples) -> Samples:
    """The samples rounded to a device's precision, which halves the size of a recording."""
    times, places = samples[:, :1].round(_TIME_DECIMALS), samples[:, 1:].round(_PLACE_DECIMALS)
    return np.hstack([times, places])
