"""Telling fingers from the hand that holds the pen."""

import math

from msgspec import structs

from . import Pen, Touch

PEN_NEAR_S = 0.6
"""The time after the pen was last sensed in which any touch is taken for the writing hand."""


class PalmFilter:
    """Follows the pen and the touches, and lets through only the touches of fingers."""

    def __init__(self) -> None:
        self.pen_seen = False
        self.fingers: dict[int, Touch] = {}
        """The latest sample of each finger that is down."""
        self._pen_down = False
        self._pen_s = -math.inf

    def sense(self, pen: Pen) -> list[Touch]:
        """Gives a `cancel` for each touch that the pen's arrival shows to have been a palm."""
        # What only hovers, and is not known to be a pen, may well be a mouse.
        if pen.device in ("mouse", "finger") or (pen.device is None and pen.phase == "hover"):
            self._pen_down &= pen.device is not None
            return []
        if pen.phase != "move":
            self._pen_down = pen.phase == "down"
        if pen.phase == "cancel":
            return []
        self.pen_seen, self._pen_s = True, pen.t
        palms, self.fingers = self.fingers.values(), {}
        return [structs.replace(touch, t=pen.t, phase="cancel") for touch in palms]

    def admit(self, touch: Touch) -> Touch | None:
        """The touch if it is a finger's, or None for a palm's.

        A finger that turns out to be a palm is returned as a `cancel`.
        """
        if touch.phase == "down":
            if touch.palm or self._pen_down or touch.t - self._pen_s < PEN_NEAR_S:
                return None
        elif touch.id not in self.fingers:
            return None
        elif touch.palm:
            touch = structs.replace(touch, phase="cancel")
        if touch.phase in ("down", "move"):
            self.fingers[touch.id] = touch
        else:
            del self.fingers[touch.id]
        return touch
