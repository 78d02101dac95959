"""Routes input to the buttons, sliders and other controls of the last frame."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import pygame

from ...engine.numeric.geometry import Point, Rect
from ...engine.workspace.events import Pen, Touch
from ...engine.workspace.events.palms import PalmFilter

LONGEST_TAP_S = 1.0
"""A touch that stays on a button for longer is a resting hand."""
DISMISSING_SLOP_PT = 4
"""A press beside an open palette or menu is a stroke once it has moved this far."""


@dataclass(frozen=True)
class Control:
    """An area that takes presses. With no callback, it only shields what lies beneath."""

    rect: Rect
    name: str = ""
    on_press: Callable[[], object] | None = None
    on_drag: Callable[[Point], object] | None = None
    slop_px: float = math.inf
    """A press that moves further than this fires at once, and continues as a stroke beneath."""
    folded: tuple[str, ...] = ()
    """The names of the hidden controls that a press on this one reveals."""


class Controls:
    """Routes the pen and fingers to the controls that the last frame showed."""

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
        self.passed: list[Pen | Touch] = []
        """The events of a press that turned out to be a stroke, which must be handled again."""
        self._press: list[Pen | Touch] = []
        self._palms = PalmFilter()
        self._finger: Touch | None = None
        """The touch-down of the finger that is pressing a control."""

    def clear(self) -> None:
        self.shown.clear()
        self.caret = self.extend_ink = None

    def fold(self, name: str, folded: tuple[str, ...]) -> None:
        """Records that the control called `name` reveals the controls in `folded`."""
        self.shown = [
            replace(each, folded=folded) if each.name == name else each for each in self.shown
        ]

    def at(self, point: Point) -> Control | None:
        return next((each for each in reversed(self.shown) if each.rect.contains(point)), None)

    def take(self, event: Pen | Touch) -> bool:
        """Gives an event to a control, and returns whether one took it.

        A stroke that began outside the controls is never taken.
        """
        if isinstance(event, Touch):
            return self._take_touch(event)
        if self._palms.sense(event):
            self._let_go()
        return self._point(event)

    def _take_touch(self, touch: Touch) -> bool:
        """Gives a touch to a control if it is the only finger, and returns whether it was taken."""
        finger, point = self._palms.admit(touch), (touch.x, touch.y)
        if touch.phase == "down":
            if finger is None:
                return self.held is not None
            self._let_go()
            if len(self._palms.fingers) == 1 and not (self.held or self.writing) and self.at(point):
                self._finger = finger
        if finger is None or self._finger is None or finger.id != self._finger.id:
            return False
        rested = touch.t - self._finger.t > LONGEST_TAP_S and self.held and self.held.on_press
        if not (rested and finger.phase == "up"):
            self._point(finger)
        if finger.phase in ("up", "cancel"):
            self._let_go()
        return True

    def _let_go(self) -> None:
        if self._finger:
            self._finger = self.held = self.pointer = None

    def _point(self, event: Pen | Touch) -> bool:
        phase, point = event.phase, (event.x, event.y)
        if phase == "down":
            self.held, self._press = self.at(point), []
            self.writing = self.held is None
        held = self.held
        if phase in ("up", "hover", "cancel"):
            self.held, self.writing = None, False
        self.pointer = None if self.writing or phase == "cancel" else point
        if held is None or phase in ("hover", "cancel"):
            return False
        if held.on_drag:
            held.on_drag(point)
        self._press.append(event)
        strayed = math.dist((self._press[0].x, self._press[0].y), point) > held.slop_px
        if strayed:
            self.passed, self.held, self._finger = self._press, None, None
            self.shown = [each for each in self.shown if each.slop_px == math.inf]
        if held.on_press and (strayed or (phase == "up" and held.rect.contains(point))):
            held.on_press()
        return True
