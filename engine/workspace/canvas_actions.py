"""What the actions of buttons, keys and scripts do on the canvas."""

from collections.abc import Callable

import numpy as np
from msgspec import structs

from ..document import edits
from ..document.clip import Clip
from ..document.document import Change
from ..document.ink import CANVAS, Nib
from ..document.objects import CanvasObject, Pdf, Picture, TextBox
from ..document.objects.base import MAX_TEXT_CHARACTERS
from ..document.selection import Selection
from ..document.text.copying import text_in
from ..numeric.geometry import Point, Rect
from ..numeric.transform import Transform
from .canvas_page import CanvasPage
from .events.actions import (
    Action,
    Add,
    Arrange,
    Crop,
    Edit,
    Paste,
    Select,
    SetBackground,
    Use,
    Write,
    Zoom,
)
from .paging import Paging
from .placing import clear_centre, has_ink
from .state import HIGHLIGHTER_WIDTHS

OFFSET_PT = 24
"""How far a copy lies from its original, and a new object from the last."""
MOST_OFFSETS = 12
ROOM_SHARE = 0.75
"""The largest share of the window's width and height that a new object takes."""


class CanvasActions:
    """Carries out actions on the canvas and its selection, each as one step to undo."""

    def __init__(
        self,
        canvas: CanvasPage,
        paging: Paging,
        on_copy: Callable[[Clip], object],
        on_copy_text: Callable[[str], object],
    ) -> None:
        self.clipboard: Clip | None = None
        self.copied_text: str | None = None
        """The text that was copied last, unless a clip has been copied since."""
        self._on_copy_text = on_copy_text
        self._on_copy = on_copy
        self._canvas = canvas
        self._paging = paging
        self._document = canvas.document
        self._commit = canvas.history.commit
        self._typing: object = None
        self._pasted: tuple[Clip | None, int] = None, 0
        """The last clip to be pasted, and by how many offsets it was set aside."""

    def act(self, action: Action) -> None:
        canvas = self._canvas
        self._paging.act(action)
        match action := self._meant_by(action):
            case Zoom(factor, at):
                canvas.zoom(factor, at or canvas.screen.rect.centre)
            case Add():
                self._add(action)
            case Paste(clip, at) if clip := clip or self.clipboard:
                if any(isinstance(item, Pdf) for item in clip.objects):
                    self._paging.close()
                self._paste(clip, at)
            case Write():
                self._write(action)
            case Select(ids):
                canvas.select(Selection(self._document, filter(canvas.can_select, ids)))
            case Edit("select-all"):
                self._select_all()
            case SetBackground():
                self._set_background(action)
            case _ if canvas.selection or action == Edit("copy-text"):
                self._act_on_selection(action)

    def new_object(self, add: Add) -> CanvasObject:
        """The object that an `Add` makes, at true size on the screen whatever the zoom.

        One that is given no place or file is put clear of ink.
        """
        item = self._object_for(add)
        if self._is_placed_freely(add) and has_ink(self._document, self._growing(item)):
            item = self._object_for(structs.replace(add, at=self.clear_place(self._growing(item))))
        if isinstance(item, TextBox):
            return structs.replace(item, colour=self._canvas.state.pen_colour)
        return item

    def clear_place(self, box: Rect) -> Point:
        """The point of the window nearest to this box of the canvas at which it meets no ink."""
        view, screen = self._canvas.view, self._canvas.screen
        window = view.inverse.rect(screen.rect.grown(-screen.rail_px))
        return view.point(clear_centre(self._document, box, window))

    def _is_placed_freely(self, add: Add) -> bool:
        given = add.at or add.within or add.picture or add.content
        return not (given or self._document.legacy)

    @staticmethod
    def _growing(item: CanvasObject) -> Rect:
        """An object's box, with room around it for the lines that may be added."""
        return item.rect.grown(OFFSET_PT * item.scale)

    def _add(self, add: Add) -> None:
        canvas, screen = self._canvas, self._canvas.screen
        if add.kind == "pdf":
            self._paging.close()
        item, self._typing = self.new_object(add), object()
        self._commit([Change(None, item)], self._typing)
        canvas.select(Selection(self._document, [item.id]), arriving=True)
        shown = canvas.view.rect(item.rect)
        if self._is_placed_freely(add) and shown.centre[0] > screen.width_px - screen.rail_px:
            canvas.pan(screen.width_px - screen.rail_px - shown.right, 0)

    def _write(self, write: Write) -> None:
        item = self._document.objects.get(write.object) if write.object else self._canvas.selected
        if item is None:
            return
        self._typing = self._typing if write.continues else object()
        if isinstance(item, TextBox) and not write.text:
            changes = Selection(self._document, [item.id]).deleted()
        else:
            changes = edits.rewrite(self._document, item, write.text, write.size)
        self._commit(changes, self._typing)

    def _object_for(self, add: Add) -> CanvasObject:
        view, screen = self._canvas.view, self._canvas.screen
        size = ROOM_SHARE * screen.width_px, ROOM_SHARE * screen.height_px
        room = view.inverse.rect(
            Rect(*add.within or Rect.around(add.at or self._free_centre(), *size))
        )
        content, scale = add.picture or add.content, screen.px_per_pt / view.scale
        return edits.new_object(self._document, add.kind, add.text, content, room, scale, add.size)

    def _meant_by(self, action: Action) -> Action:
        """Rewrites a copy of selected words as `copy-text`, and a paste of text as a new note."""
        if action == Edit("copy") and self._canvas.words and not self._canvas.selection:
            return Edit("copy-text")
        if isinstance(action, Paste) and action.clip is None and self.copied_text:
            return Add("note", self.copied_text[:MAX_TEXT_CHARACTERS], at=action.at)
        return action

    def _act_on_selection(self, action: Action) -> None:
        canvas, selection, item = self._canvas, self._canvas.selection, self._canvas.selected
        match action:
            case Arrange(dx, dy, scale, degrees):
                shift = Transform(1, complex(dx, dy) / canvas.view.scale)
                about = Transform.about(selection.bounds.centre, scale, degrees)
                self._commit(selection.transformed(about.then(shift)))
            case Crop(left, top, right, bottom) if isinstance(item, Picture):
                x, y, width, height = item.uncropped
                size = (right - left) * width, (bottom - top) * height
                kept = Rect(x + left * width, y + top * height, *size)
                self._commit(edits.crop(self._document, item, kept))
            case Use() if action.colour or action.width_mm:
                self._commit(selection.restyled(lambda nib: _restyled(nib, action)))
            case Edit("copy-text"):
                self._copy_text()
            case Edit(verb):
                self._edit(selection, verb)

    def _edit(self, selection: Selection, verb: str) -> None:
        canvas = self._canvas
        if verb in ("copy", "cut"):
            whole = verb == "cut" or self._document.legacy  # A cut must lose nothing.
            clip = selection.clip()
            self.clipboard, self.copied_text = clip if whole else clip.uncovered(), None
            self._on_copy(self.clipboard)
        if verb in ("delete", "cut"):
            self._commit(selection.deleted())
        elif verb == "duplicate":
            offset = OFFSET_PT * canvas.screen.px_per_pt / canvas.view.scale
            self._place(selection.clip(), Transform(1, complex(offset, offset)))
        elif verb in ("front", "back"):
            self._commit(selection.restacked(front=verb == "front"))
        elif verb in ("pin", "unpin"):
            self._commit(selection.with_fields(pinned=verb == "pin"))
        elif verb == "crop":
            canvas.cropping = isinstance(canvas.selected, Picture) and not canvas.cropping

    def _copy_text(self) -> None:
        canvas = self._canvas
        text = text_in(canvas.selection, canvas.words)
        if text:
            self.clipboard, self.copied_text = None, text
        self._on_copy_text(text)

    def _paste(self, clip: Clip, at: Point | None) -> None:
        """Pastes at `at`, or beside the original if that is in view, or else in the middle."""
        canvas, extent = self._canvas, clip.bounds
        if extent is None:
            return
        own = canvas.view.point(extent.centre)
        if at is None:
            in_view = canvas.screen.rect.contains(own)
            last, count = self._pasted
            self._pasted = clip, (count + 1) % MOST_OFFSETS if clip == last else int(in_view)
            x, y = own if in_view else canvas.screen.rect.centre
            offset = self._pasted[1] * OFFSET_PT * canvas.screen.px_per_pt
            at = x + offset, y + offset
        if clip != self.clipboard and not self._document.legacy:
            clip = clip.trimmed()  # The clip came from another document.
        self._place(clip, Transform(1, (complex(*at) - complex(*own)) / canvas.view.scale))

    def _place(self, clip: Clip, transform: Transform) -> None:
        changes = edits.paste(self._document, clip, transform)
        step = self._commit(changes)
        pasted = Selection.of(self._document, (after for _, after in changes))
        self._canvas.select(pasted.after(step.changes[len(changes) :] if step else ()))

    def _select_all(self) -> None:
        document = self._document
        items, owners = document.stacked, [CANVAS]
        if pdf := document.open_pdf:
            items, owners = document.guests_of(pdf.id), [pdf.id]
        owners += (item.id for item in items if item.pinned)
        layers = {owner: layer for owner in owners if (layer := document.layers.get(owner))}
        ink = {
            owner: each.boxes_near(each.bounds)[4].astype(np.int64)
            for owner, each in layers.items()
        }
        objects = (item.id for item in items if not (item.locked or item.pinned))
        self._canvas.select(Selection(document, objects, ink))

    def _set_background(self, action: SetBackground) -> None:
        before = after = self._document.background
        if action.pattern:
            after = structs.replace(after, pattern=action.pattern)
        if action.pages and action.pages != before.pages:
            after = structs.replace(after, pages=None if action.pages == "none" else action.pages)
            view = self._canvas.view
            corner = before.first_page[:2] if before.first_page else view.inverse.point((0, 0))
            after = after.laid_under(self._document.on_board().extent(), corner)
        self._commit([Change(before, after)])

    def _free_centre(self) -> Point:
        """The window's centre, stepping aside so that a new object does not hide the last one."""
        canvas = self._canvas
        (x, y), step = canvas.screen.rect.centre, OFFSET_PT * canvas.screen.px_per_pt
        centres = (canvas.view.point(item.rect.centre) for item in self._document.shown)
        taken = {(round((cx - x) / step), round((cy - y) / step)) for cx, cy in centres}
        steps = next((n for n in range(MOST_OFFSETS) if (n, n) not in taken), 0)
        return x + steps * step, y + steps * step


def _restyled(nib: Nib, use: Use) -> Nib:
    width_mm = use.width_mm and use.width_mm * (HIGHLIGHTER_WIDTHS if nib.highlighter else 1)
    return Nib(use.colour or nib.colour, width_mm or nib.width_mm, nib.highlighter)
