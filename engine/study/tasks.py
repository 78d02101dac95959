"""The five task screens of Çığ & Sezgin (2015), section 3.2, in true size.

All five share one start and one end point, so that position says nothing about the task.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from ..document.objects import ListBox, Picture
from ..document.objects.base import LIST_ROW, CanvasObject
from ..intent.stroke import Intent
from ..numeric.geometry import Point, Rect
from ..screen import RAIL_PT, Screen
from . import scenery

SLOPE = math.radians(30)
"""The path runs down to the right, at an angle at which 21 cm fit on a laptop's screen."""

BOX_MM = (35.0, 35.0 * math.tan(SLOPE))
"""Its diagonal lies along the path, so that a resized corner stays under the pen."""

SHORTEST_PATH_MM = 10.0

_TARGET_RING_MM = (46.0, 46.0)
_FRAME_MM = 1.2
_PART_MM = (42.0, 20.0)
_CHAIN_MARGIN_MM = 12.0
_CHAIN_SHOWING_MM = 26.0
_CHAIN_SLACK_MM = 25.0
"""What is left behind the start point when the chain has been pulled all the way."""
_LIST_WIDTH_MM = 80.0


@dataclass(frozen=True)
class Task:
    start: Point
    end: Point
    objects: tuple[CanvasObject, ...]
    goal: CanvasObject
    """The object that the pen comes down on, as it should be left."""

    def distance_from_goal(self, item: CanvasObject) -> float:
        """In pixels, for the corner or content that is furthest from its place."""
        corners = map(math.dist, item.rect.corners, self.goal.rect.corners)
        return max(*corners, abs(item.scroll - self.goal.scroll) * item.scale)


def longest_path_mm(screen: Screen) -> float:
    """What fits between the bars at the window's edges, with a box at either end."""
    room = screen.rect.grown(-RAIL_PT * screen.px_per_pt)
    across = (room.width / screen.px_per_mm - 2 * BOX_MM[0]) / math.cos(SLOPE)
    down = (room.height / screen.px_per_mm - 2 * BOX_MM[1]) / math.sin(SLOPE)
    return max(min(across, down), SHORTEST_PATH_MM)


@dataclass
class Stage:
    """Lays out tasks along a path of this length, through the middle of the window."""

    screen: Screen
    path_mm: float
    path: Rect = field(init=False)

    def __post_init__(self) -> None:
        length = self.path_mm * self.screen.px_per_mm
        size = length * math.cos(SLOPE), length * math.sin(SLOPE)
        self.path = Rect.around(self.screen.rect.centre, *size)
        self.start, _, self.end, _ = self.path.corners

    def task(self, intent: Intent) -> Task:
        objects, goal = {
            Intent.DRAW: self._circuit,
            Intent.DRAG: self._drag,
            Intent.MAXIMIZE: self._maximize,
            Intent.MINIMIZE: self._minimize,
            Intent.SCROLL: self._chain,
        }[intent]()
        return Task(self.start, self.end, tuple(objects), goal)

    def list_task(self) -> Task:
        """Scrolling as the canvas knows it: a list, pulled straight down by the path's height."""
        scale = self.screen.px_per_pt
        width, margin = self._px((_LIST_WIDTH_MM, BOX_MM[1]))
        rect = Rect.around(self.path.centre, width, self.path.height + 2 * margin)
        rows = math.ceil((rect.height + self.path.height) / scale / LIST_ROW) + 1
        text = "\n".join(["Top of the list", *(f"Row {row + 1}" for row in range(rows))])
        goal = ListBox("list", rect, text, scale=scale)
        scrolled = replace(goal, scroll=self.path.height / scale)
        x = rect.centre[0]
        return Task((x, self.path.y), (x, self.path.bottom), (scrolled,), goal)

    def _drag(self) -> tuple[list[CanvasObject], CanvasObject]:
        ring = self._scenery("ring", self._around(self.end, _TARGET_RING_MM), scenery.ring)
        box = self._picture("box", self._around(self.start, BOX_MM), scenery.box)
        return [ring, box], self._carried(box)

    def _maximize(self) -> tuple[list[CanvasObject], CanvasObject]:
        width, height = self._px(BOX_MM)
        anchor = self.path.x - width, self.path.y - height
        return self._resize(anchor, marked_corner=(1, 1))

    def _minimize(self) -> tuple[list[CanvasObject], CanvasObject]:
        width, height = self._px(BOX_MM)
        anchor = self.path.right + width, self.path.bottom + height
        return self._resize(anchor, marked_corner=(0, 0))

    def _resize(
        self, anchor: Point, marked_corner: tuple[int, int]
    ) -> tuple[list[CanvasObject], CanvasObject]:
        wanted = Rect.spanning(anchor, self.end)
        marked = partial(scenery.box, marked_corner=marked_corner)
        box = self._picture("box", Rect.spanning(anchor, self.start), marked)
        outside = wanted.grown(_FRAME_MM * self.screen.px_per_mm)
        frame = self._scenery("frame", outside, partial(scenery.frame, border_mm=_FRAME_MM))
        return [box, frame], replace(box, rect=wanted)

    def _chain(self) -> tuple[list[CanvasObject], CanvasObject]:
        """The chain slides out from behind a wall. Its last link clears it at the path's end."""
        margin = _CHAIN_MARGIN_MM * self.screen.px_per_mm
        behind = self.path.scaled(-(self.path_mm + _CHAIN_SLACK_MM) / self.path_mm, self.start)
        links = Rect.spanning(self.start, (behind.right, behind.bottom)).grown(margin)
        chain = self._picture("chain", links, partial(scenery.chain, margin_mm=_CHAIN_MARGIN_MM))
        groove = partial(scenery.track, margin_mm=_CHAIN_MARGIN_MM)
        track = self._scenery("track", self.path.grown(margin), groove)
        wall_px = max(self.path.x - _CHAIN_SHOWING_MM * self.screen.px_per_mm, 1)
        wall = self._scenery("wall", self.screen.rect._replace(width=wall_px), scenery.wall)
        return [track, chain, wall], self._carried(chain)

    def _circuit(self) -> tuple[list[CanvasObject], CanvasObject]:
        """The wire starts on the battery, which could be dragged: a chance for a Midas touch."""
        width, height = self._px(_PART_MM)
        aside = (width - height) / 2
        at_start = self._around(self.start, _PART_MM).moved(-aside, 0)
        at_end = self._around(self.end, _PART_MM).moved(aside, 0)
        battery = self._picture("battery", at_start, scenery.battery)
        return [self._scenery("resistor", at_end, scenery.resistor), battery], battery

    def _carried(self, item: CanvasObject) -> CanvasObject:
        return replace(item, rect=item.rect.moved(self.path.width, self.path.height))

    def _px(self, size_mm: scenery.Size) -> tuple[float, float]:
        return size_mm[0] * self.screen.px_per_mm, size_mm[1] * self.screen.px_per_mm

    def _around(self, centre: Point, size_mm: scenery.Size) -> Rect:
        return Rect.around(centre, *self._px(size_mm))

    def _picture(
        self, name: str, rect: Rect, draw: Callable[[scenery.Size], bytes]
    ) -> CanvasObject:
        density = self.screen.px_per_mm
        size_mm = round(rect.width / density, 2), round(rect.height / density, 2)
        return Picture(name, rect, picture=draw(size_mm))

    def _scenery(
        self, name: str, rect: Rect, draw: Callable[[scenery.Size], bytes]
    ) -> CanvasObject:
        return replace(self._picture(name, rect, draw), locked=True)
