"""What the pen needs of a page, so that it works alike on the canvas and the catalog."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from ..document.document import Change
from ..intent.stroke import GRAB_ZONE_MM, Intent, Scene, Stroke
from ..numeric.geometry import Frame, Point, Rect
from ..numeric.samples import Samples

SMALLEST_OBJECT_MM = 8.0


class Grip(NamedTuple):
    """What the pen came down on."""

    name: str | None = None
    scene: Scene = Scene()
    handle: bool = False
    """It took a handle, which leaves no doubt that a command is meant."""


class InkSurface(NamedTuple):
    """Something that holds ink."""

    owner: str
    frame: Frame
    """From the owner's units to the window."""


class Page(ABC):
    @abstractmethod
    def grip(self, point: Point) -> Grip: ...

    def scene(self, grip: Grip, point: Point) -> Scene:
        """The choices that are left when the pen has gone on to `point`."""
        return grip.scene

    @abstractmethod
    def surface_for(self, pen: Samples) -> InkSurface:
        """What a stroke's ink should stay with."""

    @abstractmethod
    def surfaces_at(self, point: Point) -> Iterator[InkSurface]:
        """All whose ink could be showing at this point."""

    @abstractmethod
    def command(self, intent: Intent, stroke: Stroke, grip: Grip) -> list[Change]:
        """What a command would change, worked out from the whole stroke."""

    @property
    @abstractmethod
    def focus(self) -> str | None:
        """What a tap has picked: the selected object, or the opened card."""

    @focus.setter
    @abstractmethod
    def focus(self, name: str | None) -> None: ...

    def wrote(self) -> None:  # noqa: B027
        """A stroke became ink."""

    @abstractmethod
    def pan(self, dx: float, dy: float) -> None: ...

    @abstractmethod
    def wheel(self, at: Point, dx: float, dy: float) -> None: ...


def anchor_for(rect: Rect, point: Point, px_per_mm: float) -> Point | None:
    """The corner opposite the one whose grab zone holds `point`.

    Zones shrink on a small object, so that some of it is always left to drag it by.
    """
    reach = min(GRAB_ZONE_MM * px_per_mm, min(rect.width, rect.height) / 2.5)
    corners = rect.corners
    for index, corner in enumerate(corners):
        if max(abs(corner[0] - point[0]), abs(corner[1] - point[1])) <= reach:
            return corners[index - 2]
    return None


def resize_factor(stroke: Stroke) -> float:
    """The stroke's growth, but never so little that the object could not be taken again."""
    target = stroke.scene.target
    assert target is not None
    smallest_px = SMALLEST_OBJECT_MM * stroke.screen.px_per_mm
    return max(stroke.growth, min(smallest_px / math.sqrt(target.width * target.height), 1))


def forced_command(stroke: Stroke) -> Intent:
    """The command that the scene and the pen's direction imply, when ink is ruled out."""
    possible = stroke.possible
    dx, dy = stroke.shift
    for resize in (Intent.MAXIMIZE, Intent.MINIMIZE):
        if resize in possible:
            return resize
    if stroke.scene.target is None or (Intent.SCROLL in possible and abs(dy) > abs(dx)):
        return Intent.SCROLL
    return Intent.DRAG
