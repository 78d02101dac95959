"""What the pen came down on, as the program that owns the canvas describes it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from ...numeric.geometry import Point, Rect
from ...numeric.samples import Samples
from ...numeric.transform import IDENTITY, Transform
from ..commands.base import GRAB_ZONE_MM, Contents, Hit
from ..prediction.stroke import FindLines, Layout
from .shapes import Shape

Force = Literal["command", "ink"]
"""A meaning that a button or a key forces on a stroke, whatever it looks like."""
Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Target:
    """What a stroke starts on, and could drag, resize or scroll. Lengths are window pixels.

    `rect` is its left, top, width and height, before any clockwise turn by `degrees`. `name` is any
    name, which readings give back. `scroll_room_px` is how far its content can scroll upwards and
    downwards, and `text_lines` holds a box round each line of its text or row of its list.

    A command is likelier on a `selected` target, certain on its `handle`, and impossible on a
    `pinned` one. A drag snaps to the boxes of `neighbours`, and a stroke that ends in one of the
    `drop_zones` is always a drag.

    `on_page`, `contents` and `snap` describe the page around it, and most programs omit them.
    """

    rect: Box | None = None
    """The left, top, width and height, or None for a page that can only be scrolled."""
    name: str | None = None
    scroll_room_px: tuple[float, float] = (0.0, 0.0)
    """How far the content can follow the pen upwards, and downwards."""
    selected: bool = False
    pinned: bool = False
    handle: bool = False
    """Whether the pen took a handle, which leaves no doubt that a command is meant."""
    degrees: float = 0.0
    on_page: bool = False
    """Whether the target lies on a page that any long vertical stroke scrolls."""
    drop_zones: tuple[Box, ...] = ()
    neighbours: tuple[Box, ...] = ()
    contents: Contents | None = field(default=None, compare=False, repr=False)
    """The page's ink and objects, for the commands that are recognised by their path."""
    text_lines: Sequence[Box] | FindLines = field(default=(), compare=False, repr=False)
    snap: Callable[[Samples], Shape | None] | None = field(default=None, compare=False, repr=False)
    """A function that gives the shape to replace a stroke of forced ink, if there is one."""

    @property
    def corners(self) -> list[Point]:
        """The corners after any turn, clockwise, so that opposite corners are two apart."""
        if self.rect is None:
            return []
        return list(map(self._turn.point, Rect(*self.rect).corners))

    def contains(self, point: Point) -> bool:
        """Whether a `point` lies on the target, allowing for any turn."""
        return self.rect is not None and Rect(*self.rect).contains(self._turn.inverse.point(point))

    def can_be_tapped(self, point: Point) -> bool:
        """Whether a tap at `point` has an object or a tidied shape to select."""
        return self.rect is not None or bool(self.contents and self.contents.tapped_at(point))

    def anchor(self, point: Point, px_per_mm: float) -> Point | None:
        """The corner opposite the one whose grab zone holds `point`, if any.

        `px_per_mm` sizes the zones. They shrink on a small object, so that some of it is always
        left to drag it by.
        """
        if self.rect is None or self.pinned or min(self.rect[2:]) <= 0:
            return None
        reach = min(GRAB_ZONE_MM * px_per_mm, min(self.rect[2:]) / 2.5)
        corners = self.corners
        for index, (x, y) in enumerate(corners):
            if max(abs(x - point[0]), abs(y - point[1])) <= reach:
                return corners[index - 2]
        return None

    def hit(self, point: Point, px_per_mm: float) -> Hit:
        """What a stroke that starts at `point` can act on, on a screen of this `px_per_mm`."""
        if self.pinned:
            return Hit()
        rect = None if self.rect is None else Rect(*self.rect)
        return Hit(rect, self.anchor(point, px_per_mm), self.scroll_room_px, self.selected)

    def layout(self) -> Layout:
        """What a predictor is told of the page around a stroke on the target."""
        neighbours = tuple(Rect(*box) for box in self.neighbours)
        return Layout(tuple(self.corners), neighbours, self.contents, self._find_lines, self._turn)

    @property
    def _find_lines(self) -> FindLines | None:
        if callable(self.text_lines):
            return self.text_lines
        if not len(self.text_lines):
            return None
        lines = np.array(self.text_lines, float)
        if lines.shape[1:] != (4,) or not np.isfinite(lines).all():
            raise ValueError("each of text_lines is a finite left, top, width and height")
        lines = lines[(lines[:, 2:] > 0).all(axis=1)]
        return lambda area, wait: lines

    @property
    def _turn(self) -> Transform:
        if self.rect is None:
            return IDENTITY
        return Transform.about(Rect(*self.rect).centre, degrees=self.degrees)
