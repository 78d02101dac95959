"""Trials of the five pen tasks: in one stroke for `pen-tasks`, in any number for `compare`."""

import math
from abc import abstractmethod
from typing import Any

from msgspec.structs import replace

from ..events import Choose, Do, Event, Gaze, Key, Pen
from ..events.actions import Edit, Use
from ..intent.stroke import GAZE_LEAD_IN_S, Intent, Scene
from ..numeric.samples import bounds_of
from ..strokes.reading import Reading
from ..strokes.taps import TAP_MM
from .journal import Attempt, StrokeRecord, Verdict
from .protocol import Compare, PenTasks
from .tasks import Stage, longest_path_mm
from .trial import Trial, TrialContext

SETTLE_S = 0.5
"""The result stays this long: for the eye, for late gaze, and in case the lift was a bounce."""

UNDO = Edit("undo")

_MOST_TOLERANCE = 1 / 3
"""As a share of the path, so that no task is done before it has begun."""


class TaskTrial(Trial):
    def __init__(self, protocol: PenTasks | Compare, context: TrialContext, **header: Any) -> None:
        step, screen = context.step, context.screen
        self.intent = Intent(step.task)
        self.path_mm = min(protocol.paths_mm[step.scale], longest_path_mm(screen))
        stage = Stage(screen, self.path_mm)
        on_list = step.condition is not None and self.intent is Intent.SCROLL
        self.task = stage.list_task() if on_list else stage.task(self.intent)
        self.over_s: float | None = None
        """When the participant finished, if they have."""
        tolerance_mm = min(protocol.tolerance_mm, _MOST_TOLERANCE * self.path_mm)
        self._tolerance_px = tolerance_mm * screen.px_per_mm
        super().__init__(context, objects=self.task.objects, holds=False, **header)

    @property
    def strokes(self) -> list[Reading]:
        """Those that have ended, without taps and dots."""
        reach_px = TAP_MM * self.screen.px_per_mm
        return [
            reading
            for reading in self.workspace.readings
            if max(bounds_of(reading.stroke.pen)[2:]) > reach_px
        ]

    @property
    def at_goal(self) -> bool:
        item = self.workspace.document.objects[self.task.goal.id]
        if self.task.distance_from_goal(item) > self._tolerance_px:
            return False
        return self.intent is not Intent.DRAW or any(
            (reading.corrected or reading.outcome) is Intent.DRAW and self._follows_path(reading)
            for reading in self.strokes
        )

    def _follows_path(self, reading: Reading) -> bool:
        pen, task = reading.stroke.pen, self.task
        strays_px = math.dist(pen[0, 1:], task.start), math.dist(pen[-1, 1:], task.end)
        return max(strays_px) <= self._tolerance_px

    def _act(self, event: Event) -> None:
        """The barrel button and modifier keys would be a mode switch, so they do nothing."""
        if type(event) is not Pen:
            return
        if event.phase == "down" and self._would_pan(event):
            self._hover(event)
        else:
            self._pass(Pen(event.t, event.phase, event.x, event.y))

    def _would_pan(self, down: Pen) -> bool:
        workspace = self.workspace
        on_nothing = workspace.page.target((down.x, down.y)).name is None
        return workspace.state.mode == "command" and on_nothing

    def _pass(self, event: Event) -> None:
        self._recorder.write(event)
        self.workspace.handle(event)
        gesture = self.workspace.gesture
        if gesture is not None or not self._is_over():
            self.over_s = None
        elif self.over_s is None:
            self.over_s = event.t

    def _measured(self, attempt: Attempt) -> Attempt:
        return replace(
            attempt,
            duration_s=attempt.duration_s if self.over_s is None else self.over_s,
            path_mm=self.path_mm,
            strokes=tuple(self._record_of(stroke) for stroke in self.strokes),
        )

    def _record_of(self, reading: Reading) -> StrokeRecord:
        final = reading.meaning
        return StrokeRecord(
            start_s=float(reading.stroke.pen[0, 0]),
            end_s=reading.t,
            outcome=Intent(reading.outcome),
            final=None if final == "undone" else Intent(final),
            scene=reading.stroke.scene,
        )

    @abstractmethod
    def _is_over(self) -> bool:
        """Asked whenever the pen is up."""


class SingleStroke(TaskTrial):
    """The stroke's meaning is given, so nothing is predicted."""

    def __init__(self, protocol: PenTasks, context: TrialContext) -> None:
        self._least_valid_gaze = protocol.least_valid_gaze
        mode = "ink" if context.step.task == Intent.DRAW else "command"
        super().__init__(protocol, context, mode=mode)

    def _is_over(self) -> bool:
        return bool(self.strokes)

    def _verdict(self, now_s: float) -> Verdict | None:
        if self.over_s is None or now_s < self.over_s + SETTLE_S:
            return None
        reading, *others = self.strokes
        if others or not (self.at_goal and self._follows_path(reading)):
            return "missed"
        share = self._valid_share()
        return "gaze-lost" if share is not None and share < self._least_valid_gaze else "done"

    def _watched_s(self) -> tuple[float, float]:
        """The gaze that comes with the stroke."""
        if not self.strokes:
            return super()._watched_s()
        pen = self.strokes[0].stroke.pen
        return max(float(pen[0, 0]) - GAZE_LEAD_IN_S, 0), float(pen[-1, 0])

    def _record_of(self, reading: Reading) -> StrokeRecord:
        record = super()._record_of(reading)
        if self.intent is not Intent.SCROLL or record.outcome is not Intent.DRAG:
            return record
        # The chain is drawn as a picture that is dragged, but stands for content that only scrolls.
        scene = Scene(scroll_room_px=(0, self.screen.height_px))
        return replace(record, outcome=self.intent, final=self.intent, scene=scene)


class UsabilityTrial(TaskTrial):
    """It lasts until the scene is right, by whatever strokes, chips and undos."""

    def __init__(self, protocol: Compare, context: TrialContext) -> None:
        self._limit_s = protocol.time_limit_s
        self._corrections = self._mode_switches = 0
        condition, model = context.step.condition, context.store.model
        if condition == "button":
            super().__init__(protocol, context, mode="ink")
        else:
            super().__init__(protocol, context, overlay=condition == "overlay", model=model)

    def _look(self, gaze: Gaze) -> None:
        super()._look(gaze)
        self.workspace.handle(gaze)

    def _act(self, event: Event) -> None:
        match event:
            case Key(key="ctrl+z") | Do(action=Edit(verb="undo")):
                self._corrections += self.workspace.history.latest is not None
                self._pass(Do(event.t, UNDO))
            case Do(action=Use(mode="ink" | "command" as mode)) if self.step.condition == "button":
                self._mode_switches += mode != self.workspace.state.mode
                self._pass(Do(event.t, Use(mode=mode)))
            case Choose() | Pen(phase="up"):
                self._act_on_chips(event)
            case _:
                super()._act(event)

    def _act_on_chips(self, event: Choose | Pen) -> None:
        """Passes an event that may choose a chip, and counts it if it does."""
        before = [reading.corrected for reading in self.strokes]
        self._pass(event)
        self._corrections += [each.corrected for each in self.strokes][: len(before)] != before

    def _is_over(self) -> bool:
        return self.at_goal

    def _verdict(self, now_s: float) -> Verdict | None:
        if self.over_s is None:
            return "timed-out" if now_s >= self._limit_s else None
        return "done" if now_s >= self.over_s + SETTLE_S else None

    def _measured(self, attempt: Attempt) -> Attempt:
        counts = {"corrections": self._corrections, "mode_switches": self._mode_switches}
        return replace(super()._measured(attempt), **counts)
