"""One attempt at a trial: a workspace, the recording of all that reaches it, and its verdict."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from ..eyes.gaze.cleaning import clean_point
from ..numeric.geometry import Point, Rect
from ..numeric.samples import SampleBuffer, Samples, between, bounds_of
from ..pen.commands import Intent
from ..pen.prediction.stroke import Device
from ..pen.strokes.holds import PICK_UP_S, STILL_MM
from ..pen.strokes.reading import Reading
from ..pen.strokes.taps import TAP_MM
from ..workspace.events import Choose, Do, Event, Gaze, Key, Pen, Tick
from ..workspace.events.actions import Edit, Mode, Use
from ..workspace.script.files import Recorder
from ..workspace.script.header import Header, header_for
from ..workspace.transcript import Transcript
from ..workspace.workspace import Workspace
from .actor import Actor
from .attempt import Attempt, StrokeRecord, Verdict
from .press_and_hold import PressAndHold
from .scenes.base import SceneContext, TrialPage
from .settings import TrialSettings

FLUSH_EVERY_S = 0.25
LONGEST_SAMPLE_S = 0.1
"""The longest time that one gaze sample covers, so that a silent tracker counts as lost."""
SHORTEST_LAYOUT_S = 0.1
"""The least time between two stored layouts, while a page scrolls."""

UNDO = Edit("undo")
CONFIRM_KEYS = ("return", "enter")

_DECIMALS = 6

NewWorkspace = Callable[[Header], Workspace]


@dataclass(frozen=True)
class TrialContext(SceneContext):
    """The inputs from which a trial is started."""

    settings: TrialSettings
    start_s: float
    tracked: bool
    recording: Path
    header: dict[str, Any]
    """The fields of the recording's header that come from the sitting."""
    new_workspace: NewWorkspace
    shown_scale: float
    simulated_model: bool


