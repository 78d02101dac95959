"""The small buttons that offer another reading of the latest stroke."""

from dataclasses import dataclass
from functools import cached_property

from ..intent.stroke import Intent
from ..numeric.geometry import Point, Rect, clamp
from ..screen import RAIL_PT, Screen

ARMED_AFTER_S = 0.3
"""Nobody sees a chip and reaches it sooner, so an earlier tap is part of the writing."""
LIFE_S = 5.0
FADE_S = 1.0

SIZE_PT = (120, 38)
GAP_PT = 8
CLEARANCE_MM = (12.0, 25.0)
LINE_AHEAD_MM = 80.0
OFF_OBJECT_WORTH_MM = 45.0
"""Chips go this much further away to get off the object, where dots and crossbars may follow."""


@dataclass(frozen=True)
class Chips:
    intents: tuple[Intent, ...]
    shown_s: float
    pen: Point
    """Where the stroke ended."""
    writing: Rect
    """Around the stroke, and any writing just before it."""
    target: Rect | None
    screen: Screen

    def opacity(self, now: float) -> float:
        age_s = now - self.shown_s
        return clamp(min(0.5 + age_s / ARMED_AFTER_S, (LIFE_S - age_s) / FADE_S), 0, 1)

    def alive(self, now: float) -> bool:
        return now - self.shown_s < LIFE_S

    def at(self, point: Point, now: float) -> Intent | None:
        if now - self.shown_s < ARMED_AFTER_S or not self.alive(now):
            return None
        return next((intent for intent, rect in self.rects.items() if rect.contains(point)), None)

    @cached_property
    def rects(self) -> dict[Intent, Rect]:
        width, height, gap = (points * self.screen.px_per_pt for points in (*SIZE_PT, GAP_PT))
        row = self._place(len(self.intents) * (width + gap) - gap, height)
        return {
            intent: Rect(row.x + place * (width + gap), row.y, width, height)
            for place, intent in enumerate(self.intents)
        }

    def _place(self, width: float, height: float) -> Rect:
        """The nearest place that is clear of the writing and of the line ahead of it."""
        mm, pt = self.screen.px_per_mm, self.screen.px_per_pt
        least, most = (size * mm for size in CLEARANCE_MM)
        writing = self.writing.grown(clamp(self.writing.height / 2, least, most))
        line = writing._replace(width=writing.width + LINE_AHEAD_MM * mm)
        room = self.screen.rect.grown(-RAIL_PT * pt)

        beside_pen = Rect.around(self.pen, width, height)
        places = []
        for obstacle in (line, line.union(self.target) if self.target else line):
            outside = obstacle.grown(GAP_PT * pt)
            places += [
                beside_pen._replace(y=outside.bottom),
                beside_pen._replace(y=outside.y - height),
                beside_pen._replace(x=outside.x - width),
            ]

        def cost(place: Rect) -> tuple[bool, bool, float]:
            on_object = self.target is not None and place.overlaps(self.target)
            distance = place.distance_to(self.pen) + on_object * OFF_OBJECT_WORTH_MM * mm
            return place.overlaps(writing), place.overlaps(line), distance

        return min((place.kept_inside(room) for place in places), key=cost)
