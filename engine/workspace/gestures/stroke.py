"""The pen without modes: a contact that the stroke reader reads."""

from ...document.ink import Nib
from ...pen.strokes.live import LiveStroke
from ..events import Pen
from ..outcomes import Outcomes
from ..page import Page
from .base import Gesture


class StrokeGesture(Gesture):
    """Passes a contact to the reader, and its reading to the outcomes."""

    def __init__(self, live: LiveStroke, outcomes: Outcomes, page: Page, nib: Nib) -> None:
        super().__init__(live.contact)
        self.live = live
        self.page = page
        self.nib = nib
        self._outcomes = outcomes
        self._reader = outcomes.reader
        self._on_chip = False

    def moved(self, pen: Pen) -> None:
        self.live.extend(pen.t, (pen.x, pen.y), pen.pressure)

    def ended(self, *, lifted: bool) -> None:
        contact, outcomes = self.contact, self._outcomes
        if lifted and not self._on_chip and (chip := outcomes.chip_tapped_by(contact)):
            self._on_chip = True
            self._reader.discard()
            outcomes.choose(*chip)
        if lifted:
            reading = self._reader.up(contact.end_s, contact.end, judgement=outcomes.judgement)
        else:
            reading = self._reader.cancel()
        if reading is not None:
            outcomes.apply(reading, self.page, self.nib)

    def resumed(self, down: Pen) -> None:
        if not self._on_chip and self._reader.down(
            down.t, (down.x, down.y), pressure=down.pressure
        ):
            self._outcomes.withdraw()

    def discarded(self) -> None:
        self._reader.discard()
