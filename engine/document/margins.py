"""Which PDF, if any, takes the ink or the object that is put on or beside its pages."""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter

from msgspec import structs

from ..numeric.box_index import BoxIndex
from ..numeric.geometry import Point, Rect
from .document import Document
from .objects import CanvasObject, Pdf, Picture, TextBox
from .objects.base import Host

MARGIN_SHARE = 0.4
"""The width of a page's margin on a board, as a share of the page's width."""
RUN_ON_SHARE = 0.12
"""How far a margin reaches beyond its existing ink, as a share of the page's width."""
LEAST_SHOWN_SHARE = 0.2
"""The share of its height by which something across a PDF's edge must be on the page."""
GRAZE_SHARE = 0.02
"""How far ink may reach into a PDF, as a share of its width, and still lie outside it."""


class Hosts:
    """An index of the objects that can take ink, or other objects, put on or beside them."""

    def __init__(self, document: Document, among: Sequence[CanvasObject]) -> None:
        self._document = document
        self._pdfs = [item for item in among if isinstance(item, Pdf) and _is_free(item)]
        self._index = BoxIndex(among, attrgetter("bounds"))

    def pdf_taking(self, box: Rect) -> Pdf | None:
        """The PDF that something in this box of the canvas belongs to.

        An open PDF takes everything. On a board, one takes what lies on its pages, and what lies
        beside them unless another object is nearer.
        """
        document, distance = self._document, partial(_distance, box=box)
        if document.open_pdf:
            return document.open_pdf
        if document.legacy or not self._pdfs:
            return None
        pdf = min(reversed(self._pdfs), key=distance)
        own = pdf.placement.inverse.bounds(box)
        on_page = Rect(0, pdf.scroll, *pdf.size).contains(own.centre)
        if not (on_page or _in_margin(document, pdf, own)):
            return None
        free = list(filter(_is_free, self._index.meeting(box.grown(distance(pdf) + 1))))
        if min(reversed(free), key=distance) is not pdf:
            return None
        claimed = any(item is not pdf and item.bounds.overlaps(box) for item in free)
        return pdf if on_page or not claimed else None

    def placed(self, item: CanvasObject) -> CanvasObject:
        """The object as a guest of the PDF that it is on or beside, or of a picture under text."""
        if isinstance(item, Pdf) or item.locked:
            return item
        host, was = self._document.host_of(item), self._document.objects.get(item.id)
        if not (isinstance(host, Pdf) and was and keeps(host, was.bounds, item.bounds)):
            host = self.pdf_taking(item.bounds)
            if host and not host.board and item.bounds.height > host.rect.height:
                host = None  # It could never be seen whole.
        if host is None and isinstance(item, TextBox):
            host = self._picture_under(item.bounds.centre)
        return structs.replace(item, host=host and Host.on(host))

    def _picture_under(self, point: Point) -> Picture | None:
        near = reversed(self._index.meeting(Rect.around(point, 1, 1)))
        bodies = (each for each in near if each.solid and not isinstance(each, TextBox))
        top = next((each for each in bodies if each.contains(point)), None)
        return top if isinstance(top, Picture) and _is_free(top) else None


def keeps(pdf: Pdf, before: Rect, after: Rect) -> bool:
    """Whether a PDF keeps its ink or guest when that is moved from one box to another.

    What is scrolled out of view stays, and so does what is only nudged.
    """
    reach = RUN_ON_SHARE * pdf.rect.width
    return not pdf.has_in_band(before.centre) or (
        before.distance_to(after.centre) <= reach
        and 0 <= pdf.placement.inverse.point(after.centre)[1] <= pdf.content_height
    )


def _in_margin(document: Document, pdf: Pdf, box: Rect) -> bool:
    """Whether a box in a PDF's own units lies beside its pages, or well across their edge."""
    width, height = pdf.size
    top, bottom = pdf.scroll, pdf.scroll + height
    shown = min(box.bottom, bottom) - max(box.y, top)
    across_edge = shown >= max(LEAST_SHOWN_SHARE * box.height, GRAZE_SHARE * width)
    if not (across_edge or top <= box.centre[1] <= bottom):
        return False
    layer = document.layers.get(pdf.id)
    runs_on = layer and layer.boxes_near(box.grown(RUN_ON_SHARE * width)).size
    return bool(runs_on) or max(box.x - width, -box.right) <= MARGIN_SHARE * width


def _is_free(item: CanvasObject) -> bool:
    return item.solid and not (item.host or item.locked)


def _distance(item: CanvasObject, box: Rect) -> float:
    return item.rect.distance_to(item.turn.inverse.point(box.centre))
