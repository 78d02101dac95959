"""What a reader remembers of the latest strokes, as context for the next."""

import math
from collections import deque
from dataclasses import replace

from ...numeric.paths import length_of, positions
from ...numeric.samples import bounds_of, thinned
from ..commands import COMMANDS, Intent
from ..prediction.context import writing_before
from ..prediction.decision import DOUBT
from ..prediction.retries import repeated
from ..prediction.stroke import PastStroke, Rejected
from .holds import PICK_UP_S, held_samples
from .reading import Reading

RECENT_STROKES = 64
MOST_REJECTED = 4
RETRY_S = 12.0
"""How soon after an undo or an erasure a stroke must begin, to be a second try."""
TRIED_SCROLL_MM = 20.0
TRIED_SCROLL_SLOPE = 2.0
TRIED_SCROLL_DIRECTNESS = 0.9


class Memory:
    """The latest strokes that were not undone, and those that the user has just rejected."""

    def __init__(self) -> None:
        self._recent: deque[tuple[int, PastStroke]] = deque(maxlen=RECENT_STROKES)
        self._rejected: dict[int, tuple[float, str | None, Rejected]] = {}
        """Each rejected stroke by its reading's number, with the time and its target's name."""
        self._rejected_before = self._rejected

    @property
    def recent(self) -> tuple[PastStroke, ...]:
        return tuple(past for _, past in self._recent)

    @property
    def latest(self) -> int | None:
        """The number of the latest stroke that was not undone."""
        return self._recent[-1][0] if self._recent else None

    def rejected(self, now: float, name: str | None) -> tuple[Rejected, ...]:
        """The rejected strokes that a stroke beginning `now`, on the named target, may repeat."""
        lately = (each for each in self._rejected.values() if now - each[0] <= RETRY_S)
        return tuple(rejected for _, on, rejected in lately if on == name)

    def add(self, reading: Reading) -> None:
        """Remembers a stroke, which ends the chance of a second try at those before it."""
        self._recent.append((reading.number, _as_past(reading)))
        self._rejected_before, self._rejected = self._rejected, {}

    def withdraw(self, reading: Reading) -> None:
        """Takes back the latest `add`, if it was of this reading."""
        if self.latest == reading.number:
            self._recent.pop()
            self._rejected = self._rejected_before

    def revise(self, reading: Reading) -> None:
        """Updates the memory of a reading that has been corrected, undone or redone."""
        self._rejected.pop(reading.number, None)
        if reading.meaning == "undone":
            self._drop(reading)
        for place, (number, _) in enumerate(self._recent):
            if number == reading.number:
                self._recent[place] = number, _as_past(reading)
                break

    def reject(self, now: float, reading: Reading) -> None:
        """Remembers that the user undid or erased a stroke, if its reading was a guess."""
        if not _was_guessed(reading):
            return
        self._drop(reading)
        meaning, earlier = Intent(reading.outcome), repeated(reading.stroke)
        if earlier and earlier.settled:
            meaning = earlier.meaning
        settled = earlier is not None and (earlier.settled or earlier.meaning is not meaning)
        stroke = replace(reading.stroke, rejected=())
        rejected = Rejected(stroke, meaning, writing_before(stroke), settled)
        kept = list(self._rejected.items())[1 - MOST_REJECTED :]
        self._rejected = dict([*kept, (reading.number, (now, reading.target.name, rejected))])

    def forget_recent(self) -> None:
        self._recent.clear()

    def _drop(self, reading: Reading) -> None:
        kept = (each for each in self._recent if each[0] != reading.number)
        self._recent = deque(kept, RECENT_STROKES)


def _was_guessed(reading: Reading) -> bool:
    """Whether a reading came from the predictor, the page or a pause, and is uncorrected."""
    if reading.outcome == "tap" or reading.corrected is not None:
        return False
    paused = held_samples(reading.stroke.pen, reading.pull.px_per_mm, PICK_UP_S) > 0
    return reading.predicted or reading.target.on_page or (paused and reading.outcome in COMMANDS)


def _as_past(reading: Reading) -> PastStroke:
    pen, meaning = reading.stroke.pen, Intent(reading.meaning)
    x, y = pen[-1, 1:].tolist()
    unconfirmed = reading.predicted and not (reading.corrected or reading.shape)
    doubtful = 1 - reading.p[Intent.DRAW] >= DOUBT or _goes_as_a_scroll(reading)
    missed = meaning is Intent.DRAW and unconfirmed and doubtful
    return PastStroke(reading.t, bounds_of(pen), (x, y), meaning, pen, missed)


def _goes_as_a_scroll(reading: Reading) -> bool:
    """Whether a stroke's path is that of a scroll, which a flick's movement does not show."""
    stroke = reading.stroke
    dx, dy = map(abs, stroke.shift)
    return (
        dy >= max(TRIED_SCROLL_MM * stroke.screen.px_per_mm, TRIED_SCROLL_SLOPE * dx)
        and Intent.SCROLL in stroke.possible
        and math.hypot(dx, dy)
        >= TRIED_SCROLL_DIRECTNESS * length_of(positions(thinned(stroke.pen, 32)))
    )