class Trial(ABC):
    """One attempt at a goal. Inside it, and in its recording, times count from its start."""

    settle_s = 0.0
    """How long the result stays on screen."""
    confirms_opened = False
    """The participant ends the trial with a button on the thing that they have opened."""
    can_confirm = False
    """Whether the participant may end the trial with a Done button."""

    def __init__(
        self,
        context: TrialContext,
        page: TrialPage,
        intent: Intent | None = None,
        *,
        still: bool = False,
    ) -> None:
        """`intent` is what the pen is asked to do. In a `still` trial it changes nothing."""
        self.step, self.screen, self.settings = context.step, context.screen, context.settings
        self.start_s = context.start_s
        self.page = page
        self.intent = intent
        self.still = still or page.still
        self.limit_s = self.settings.time_limit_s
        self.over_s: float | None = None
        """When the participant finished, if they have."""
        self.corrections = self.mode_switches = 0
        self.hold: PressAndHold | None = None
        if self.settings.mode == "hold" and not self.still:
            still_px = STILL_MM * self.screen.px_per_mm
            self.hold = PressAndHold(self.settings.hold_s or PICK_UP_S, still_px)
        self._context = context
        self._devices: set[Device] = set()
        self._predicts = not self.still and (self.settings.predicts or page.opens)
        self._gaze = SampleBuffer()
        self._now_s = 0.0
        self._flushed_s = -math.inf
        self._layouts: list[tuple[float, dict[str, Rect]]] = []

        fields = self.settings.header | context.header | page.header
        if not self._predicts:
            fields["model"] = None
        holds = self._predicts and bool(self.settings.ink_commands)
        header = header_for(self.screen, mode=self._first_mode(), holds=holds, **fields)
        self.workspace = context.new_workspace(header)
        self._transcript = Transcript(self.workspace)
        self._recorder = Recorder(context.recording, header)
        self.workspace.document.listeners.append(self._note_layout)
        self._note_layout()

    @property
    def strokes(self) -> list[Reading]:
        """The strokes that have ended, without taps and dots."""
        return list(filter(self._is_stroke, self.workspace.readings))

    @property
    def cue(self) -> Point | None:
        """Where the next stroke should start, if the participant has to be shown."""
        return None

    @property
    def has_mode_button(self) -> bool:
        return self.settings.mode == "button" and not self.still

    @property
    def has_undo(self) -> bool:
        return self.page.has_undo and not (self.still or self.settings.one_stroke)

    def handle(self, event: Event) -> Verdict | None:
        """Handles an event, and returns the verdict once the attempt is over.

        Gaze from before the attempt's start is dropped.
        """
        t = round(event.t - self.start_s, _DECIMALS)
        self._now_s = max(self._now_s, t)
        for pen in self.hold.pens_due(self._now_s) if self.hold and type(event) is Tick else ():
            self._use_pen(pen)
        if type(event) is Gaze:
            if t >= 0:
                self._look(Gaze(t, clean_point(event.point, self.screen.rect), event.eyes))
        elif type(event) is not Tick:
            self._act(replace(event, t=max(t, 0)))
        elif not self.still and self.workspace.heeds(Tick(self._now_s)):
            self._pass(Tick(self._now_s))
        if self._now_s - self._flushed_s >= FLUSH_EVERY_S:
            self._recorder.flush()
            self._flushed_s = self._now_s
        return self._verdict()

    def verdict_if_stopped(self) -> Verdict:
        """The verdict if the attempt were stopped now, which is "interrupted" if unfinished."""
        return "interrupted" if self.over_s is None else self._judged()

    def close(self, verdict: Verdict) -> Attempt:
        """Closes the recording, and returns the attempt's record for the journal."""
        with self._recorder:
            self._recorder.write(Tick(self._now_s))
        gaze = self._gaze.samples
        span_s = float(np.ptp(gaze[:, 0])) if len(gaze) else 0
        attempt = Attempt(
            step=self.step,
            verdict=verdict,
            recording=self._recorder.path.name,
            screen=self.screen,
            start_s=self.start_s,
            duration_s=self._now_s if self.over_s is None else self.over_s,
            valid_share=self._valid_share(),
            gaze_hz=(len(gaze) - 1) / span_s if span_s else None,
            strokes=tuple(map(self._record_of, self.strokes)),
            layouts=tuple(self._layouts),
            intent=self.intent,
            shown_scale=self._context.shown_scale,
            devices=tuple(sorted(self._devices)),
            simulated_model=self._predicts and self._context.simulated_model,
        )
        return self._measured(attempt)

    @abstractmethod
    def rehearse(self, actor: Actor) -> None:
        """Has a simulated participant make one try at what is left to do."""

    @abstractmethod
    def _measured(self, attempt: Attempt) -> Attempt:
        """The attempt, with what is particular to this kind of trial filled in."""

    def _after_acting(self, t: float) -> None:  # noqa: B027
        """Called after each thing that the participant does, while the pen is up."""

    def _is_over(self) -> bool:
        """Whether the participant has finished. It is asked only while the pen is up."""
        return False

    def _confirm(self) -> None:  # noqa: B027
        """Called when the participant presses Enter, or the button that stands for it."""

    def _verdict(self) -> Verdict | None:
        if self.over_s is None:
            return "timed-out" if self._now_s >= (self.limit_s or math.inf) else None
        return self._judged() if self._now_s >= self.over_s + self.settle_s else None

    def _judged(self) -> Verdict:
        share = self._valid_share()
        lost = share is not None and share < (self.settings.least_valid_gaze or 0)
        return "gaze-lost" if lost else "done"

    def _watched_s(self) -> tuple[float, float]:
        """The span in which gaze matters."""
        return 0, self._now_s

    def _valid_share(self) -> float | None:
        return (
            valid_share(self._gaze.samples, *self._watched_s()) if self._context.tracked else None
        )

    def _first_mode(self) -> Mode:
        if self._predicts and self.settings.mode in (None, "predict", "given"):
            return "predict"
        return self._given_mode() if self.settings.mode == "given" else "ink"

    def _given_mode(self) -> Mode:
        return "ink" if self.intent in (None, Intent.DRAW) else "command"

    def _look(self, gaze: Gaze) -> None:
        self._gaze.append(gaze.t, *(gaze.point or (math.nan, math.nan)))
        (self._pass if self._predicts else self._recorder.write)(gaze)

    def _act(self, event: Event) -> None:
        match event:
            case Pen():
                self._touch(event)
            case Key(key=key) if key in CONFIRM_KEYS:
                self._confirm()
            case Key(key="ctrl+z") | Do(action=Edit(verb="undo")) if self.has_undo:
                self.corrections += self.workspace.history.latest is not None
                self._pass(Do(event.t, UNDO))
            case Do(action=Use(mode="ink" | "command" as mode)) if self.has_mode_button:
                self.mode_switches += mode != self.workspace.state.mode
                self._pass(Do(event.t, Use(mode=mode)))
            case Choose() if not self.still:
                self._pass_choice(event)
            case _ if self.page.admits(event, self.workspace):
                self._pass(event)
        if lifted := self.workspace.gesture is None:
            self._after_acting(event.t)
        if not (lifted and self._is_over()):
            self.over_s = None
        elif self.over_s is None:
            self.over_s = event.t

    def _touch(self, pen: Pen) -> None:
        """Handles a pen sample, ignoring the eraser, modifiers, and the barrel outside its mode."""
        if pen.phase == "down" and pen.device:
            self._devices.add(pen.device)
        barrel = self.settings.mode == "barrel" and pen.force == "command"
        pen = replace(pen, force="command" if barrel else None, eraser=False)
        for each in self.hold.pens_for(pen) if self.hold else [pen]:
            self._use_pen(each)

    def _use_pen(self, pen: Pen) -> None:
        self.mode_switches += pen.phase == "down" and pen.force == "command"
        if self.still or (pen.phase == "down" and self._would_pan(pen)):
            if pen.phase != "cancel":
                self._recorder.write(replace(pen, phase="hover"))
        elif pen.phase == "up":
            self._pass_choice(pen)
        else:
            self._pass(pen)

    def _would_pan(self, down: Pen) -> bool:
        on_nothing = self.workspace.page.target((down.x, down.y)).name is None
        commands = "command" in (self.workspace.state.mode, down.force)
        return commands and on_nothing and not self.page.opens

    def _pass_choice(self, event: Choose | Pen) -> None:
        """Passes an event that may choose a chip, and counts it if it does."""
        before = [reading.corrected for reading in self.workspace.readings]
        self._pass(event)
        pairs = zip(self.workspace.readings, before, strict=False)
        changed = (reading for reading, was in pairs if reading.corrected != was)
        self.corrections += any(map(self._is_stroke, changed))

    def _is_stroke(self, reading: Reading) -> bool:
        reach_px = TAP_MM * self.screen.px_per_mm
        return reading.outcome != "tap" and max(bounds_of(reading.stroke.pen)[2:]) > reach_px

    def _pass(self, event: Event) -> None:
        for line in self._transcript.handle(event):
            self._recorder.write(line)

    def _note_layout(self, _: Sequence[object] = ()) -> None:
        rects = self.page.layout(self.workspace).items()
        layout = {name: Rect(*(round(px, 1) for px in rect)) for name, rect in rects}
        layouts, since_s = self._layouts, self._now_s
        if layouts and layouts[-1][1] == layout:
            return
        if len(layouts) > 1 and since_s < layouts[-1][0] + SHORTEST_LAYOUT_S:
            since_s = layouts.pop()[0]
        layouts.append((since_s, layout))

    def _record_of(self, reading: Reading) -> StrokeRecord:
        return StrokeRecord(
            start_s=float(reading.stroke.pen[0, 0]),
            end_s=reading.t,
            outcome=Intent(reading.outcome),
            final=None if reading.meaning == "undone" else Intent(reading.meaning),
            hit=reading.stroke.hit,
        )


def valid_share(gaze: Samples, start_s: float, end_s: float) -> float:
    """The share of this span for which the eyes were seen."""
    if end_s <= start_s:
        return 0.0
    near = between(gaze, start_s - LONGEST_SAMPLE_S, end_s)
    times = near[:, 0]
    until = np.minimum(np.append(times[1:], end_s), times + LONGEST_SAMPLE_S)
    covered = np.maximum(until - np.maximum(times, start_s), 0)
    return min(float(covered[~np.isnan(near[:, 1])].sum()) / (end_s - start_s), 1)
