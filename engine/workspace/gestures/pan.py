"""The hand tool."""

from ...events import Pen
from ...strokes.contact import Contact
from ..page import Page
from .base import Gesture


class Panning(Gesture):
    """Moves the page with the pen."""

    def __init__(self, contact: Contact, page: Page) -> None:
        super().__init__(contact)
        self._page = page
        self._panned = 0, 0

    def moved(self, pen: Pen) -> None:
        super().moved(pen)
        (x, y), (start_x, start_y) = self.contact.end, self.contact.start
        panned = round(x - start_x), round(y - start_y)
        self._page.pan(panned[0] - self._panned[0], panned[1] - self._panned[1])
        self._panned = panned

    def discarded(self) -> None:
        self._page.pan(-self._panned[0], -self._panned[1])
