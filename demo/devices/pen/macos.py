"""macOS: a local monitor of the application's NSEvents.

A pen comes as mouse events that carry tablet data. Those that the monitor does not return never
reach SDL. macOS has no touchscreens.
"""

from typing import Any

import AppKit
import pygame

from .. import sdl
from .adapter import TOUCHING_PRESSURE, PenAdapter, Sample

_DOWN = (
    AppKit.NSEventTypeLeftMouseDown,
    AppKit.NSEventTypeRightMouseDown,
    AppKit.NSEventTypeOtherMouseDown,
)
_UP = (
    AppKit.NSEventTypeLeftMouseUp,
    AppKit.NSEventTypeRightMouseUp,
    AppKit.NSEventTypeOtherMouseUp,
)
_DRAGGED = (
    AppKit.NSEventTypeLeftMouseDragged,
    AppKit.NSEventTypeRightMouseDragged,
    AppKit.NSEventTypeOtherMouseDragged,
)
_MOUSE = (*_DOWN, *_UP, *_DRAGGED, AppKit.NSEventTypeMouseMoved)
_SUBTYPES = {
    AppKit.NSEventSubtypeTabletPoint: AppKit.NSEventTypeTabletPoint,
    AppKit.NSEventSubtypeTabletProximity: AppKit.NSEventTypeTabletProximity,
}
_SIDE_BUTTONS = AppKit.NSEventButtonMaskPenLowerSide | AppKit.NSEventButtonMaskPenUpperSide


class MacAdapter(PenAdapter):
    """Pens, as AppKit reports them."""

    name = "AppKit's tablet events"

    def __init__(self, window: pygame.Window) -> None:
        super().__init__(window)
        self._window = sdl.system_handles(window)[0]
        self._latest = Sample(0, 0, 0, "pen")
        self._held: set[int] = set()
        """The buttons whose presses were taken from SDL: the tip's is 0."""
        mask = sum(1 << kind for kind in (*_MOUSE, *_SUBTYPES.values()))
        events = AppKit.NSEvent
        self._monitor = events.addLocalMonitorForEventsMatchingMask_handler_(mask, self._receive)
        events.setMouseCoalescingEnabled_(False)

    def close(self) -> None:
        AppKit.NSEvent.removeMonitor_(self._monitor)
        AppKit.NSEvent.setMouseCoalescingEnabled_(True)

    def _receive(self, event: Any) -> Any:
        try:
            return None if not self.failure and self._take(event) else event
        except Exception as error:
            self.failure = error
            return event

    def _take(self, event: Any) -> bool:
        kind = event.type()
        data = _SUBTYPES.get(event.subtype()) if kind in _MOUSE else kind
        if data == AppKit.NSEventTypeTabletProximity:
            self._approach(event)
            return False
        # A release must end what its press began, even if it carries no tablet data.
        released = kind in _UP and event.buttonNumber() in self._held
        if not (data or released):
            return False
        if kind in _MOUSE:
            point = self._place(event)
            if point is None or (kind in (*_UP, *_DRAGGED) and not self._held):
                return False
            self._latest = self._latest._replace(x=point[0], y=point[1])
        elif not self._held:  # A pure tablet point reports only a change in pressure.
            return False
        if kind in _DOWN:
            self._held.add(event.buttonNumber())
        elif kind in _UP:
            self._held.discard(event.buttonNumber())
        elif kind == AppKit.NSEventTypeMouseMoved:
            self._held.clear()
        self._report(event)
        return True

    def _report(self, event: Any) -> None:
        pressure = event.pressure() if self._held else 0.0
        self._latest = self._latest._replace(
            t=event.timestamp(),
            touching=0 in self._held or pressure > TOUCHING_PRESSURE,
            barrel=bool(self._held - {0} or event.buttonMask() & _SIDE_BUTTONS),
            pressure=pressure,
        )
        self.post(self._latest)

    def _approach(self, event: Any) -> None:
        if event.isEnteringProximity():
            eraser = event.pointingDeviceType() == AppKit.NSPointingDeviceTypeEraser
            self._latest = self._latest._replace(eraser=eraser)
        else:
            self._held.clear()
            self.post(self._latest._replace(t=event.timestamp(), lost=True))

    def _place(self, event: Any) -> tuple[float, float] | None:
        """The event's position in the window, or None if AppKit must handle the event.

        AppKit needs presses on the title bar, and those that bring the window to the front.
        """
        window = event.window()
        if window is None or window.__c_void_p__().value != self._window:
            return None
        (x, y), (width, height) = event.locationInWindow(), window.contentView().frame().size
        inside = window.isKeyWindow() and 0 <= x < width and 0 < y <= height
        return (x, height - y) if inside or self._held else None
