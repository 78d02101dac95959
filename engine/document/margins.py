"""Which PDF, if any, takes the ink or the object that is put on or beside its pages."""

from collections.abc import Sequence

from msgspec import structs

from ..numeric.geometry import Point, Rect
from .document import Document
from .objects import CanvasObject, Pdf, Picture, TextBox
from .objects.base import Host

MARGIN_SHARE = 0.4
"""On a board, a margin reaches this share of the page's width beyond the page."""
RUN_ON_SHARE = 0.12
"""A margin also reaches this share of the page's width beyond the ink that it already has."""
LEAST_SHOWN_SHARE = 0.2
"""What crosses a PDF's top or bottom is the page's if this share of its height is on the page."""
GRAZE_SHARE = 0.02
"""What reaches no further into a PDF than this share of its width is only written next to it."""


def pdf_taking(document: Document, box: Rect, among: Sequence[CanvasObject]) -> Pdf | None:
    """The PDF `among` these objects that something in this box of the canvas belongs to.

    An open PDF takes everything. On a board, one takes what lies on its pages, and what lies
    beside them unless another object is nearer.
    """
    if document.open_pdf:
        return document.open_pdf
    if document.predates_pages or not any(isinstance(item, Pdf) for item in among):
        return None
    free = [item for item in reversed(among) if item.solid and not (item.host or item.locked)]
    nearest = min(free, key=lambda item: _distance(item, box), default=None)
    if not isinstance(nearest, Pdf):
        return None
    (width, height), own = nearest.size, nearest.placement.inverse.bounds(box)
    window = Rect(0, nearest.scroll, width, height)
    if window.contains(own.centre):
        return nearest
    shown = min(own.bottom, window.bottom) - max(own.y, window.y)
    across_edge = shown >= max(LEAST_SHOWN_SHARE * own.height, GRAZE_SHARE * width)
    if not (across_edge or window.y <= own.centre[1] <= window.bottom):
        return None
    if any(item is not nearest and item.bounds.overlaps(box) for item in free):
        return None
    layer = document.layers.get(nearest.id)
    runs_on = layer and layer.boxes_near(own.grown(RUN_ON_SHARE * width)).size
    return nearest if runs_on or max(own.x - width, -own.right) <= MARGIN_SHARE * width else None


def keeps(pdf: Pdf, before: Rect, after: Rect) -> bool:
    """Whether something of this PDF's stays with it when it is moved from one box to another.

    What is scrolled out of view stays, and so does what is only nudged.
    """
    reach = RUN_ON_SHARE * pdf.rect.width
    return not pdf.has_in_band(before.centre) or (
        before.distance_to(after.centre) <= reach
        and 0 <= pdf.placement.inverse.point(after.centre)[1] <= pdf.content_height
    )


def placed(document: Document, item: CanvasObject, among: Sequence[CanvasObject]) -> CanvasObject:
    """The object as a guest of the PDF that it is on or beside, or of the picture under text."""
    if isinstance(item, Pdf) or item.locked:
        return item
    host = document.host_of(item)
    was, others = document.objects.get(item.id), [each for each in among if each.id != item.id]
    if not (isinstance(host, Pdf) and was and keeps(host, was.bounds, item.bounds)):
        host = pdf_taking(document, item.bounds, others)
        if host and not host.board and item.bounds.height > host.rect.height:
            host = None  # It could never be seen whole.
    if host is None and isinstance(item, TextBox):
        host = _picture_under(item.bounds.centre, others)
    return structs.replace(item, host=host and Host.on(host))


def _picture_under(point: Point, among: Sequence[CanvasObject]) -> Picture | None:
    bodies = (each for each in reversed(among) if each.solid and not isinstance(each, TextBox))
    top = next((each for each in bodies if each.contains(point)), None)
    return top if isinstance(top, Picture) and not (top.host or top.locked) else None


def _distance(item: CanvasObject, box: Rect) -> float:
    return item.rect.distance_to(item.turn.inverse.point(box.centre))
