"""What the calibration asks for, and where."""

import cmath
import math
from typing import Literal, NamedTuple

from ...document.objects import CanvasObject, ListBox, Picture
from ...numeric.geometry import Point, Rect
from ...pen.commands import Intent
from ...pen.prediction.stroke import Stroke
from ...screen import Screen

MARGIN_PT = 150
PICTURE_PT = complex(128, 96)
LIST_WIDTH_PT = 280
ARRIVED = 0.4
"""How near the goal a stroke must end, as a share of its path."""

Exercise = Literal["drag", "maximize", "minimize", "scroll", "line", "write"]

_OF_EACH: tuple[Exercise, ...] = ("drag", "line", "maximize", "minimize", "scroll")
_MORE: tuple[Exercise, ...] = ("write", *("line", "drag") * 4)
EXERCISES = _OF_EACH * 4 + _MORE * 2
"""Every exercise that may be asked: enough of each first, and then spare drags and lines."""
FIRST_SPARE = len(_OF_EACH) * 4

_LENGTHS_MM = (90, 45, 130, 60, 30, 105, 75)
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
"""The golden angle. Successive turns by it spread any number of directions evenly."""


class Prompt(NamedTuple):
    """One stroke, or one word, that the calibration asks for."""

    exercise: Exercise
    start: Point
    end: Point
    subject: CanvasObject | None = None
    """What a command acts on."""
    goal: Rect | None = None
    """Where a picture should end up."""

    @property
    def intent(self) -> Intent:
        return Intent.DRAW if self.subject is None else Intent(self.exercise)

    def met_by(self, stroke: Stroke) -> bool:
        """Whether a stroke did what the prompt asked."""
        if self.exercise == "write":
            return True
        path = complex(*self.end) - complex(*self.start)
        arrived = abs(complex(*stroke.shift) - path) <= ARRIVED * abs(path)
        return arrived and self.intent in stroke.possible


def prompt_at(index: int, screen: Screen) -> Prompt:
    """The prompt at an index of `EXERCISES`, laid out for a screen.

    Commands and lines take similar paths, so that only the hand and eyes can tell them apart.
    """
    exercise, pt = EXERCISES[index], screen.px_per_pt
    room = screen.rect.grown(-min(MARGIN_PT * pt, screen.width_px / 4, screen.height_px / 4))
    length_px = min(_LENGTHS_MM[index % len(_LENGTHS_MM)] * screen.px_per_mm, *room[2:])
    centre, size, turn = complex(*room.centre), PICTURE_PT * pt, EXERCISES[:index].count(exercise)

    if exercise == "scroll":
        half = length_px / 2 * (1j if turn % 2 else -1j)
        rect = Rect.around(room.centre, LIST_WIDTH_PT * pt, room.height + size.imag / 2)
        rows = ListBox("list", rect).with_default_content().scrolled(rect.height)
        return Prompt(exercise, _point(centre - half), _point(centre + half), rows)
    if exercise in ("maximize", "minimize"):
        diagonal = (size, -size.conjugate(), -size, size.conjugate())[turn % 4]
        large = diagonal * (1 + length_px / abs(size))
        anchor = centre - large / 2
        corners = _point(anchor + diagonal), _point(anchor + large)
        start, end = corners if exercise == "maximize" else reversed(corners)
        before, after = (Rect.spanning(_point(anchor), corner) for corner in (start, end))
        return Prompt(exercise, start, end, Picture("picture", before), after)
    half = cmath.rect(length_px / 2, index * _GOLDEN_ANGLE)
    start, end = _point(centre - half), _point(centre + half)
    if exercise != "drag":
        return Prompt(exercise, start, end)
    before, after = (Rect.around(place, size.real, size.imag) for place in (start, end))
    return Prompt(exercise, start, end, Picture("picture", before), after)


def _point(place: complex) -> Point:
    return place.real, place.imag
