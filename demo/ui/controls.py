"""What the last frame offers to input: its buttons and sliders, its caret and its wet ink."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from ...engine.events import Pen
from ...engine.numeric.geometry import Point, Rect


@dataclass(frozen=True)
class Control:
    """With neither callback it only keeps the pen from what lies beneath."""

    rect: Rect
    name: str = ""
    on_press: Callable[[], object] | None = None
    on_drag: Callable[[Point], object] | None = None


class Controls:
    """Routes the pen to the controls that the last frame showed."""

    def __init__(self) -> None:
        self.shown: list[Control] = []
        self.pointer: Point | None = None
        """Where the pen hovers or presses a control; None while it writes."""
        self.held: Control | None = None
        self.writing = False
        self.caret: Rect | None = None
        self.composition = ""
        """What an input method has composed at the caret, and not yet typed."""
        self.extend_ink: Callable[[], pygame.Rect | None] | None = None
        """Adds the pen's latest samples to the last frame, and returns the area that changed."""

    def clear(self) -> None:
        self.shown.clear()
        self.caret = self.extend_ink = None

    def at(self, point: Point) -> Control | None:
        return next((each for each in reversed(self.shown) if each.rect.contains(point)), None)

    def take(self, pen: Pen) -> bool:
        """Whether the event was meant for a control. A stroke that began elsewhere never is."""
        point = pen.x, pen.y
        if pen.phase == "down":
            self.held = self.at(point)
            self.writing = self.held is None
        held = self.held
        if pen.phase in ("up", "hover", "cancel"):
            self.held, self.writing = None, False
        self.pointer = None if self.writing or pen.phase == "cancel" else point
        if held is None or pen.phase in ("hover", "cancel"):
            return False
        if held.on_drag:
            held.on_drag(point)
        if held.on_press and pen.phase == "up" and held.rect.contains(point):
            held.on_press()
        return True
