"""The goal of resizing an object."""

from collections.abc import Sequence
from typing import Literal, get_args

from ...document.objects.base import CanvasObject
from ...numeric.transform import Transform
from ...pen.commands import Intent
from ..schema import Length, SettingError
from .drawings import BLUE, dot_at, frame_around
from .manipulation import Manipulation, ManipulationGoal, handled

SMALLEST_SIDE_MM = 8.0

Corner = Literal["top-left", "top-right", "bottom-right", "bottom-left"]


class SizeGoal(ManipulationGoal, frozen=True, kw_only=True, tag="size"):
    """Resize an object by a corner until it is `width_mm` wide. The guide is a dot and a frame."""

    object: str
    width_mm: Length
    corner: Corner = "bottom-right"

    def planned(self, objects: Sequence[CanvasObject]) -> Manipulation:
        item, corner = handled(objects, self.object), get_args(Corner).index(self.corner)
        factor = self.width_mm / item.rect.width
        wanted = item.transformed(Transform.about(item.rect.corners[corner - 2], factor))
        if min(wanted.rect.width, wanted.rect.height) < SMALLEST_SIDE_MM:
            cause = f"this would leave a side shorter than {SMALLEST_SIDE_MM:g} mm"
            raise SettingError(cause, "width_mm")
        intent = Intent.MAXIMIZE if factor > 1 else Intent.MINIMIZE
        start, end = item.rect.corners[corner], wanted.rect.corners[corner]
        guides = (frame_around(wanted.rect), dot_at("(start)", start, BLUE)) if self.guide else ()
        return Manipulation(intent, start, end, (*objects, *guides), (wanted,))
