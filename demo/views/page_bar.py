"""The bar for moving through an open PDF or the paper's pages. It takes the zoom bar's place."""

from collections.abc import Callable, Mapping
from functools import partial

from ...engine.numeric.geometry import Point, Rect
from ...engine.workspace.events.actions import Action, AddPage, Back, Fit, Read, Turn, Zoom
from ...engine.workspace.events.shortcuts import ZOOM_STEP
from ...engine.workspace.workspace import Workspace
from ..ui.theme import SMALL, STRONG
from ..ui.widgets import Ui
from . import scroll_bar
from .button_rows import EDGE_PT, Button, Press, draw_row, row_size

_GO = "Go to page"


def draw_page_bar(
    ui: Ui, workspace: Workspace, send: Callable[[Action], object], dialogs: Mapping[str, Press]
) -> None:
    """Draws the page bar. `dialogs` may have callbacks for "pages" and "find"."""
    paging, canvas, pdf = workspace.paging, workspace.canvas, workspace.document.open_pdf
    left_handed = canvas.state.left_handed

    def scroll_px() -> float:
        now = workspace.document.open_pdf
        return now.scroll * now.scale * canvas.view.scale if now else 0

    if pdf and pdf.max_scroll:
        most_px = pdf.max_scroll * pdf.scale * canvas.view.scale
        scroll_bar.draw_scroll_bar(ui, ui.bounds, scroll_px, most_px, send, on_left=left_handed)

    if paging.comment:
        _draw_comment(ui, *paging.comment, canvas.screen.rail_px)
    buttons = _buttons(workspace, send, dialogs)
    width, height = row_size(ui, canvas.screen, len(buttons))
    room, aside = ui.bounds.grown(-EDGE_PT * ui.pt), (scroll_bar.WIDTH_PT - 8) * ui.pt
    x = room.x + aside if left_handed else room.right - aside - width
    slots = draw_row(ui, canvas.screen, Rect(x, room.bottom - height, width, height), buttons)
    slot = next(slot for slot, button in zip(slots, buttons, strict=True) if button.name == _GO)
    line = Rect.around(slot.centre, slot.width + 16 * ui.pt, slot.height)
    ui.label(str(paging.number), line.moved(0, -8 * ui.pt), STRONG, align="centre")
    ui.label(f"of {paging.count}", line.moved(0, 9 * ui.pt), SMALL, ui.theme.muted, "centre")


def _draw_comment(ui: Ui, words: str, at: Point, rail_px: float) -> None:
    """Draws a PDF's comment below a point. It takes no input, so any tap can dismiss it."""
    room, padding = ui.bounds.grown(-rail_px), 14 * ui.pt
    width = min((360 if len(words) < 600 else 720) * ui.pt, room.width)
    height = min(ui.height_of(words, width), room.height)
    rect = Rect(at[0] - width / 2, at[1] + 2 * padding, width, height).kept_inside(room)
    ui.shadow(rect.grown(padding), 10 * ui.pt)
    ui.box(rect.grown(padding), ui.theme.note, 12 * ui.pt)
    ui.paragraph(words, rect)


def _buttons(
    workspace: Workspace, send: Callable[[Action], object], dialogs: Mapping[str, Press]
) -> list[Button]:
    def button(name: str, icon: str, action: Action, available: bool = True) -> Button:
        return Button(name, icon, partial(send, action) if available else None)

    buttons = [
        button("Back", "arrow-left", Back(), workspace.paging.can_go_back),
        button("Previous page", "page-up", Turn(-1)),
        Button(_GO, None, dialogs.get("pages")),
        button("Next page", "page-down", Turn(1)),
        button("Zoom out", "minus", Zoom(1 / ZOOM_STEP)),
        button("Zoom in", "plus", Zoom(ZOOM_STEP)),
        button("Fit width", "fit-width", Fit("width")),
        button("Fit page", "fit-page", Fit("page")),
        button("Add a blank page", "add-page", AddPage()),
    ]
    if "find" in dialogs:
        buttons.append(Button("Search", "search", dialogs["find"]))
    if workspace.document.open_pdf:
        buttons.append(button("Show the board", "minimize", Read()))
    return buttons
