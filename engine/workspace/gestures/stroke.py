"""The pen without modes: a contact that the stroke reader reads."""

from ...document.ink import Nib
from ...pen.commands import COMMANDS, Intent
from ...pen.strokes import taps
from ...pen.strokes.live import CERTAIN, LiveStroke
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
        self._pressed = False

    def moved(self, pen: Pen) -> None:
        self.live.extend(pen.t, (pen.x, pen.y), pen.pressure)

    def ended(self, *, lifted: bool) -> None:
        contact, outcomes = self.contact, self._outcomes
        if lifted and not self._pressed and (chip := outcomes.chip_tapped_by(contact)):
            self._pressed = True
            self._reader.discard()
            outcomes.choose(*chip)
        elif (
            lifted and not self._pressed and self._is_lone_tap() and outcomes.on_link(contact.start)
        ):
            self._pressed = True
            self._reader.discard()
            outcomes.settle()
        if lifted:
            reading = self._reader.up(contact.end_s, contact.end, judgement=outcomes.judgement)
        else:
            reading = self._reader.cancel()
        if reading is not None:
            outcomes.apply(reading, self.page, self.nib, forced=self.live.force == "command")

    def scroll_px(self, now: float, least_p: float = CERTAIN) -> float:
        """How far the content follows the pen already, which it does once a scroll is certain."""
        if not any(self.live.given.target.scroll_room_px):
            return 0
        estimate = self.live.estimate(self.live.so_far(now))
        certain = estimate.p[Intent.SCROLL] >= least_p
        return COMMANDS[Intent.SCROLL].effect(estimate.pull).scroll_px if certain else 0

    def resumed(self, down: Pen) -> None:
        if self._pressed:
            return
        if withdrawn := self._reader.down(down.t, (down.x, down.y), pressure=down.pressure):
            self._outcomes.withdraw(withdrawn)

    def discarded(self) -> None:
        self._reader.discard()

    def _is_lone_tap(self) -> bool:
        """Whether the contact is a tap, rather than a dot in the midst of writing."""
        contact, given = self.contact, self.live.given
        dot = taps.is_dot(contact.start, contact.start_s, given.recent, given.screen.px_per_mm)
        return self.live.could_be_tap and not dot
