"""The goal of scrolling a list or a PDF to a position."""

from collections.abc import Sequence

from ...document.objects.base import CanvasObject
from ...pen.commands import Intent
from ..scenes.canvas import grip_on, scrolled_to
from ..schema import SettingError, Share
from .manipulation import Manipulation, ManipulationGoal, handled


class ScrollGoal(ManipulationGoal, frozen=True, kw_only=True, tag="scroll"):
    """Scroll an object to a position, from 0 at its top to 1 at its end."""

    object: str
    position: Share

    def planned(self, objects: Sequence[CanvasObject]) -> Manipulation:
        item = handled(objects, self.object)
        if not item.max_scroll:
            raise SettingError(
                f"{self.object!r} shows all that it holds, so it cannot scroll", "object"
            )
        wanted, (x, y) = scrolled_to(item, self.position), grip_on(item, objects)
        pull = (item.scroll - wanted.scroll) * item.scale
        ends = (x, y - pull / 2), (x, y + pull / 2)
        return Manipulation(Intent.SCROLL, *ends, (*objects,), (wanted,), in_parts=True)
