"""The zoom bar, badges and captions at the window's edges."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ...engine.numeric.geometry import Rect
from ...engine.workspace.canvas_page import CanvasPage
from ...engine.workspace.events.actions import Action, Fit, Zoom
from ...engine.workspace.events.shortcuts import ZOOM_STEP
from ..ui.theme import HEADING, SMALL, Colour
from ..ui.widgets import Ui
from .button_rows import EDGE_PT, Button, Press, draw_row, row_size


class Badge(NamedTuple):
    """A short status message with an icon, shown at the top of the window."""

    icon: str
    words: str
    colour: Colour


def draw_zoom_bar(
    ui: Ui, canvas: CanvasPage, send: Callable[[Action], object], find: Press
) -> None:
    zoom = canvas.view.scale / ui.pt
    buttons = [
        Button("Zoom out", "minus", partial(send, Zoom(1 / ZOOM_STEP))),
        Button("True size", None, partial(send, Zoom(1 / zoom))),
        Button("Zoom in", "plus", partial(send, Zoom(ZOOM_STEP))),
        Button("Fit to content", "fit", partial(send, Fit())),
        Button("Search", "search", find),
    ]
    width, height = row_size(ui, canvas.screen, len(buttons))
    room = ui.bounds.grown(-EDGE_PT * ui.pt)
    x = room.x + canvas.screen.rail_px if canvas.state.left_handed else room.right - width
    slots = draw_row(ui, canvas.screen, Rect(x, room.bottom - height, width, height), buttons)
    ui.label(f"{zoom:.0%}", slots[1], SMALL, align="centre")


def draw_badges(ui: Ui, badges: Sequence[Badge]) -> None:
    """Draws the badges in a row at the top of the window."""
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
