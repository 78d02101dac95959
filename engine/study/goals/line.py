"""The goal of drawing a line between two points."""

from collections.abc import Sequence

from ...document.objects.base import CanvasObject
from ...pen.commands import Intent
from ..schema import Position
from .drawings import BLUE, GREEN, dot_at
from .manipulation import Manipulation, ManipulationGoal


class LineGoal(ManipulationGoal, frozen=True, kw_only=True, tag="line"):
    """Draw from one point to another. The guide is a blue dot and a green one."""

    from_mm: Position
    to_mm: Position

    def planned(self, objects: Sequence[CanvasObject]) -> Manipulation:
        dots = dot_at("(start)", self.from_mm, BLUE), dot_at("(goal)", self.to_mm, GREEN)
        guides = dots if self.guide else ()
        return Manipulation(Intent.DRAW, self.from_mm, self.to_mm, (*objects, *guides))
