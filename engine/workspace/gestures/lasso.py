"""The lasso."""

from ...pen.strokes.contact import Contact
from ...pen.strokes.taps import TAP_MM
from ..canvas_page import CanvasPage
from ..events import Pen
from .base import Gesture


class Lassoing(Gesture):
    """Selects the objects and ink that it encloses, and then hands back the pen."""

    def __init__(self, contact: Contact, canvas: CanvasPage) -> None:
        super().__init__(contact)
        self._canvas = canvas

    def ended(self, *, lifted: bool) -> None:
        canvas, contact = self._canvas, self.contact
        if not lifted:
            return
        if contact.reach_px <= TAP_MM * canvas.screen.px_per_mm:
            canvas.pick(canvas.target(contact.start).name)
        else:
            canvas.select(canvas.enclosed_by(contact.pen.samples))
        if canvas.selection:
            canvas.state.tool = "pen"

    def resumed(self, down: Pen) -> None:
        self._canvas.state.tool = "lasso"
