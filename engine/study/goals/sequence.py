"""Several goals in a row, in one trial, and the time that is lost at each switch between them."""

import dataclasses
from bisect import bisect_left
from collections.abc import Sequence
from statistics import fmean
from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from ...document.objects.base import CanvasObject
from ...numeric.geometry import Point
from ...pen.commands import Intent
from ...pen.strokes.holds import STILL_MM
from ...pen.strokes.reading import Reading
from ...workspace.events import Do
from ...workspace.events.actions import Use
from ..assets import Assets
from ..attempt import Attempt, GoalRecord, StrokeRecord
from ..scenes.base import SceneContext, TrialScene
from ..scenes.canvas import fitting, placed, shown_scale
from ..schema import at
from ..trial import Trial, TrialContext
from .base import Goal
from .line import LineGoal
from .manipulation import Manipulation, ManipulationTrial, canvas_objects
from .place import PlaceGoal
from .scroll import ScrollGoal
from .size import SizeGoal

MAX_GOALS = 50


class SequenceGoal(Goal, frozen=True, kw_only=True, tag="sequence"):
    """Reach these goals in turn. All their guides show from the start."""

    goals: Annotated[
        tuple[PlaceGoal | SizeGoal | ScrollGoal | LineGoal, ...],
        Meta(min_length=2, max_length=MAX_GOALS),
    ]

    def check(self, scene: TrialScene, assets: Assets) -> None:
        self._in_mm(scene, assets)

    def shown_scale(self, scene: TrialScene, context: SceneContext) -> float:
        return shown_scale(_extent(*self._in_mm(scene, context.assets)), context.screen)

    def begin(self, scene: TrialScene, context: TrialContext) -> Trial:
        shown, tasks = self._in_mm(scene, context.assets)
        frame = fitting(_extent(shown, tasks), context.screen)
        return SequenceTrial(context, [task.placed(frame) for task in tasks], placed(shown, frame))

    def _in_mm(
        self, scene: TrialScene, assets: Assets
    ) -> tuple[list[CanvasObject], list[Manipulation]]:
        """The objects and guides shown at first, and each goal's manipulation, in millimetres.

        Each goal is planned in the scene as the goals before it leave it.
        """
        objects = {item.id: item for item in canvas_objects(scene, assets)}
        shown, tasks = list(objects.values()), []
        for place, goal in enumerate(self.goals):
            before = tuple(objects.values())
            with at("goals", place):
                task = goal.checked_plan(before)
            guides = task.objects[len(before) :]
            shown += [replace(guide, id=f"{guide.id} {place + 1}") for guide in guides]
            tasks.append(dataclasses.replace(task, objects=before))
            objects |= {item.id: item for item in task.wanted}
        return shown, tasks


class SequenceTrial(ManipulationTrial):
    """A trial that sets its next goal as soon as one is reached."""

    def __init__(
        self, context: TrialContext, tasks: Sequence[Manipulation], shown: Sequence[CanvasObject]
    ) -> None:
        super().__init__(context, tasks[0], shown)
        self._tasks = tasks
        self._reached_s: list[float] = []
        """The time at which each goal was reached, except the last."""

    @property
    def cue(self) -> Point | None:
        return self.task.start if self.over_s is None else None

    def _after_acting(self, t: float) -> None:
        if len(self._reached_s) + 1 < len(self._tasks) and self._at_goal():
            self._reached_s.append(t)
            self.task, self._set_s = self._tasks[len(self._reached_s)], t
            self.intent = self.task.intent
            if self.settings.mode == "given":
                self._pass(Do(t, Use(mode=self._given_mode())))

    def _is_over(self) -> bool:
        if self.settings.one_stroke:
            return len(self.strokes) > len(self._reached_s)
        return self._on_last_goal and self._at_goal()

    def _took_one_stroke(self) -> bool:
        return self._on_last_goal and len(self.strokes) == len(self._tasks) and self._at_goal()

    @property
    def _on_last_goal(self) -> bool:
        return len(self._reached_s) + 1 == len(self._tasks)

    def _record_of(self, reading: Reading) -> StrokeRecord:
        asked = self._tasks[bisect_left(self._reached_s, reading.t)].intent
        return replace(super()._record_of(reading), asked=asked)

    def _measured(self, attempt: Attempt) -> Attempt:
        ends = [*self._reached_s, *[attempt.duration_s] * (attempt.verdict == "done")]
        goals: list[GoalRecord] = []
        for task, start_s, end_s in zip(self._tasks, [0.0, *ends], ends, strict=False):
            inks = task.intent is Intent.DRAW
            switch = bool(goals) and inks != (goals[-1].intent is Intent.DRAW)
            moved_s = self._moved_s(task.intent, start_s, end_s)
            goals.append(GoalRecord(task.intent, start_s, moved_s, end_s, switch))
        attempt = super()._measured(attempt)
        switching = switch_measures(goals) if attempt.verdict == "done" else {}
        measures = attempt.measures | switching
        return replace(attempt, intent=None, goals=tuple(goals), measures=measures)

    def _moved_s(self, intent: Intent, start_s: float, end_s: float) -> float:
        """When the pen began to move on the first stroke with this intent in a span of time.

        A rest with the pen down, as in press-and-hold, counts as part of the switch.
        """
        for reading in self.strokes:
            if start_s < reading.t <= end_s and reading.meaning is intent:
                pen = reading.stroke.pen
                away = np.hypot(*(pen[:, 1:] - pen[0, 1:]).T) > STILL_MM * self.screen.px_per_mm
                return float(pen[away.argmax(), 0])
        return end_s


def switch_measures(goals: Sequence[GoalRecord]) -> dict[str, float]:
    """The time that switches took, and what they cost by the subtraction of Li et al. (2005)."""
    switches = [goal for goal in goals if goal.switch]
    baseline = [goal for goal in goals[1:] if goal.intent is Intent.DRAW and not goal.switch]
    if not switches:
        return {}
    measures = {"switch_s": fmean(goal.moved_s - goal.start_s for goal in switches)}
    if baseline:
        with_switch, without = (fmean(g.end_s - g.start_s for g in c) for c in (switches, baseline))
        measures["switch_cost_s"] = with_switch - without
    return measures


def _extent(shown: Sequence[CanvasObject], tasks: Sequence[Manipulation]) -> list[CanvasObject]:
    return [*shown, *(item for task in tasks for item in task.wanted)]
