"""The eraser."""

from ...document import erasing
from ...document.document import Change
from ...document.ink import Ink
from ...numeric.geometry import Rect
from ...pen.strokes.contact import Contact
from ..events import Pen
from ..page import Page
from ..state import WorkspaceState
from .base import Gesture

ERASER_MM = 2.5
"""Radius of the eraser, in millimetres."""


class Erasing(Gesture):
    """Takes away the strokes that it touches, or those parts of them. A sweep is one undo."""

    def __init__(self, contact: Contact, page: Page, state: WorkspaceState) -> None:
        super().__init__(contact)
        self._radius_px = ERASER_MM * state.screen.px_per_mm
        self._page = page
        self._history = state.history
        self._in_parts = state.erase == "part"
        self._sweep = object()

    def moved(self, pen: Pen) -> None:
        document, start = self._history.document, self.contact.end
        super().moved(pen)
        touched: list[Ink] = []
        pieces: list[Ink] = []
        swept = Rect.spanning(start, self.contact.end).grown(self._radius_px)
        for surface in self._page.surfaces_at(self.contact.end, swept):
            if layer := document.layers.get(surface.owner):
                into = surface.from_window
                a, b = into.point(start), into.point(self.contact.end)
                radius = self._radius_px * into.scale
                for ink, in_part in erasing.touched(layer, a, b, radius):
                    touched.append(ink)
                    if in_part and self._in_parts:
                        pieces += erasing.remains(ink, a, b, radius, document.new_ink_id)
        changes = [*(Change(None, ink) for ink in pieces), *(Change(ink, None) for ink in touched)]
        self._history.commit(changes, gesture=self._sweep)

    def discarded(self) -> None:
        self._history.retract_gesture(self._sweep)
