"""The selection's outline and handles."""

from itertools import pairwise

from ...engine.numeric.geometry import Point, Rect
from ...engine.pen.commands.base import Effect
from ...engine.workspace.canvas_page import CanvasPage
from ..ui.theme import LIGHT, translucent
from ..ui.widgets import Ui
from .ghosts import outline


def draw_selection(ui: Ui, canvas: CanvasPage) -> None:
    target, pt, theme = canvas.selection_target, ui.pt, ui.theme
    _draw_words(ui, canvas)
    if target is None:
        return
    if canvas.selected is None:
        for item in canvas.selection.objects:
            ui.frame(canvas.view.rect(item.bounds).grown(pt), theme.accent, 0, pt)
    box = outline(ui, target, Effect(), theme.accent, 2 * pt)
    corners = target.corners
    if target.pinned:
        badge = box.clipped(ui.bounds).corners[1]
        ui.circle(badge, 14 * pt, theme.accent)
        ui.icon("pin", badge, 16 * pt, theme.on_accent)
    elif canvas.cropping:
        sides = pairwise([*corners, corners[0]])
        for point in (*corners, *(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in sides)):
            _knob(ui, point, filled=True)
    else:
        for corner in corners:
            _knob(ui, corner, filled=False)
    for handle, icon in ((canvas.move_handle, "drag"), (canvas.turn_handle, "rotate")):
        if handle is not None:
            ui.box(handle, theme.accent, handle.height / 2)
            ui.icon(icon, handle.centre, 0.56 * handle.height, theme.on_accent)


def word_boxes(canvas: CanvasPage) -> list[Rect]:
    """A box in the window for each line of the selected words that shows."""
    if canvas.words is None:
        return []
    pdf = canvas.document.objects[canvas.words.pdf]
    placing = canvas.surface_of(pdf).from_window.inverse
    boxes = (placing.bounds(line.box) for line in canvas.words.lines)
    return [box for box in boxes if pdf.has_in_band(canvas.view.inverse.point(box.centre))]


def _draw_words(ui: Ui, canvas: CanvasPage) -> None:
    for box in word_boxes(canvas):
        ui.box(box, translucent(LIGHT.accent, 0.25))


def _knob(ui: Ui, point: Point, *, filled: bool) -> None:
    if ui.bounds.grown(10 * ui.pt).contains(point):
        rim, face = (ui.theme.surface, ui.theme.accent)[:: 1 if filled else -1]
        ui.circle(point, 8 * ui.pt, rim)
        ui.circle(point, 6 * ui.pt, face)
