"""The base of the goals that one stroke can reach: placing, sizing, scrolling and drawing."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ...document.objects.base import CanvasObject
from ...numeric.geometry import Frame, Point, clamp
from ...pen.commands import Intent
from ...pen.prediction.stroke import GAZE_LEAD_IN_S
from ...pen.strokes.reading import Reading
from ...workspace.events.actions import Use
from ..actor import Actor
from ..assets import Assets
from ..attempt import Attempt, Verdict, error_measures, timing_measures
from ..scenes.base import SceneContext, TrialScene
from ..scenes.canvas import CanvasScene, CanvasTrialPage, fitting, placed, shown_scale
from ..schema import SettingError, check_known
from ..settings import DEFAULT_TOLERANCE_MM
from ..trial import UNDO, Trial, TrialContext
from .base import Goal

SETTLE_S = 0.5
"""How long the result stays on screen, which also allows for late gaze and a bouncing pen."""
DEFAULT_TIME_LIMIT_S = 60.0
SHORTEST_MM = 5.0
"""The least distance to a goal. A shorter stroke could not be told from a tap."""

_MOST_TOLERANCE = 1 / 3
"""The largest tolerance, as a share of the distance to the goal, so that no task starts done."""
_FORGETS_MODE = 0.05
"""The chance that a simulated participant starts a stroke in the wrong mode. It is a guess."""
_LONGEST_PULL = 0.7
"""The furthest that a simulated participant scrolls at once, as a share of the object's height."""


@dataclass(frozen=True)
class Manipulation:
    """A scene, a stroke that would reach the goal in it, and what that stroke would change."""

    intent: Intent
    start: Point
    end: Point
    objects: tuple[CanvasObject, ...]
    wanted: tuple[CanvasObject, ...] = ()
    """The objects that change, as they should be left. The others must be as they were."""
    in_parts: bool = False
    """The goal is a scroll, which may be too long for one stroke."""

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    def placed(self, frame: Frame) -> Manipulation:
        """The manipulation converted from millimetres to window pixels by `frame`."""
        return dataclasses.replace(
            self,
            start=frame.point(self.start),
            end=frame.point(self.end),
            objects=placed(self.objects, frame),
            wanted=placed(self.wanted, frame),
        )


class ManipulationGoal(Goal, frozen=True, kw_only=True):
    """A goal on the canvas that one stroke could reach."""

    guide: bool = True
    """Whether a mark on the canvas shows the goal, for the kinds of goal that have one."""

    def planned(self, objects: Sequence[CanvasObject]) -> Manipulation:
        """The manipulation that reaches the goal, in millimetres, with any guides listed last."""
        raise NotImplementedError

    def checked_plan(self, objects: Sequence[CanvasObject]) -> Manipulation:
        """As `planned`, but raises `SettingError` if the goal is too near the start."""
        if (task := self.planned(objects)).length < SHORTEST_MM:
            raise SettingError(f"the goal is within {SHORTEST_MM:g} mm of how the scene starts")
        return task

    def check(self, scene: TrialScene, assets: Assets) -> None:
        self.checked_plan(canvas_objects(scene, assets))

    def shown_scale(self, scene: TrialScene, context: SceneContext) -> float:
        task = self.planned(canvas_objects(scene, context.assets))
        return shown_scale(task.objects + task.wanted, context.screen)

    def begin(self, scene: TrialScene, context: TrialContext) -> Trial:
        task = self.planned(canvas_objects(scene, context.assets))
        frame = fitting(task.objects + task.wanted, context.screen)
        return ManipulationTrial(context, task.placed(frame))


def canvas_objects(scene: TrialScene, assets: Assets) -> list[CanvasObject]:
    """The objects of a scene, which must be on the canvas, with millimetres for units."""
    if not isinstance(scene, CanvasScene):
        raise SettingError("this kind of goal needs a scene on the canvas")
    return scene.built(assets)


