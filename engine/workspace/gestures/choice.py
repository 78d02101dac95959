"""Which gesture a pen-down begins."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...document.objects import Picture
from ...numeric.samples import bounds_of
from ...pen.strokes.contact import Contact
from ...pen.strokes.target import Force
from ..canvas_page import CanvasPage
from ..events import Pen
from ..marking import snapped_to_words
from ..outcomes import Outcomes
from ..page import Page
from .base import Gesture
from .crop import Cropping
from .eraser import Erasing
from .lasso import Lassoing
from .pan import Panning
from .scroll_bar import WRITING_REACH_MM, ScrollBarDrag, on_scroll_bar
from .stroke import StrokeGesture
from .turn import Turning


class GestureChoice:
    """Begins a gesture by the pen's end and buttons, the handles beneath it, and the tool."""

    def __init__(self, canvas: CanvasPage, page: Callable[[], Page], outcomes: Outcomes) -> None:
        self._canvas = canvas
        self._page = page
        self._outcomes = outcomes
        self._reader = outcomes.reader
        self._state = canvas.state

    def begin(self, down: Pen) -> Gesture:
        contact = Contact(down.t, (down.x, down.y), down.pressure)
        gesture = self._handling(down, contact) or self._reading(down) or self._tool(down, contact)
        if not isinstance(gesture, StrokeGesture):
            self._outcomes.settle()
        return gesture

    def _handling(self, down: Pen, contact: Contact) -> Gesture | None:
        """The gesture for the pen's eraser end, a selection's handle or a scroll bar, if any."""
        canvas = self._canvas
        if down.eraser:
            return Erasing(contact, self._page(), self._state)
        if self._page() is not canvas:
            return None
        if canvas.cropping and isinstance(canvas.selected, Picture):
            return Cropping(contact, canvas, canvas.selected)
        handle, target = canvas.turn_handle, canvas.selection_target
        if handle and target and handle.contains(contact.start):
            return Turning(contact, canvas, target)
        if self._may_take_scroll_bar(down) and (item := on_scroll_bar(canvas, contact.start)):
            return ScrollBarDrag(contact, canvas, item)
        return None

    def _may_take_scroll_bar(self, down: Pen) -> bool:
        """Whether a pen-down may take a scroll bar. It may not in the midst of writing."""
        reader, state = self._reader, self._state
        if self._canvas.document.legacy:
            free = state.tool == "pen" and not (down.force or self._standing_force())
            return free and not reader.writing_at(down.t, missed=True)
        if down.force or state.tool not in ("pen", "highlighter"):
            return False
        reach_px = WRITING_REACH_MM * state.screen.px_per_mm
        return not (
            reader.writing_at(down.t)
            and bounds_of(reader.readings[-1].stroke.pen).distance_to((down.x, down.y)) <= reach_px
        )

    def _reading(self, down: Pen) -> StrokeGesture | None:
        state, page, point = self._state, self._page(), (down.x, down.y)
        target, force = page.target(point), down.force
        moving = force == "command" and down.device == "finger"
        writes = state.tool in ("pen", "highlighter") or (
            state.tool == "lasso" and page is not self._canvas
        )
        if not (writes or moving):
            return None
        if force is None and not target.handle:
            force = self._standing_force()
        if force == "command" and not moving and (target.rect is None or target.pinned):
            return None
        self._reader.cancel()
        self._outcomes.notice_erasures()
        target = replace(target, handle=True) if moving else target
        if state.tool == "highlighter" and page is self._canvas and state.features.ink_commands:
            target = replace(target, snap=partial(snapped_to_words, self._canvas))
        self._reader.down(
            down.t, point, target, force=force, pressure=down.pressure, device=down.device
        )
        assert self._reader.live is not None
        return StrokeGesture(self._reader.live, self._outcomes, page, state.nib)

    def _standing_force(self) -> Force | None:
        if self._state.mode != "predict":
            return self._state.mode
        return "ink" if self._state.tool == "highlighter" else None

    def _tool(self, down: Pen, contact: Contact) -> Gesture:
        tool = None if down.force else self._state.tool
        if tool == "eraser":
            return Erasing(contact, self._page(), self._state)
        if tool == "lasso" and self._page() is self._canvas:
            return Lassoing(contact, self._canvas)
        return Panning(contact, self._page())
