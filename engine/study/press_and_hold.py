"""Press-and-hold as a mode switch: a stroke is ink, unless it begins with a rest."""

import math

from msgspec.structs import replace

from ..numeric.geometry import Point
from ..workspace.events import Pen


class PressAndHold:
    """Delays the start of a stroke until the pen has either moved, or rested long enough."""

    def __init__(self, hold_s: float, still_px: float) -> None:
        self.hold_s = hold_s
        self.held_at: Point | None = None
        """Where the pen is, while it makes a command."""
        self._still_px = still_px
        self._kept: list[Pen] = []

    @property
    def pressing(self) -> Pen | None:
        """The pen-down of a stroke that may yet become a command."""
        return self._kept[0] if self._kept else None

    def pens_for(self, pen: Pen) -> list[Pen]:
        """Takes a pen sample, and returns the samples that are now ready to pass on."""
        ready = self.pens_due(pen.t)
        if self._kept or pen.phase == "down":
            self._kept.append(pen)
            down = self._kept[0]
            still = math.dist((down.x, down.y), (pen.x, pen.y)) <= self._still_px
            if not (still and (pen is down or pen.phase == "move")):
                ready, self._kept = ready + self._kept, []
        else:
            ready.append(pen)
        self.held_at = (pen.x, pen.y) if self.held_at and pen.phase == "move" else None
        return ready

    def pens_due(self, now: float) -> list[Pen]:
        """The delayed samples, as a command, if the pen has rested long enough by `now`."""
        if not self._kept or now < self._kept[0].t + self.hold_s:
            return []
        (down, *rest), self._kept = self._kept, []
        self.held_at = down.x, down.y
        return [replace(down, force="command"), *rest]
