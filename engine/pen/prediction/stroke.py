"""What a predictor is told about a stroke, and what it answers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from ...numeric.geometry import Point, Rect
from ...numeric.samples import NO_SAMPLES, Floats, Samples
from ...numeric.transform import IDENTITY, Transform
from ...screen import Screen
from ..commands import MANIPULATIONS, TASKS, Intent
from ..commands.base import Contents, Hit, Pull

GAZE_LEAD_IN_S = 1.0
"""How much gaze from before pen-down comes with a stroke."""

Device = Literal["pen", "finger", "mouse"]


Probabilities = dict[Intent, float]
"""The probability of each of `TASKS`, and of any other possible command. They sum to one."""


def certainly(intent: Intent) -> Probabilities:
    """The probabilities that give one intent certainty."""
    return dict.fromkeys(TASKS, 0.0) | {intent: 1.0}


class PastStroke(NamedTuple):
    """An earlier stroke, as it stands after any correction."""

    end_s: float
    bounds: Rect
    end: Point
    intent: Intent
    pen: Samples = NO_SAMPLES
    missed: bool = False
    """Whether the stroke stayed ink, but may well have been meant as a command."""

    @property
    def writing(self) -> bool:
        """Whether the stroke shows that the user is writing or drawing."""
        return self.intent is Intent.DRAW and not self.missed


class Rejected(NamedTuple):
    """An earlier stroke that the user has just undone or erased."""

    stroke: Stroke
    meaning: Intent
    """The intent that the user rejected."""
    writing: float = 0.0
    """From 0 to 1: how surely the stroke was made in the midst of writing."""
    settled: bool = False
    """Whether both readings were rejected, so that further tries no longer change the meaning."""


FindLines = Callable[[Rect, bool], Floats]
"""Gives the lines of text on the pages that meet an area, as rows of left, top, width and height.

The second argument says whether to wait for a page that is still being read in the background.
"""


class Layout(NamedTuple):
    """What is known of the page around a stroke, in window pixels."""

    outline: tuple[Point, ...] = ()
    """The corners of the stroke's target, as it is turned."""
    neighbours: tuple[Rect, ...] = ()
    """The boxes of other objects."""
    contents: Contents | None = None
    text_lines: FindLines | None = None
    """The target's lines of text, as they would lie if it were not turned."""
    turn: Transform = IDENTITY
    """The rotation of the target."""


@dataclass(frozen=True, eq=False)
class Stroke:
    """A stroke so far, in window pixels, with all the evidence that comes with it.

    `pen` and `gaze` are rows of time, x and y, and `hit` is what the pen came down on.
    """

    pen: Samples
    gaze: Samples
    hit: Hit
    screen: Screen
    recent: tuple[PastStroke, ...] = ()
    """The last few strokes, oldest first."""
    finished: bool = True
    device: Device | None = None
    """The device that made the stroke, if that is known."""
    layout: Layout = field(default_factory=Layout)
    rejected: tuple[Rejected, ...] = ()
    """The rejected strokes that this one may be a second try at, oldest first."""

    @property
    def shift(self) -> Point:
        """The vector from the first pen sample to the last."""
        return float(self.pen[-1, 1] - self.pen[0, 1]), float(self.pen[-1, 2] - self.pen[0, 2])

    @property
    def pull(self) -> Pull:
        """The stroke as a command sees it."""
        layout, px_per_mm = self.layout, self.screen.px_per_mm
        return Pull(self.hit, self.shift, px_per_mm, layout.neighbours, self.pen, layout.contents)

    @property
    def possible(self) -> tuple[Intent, ...]:
        """The intents that the page allows, given the way that the pen has gone."""
        pull = self.pull
        return Intent.DRAW, *(name for name, each in MANIPULATIONS.items() if each.possible(pull))


class Predictor(Protocol):
    """Anything that gives each intent's probability for a stroke."""

    def predict(self, stroke: Stroke) -> Probabilities:
        """Each intent's probability for a `stroke`.

        The result must be finite, and zero outside `stroke.possible`. It must have no side effects.
        """
