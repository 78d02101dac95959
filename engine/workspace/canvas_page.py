"""The unbounded canvas: its selection, and what commands do to its objects."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..document import edits
from ..document.document import Change
from ..document.ink import CANVAS
from ..document.objects.base import CanvasObject
from ..events.actions import Action, Add, Edit, Fit, Write, Zoom
from ..intent.stroke import GRAB_ZONE_MM, Intent, Scene, Stroke
from ..numeric.geometry import Frame, Point, Rect
from ..numeric.samples import Samples, bounds_of
from ..screen import Screen
from . import camera
from .page import Grip, InkSurface, Page, anchor_for, resize_factor
from .state import WorkspaceState

MOVE_HANDLE_PT = (56, 28)
DUPLICATE_OFFSET_PT = 24
ON_OBJECT_SHARE = 0.5
"""Ink stays with an object if this much of it is on the object."""


class CanvasPage(Page):
    def __init__(self, state: WorkspaceState, view: Frame) -> None:
        self.state = state
        self.history = state.history
        self.document = state.history.document
        self.view = view
        """From the canvas to the window."""
        self._selected_id: str | None = None

    @property
    def screen(self) -> Screen:
        return self.state.screen

    @property
    def selected(self) -> CanvasObject | None:
        return self.document.objects.get(self._selected_id or "")

    @property
    def focus(self) -> str | None:
        return self.selected.id if self.selected else None

    @focus.setter
    def focus(self, name: str | None) -> None:
        self._selected_id = name

    @property
    def move_handle(self) -> Rect | None:
        """Above the selected object, or as near to that as can be seen."""
        if self.selected is None:
            return None
        shown = self.view.rect(self.selected.rect).clipped(self.screen.rect)
        if not (shown.width and shown.height):
            return None
        width, height = (points * self.screen.px_per_pt for points in MOVE_HANDLE_PT)
        above = Rect.around((shown.centre[0], shown.y - 0.8 * height), width, height)
        return above.kept_inside(self.screen.rect)

    def grip(self, point: Point) -> Grip:
        selected, handle = self.selected, self.move_handle
        if selected and handle:
            rect = self.view.rect(selected.rect)
            anchor = anchor_for(rect, point, self.screen.px_per_mm)
            if anchor or handle.contains(point):
                return Grip(selected.id, Scene(rect, anchor, selected=True), handle=True)
        reach = 2 * GRAB_ZONE_MM * self.screen.px_per_mm
        for item in self._handled_in(Rect.around(point, reach, reach)):
            rect = self.view.rect(item.rect)
            anchor = anchor_for(rect, point, self.screen.px_per_mm)
            if anchor or rect.contains(point):
                px = item.scale * self.view.scale
                room = (item.max_scroll - item.scroll) * px, item.scroll * px
                return Grip(item.id, Scene(rect, anchor, room, item is selected))
        return Grip()

    def surface_for(self, pen: Samples) -> InkSurface:
        """The topmost object that the ink touches, if the ink lies mostly on it and can be seen."""
        bounds = bounds_of(pen)
        for item in self._stacked_in(bounds.grown(1)):
            rect = self.view.rect(item.rect)
            wholly = all(map(rect.contains, bounds.corners[::2]))
            share = 1 if wholly else _inside(rect, pen).mean()
            if share == 0 or item.kind == "sketch":
                continue
            cut_off = item.kind == "list" and (bounds.y < rect.y or bounds.bottom > rect.bottom)
            if share < ON_OBJECT_SHARE or cut_off or item.locked:
                break
            return InkSurface(item.id, item.frame.within(self.view))
        return InkSurface(CANVAS, self.view)

    def surfaces_at(self, point: Point) -> Iterator[InkSurface]:
        yield InkSurface(CANVAS, self.view)
        x, y = self.view.inverse.point(point)
        for item in reversed(self.document.stacked):
            if item.kind != "list" or item.rect.y <= y <= item.rect.bottom:
                yield InkSurface(item.id, item.frame.within(self.view))
            if item.kind != "sketch" and item.rect.contains((x, y)):
                return

    def command(self, intent: Intent, stroke: Stroke, grip: Grip) -> list[Change]:
        item = self.document.objects[grip.name or ""]
        return [Change(item, self.after(item, intent, stroke))]

    def after(self, item: CanvasObject, intent: Intent, stroke: Stroke) -> CanvasObject:
        """The object as a command would leave it."""
        dx, dy = (px / self.view.scale for px in stroke.shift)
        if intent is Intent.SCROLL:
            return item.scrolled(-dy)
        if intent is Intent.DRAG or stroke.scene.anchor is None:
            return item.placed(item.rect.moved(dx, dy))
        anchor = self.view.inverse.point(stroke.scene.anchor)
        return item.placed(item.rect.scaled(resize_factor(stroke), anchor))

    def wrote(self) -> None:
        self.focus = None

    def pan(self, dx: float, dy: float) -> None:
        self.view = camera.panned(self.view, dx, dy)

    def wheel(self, at: Point, dx: float, dy: float) -> None:
        item = self.document.objects.get(self.grip(at).name or "")
        if item and item.max_scroll and dy:
            scrolled = item.scrolled(-dy / self.view.scale)
            self.history.commit([Change(item, scrolled)], ("wheel", item.id), edit=False)
        else:
            self.pan(dx, dy)

    def resized(self, before: Screen) -> None:
        """When the interface changes its scale, the canvas does too."""
        self.view = camera.zoomed(self.view, self.screen.px_per_pt / before.px_per_pt, (0, 0))

    def act(self, action: Action) -> None:
        match action:
            case Zoom(factor, at):
                self.view = camera.zoomed(self.view, factor, at or self.screen.rect.centre)
            case Fit():
                self.view = camera.fitted(self.document.extent(), self.screen)
            case Add():
                item = self.new_item(action)
                self.history.commit([Change(None, item)])
                self.focus = item.id
            case Write(text) if self.selected:
                self.history.commit(edits.rewrite(self.document, self.selected, text))
            case Edit(verb) if self.selected:
                self._edit(self.selected, verb)

    def new_item(self, add: Add) -> CanvasObject:
        """At true size on the screen, whatever the zoom."""
        centre = self.view.inverse.point(add.at or self._free_centre())
        scale = self.screen.px_per_pt / self.view.scale
        return edits.new_item(self.document, add.kind, add.text, add.picture, centre, scale)

    def _edit(self, item: CanvasObject, verb: str) -> None:
        document = self.document
        if verb == "duplicate":
            offset = DUPLICATE_OFFSET_PT * self.screen.px_per_pt / self.view.scale
            copy, changes = edits.duplicate(document, item, offset)
            self.history.commit(changes)
            self.focus = copy.id
        elif verb in ("front", "back"):
            self.history.commit(edits.restack(document, item, front=verb == "front"))
        elif verb == "delete":
            self.history.commit(edits.delete(document, item))
            self.focus = None

    def _free_centre(self) -> Point:
        """The window's centre, stepping aside so that a new object does not hide the last one."""
        x, y = self.screen.rect.centre
        step = DUPLICATE_OFFSET_PT * self.screen.px_per_pt
        centres = (self.view.point(item.rect.centre) for item in self.document.stacked)
        taken = {(round((cx - x) / step), round((cy - y) / step)) for cx, cy in centres}
        steps = next((n for n in range(8) if (n, n) not in taken), 0)
        return x + steps * step, y + steps * step

    def _stacked_in(self, area: Rect) -> Iterator[CanvasObject]:
        """The objects that meet this part of the window, topmost first."""
        on_canvas = self.view.inverse.rect(area)
        return (item for item in reversed(self.document.stacked) if item.rect.overlaps(on_canvas))

    def _handled_in(self, area: Rect) -> Iterator[CanvasObject]:
        """A sketch has no body, so once it is put down the pen writes through it."""
        for item in self._stacked_in(area):
            if not item.locked and (item.kind != "sketch" or item is self.selected):
                yield item


def _inside(rect: Rect, pen: Samples) -> NDArray[np.bool_]:
    x, y = pen[:, 1], pen[:, 2]
    return (x >= rect.x) & (x <= rect.right) & (y >= rect.y) & (y <= rect.bottom)
