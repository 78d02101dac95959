"""One attempt at a trial: a workspace, and the recording of all that reaches it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from ..events import Event, Gaze, Pen, Tick
from ..numeric.samples import SampleBuffer, Samples, between
from ..screen import Screen
from ..script.files import Recorder
from ..script.header import Header, header_for
from ..workspace.workspace import Workspace
from .folder import Store
from .journal import Attempt, Verdict
from .plan import Step

FLUSH_EVERY_S = 0.25
LONGEST_SAMPLE_S = 0.1
"""A gaze sample vouches for no longer than this, so a silent tracker counts as lost."""

_DECIMALS = 6

NewWorkspace = Callable[[Header], Workspace]


class TrialContext(NamedTuple):
    """What any trial starts from."""

    store: Store
    step: Step
    screen: Screen
    start_s: float
    new_workspace: NewWorkspace


class Trial(ABC):
    """Inside it, and in its recording, times count from its start."""

    def __init__(self, context: TrialContext, **header: Any) -> None:
        store, step, screen, start_s, new_workspace = context
        self.step = step
        self.start_s = start_s
        self.screen = screen
        self.tracked = store.sitting.tracker is not None
        self.gaze = SampleBuffer()
        about = {"participant": store.sitting.participant, "step": step}
        whole = header_for(screen, simulated=store.sitting.simulated, study=about, **header)
        self.workspace = new_workspace(whole)
        self._recorder = Recorder(store.new_recording(step), whole)
        self._now_s = 0.0
        self._flushed_s = -math.inf
        # Trackers mark lost eyes with absurd values, so what is far off the window is lost.
        self._plausible = screen.rect.scaled(3, screen.rect.centre)

    def handle(self, event: Event) -> Verdict | None:
        """Gives the verdict once the attempt is over. What came before its start is dropped."""
        t = round(event.t - self.start_s, _DECIMALS)
        if t > self._now_s:
            self._now_s = t
        if type(event) is Gaze:
            if t >= 0:
                seen = event.point and self._plausible.contains(event.point)
                self._look(Gaze(t, event.point if seen else None))
        elif type(event) is not Tick:
            self._act(replace(event, t=max(t, 0)))
        if self._now_s - self._flushed_s >= FLUSH_EVERY_S:
            self._recorder.flush()
            self._flushed_s = self._now_s
        return self._verdict(self._now_s)

    def close(self, verdict: Verdict) -> Attempt:
        with self._recorder:
            self._recorder.write(Tick(self._now_s))
        gaze = self.gaze.samples
        span_s = float(np.ptp(gaze[:, 0])) if len(gaze) else 0
        attempt = Attempt(
            step=self.step,
            verdict=verdict,
            recording=self._recorder.path.name,
            screen=self.screen,
            start_s=self.start_s,
            duration_s=self._now_s,
            valid_share=self._valid_share(),
            gaze_hz=(len(gaze) - 1) / span_s if span_s else None,
        )
        return self._measured(attempt)

    def _look(self, gaze: Gaze) -> None:
        self.gaze.append(gaze.t, *(gaze.point or (math.nan, math.nan)))
        self._recorder.write(gaze)

    def _hover(self, pen: Pen) -> None:
        """Records where the pen is, without letting it touch the page."""
        self._recorder.write(Pen(pen.t, "hover", pen.x, pen.y))

    def _valid_share(self) -> float | None:
        return valid_share(self.gaze.samples, *self._watched_s()) if self.tracked else None

    def _watched_s(self) -> tuple[float, float]:
        """The span in which gaze matters."""
        return 0, self._now_s

    @abstractmethod
    def _act(self, event: Event) -> None:
        """Takes anything but gaze and ticks."""

    @abstractmethod
    def _verdict(self, now_s: float) -> Verdict | None: ...

    @abstractmethod
    def _measured(self, attempt: Attempt) -> Attempt:
        """With what is particular to this kind of trial filled in."""


def valid_share(gaze: Samples, start_s: float, end_s: float) -> float:
    """The share of this span for which the eyes were seen."""
    if end_s <= start_s:
        return 0.0
    near = between(gaze, start_s - LONGEST_SAMPLE_S, end_s)
    times = near[:, 0]
    until = np.minimum(np.append(times[1:], end_s), times + LONGEST_SAMPLE_S)
    covered = np.maximum(until - np.maximum(times, start_s), 0)
    return min(float(covered[~np.isnan(near[:, 1])].sum()) / (end_s - start_s), 1)
