"""The canvas as commands see it: its ink and objects, in window pixels."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..document.document import Document
from ..numeric.geometry import Frame, Point, Rect
from ..numeric.paths import positions
from ..pen.commands.base import InkPath
from .page import InkSurface


class CanvasContents(NamedTuple):
    """What a document shows through a view."""

    document: Document
    view: Frame
    surfaces_at: Callable[[Point], Iterable[InkSurface]]

    def ink_in(self, area: Rect) -> list[InkPath]:
        found = []
        for surface in self.surfaces_at(area.centre):
            if layer := self.document.layers.get(surface.owner):
                factor, shift = surface.from_window.inverse
                for ink in layer.near(surface.from_window.bounds(area)):
                    path = positions(ink.offsets) + complex(*ink.origin)
                    found.append(InkPath(ink.id, path * factor + shift))
        return found

    def objects_in(self, area: Rect) -> dict[str, Rect]:
        shown = (item for item in self.document.shown[::-1] if item is not self.document.open_pdf)
        free = (item for item in shown if not (item.locked or item.pinned))
        boxes = ((item.id, self.view.rect(item.bounds)) for item in free)
        return {name: box for name, box in boxes if box.overlaps(area)}
