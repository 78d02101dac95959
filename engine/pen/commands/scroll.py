"""Scrolling an object's content, or a page."""

import math

from ...numeric.geometry import clamp
from .base import MAX_APTNESS, Effect, Manipulation, Pull

EVEN_SLOPE = 1.15
"""The slope at which a stroke is as likely to be a scroll as a drag."""
PLUMB_SLOPE = 4.0
"""The slope from which a stroke can be a scroll even at the content's end.

On a page that cannot be dragged, `EVEN_SLOPE` is enough.
"""


class Scroll(Manipulation):
    """Moves the target's content with the pen, as far as there is any."""

    label, icon, colour = "Scroll", "scroll", "red"

    def possible(self, pull: Pull) -> bool:
        (dx, dy), room = pull.shift, pull.hit.scroll_room_px
        plumb = abs(dy) >= (PLUMB_SLOPE if pull.hit.target else EVEN_SLOPE) * abs(dx)
        return dy != 0 and (room[dy > 0] > 0 or (any(room) and plumb))

    def aptness(self, pull: Pull) -> float:
        dx, dy = pull.shift
        steepness = math.tan(math.atan2(abs(dy), abs(dx))) / EVEN_SLOPE
        # A stroke that starts on a corner is unlikely to be a scroll.
        return min(steepness**4, MAX_APTNESS if pull.hit.anchor is None else 1)

    def effect(self, pull: Pull) -> Effect:
        up, down = pull.hit.scroll_room_px
        return Effect(scroll_px=clamp(pull.shift[1], -up, down))

    def implied(self, pull: Pull) -> bool:
        (dx, dy), hit = pull.shift, pull.hit
        upright = abs(dy) > abs(dx) and hit.anchor is None
        return hit.target is None or (upright and self.possible(pull))
