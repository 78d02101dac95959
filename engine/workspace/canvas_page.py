"""The unbounded canvas: its view, its selection, and what commands do to its objects."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..actions import Action, Add, Edit, Fit, Write, Zoom
from ..document import edits
from ..document.document import ZOOMS, Change
from ..document.ink import CANVAS
from ..document.items import MAX_EXTENT, Item
from ..geometry import Frame, Point, Rect, clamp
from ..intent.stroke import Intent, Scene, Stroke
from ..samples import Samples, bounds_of
from ..screen import RAIL_PT, Screen
from .page import Grip, Page, Paper, anchor_for, resize_factor
from .setup import Setup

MOVE_HANDLE_PT = (56, 28)
DUPLICATE_OFFSET_PT = 24
ON_OBJECT_SHARE = 0.5
"""Ink that starts on an object stays with it if this much of the ink is on it."""


class CanvasPage(Page):
    def __init__(self, setup: Setup, view: Frame) -> None:
        self.setup = setup
        self.history = setup.history
        self.document = setup.history.document
        self.view = view
        """From the canvas to the window."""
        self._selected_id: str | None = None

    @property
    def screen(self) -> Screen:
        return self.setup.screen

    @property
    def selected(self) -> Item | None:
        return self.document.items.get(self._selected_id or "")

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
        return above.kept_inside(self.screen.rect.grown(-RAIL_PT * self.screen.px_per_pt))

    def grip(self, point: Point) -> Grip:
        selected, handle = self.selected, self.move_handle
        if selected and handle:
            rect = self.view.rect(selected.rect)
            anchor = anchor_for(rect, point, self.screen.px_per_mm)
            if anchor or handle.contains(point):
                return Grip(selected.id, Scene(rect, anchor, selected=True), handle=True)
        for item in reversed(self.document.stacked):
            rect = self.view.rect(item.rect)
            if item.locked or not rect.grown(self.screen.px_per_mm * 10).contains(point):
                continue
            anchor = anchor_for(rect, point, self.screen.px_per_mm)
            if anchor or rect.contains(point):
                px = item.scale * self.view.scale
                room = (item.max_scroll - item.scroll) * px, item.scroll * px
                return Grip(item.id, Scene(rect, anchor, room, item is selected))
        return Grip()

    def paper_for(self, pen: Samples, grip: Grip) -> Paper:
        item = self.document.items.get(grip.name or "")
        if item and self._can_hold(item, pen):
            return Paper(item.id, item.frame.within(self.view))
        return Paper(CANVAS, self.view)

    def papers_at(self, point: Point) -> Iterator[Paper]:
        yield Paper(CANVAS, self.view)
        x, y = self.view.inverse.point(point)
        for item in reversed(self.document.stacked):
            if item.kind != "list" or item.rect.y <= y <= item.rect.bottom:
                yield Paper(item.id, item.frame.within(self.view))
            if item.kind != "sketch" and item.rect.contains((x, y)):
                return

    def command(self, intent: Intent, stroke: Stroke, grip: Grip) -> list[Change]:
        item = self.document.items[grip.name or ""]
        return [Change(item, self.after(item, intent, stroke))]

    def after(self, item: Item, intent: Intent, stroke: Stroke) -> Item:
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
        self._look_through(Frame(self.view.scale, self.view.x + dx, self.view.y + dy))

    def wheel(self, at: Point, dx: float, dy: float) -> None:
        item = self.document.items.get(self.grip(at).name or "")
        if item and item.max_scroll and dy:
            scrolled = item.scrolled(-dy / self.view.scale)
            self.history.commit([Change(item, scrolled)], gesture=("wheel", item.id))
        else:
            self.pan(dx, dy)

    def act(self, action: Action) -> None:
        match action:
            case Zoom(factor, at):
                self._zoom(factor, at)
            case Fit():
                self._fit()
            case Add():
                item = self.new_item(action)
                self.history.commit([Change(None, item)])
                self.focus = item.id
            case Write(text) if self.selected:
                self.history.commit([Change(self.selected, self.selected.rewritten(text))])
            case Edit(verb) if self.selected:
                self._edit(self.selected, verb)

    def new_item(self, add: Add) -> Item:
        """At true size on the screen, whatever the zoom."""
        centre = self.view.inverse.point(add.at or self._free_centre())
        scale = self.screen.px_per_pt / self.view.scale
        return edits.new_item(self.document, add.kind, add.text, add.picture, centre, scale)

    def _zoom(self, factor: float, at: Point | None) -> None:
        at = at or self.screen.rect.centre
        self._centre_on(self.view.inverse.point(at), self.view.scale * factor, at)

    def _fit(self) -> None:
        """Never closer than true size, so that a single dot does not fill the window."""
        true_size = self.screen.px_per_pt
        whole = self.document.extent()
        if whole is None:
            self._look_through(Frame(true_size))
            return
        room = self.screen.rect.grown(-(RAIL_PT + 8) * true_size)
        scale = min(room.width / whole.width, room.height / whole.height, true_size)
        self._centre_on(whole.centre, scale, room.centre)

    def _edit(self, item: Item, verb: str) -> None:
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
        elif verb == "ungroup" and item.kind == "sketch":
            self.history.commit(edits.ungroup(document, item))
        if self.selected is None:
            self.focus = None

    def _free_centre(self) -> Point:
        """The window's centre, stepping aside so that a new object does not hide the last one."""
        x, y = self.screen.rect.centre
        step = DUPLICATE_OFFSET_PT * self.screen.px_per_pt
        centres = (self.view.point(item.rect.centre) for item in self.document.stacked)
        taken = {(round((cx - x) / step), round((cy - y) / step)) for cx, cy in centres}
        steps = next((n for n in range(8) if (n, n) not in taken), 0)
        return x + steps * step, y + steps * step

    def _can_hold(self, item: Item, pen: Samples) -> bool:
        """Whether ink lies mostly on an object, and none of it would be hidden there."""
        rect, bounds = self.view.rect(item.rect), bounds_of(pen)
        if item.kind == "list" and not (rect.y <= bounds.y and bounds.bottom <= rect.bottom):
            return False
        for other in reversed(self.document.stacked):
            if other is item:
                break
            cover = self.view.rect(other.rect)
            if cover.overlaps(bounds.grown(1)) and _inside(cover, pen).any():
                return False
        wholly = all(map(rect.contains, bounds.corners[::2]))
        return wholly or bool(_inside(rect, pen).mean() >= ON_OBJECT_SHARE)

    def _centre_on(self, point: Point, scale: float, at: Point) -> None:
        scale = clamp(scale, *ZOOMS)
        self._look_through(Frame(scale, at[0] - point[0] * scale, at[1] - point[1] * scale))

    def _look_through(self, view: Frame) -> None:
        """On whole pixels, so that a pan shifts the picture without redrawing it."""
        limit = MAX_EXTENT / 2 * view.scale
        x, y = (float(round(clamp(offset, -limit, limit))) for offset in view[1:])
        self.view = Frame(view.scale, x, y)


def _inside(rect: Rect, pen: Samples) -> NDArray[np.bool_]:
    x, y = pen[:, 1], pen[:, 2]
    return (x >= rect.x) & (x <= rect.right) & (y >= rect.y) & (y <= rect.bottom)
