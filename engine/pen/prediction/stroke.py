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
    missed: bool = False
    """It stayed ink, but may well have been meant as a command."""

    @property
    def writing(self) -> bool:
        """Whether it shows that the user is writing or drawing."""
        return self.intent is Intent.DRAW and not self.missed


class Rejected(NamedTuple):
    """An earlier stroke that the user has just undone or erased."""

    stroke: Stroke
    meaning: Intent
    """The reading that they did not want."""
    writing: float = 0.0
    """From 0 to 1: how far it was made in the midst of writing."""
    settled: bool = False
    """They have rejected both readings of it, so further tries no longer change the meaning."""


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
    """How the target is turned."""


@dataclass(frozen=True, eq=False)
class Stroke:
    """A stroke so far, in window pixels, with all the evidence that comes with it."""

    pen: Samples
    gaze: Samples
    hit: Hit
    screen: Screen
    recent: tuple[PastStroke, ...] = ()
    """The last few strokes, oldest first."""
    finished: bool = True
    device: Device | None = None
    """What made it, if that is known."""
    layout: Layout = field(default_factory=Layout)
    rejected: tuple[Rejected, ...] = ()
    """The strokes that it may be a second try at, oldest first."""

    @property
    def shift(self) -> Point:
        """From the first pen sample to the last."""
        return float(self.pen[-1, 1] - self.pen[0, 1]), float(self.pen[-1, 2] - self.pen[0, 2])

    @property
    def pull(self) -> Pull:
        layout, px_per_mm = self.layout, self.screen.px_per_mm
        return Pull(self.hit, self.shift, px_per_mm, layout.neighbours, self.pen, layout.contents)

    @property
    def possible(self) -> tuple[Intent, ...]:
        """The choices that the page leaves, given the way that the pen has gone."""
        pull = self.pull
        return Intent.DRAW, *(name for name, each in MANIPULATIONS.items() if each.possible(pull))


class Predictor(Protocol):
    """Anything that gives each intent's probability for a stroke."""

    def predict(self, stroke: Stroke) -> Probabilities:
        """Finite for any stroke, zero outside `stroke.possible`, and without side effects."""
