"""What a predictor is told about a stroke, and what it answers."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple, Protocol

from ..numeric.geometry import Point, Rect
from ..numeric.samples import NO_SAMPLES, Samples
from ..screen import Screen

GAZE_LEAD_IN_S = 1.0
"""How much gaze from before pen-down comes with a stroke."""

GRAB_ZONE_MM = 5.0

Device = Literal["pen", "finger", "mouse"]


class Intent(str, Enum):
    DRAW = "draw"
    DRAG = "drag"
    MAXIMIZE = "maximize"
    MINIMIZE = "minimize"
    SCROLL = "scroll"


Probabilities = dict[Intent, float]
"""All five intents, summing to one."""


def certainly(intent: Intent) -> Probabilities:
    return {each: float(each is intent) for each in Intent}


@dataclass(frozen=True)
class Scene:
    """What lay under the pen when it came down, in window pixels."""

    target: Rect | None = None
    """The object that a command would move or resize."""
    anchor: Point | None = None
    """The corner that a resize would keep fixed, if the pen took the opposite one."""
    scroll_room_px: tuple[float, float] = (0.0, 0.0)
    """How far the content can follow the pen upwards, and downwards."""
    selected: bool = False
    """The user has tapped the target, which says that they mean to handle it."""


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
    def growth(self) -> float:
        """The factor by which a resize would scale the target: 1 if none is possible."""
        target, anchor = self.scene.target, self.scene.anchor
        if target is None or anchor is None:
            return 1.0
        across, down = 2 * (target.centre[0] - anchor[0]), 2 * (target.centre[1] - anchor[1])
        dx, dy = self.shift
        return 1 + (dx * across + dy * down) / (across**2 + down**2)

    @property
    def possible(self) -> tuple[Intent, ...]:
        """The choices that the scene leaves, given the way that the pen has gone."""
        choices = [Intent.DRAW]
        if self.scene.target is not None:
            choices.append(Intent.DRAG)
        if (growth := self.growth) != 1:
            choices.append(Intent.MAXIMIZE if growth > 1 else Intent.MINIMIZE)
        dy = self.shift[1]
        if dy != 0 and self.scene.scroll_room_px[dy > 0] > 0:
            choices.append(Intent.SCROLL)
        return tuple(choices)


class Predictor(Protocol):
    def predict(self, stroke: Stroke) -> Probabilities:
        """Finite for any stroke, zero outside `stroke.possible`, and without side effects."""
