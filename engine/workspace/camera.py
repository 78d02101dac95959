"""Where the canvas lies in the window. A view is the frame from the one to the other."""

from ..document.document import ZOOMS
from ..document.objects.base import MAX_EXTENT
from ..numeric.geometry import Frame, Point, Rect, clamp
from ..screen import Screen

FIT_MARGIN_PT = 8


def panned(view: Frame, dx: float, dy: float) -> Frame:
    """On whole pixels, so that a pan shifts the picture without redrawing it."""
    limit = MAX_EXTENT / 2 * view.scale
    x, y = (float(round(clamp(offset, -limit, limit))) for offset in (view.x + dx, view.y + dy))
    return Frame(view.scale, x, y)


def zoomed(view: Frame, factor: float, at: Point) -> Frame:
    return _showing(view.inverse.point(at), at, view.scale * factor)


def fitted(whole: Rect | None, screen: Screen) -> Frame:
    """Never closer than true size, so that a single dot does not fill the window."""
    true_size = screen.px_per_pt
    if whole is None:
        return Frame(true_size)
    room = screen.rect.grown(-screen.rail_px - FIT_MARGIN_PT * true_size)
    scale = min(room.width / whole.width, room.height / whole.height, true_size)
    return _showing(whole.centre, room.centre, scale)


def _showing(point: Point, at: Point, scale: float) -> Frame:
    scale = clamp(scale, *ZOOMS)
    return panned(Frame(scale), at[0] - point[0] * scale, at[1] - point[1] * scale)
