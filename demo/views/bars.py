"""The smaller furniture around a page: zoom, the selection's actions, badges and captions."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from ...engine.events.actions import Action, Edit, Fit, Zoom
from ...engine.events.shortcuts import ZOOM_STEP
from ...engine.numeric.geometry import Rect
from ...engine.screen import RAIL_PT
from ...engine.workspace.canvas_page import CanvasPage
from ..ui.theme import HEADING, SMALL, Colour
from ..ui.widgets import Ui
from .toolbar import EDGE_PT, Button, Press, draw_row, row_size


class Badge(NamedTuple):
    icon: str
    words: str
    colour: Colour


def draw_zoom_bar(ui: Ui, canvas: CanvasPage, send: Callable[[Action], object]) -> None:
    zoom = canvas.view.scale / ui.pt
    buttons = [
        Button("Zoom out", "minus", partial(send, Zoom(1 / ZOOM_STEP))),
        Button("True size", None, partial(send, Zoom(1 / zoom))),
        Button("Zoom in", "plus", partial(send, Zoom(ZOOM_STEP))),
        Button("Fit to content", "fit", partial(send, Fit())),
    ]
    width, height = row_size(ui, len(buttons))
    room = ui.bounds.grown(-EDGE_PT * ui.pt)
    x = room.x + RAIL_PT * ui.pt if canvas.state.left_handed else room.right - width
    slots = draw_row(ui, Rect(x, room.bottom - height, width, height), buttons)
    ui.label(f"{zoom:.0%}", slots[1], SMALL, align="centre")


def draw_selection_bar(
    ui: Ui,
    canvas: CanvasPage,
    send: Callable[[Action], object],
    edit_text: Press | None,
    chips: Collection[Rect],
) -> None:
    """It gives way to the handle and the chips, so that a tap for them never meets Delete."""
    item, handle = canvas.selected, canvas.move_handle
    if item is None or handle is None:
        return
    buttons = [
        Button("Duplicate", "duplicate", partial(send, Edit("duplicate"))),
        Button("Bring to front", "front", partial(send, Edit("front"))),
        Button("Send to back", "back", partial(send, Edit("back"))),
        Button("Delete", "delete", partial(send, Edit("delete"))),
    ]
    if item.text:
        buttons.insert(0, Button("Edit text", "edit", edit_text))
    width, height = row_size(ui, len(buttons))
    gap, room = 16 * ui.pt, ui.bounds.grown(-RAIL_PT * ui.pt)
    below = Rect(
        handle.centre[0] - width / 2, canvas.view.rect(item.rect).bottom + gap, width, height
    )
    above = below._replace(y=handle.y - gap - height)
    places = [place.kept_inside(room) for place in (below, above, above.moved(width, 0))]
    free = (place for place in places if not any(map(place.overlaps, (handle, *chips))))
    if rect := next(free, None):
        draw_row(ui, rect, buttons)


def draw_badges(ui: Ui, badges: Sequence[Badge]) -> None:
    """In a row at the top of the window."""
    pt = ui.pt
    widths = [ui.width_of(badge.words, SMALL) + 40 * pt for badge in badges]
    x = ui.bounds.centre[0] - (sum(widths) + 6 * pt * (len(badges) - 1)) / 2
    for (icon, words, colour), width in zip(badges, widths, strict=True):
        rect = Rect(x, 3 * pt, width, 22 * pt)
        ui.box(rect, ui.theme.surface, 11 * pt, ui.theme.line)
        ui.icon(icon, (x + 16 * pt, rect.centre[1]), 15 * pt, colour)
        ui.label(words, rect.moved(29 * pt, 0), SMALL, colour)
        x += width + 6 * pt


def draw_caption(ui: Ui, words: str) -> None:
    width = min(ui.width_of(words, HEADING) + 1, 0.6 * ui.bounds.width)
    height = ui.height_of(words, width, HEADING)
    rect = Rect(
        ui.bounds.centre[0] - width / 2, ui.bounds.bottom - height - 28 * ui.pt, width, height
    )
    ui.box(rect.grown(14 * ui.pt), ui.theme.text, 14 * ui.pt)
    ui.paragraph(words, rect, HEADING, ui.theme.paper, "centre")
