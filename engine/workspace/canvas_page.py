"""The unbounded canvas: what lies under the pen, and what commands do to it."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..document import margins
from ..document.document import Change
from ..document.edits import ON_OBJECT_SHARE
from ..document.ink import CANVAS
from ..document.objects import CanvasObject, Note, Pdf
from ..document.selection import Selection
from ..document.text.copying import SelectedWords
from ..numeric.geometry import Frame, Point, Rect
from ..numeric.samples import Samples, bounds_of
from ..pen.commands.base import GRAB_ZONE_MM, Effect, Things
from ..pen.prediction.stroke import FindLines
from ..pen.strokes.target import Target
from ..screen import Screen
from . import camera
from .contents import CanvasContents
from .enclosing import enclosed_by
from .page import InkSurface, Page
from .state import WorkspaceState

HANDLE_PT = 32
SEARCH_BAR_RAILS = 1.25
"""The depth of the search bar's lower edge, in widths of the toolbar."""
UNDER_OTHERS_SHARE = 0.15
CUT_OFF_MM = 2.0
"""The most of a stroke that an object which takes it may hide, past a scrolling edge."""


class CanvasPage(Page):
    """The document's objects and ink, seen through a view, with some of them selected."""

    def __init__(self, state: WorkspaceState, view: Frame) -> None:
        self.state = state
        self.history = state.history
        self.document = state.history.document
        self.view = view
        self.selection = Selection(self.document)
        self.words: SelectedWords | None = None
        """The words of a PDF that are selected for copying."""
        self.searching = False
        """Whether the search bar lies across the top of the window."""
        self._arriving = False
        self.cropping = False
        """Whether the selected picture's edges are showing, for cropping."""
        self.document.listeners.append(self._document_changed)

    @property
    def screen(self) -> Screen:
        return self.state.screen

    @property
    def selected(self) -> CanvasObject | None:
        """The selected object, if that is all that is selected."""
        return self.selection.only

    @property
    def selection_target(self) -> Target | None:
        """The selection as one thing with four corners."""
        if self.selected:
            return self._target_of(self.selected)
        if not self.selection:
            return None
        rect = self.view.rect(self.selection.bounds)
        return Target(rect, selected=True, pinned=self.selection.pinned)

    @property
    def move_handle(self) -> Rect | None:
        """The move handle's rectangle: above the selection, or as near to that as can be seen."""
        if not self.selection or self.selection.pinned or self.cropping:
            return None
        shown = self.view.rect(self.selection.bounds).clipped(self.screen.rect)
        if not (shown.width and shown.height):
            return None
        height = max(HANDLE_PT * self.screen.px_per_pt, self.screen.target_px)
        width = 1.75 * height
        above = Rect.around((shown.centre[0], shown.y - 0.8 * height), width, height)
        # The handle for turning goes on its right.
        room = self.screen.rect._replace(width=self.screen.width_px - 1.25 * height)
        return above.kept_inside(room)

    @property
    def turn_handle(self) -> Rect | None:
        move = self.move_handle
        return move and Rect(move.right + move.height / 4, move.y, move.height, move.height)

    def has_handle_at(self, point: Point) -> bool:
        return self.cropping or bool(self.turn_handle and self.turn_handle.contains(point))

    def buttons(self) -> list[Rect]:
        shown = self.objects_in(self.screen.rect)
        links = (item.rect for item in shown if isinstance(item, Note) and item.opens)
        bar = self.screen.rect._replace(height=SEARCH_BAR_RAILS * self.screen.rail_px)
        own = self.move_handle, self.turn_handle, bar if self.searching else None
        return [*filter(None, own), *map(self.view.rect, links)]

    def has_pages_at(self, point: Point) -> bool:
        target = self._target_at(point)
        on_pdf = isinstance(self.document.objects.get(target.name or ""), Pdf)
        return on_pdf and not (target.handle or self.document.legacy)

    def select(self, selection: Selection, *, arriving: bool = False) -> None:
        """Sets the selection. If it is only `arriving`, it does not make a command likelier."""
        self.selection, self.cropping, self._arriving = selection, False, arriving
        self.words = None

    def pick(self, name: str | None) -> None:
        self.select(Selection(self.document, [name] if name and self.can_select(name) else []))

    def can_select(self, id: str) -> bool:
        """Whether an object can be selected. While a PDF is open, only its guests can."""
        pdf, item = self.document.open_pdf, self.document.objects.get(id)
        return item is not None and (pdf is None or self.document.host_of(item) is pdf)

    def bookmark(self) -> Callable[[], None]:
        view, selection, arriving = self.view, self.selection, self._arriving
        opened = self.document.open_pdf

        def restore() -> None:
            if (pdf := self.document.open_pdf) and opened and opened.id == pdf.id:
                self._show_pdf(pdf.viewed_as(opened))
                self.view = view
            elif not (pdf or opened):
                self.view = view
            self.select(selection.after(()), arriving=arriving)

        return restore

    def target(self, point: Point) -> Target:
        if not self.state.features.ink_commands:
            return self._target_at(point)
        contents = CanvasContents(self.document, self.view, self.screen.px_per_mm, self.surfaces_at)
        return replace(self._target_at(point), contents=contents)

    def _target_at(self, point: Point) -> Target:
        px_per_mm, whole = self.screen.px_per_mm, self.selection_target
        if whole and (handle := self.move_handle):
            inside = whole.name is None and whole.contains(point)
            if inside or handle.contains(point) or whole.anchor(point, px_per_mm):
                return self._among_others(replace(whole, handle=True, scroll_room_px=(0, 0)))
        reach = 2 * GRAB_ZONE_MM * px_per_mm
        for item in self.objects_in(Rect.around(point, reach, reach)):
            if item is self.document.open_pdf:
                continue
            shows = self.document.shows_at(item, self.view.inverse.point(point))
            if shows and not item.locked and (item.solid or item is self.selected):
                target = self._target_of(item)
                if target.contains(point) or target.anchor(point, px_per_mm):
                    return self._among_others(target)
        if pdf := self.document.open_pdf:
            selected = bool(self.selection or self.words)
            return replace(self._target_of(pdf), rect=None, pinned=False, selected=selected)
        return Target(selected=bool(self.selection or self.words))

    def objects_in(self, area: Rect) -> Iterator[CanvasObject]:
        """The objects that meet this part of the window, topmost first."""
        on_canvas = self.view.inverse.rect(area)
        return (item for item in reversed(self.document.shown) if item.bounds.overlaps(on_canvas))

    def surface_of(self, item: CanvasObject | None) -> InkSurface:
        if item is None:
            return InkSurface(CANVAS, self.view)
        centre = self.view.point(item.rect.centre)
        return InkSurface(item.id, item.frame.within(self.view), item.degrees, centre)

    def surface_for(self, pen: Samples) -> InkSurface:
        """The object that the ink lies on, or else the PDF on or beside whose page it lies."""
        item = self._object_under(pen)
        if item is None and not self.document.legacy:
            box = self.view.inverse.rect(bounds_of(pen).grown(CUT_OFF_MM * self.screen.px_per_mm))
            item = margins.Hosts(self.document, self.document.stacked).pdf_taking(box)
        return self.surface_of(item)

    def _object_under(self, pen: Samples) -> CanvasObject | None:
        """The topmost object that the ink lies mostly on, if the ink can be seen there."""
        covered = np.zeros(len(pen), bool)
        for item in (each for each in self.objects_in(bounds_of(pen).grown(1)) if each.solid):
            (width, height), into = item.size, self.surface_of(item).from_window
            x, y = into.points(pen[:, 1:]).T
            beyond = np.maximum(item.scroll - y, y - item.scroll - height)
            on_it = (beyond <= 0) & (x >= 0) & (x <= width)
            if item.host:
                points = map(self.view.inverse.point, pen[:, 1:].tolist())
                on_it &= [self.document.shows_at(item, point) for point in points]
            if on_it.mean() >= ON_OBJECT_SHARE:
                allowed = CUT_OFF_MM * self.screen.px_per_mm * into.scale
                seen = covered.mean() <= UNDER_OTHERS_SHARE and not (
                    item.scrolls and beyond.max() > allowed
                )
                return item if seen and not item.locked else None
            covered |= on_it
        return None

    def surfaces_at(self, point: Point, around: Rect) -> Iterator[InkSurface]:
        yield self.surface_of(None)
        on_canvas = self.view.inverse.point(point)
        given: set[str] = set()
        for item in reversed(self.document.shown_near(self.view.inverse.rect(around.grown(1)))):
            if not self.document.shows_at(item, on_canvas):
                continue
            # A page's ink lies above its guests.
            for each in filter(None, (self.document.host_of(item), item)):
                inked = each.id not in given and self.document.layers.get(each.id)
                if inked and each.has_in_band(on_canvas):
                    given.add(each.id)
                    yield self.surface_of(each)
            if item.solid and item.contains(on_canvas):
                return

    def subject(self, target: Target, things: Things | None = None) -> Selection:
        """What a command acts on: the things that its effect names, or else its target."""
        if things is not None and things.loop is not None:
            return self.enclosed_by(things.loop)
        if things is not None:
            objects = filter(None, map(self.document.objects.get, things.objects))
            return Selection.of(self.document, [*objects, *self.document.ink_with(things.ink)])
        return Selection(self.document, [target.name]) if target.name else self.selection

    def enclosed_by(self, pen: Samples) -> Selection:
        """What a lasso along this path takes."""
        document, box = self.document, bounds_of(pen).grown(1)
        area = self.view.inverse.rect(box)
        near = (item for item in document.shown[::-1] if document.extent_of(item).overlaps(area))
        items = (None, *(self.objects_in(box) if document.legacy else near))
        surfaces = ((item, self.surface_of(item)) for item in items)
        return enclosed_by(pen, document, surfaces, self.can_select)

    def changes(self, target: Target, effect: Effect, end: Point) -> list[Change]:
        if effect.selects:
            return []
        subject = self.subject(target, effect.subject)
        if effect.removes:
            return subject.deleted()
        if effect.scroll_px and (item := subject.only):
            # Whole pixels let the window shift its picture of an open PDF, and not repaint it.
            px = round(effect.scroll_px) if item is self.document.open_pdf else effect.scroll_px
            return [Change(item, item.scrolled(-px / self.view.scale))]
        return subject.transformed(effect.transform.behind(self.view))

    def select_for(self, target: Target, effect: Effect) -> None:
        self.select(self.subject(target, effect.subject))

    def wrote(self) -> None:
        self.pick(None)

    def set_view(self, view: Frame) -> None:
        """Shows the canvas through this view. An open PDF keeps filling the window."""
        if pdf := self.document.open_pdf:
            view, pdf = camera.on_open_pdf(view, pdf, self.document, self.screen)
            self._show_pdf(pdf)
        self.view = view

    def pan(self, dx: float, dy: float) -> None:
        self.set_view(camera.panned(self.view, dx, dy))

    def zoom(self, factor: float, at: Point) -> None:
        self.set_view(camera.zoomed(self.view, factor, at))

    def wheel(self, at: Point, dx: float, dy: float, gesture: Hashable = None) -> None:
        item = self.scrollable_at(at)
        if item and item is self.document.open_pdf and dx:
            self.pan(dx, dy)
        elif item and (dy or not dx):
            scrolled = item.scrolled(-dy / self.view.scale)
            self.history.commit([Change(item, scrolled)], gesture or ("wheel", item.id), edit=False)
        else:
            self.pan(dx, dy)

    def scrollable_at(self, point: Point) -> CanvasObject | None:
        on_canvas = self.view.inverse.point(point)
        document = self.document
        under = (each for each in reversed(document.shown) if each.contains(on_canvas))
        solid = (each for each in under if each.solid and not each.locked)
        item = next((each for each in solid if document.shows_at(each, on_canvas)), None)
        if item and not item.max_scroll:
            item = document.host_of(item)
        return item if item and item.max_scroll else document.open_pdf

    def resized(self, before: Screen) -> None:
        """Zooms the canvas to follow a change in the interface's scale or an open PDF's width."""
        factor = self.screen.px_per_pt / before.px_per_pt
        if self.document.open_pdf:
            factor = self.screen.width_px / before.width_px
        self.zoom(factor, (0, 0))

    def _show_pdf(self, moved: CanvasObject) -> None:
        """Applies a move within an open PDF, without adding it to the history."""
        if moved != (pdf := self.document.open_pdf):
            self.document.apply([Change(pdf, moved)])

    def _target_of(self, item: CanvasObject) -> Target:
        px = item.scale * self.view.scale
        return Target(
            rect=self.view.rect(item.rect),
            name=item.id,
            scroll_room_px=((item.max_scroll - item.scroll) * px, item.scroll * px),
            selected=item is self.selected and not self._arriving,
            pinned=item.pinned,
            degrees=item.degrees,
            text_lines=self._text_lines_of(item),
        )

    def _text_lines_of(self, item: CanvasObject) -> FindLines | tuple[()]:
        """A function that finds an object's text lines on demand, so that pen-down never waits."""
        if not item.scrolls or self.document.legacy:
            return ()
        frame = item.frame.within(self.view)
        return lambda area, wait: (
            item.text_lines(frame.inverse.rect(area), wait) * frame.scale + (frame.x, frame.y, 0, 0)
        )

    def _among_others(self, target: Target) -> Target:
        """The target with the upright objects in view as its neighbours, for a drag to snap to."""
        if target.degrees:
            return target
        own = {item.id for item in self.subject(target).with_guests}
        others = (item for item in self.objects_in(self.screen.rect) if item.id not in own)
        upright = (item.rect for item in others if item.solid and not (item.locked or item.degrees))
        return replace(target, neighbours=tuple(map(self.view.rect, upright)))

    def _document_changed(self, changes: Sequence[Change]) -> None:
        if self.words and not all(map(_keeps_pages, changes)):
            self.words = None
        if self.selection:
            self.selection = self.selection.after(changes)
            self.cropping &= bool(self.selection)
            item = self.selected
            if item and item.host and item not in self.document.shown:
                self.pick(None)  # Its handles would float beside the PDF that has scrolled it away.


def _keeps_pages(change: Change) -> bool:
    """Whether a change only moves or scrolls a PDF."""
    before, after = change
    return isinstance(before, Pdf) and isinstance(after, Pdf) and before.blanks == after.blanks
