"""What the goals share that ask for one kind of stroke: to place, size, scroll or draw a line."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ...document.objects.base import CanvasObject
from ...numeric.geometry import Frame, Point
from ...pen.commands import Intent
from ...pen.prediction.stroke import GAZE_LEAD_IN_S
from ...pen.strokes.reading import Reading
from ...workspace.events.actions import Use
from ..actor import Actor
from ..assets import Assets
from ..attempt import Attempt, Verdict, error_measures, timing_measures
from ..scenes.base import SceneContext, TrialScene
from ..scenes.canvas import CanvasScene, CanvasTrialPage, fitting, placed, shrinkage
from ..schema import SettingError, check_known
from ..settings import DEFAULT_TOLERANCE_MM
from ..trial import UNDO, Trial, TrialContext
from .base import Goal

SETTLE_S = 0.5
"""The result stays this long: for the eye, for late gaze, and in case the lift was a bounce."""
DEFAULT_TIME_LIMIT_S = 60.0
SHORTEST_MM = 5.0
"""A goal that is nearer than this cannot be told from a tap."""

_MOST_TOLERANCE = 1 / 3
"""As a share of the way to go, so that no task is done before it has begun."""
_FORGETS_MODE = 0.05
"""The chance that a simulated participant starts a stroke in the wrong mode. It is a guess."""


@dataclass(frozen=True)
class Manipulation:
    """A scene, a stroke that would reach the goal in it, and what that stroke would change."""

    intent: Intent
    start: Point
    end: Point
    objects: tuple[CanvasObject, ...]
    wanted: tuple[CanvasObject, ...] = ()
    """As they should be left. The others must be as they were."""

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    def placed(self, frame: Frame) -> Manipulation:
        ends = frame.point(self.start), frame.point(self.end)
        return Manipulation(
            self.intent, *ends, placed(self.objects, frame), placed(self.wanted, frame)
        )


class ManipulationGoal(Goal, frozen=True, kw_only=True):
    """A goal on the canvas that one stroke could reach."""

    guide: bool = True
    """A mark on the canvas shows the goal, where one can."""

    def planned(self, objects: Sequence[CanvasObject]) -> Manipulation:
        """For a scene whose units are millimetres. It may raise a `SettingError`."""
        raise NotImplementedError

    def check(self, scene: TrialScene, assets: Assets) -> None:
        if self._in_mm(scene, assets).length < SHORTEST_MM:
            raise SettingError(f"the goal is within {SHORTEST_MM:g} mm of how the scene starts")

    def shortfall(self, scene: TrialScene, context: SceneContext) -> str | None:
        task = self._in_mm(scene, context.assets)
        return shrinkage(task.objects + task.wanted, context)

    def begin(self, scene: TrialScene, context: TrialContext) -> Trial:
        return ManipulationTrial(context, self._on_screen(scene, context))

    def _on_screen(self, scene: TrialScene, context: SceneContext) -> Manipulation:
        task = self._in_mm(scene, context.assets)
        return task.placed(fitting(task.objects + task.wanted, context.screen))

    def _in_mm(self, scene: TrialScene, assets: Assets) -> Manipulation:
        if not isinstance(scene, CanvasScene):
            raise SettingError("this kind of goal needs a scene on the canvas")
        return self.planned(scene.built(assets))


def handled(objects: Sequence[CanvasObject], name: str) -> CanvasObject:
    """The object that a goal names."""
    by_name = {item.id: item for item in objects}
    check_known(name, by_name, "object", "object")
    if by_name[name].locked:
        raise SettingError(f"{name!r} is locked, so the pen cannot take it", "object")
    return by_name[name]


class ManipulationTrial(Trial):
    """It lasts for one stroke or until the scene is right, by any strokes, chips and undos."""

    settle_s = SETTLE_S

    def __init__(self, context: TrialContext, task: Manipulation) -> None:
        super().__init__(context, CanvasTrialPage(task.objects), task.intent)
        self.task = task
        if not self.settings.one_stroke:
            self.limit_s = self.limit_s or DEFAULT_TIME_LIMIT_S
        tolerance_px = (self.settings.tolerance_mm or DEFAULT_TOLERANCE_MM) * self.screen.px_per_mm
        self._tolerance_px = min(tolerance_px, _MOST_TOLERANCE * task.length)

    def rehearse(self, actor: Actor) -> None:
        self._rehearse_stroke(actor, self.task.start, self.task.end)
        if self.over_s is None:
            actor.press(UNDO)

    def _rehearse_stroke(self, actor: Actor, start: Point, end: Point) -> bool:
        use = Use(mode="ink" if self.intent is Intent.DRAW else "command")
        must_switch = self.has_mode_button and self.workspace.state.mode != use.mode
        if must_switch and actor.rng.random() >= _FORGETS_MODE:
            actor.press(use)
        return actor.stroke(self.task.intent, start, end)

    def _at_goal(self) -> bool:
        now = self.workspace.document.objects
        wanted = {item.id: item for item in self.task.objects + self.task.wanted}
        if any(_distance(now[name], item) > self._tolerance_px for name, item in wanted.items()):
            return False
        lines = (reading for reading in self.strokes if reading.meaning is Intent.DRAW)
        return self.intent is not Intent.DRAW or any(map(self._follows_path, lines))

    def _follows_path(self, reading: Reading) -> bool:
        start, end = reading.stroke.pen[[0, -1], 1:].tolist()
        strays_px = math.dist(start, self.task.start), math.dist(end, self.task.end)
        return max(strays_px) <= self._tolerance_px

    def _is_over(self) -> bool:
        return bool(self.strokes) if self.settings.one_stroke else self._at_goal()

    def _judged(self) -> Verdict:
        missed = self.settings.one_stroke and not (len(self.strokes) == 1 and self._at_goal())
        return "missed" if missed else super()._judged()

    def _watched_s(self) -> tuple[float, float]:
        """With one stroke, the gaze that comes with it."""
        if not (self.settings.one_stroke and self.strokes):
            return super()._watched_s()
        start_s, end_s = self.strokes[0].stroke.pen[[0, -1], 0].tolist()
        return max(start_s - GAZE_LEAD_IN_S, 0), end_s

    def _measured(self, attempt: Attempt) -> Attempt:
        measures = {
            **timing_measures(attempt.verdict, attempt.duration_s),
            **error_measures(attempt.strokes, self.task.intent),
            "corrections": self.corrections,
            "mode_switches": self.mode_switches,
        }
        return replace(attempt, measures=measures)


def _distance(item: CanvasObject, wanted: CanvasObject) -> float:
    """For the corner or the content that is furthest from its place."""
    corners = map(math.dist, item.rect.corners, wanted.rect.corners)
    return max(*corners, abs(item.scroll - wanted.scroll) * item.scale)
