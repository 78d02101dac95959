"""The lasso."""

from ...pen.strokes.contact import Contact
from ...pen.strokes.taps import TAP_MM
from ..canvas_page import CanvasPage
from ..events import Pen
from ..marking import words_taken
from .base import Gesture


class Lassoing(Gesture):
    """Selects the objects, ink or words that it encloses, and then switches to the pen tool."""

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
            self._take_words()
        if canvas.selection or canvas.words:
            canvas.state.tool = "pen"

    def resumed(self, down: Pen) -> None:
        self._canvas.state.tool = "lasso"

    def _take_words(self) -> None:
        """Selects the printed words in the lasso, unless it holds objects or handwriting."""
        canvas, selection = self._canvas, self._canvas.selection
        layers = canvas.document.layers
        strokes = (layers[owner][id] for owner, ids in selection.ink_ids.items() for id in ids)
        only_highlights = not selection.objects and all(ink.nib.highlighter for ink in strokes)
        if canvas.state.features.ink_commands and only_highlights:
            canvas.words = words_taken(canvas, self.contact.pen.samples)
