"""What a predictor is told about a stroke, and what it answers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from ...numeric.geometry import Point, Rect
from ...numeric.samples import NO_SAMPLES, Samples
from ...screen import Screen
from ..commands import MANIPULATIONS, TASKS, Intent
from ..commands.base import Pull, Scene

GAZE_LEAD_IN_S = 1.0
"""How much gaze from before pen-down comes with a stroke."""

Device = Literal["pen", "finger", "mouse"]


Probabilities = dict[Intent, float]
"""The five `TASKS`, and any other command that the stroke could be, summing to one."""


def certainly(intent: Intent) -> Probabilities:
    return dict.fromkeys(TASKS, 0.0) | {intent: 1.0}


class PastStroke(NamedTuple):
    """An earlier stroke, as it stands after any correction."""

    end_s: float
    bounds: Rect
    end: Point
    intent: Intent
    pen: Samples = NO_SAMPLES


@dataclass(frozen=True, eq=False)
class Stroke:
    """A stroke so far, in window pixels, with all the evidence that comes with it."""

    pen: Samples
    gaze: Samples
    scene: Scene
    screen: Screen
    recent: tuple[PastStroke, ...] = ()
    """The last few strokes, oldest first."""
    finished: bool = True
    device: Device | None = None
    """What made it, if that is known."""

    @property
    def shift(self) -> Point:
        """From the first pen sample to the last."""
        return float(self.pen[-1, 1] - self.pen[0, 1]), float(self.pen[-1, 2] - self.pen[0, 2])

    @property
    def pull(self) -> Pull:
        return Pull(self.scene, self.shift, self.screen.px_per_mm, pen=self.pen)

    @property
    def possible(self) -> tuple[Intent, ...]:
        """The choices that the scene leaves, given the way that the pen has gone."""
        pull = self.pull
        return Intent.DRAW, *(name for name, each in MANIPULATIONS.items() if each.possible(pull))


class Predictor(Protocol):
    """Anything that gives each intent's probability for a stroke."""

    def predict(self, stroke: Stroke) -> Probabilities:
        """Finite for any stroke, zero outside `stroke.possible`, and without side effects."""
