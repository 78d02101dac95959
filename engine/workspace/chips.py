"""The small buttons that offer another reading of a stroke."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..numeric.geometry import Point, Rect, clamp
from ..numeric.samples import Floats
from ..pen.commands import Intent
from ..screen import Screen

ARMED_AFTER_S = 0.3
"""The time before a new chip accepts a tap. An earlier tap is part of the writing."""
LIFE_S = 5.0
LONGEST_LIFE_S = 30.0
FADE_S = 1.0
SIZE_PT = (120, 38)
GAP_PT = 8
CLEAR_OF_INK_MM = 6.0
"""The gap between chips and ink, which leaves room for dots and crossbars."""
LINE_AHEAD_MM = (80.0, 10.0)
"""How far ahead of the pen, and how far above and below it, the writing is likely to go on."""

_DISTANCES_MM = (13.0, 22.0, 32.0)
_FALLBACKS_MM = (22.0, 32.0, 48.0, 70.0, 100.0, 140.0, 200.0)
_DIRECTIONS = ((0, 1), (0, -1), (-1, 0), (-0.7, 0.7), (-0.7, -0.7), (0.7, 0.7), (0.7, -0.7), (1, 0))


@dataclass(frozen=True)
class Chips:
    """One stroke's row of chips."""

    number: int
    """The number of the stroke's reading."""
    rects: dict[Intent, Rect]
    shown_s: float
    until_s: float
    untidies: bool = False
    """Whether the stroke was tidied, so that the chip for ink restores what the hand drew."""
    hidden: bool = False
    """Whether a later row has replaced this one. A tap on its stroke's target shows it again."""

    @property
    def intents(self) -> tuple[Intent, ...]:
        return tuple(self.rects)

    def opacity(self, now: float) -> float:
        arriving = 0.5 + (now - self.shown_s) / ARMED_AFTER_S
        return clamp(min(arriving, (self.until_s - now) / FADE_S), 0, 1)

    def alive(self, now: float) -> bool:
        return now < self.until_s

    def at(self, point: Point, now: float) -> Intent | None:
        """The intent of the chip at a point, if the row accepts taps at this time."""
        if self.hidden or now - self.shown_s < ARMED_AFTER_S or not self.alive(now):
            return None
        return next((intent for intent, rect in self.rects.items() if rect.contains(point)), None)


def lay_out(
    intents: Sequence[Intent],
    pen: Point,
    ink: Floats,
    taken: Sequence[Rect],
    screen: Screen,
    buttons: Sequence[Rect] = (),
) -> dict[Intent, Rect]:
    """Places a row of chips by the pen, clear of other chips, recent ink and the line ahead.

    It lies over none of the `buttons`, however far from the pen that takes it.
    """
    mm, pt = screen.px_per_mm, screen.px_per_pt
    width, height, gap = (points * pt for points in (*SIZE_PT, GAP_PT))
    grown = max(screen.target_px / height, 1)
    width, height = width * max(grown * 0.7, 1), height * grown
    across = len(intents) * (width + gap) - gap
    ahead, spread = (length * mm for length in LINE_AHEAD_MM)
    line = Rect(pen[0], pen[1] - spread, ahead, 2 * spread)
    room = screen.rect.grown(-screen.rail_px)

    def place(away_px: float, dx: float, dy: float) -> Rect:
        centre = pen[0] + dx * (away_px + across / 2), pen[1] + dy * (away_px + height / 2)
        return Rect.around(centre, across, height).kept_inside(room)

    def free(row: Rect) -> bool:
        return not any(map(row.grown(gap).overlaps, buttons))

    def cost(row: Rect) -> tuple[bool, bool, bool]:
        inked = covers(row.grown(CLEAR_OF_INK_MM * mm), ink)
        return any(map(row.grown(gap).overlaps, taken)), inked, row.overlaps(line)

    places = (place(away * mm, *towards) for away in _DISTANCES_MM for towards in _DIRECTIONS)
    row = next((row for row in places if free(row) and not any(cost(row))), None)
    if row is None:
        rings = ([place(away * mm, *towards) for towards in _DIRECTIONS] for away in _FALLBACKS_MM)
        nearest = next(filter(None, ([*filter(free, ring)] for ring in rings)), None)
        row = min(nearest or [place(0, 0, 1)], key=cost)
    return {
        intent: Rect(row.x + index * (width + gap), row.y, width, height)
        for index, intent in enumerate(intents)
    }


def covers(rect: Rect, points: Floats) -> bool:
    """Whether any of the points lies in the rectangle."""
    x, y = points.T
    return bool(np.any((x >= rect.x) & (x <= rect.right) & (y >= rect.y) & (y <= rect.bottom)))
