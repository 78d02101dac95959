"""Panning, zooming and fitting the view, which is the frame from the canvas to the window."""

from msgspec import structs

from ..document.document import ZOOMS, Document
from ..document.objects.base import MAX_EXTENT
from ..document.objects.pdf import GAP, Pdf
from ..numeric.geometry import Frame, Point, Rect, clamp
from ..screen import Screen

FIT_MARGIN_PT = 8
PAGE_WIDTH_SHARE = 0.8
"""The share of the window's width that a fitted page fills. The rest is for margin notes."""
LEAST_SHOWN_SHARE = 0.2
"""The least share of the window that an open PDF and its notes fill when panned aside."""


def panned(view: Frame, dx: float, dy: float) -> Frame:
    """The view panned and rounded to whole pixels, so that its picture need only be shifted."""
    limit = MAX_EXTENT / 2 * view.scale
    x, y = (float(round(clamp(offset, -limit, limit))) for offset in (view.x + dx, view.y + dy))
    return Frame(view.scale, x, y)


def zoomed(view: Frame, factor: float, at: Point) -> Frame:
    """The view zoomed by `factor` about the window point `at`."""
    return showing(view.inverse.point(at), at, view.scale * factor)


def fitted(whole: Rect | None, screen: Screen) -> Frame:
    """The view that fits an area to the window, at no more than true size."""
    true_size = screen.px_per_pt
    if whole is None:
        return Frame(true_size)
    room = screen.rect.grown(-screen.rail_px - FIT_MARGIN_PT * true_size)
    scale = min(room.width / whole.width, room.height / whole.height, true_size)
    return showing(whole.centre, room.centre, scale)


def page_scale(page: Rect, screen: Screen, *, whole: bool, gap: float) -> float:
    """The zoom at which a page's width, or the `whole` page and a gap, fits the window."""
    width = min(PAGE_WIDTH_SHARE * screen.width_px, screen.width_px - 2 * screen.rail_px)
    across = max(width, screen.width_px / 2) / page.width
    return min(across, screen.height_px / (page.height + gap)) if whole else across


def clear_below(extent: Rect, screen: Screen) -> float:
    """A height on the canvas that is more than two windows below `extent`, at any zoom."""
    return min(extent.bottom + 2 * max(screen.rect[2:]) / ZOOMS[0], MAX_EXTENT / 4)


def on_open_pdf(view: Frame, pdf: Pdf, document: Document, screen: Screen) -> tuple[Frame, Pdf]:
    """The view and the PDF that show what `view` would, as nearly as the PDF's ends allow.

    An open PDF's top stays at the window's top, so moving up or down scrolls it.
    """
    top = pdf.rect.y - GAP / 2 * pdf.scale
    held = showing((0, top), (view.x, 0), view.scale)
    tall = structs.replace(pdf, rect=pdf.rect._replace(height=screen.height_px / view.scale))
    work = document.extent_of(pdf)
    for guest in document.guests_of(pdf.id):
        work = work.union(guest.bounds)
    work, least = held.rect(work), LEAST_SHOWN_SHARE * screen.width_px
    aside = clamp(0, least - work.right, screen.width_px - least - work.x)
    return panned(held, aside, 0), tall.scrolled((held.y - view.y) / view.scale)  # type: ignore[return-value]


def showing(point: Point, at: Point, scale: float) -> Frame:
    """The view at this zoom that has this point of the canvas at this place in the window."""
    scale = clamp(scale, *ZOOMS)
    return panned(Frame(scale), at[0] - point[0] * scale, at[1] - point[1] * scale)
