"""The hand tool."""

from ...pen.strokes.contact import Contact
from ..events import Pen
from ..glide import Glide, flick_px_per_s
from ..page import Page
from .base import Gesture


class Panning(Gesture):
    """Moves the page with the pen. On a pinned list or PDF, it moves the content instead."""

    def __init__(self, contact: Contact, page: Page) -> None:
        super().__init__(contact)
        target = page.target(contact.start)
        self._page = page
        self._scrolls = target.pinned and any(target.scroll_room_px)
        self._on_pages = page.has_pages_at(contact.start)
        self._panned = 0, 0

    def moved(self, pen: Pen) -> None:
        super().moved(pen)
        (x, y), (start_x, start_y) = self.contact.end, self.contact.start
        panned = round(x - start_x), round(y - start_y)
        self._move(panned[0] - self._panned[0], panned[1] - self._panned[1])
        self._panned = panned

    def glide(self, px_per_mm: float) -> Glide | None:
        """The glide that follows a flick, or None. Only a PDF's pages glide."""
        speed = flick_px_per_s(self.contact.pen.samples, px_per_mm)
        return Glide(self.contact.end_s, speed, self._move) if speed and self._on_pages else None

    def discarded(self) -> None:
        self._move(-self._panned[0], -self._panned[1])

    def _move(self, dx: int, dy: int) -> None:
        if self._scrolls:
            self._page.wheel(self.contact.start, 0, dy, self)
        else:
            self._page.pan(dx, dy)
