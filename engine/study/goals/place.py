"""The goal of dragging an object to a place."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...document.objects.base import CanvasObject
from ...pen.commands import Intent
from ..scenes.canvas import grip_on
from ..schema import Position
from .drawings import frame_around
from .manipulation import Manipulation, ManipulationGoal, handled


class PlaceGoal(ManipulationGoal, frozen=True, kw_only=True, tag="place"):
    """Drag an object until its centre is at `at_mm`. The guide is a frame."""

    object: str
    at_mm: Position

    def planned(self, objects: Sequence[CanvasObject]) -> Manipulation:
        item = handled(objects, self.object)
        dx, dy = self.at_mm[0] - item.rect.centre[0], self.at_mm[1] - item.rect.centre[1]
        wanted = replace(item, rect=item.rect.moved(dx, dy))
        guides = [frame_around(wanted.rect)] if self.guide else []
        x, y = grip_on(item, objects)
        return Manipulation(Intent.DRAG, (x, y), (x + dx, y + dy), (*objects, *guides), (wanted,))