def handled(objects: Sequence[CanvasObject], name: str) -> CanvasObject:
    """The object that a goal names. Raises `SettingError` if it is unknown or locked."""
    by_name = {item.id: item for item in objects}
    check_known(name, by_name, "object", "object")
    if by_name[name].locked:
        raise SettingError(f"{name!r} is locked, so the pen cannot take it", "object")
    return by_name[name]


class ManipulationTrial(Trial):
    """A trial that lasts for one stroke, or until strokes, chips and undos reach its goal."""

    settle_s = SETTLE_S

    def __init__(
        self, context: TrialContext, task: Manipulation, shown: Sequence[CanvasObject] = ()
    ) -> None:
        """`shown` is all that is on the canvas, if that is more than the task's objects."""
        super().__init__(context, CanvasTrialPage(shown or task.objects), task.intent)
        self.task = task
        self._set_s = -math.inf
        """When the task was set. A line that was drawn before then does not count for it."""
        if not self.settings.one_stroke:
            self.limit_s = self.limit_s or DEFAULT_TIME_LIMIT_S

    @property
    def _tolerance_px(self) -> float:
        asked_px = (self.settings.tolerance_mm or DEFAULT_TOLERANCE_MM) * self.screen.px_per_mm
        return min(asked_px, _MOST_TOLERANCE * self.task.length)

    def rehearse(self, actor: Actor) -> None:
        task = self.task
        start, end = self._next_pull() if task.in_parts else (task.start, task.end)
        as_meant = self._rehearse_stroke(actor, start, end)
        if self.over_s is None and self.task is task and not (task.in_parts and as_meant):
            actor.press(UNDO)

    def _next_pull(self) -> tuple[Point, Point]:
        (wanted,) = self.task.wanted
        item = self.workspace.document.objects[wanted.id]
        reach = _LONGEST_PULL * item.rect.height
        pull = clamp((item.scroll - wanted.scroll) * item.scale, -reach, reach)
        x, y = self.task.start[0], item.rect.centre[1]
        return (x, y - pull / 2), (x, y + pull / 2)

    def _rehearse_stroke(self, actor: Actor, start: Point, end: Point) -> bool:
        intent, mode = self.task.intent, self._given_mode()
        by_button = self.has_mode_button and self.workspace.state.mode != mode
        by_pen = self.settings.mode in ("barrel", "hold") and mode == "command"
        if (by_button or by_pen) and actor.rng.random() >= _FORGETS_MODE:
            if by_pen:
                hold_s = self.hold.hold_s if self.hold else 0
                return actor.stroke(intent, start, end, barrel=not self.hold, hold_s=hold_s)
            actor.press(Use(mode=mode))
        return actor.stroke(intent, start, end)

    def _at_goal(self) -> bool:
        now = self.workspace.document.objects
        wanted = {item.id: item for item in self.task.objects + self.task.wanted}
        distances = (
            _distance(now[n], item) if n in now else math.inf for n, item in wanted.items()
        )
        if max(distances, default=0) > self._tolerance_px:
            return False
        lines = (r for r in self.strokes if r.meaning is Intent.DRAW and r.t > self._set_s)
        return self.intent is not Intent.DRAW or any(map(self._follows_path, lines))

    def _follows_path(self, reading: Reading) -> bool:
        start, end = reading.stroke.pen[[0, -1], 1:].tolist()
        strays_px = math.dist(start, self.task.start), math.dist(end, self.task.end)
        return max(strays_px) <= self._tolerance_px

    def _is_over(self) -> bool:
        return bool(self.strokes) if self.settings.one_stroke else self._at_goal()

    def _judged(self) -> Verdict:
        missed = self.settings.one_stroke and not self._took_one_stroke()
        return "missed" if missed else super()._judged()

    def _took_one_stroke(self) -> bool:
        return len(self.strokes) == 1 and self._at_goal()

    def _watched_s(self) -> tuple[float, float]:
        """The span in which gaze must be valid. In a one-stroke trial, only around that stroke."""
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
    """The largest offset from the wanted state, of any corner or of the scrolled content."""
    corners = map(math.dist, item.rect.corners, wanted.rect.corners)
    return max(*corners, abs(item.scroll - wanted.scroll) * item.scale)
