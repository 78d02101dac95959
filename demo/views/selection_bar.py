"""The row of buttons beside the selection."""

from collections.abc import Callable, Collection, Mapping
from functools import partial, reduce

from ...engine.document.objects import Pdf, Picture
from ...engine.document.text.copying import may_have_text
from ...engine.numeric.geometry import Rect
from ...engine.pen.commands.base import GRAB_ZONE_MM
from ...engine.workspace.canvas_page import CanvasPage
from ...engine.workspace.events.actions import Action, Edit, Read
from ..ui.widgets import Ui
from .button_rows import PADDING_PT, Button, Press, draw_row, row_size
from .selection import word_boxes

GAP_PT = 22


def draw_selection_bar(
    ui: Ui,
    canvas: CanvasPage,
    send: Callable[[Action], object],
    dialogs: Mapping[str, Press],
    chips: Collection[Rect],
) -> None:
    """Draws the bar clear of the handles and chips, so that a tap on them cannot hit Delete."""
    boxes = [canvas.view.rect(canvas.selection.bounds)] if canvas.selection else word_boxes(canvas)
    if not boxes:
        return
    shown = reduce(Rect.union, boxes).clipped(ui.bounds)
    if not (shown.width and shown.height):
        return
    buttons = _buttons(canvas, send, dialogs)
    width, height = row_size(ui, canvas.screen, len(buttons))
    if not canvas.selection:
        width = ui.button_width(buttons[0].name, buttons[0].icon) + 2 * PADDING_PT * ui.pt
    gap, room = GAP_PT * ui.pt, ui.bounds.grown(-canvas.screen.rail_px)
    handles = list(filter(None, (canvas.move_handle, canvas.turn_handle)))
    below = Rect(shown.centre[0] - width / 2, shown.bottom + gap, width, height)
    above = below._replace(y=(handles[0].y if handles else shown.y) - gap - height)
    places = (
        below,
        above,
        below.moved(0, height + gap),
        below.moved(0, -height - 3 * gap),
        above.moved(width, 0),
    )
    inside = (place.kept_inside(room) for place in places)
    reach = 2 * GRAB_ZONE_MM * canvas.screen.px_per_mm
    corners = [Rect.around(corner, reach, reach) for corner in shown.corners if canvas.selection]
    free = (place for place in inside if not any(map(place.overlaps, (*handles, *chips, *corners))))
    if (rect := next(free, None)) and canvas.selection:
        draw_row(ui, canvas.screen, rect, buttons)
    elif rect:
        name, icon, on_press, _ = buttons[0]
        ui.panel(rect)
        ui.button(rect.grown(-PADDING_PT * ui.pt), name, on_press, icon, "quiet")


def _buttons(
    canvas: CanvasPage, send: Callable[[Action], object], dialogs: Mapping[str, Press]
) -> list[Button]:
    def edit(name: str, icon: str, action: Edit) -> Button:
        return Button(name, icon, partial(send, action))

    selection, item = canvas.selection, canvas.selected
    copy_text = edit("Copy text", "copy-text", Edit("copy-text"))
    if not selection:
        return [copy_text]
    if canvas.cropping:
        return [edit("Finish cropping", "check", Edit("crop"))]
    buttons = (
        [Button("Read", "read", partial(send, Read(item.id)))] if isinstance(item, Pdf) else []
    )
    if selection.pinned:
        return [*buttons, edit("Unpin", "unpin", Edit("unpin"))]
    if item and item.text:
        buttons.append(Button("Edit text", "edit", dialogs.get("edit")))
    if canvas.words or may_have_text(selection):
        buttons.append(copy_text)
    if isinstance(item, Picture):
        buttons.append(edit("Crop", "crop", Edit("crop")))
    if selection.objects:
        buttons += [
            edit("Pin", "pin", Edit("pin")),
            edit("Bring to front", "front", Edit("front")),
            edit("Send to back", "back", Edit("back")),
        ]
    buttons += [
        edit("Duplicate", "duplicate", Edit("duplicate")),
        edit("Copy", "copy", Edit("copy")),
        edit("Cut", "cut", Edit("cut")),
    ]
    if "export" in dialogs:
        buttons.append(Button("Export the selection", "export", dialogs["export"]))
    return [*buttons, edit("Delete", "delete", Edit("delete"))]
