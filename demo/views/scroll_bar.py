"""The scroll bar at the window's side, for the catalog and for an open PDF."""

from collections.abc import Callable

from ...engine.numeric.geometry import MAX_COORDINATE_PX, Point, Rect, clamp
from ...engine.workspace.events.actions import Action, Pan
from ..ui.controls import Control
from ..ui.theme import translucent
from ..ui.widgets import Ui

WIDTH_PT = 16
SHORTEST_THUMB_PT = 48


def draw_scroll_bar(
    ui: Ui,
    viewport: Rect,
    scroll_px: Callable[[], float],
    most_px: float,
    send: Callable[[Action], object],
    *,
    on_left: bool,
) -> None:
    """Draws the bar of content that is scrolled by `scroll_px()`, out of at most `most_px`."""
    width = WIDTH_PT * ui.pt
    x = viewport.x if on_left else viewport.right - width
    track = Rect(x, viewport.y + width, width, viewport.height - 2 * width)
    shown = viewport.height / (viewport.height + most_px)
    length = max(track.height * shown, SHORTEST_THUMB_PT * ui.pt)
    travel = max(track.height - length, 1)
    middle_y = track.y + length / 2 + travel * scroll_px() / most_px
    grip_px: float | None = None

    def drag(point: Point) -> None:
        """Scrolls so that the thumb follows the pen. A press beside the thumb centres it there."""
        nonlocal grip_px
        if grip_px is None:
            grip_px = point[1] - middle_y if abs(point[1] - middle_y) <= length / 2 else 0
        share = clamp((point[1] - grip_px - track.y - length / 2) / travel, 0, 1)
        dy = scroll_px() - share * most_px
        # A pan's length is limited, so a longer jump is completed by the pen's next events.
        send(Pan(0, clamp(dy, -MAX_COORDINATE_PX, MAX_COORDINATE_PX)))

    hovered = ui.control(Control(track, "Scroll bar", on_drag=drag))
    thumb = Rect.around((track.centre[0], middle_y), (8 if hovered else 5) * ui.pt, length)
    ui.box(thumb, translucent(ui.theme.muted, 0.7 if hovered else 0.4), thumb.width / 2)
