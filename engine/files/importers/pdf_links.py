"""What a tap can reach in a PDF: its outline, its comments, and its links to its own pages."""

from contextlib import suppress
from ctypes import byref, c_float, c_int, c_ulong
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from ...errors import InputError
from ...numeric.geometry import Rect, clamp
from . import pdf

MOST_HEADINGS = 20_000
DEEPEST_HEADING = 15
LONGEST_COMMENT = 5000


class Destination(NamedTuple):
    """A place in a PDF file."""

    page: int
    """The page's index in the file."""
    down: float
    """The distance down the page, as a share of its height."""


class Link(NamedTuple):
    """A part of a page that leads to another place in the same file."""

    area: Rect
    """The link's rectangle, in shares of the page's width and height, from its top left."""
    to: Destination


class Comment(NamedTuple):
    """The words that someone has attached to a sticky note, a highlight or another mark."""

    area: Rect
    """The comment's rectangle, in shares of the page's width and height, from its top left."""
    author: str
    text: str


class Heading(NamedTuple):
    """One entry of a PDF's outline."""

    title: str
    level: int
    page: int
    """The index in the file of the page that it leads to."""
    view: tuple[float | None, float | None]
    """The x and y on that page, in its own coordinates. Either is None if the file omits it."""


@cached(LRUCache(256), lambda data, index: (pdf.fingerprint(data), index))
def links(data: bytes, index: int) -> tuple[Link, ...]:
    """The links on one page. A damaged page has none."""
    from pypdfium2 import raw

    found = []
    try:
        with pdf.opened(data) as file:
            page, place, link, box = file.page(index), c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
            while raw.FPDFLink_Enumerate(page, byref(place), byref(link)):
                target = raw.FPDFLink_GetDest(file.document, link)
                if _is_local(raw.FPDFLink_GetAction(link)) and target:
                    raw.FPDFLink_GetAnnotRect(link, box)
                    found.append((_area(page, box), *_place(file.document, target)))
    except InputError:
        return ()
    count = len(pdf.page_sizes(data))
    return tuple(
        Link(area, destination(data, page, view)) for area, page, view in found if 0 <= page < count
    )


@cached(LRUCache(256), lambda data, index: (pdf.fingerprint(data), index))
def comments(data: bytes, index: int) -> tuple[Comment, ...]:
    """The comments on one page whose words do not show on the page itself."""
    from pypdfium2 import raw

    showing = raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_WIDGET
    unseen = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
    found, box = [], raw.FS_RECTF()
    with suppress(InputError), pdf.opened(data) as file:
        for each in pdf.annotations_of(page := file.page(index)):
            passed_over = raw.FPDFAnnot_GetSubtype(each) in (*showing, raw.FPDF_ANNOT_POPUP)
            if passed_over or raw.FPDFAnnot_GetFlags(each) & unseen:
                continue
            if (text := _string(each, b"Contents")) and raw.FPDFAnnot_GetRect(each, box):
                found.append(Comment(_area(page, box), _string(each, b"T"), text))
    return tuple(found)


@cached(LRUCache(16), pdf.fingerprint)
def outline(data: bytes) -> tuple[Heading, ...]:
    """The outline's headings in order, without those that lead to no page of the file."""
    from pypdfium2 import raw

    headings: list[Heading] = []
    count = len(pdf.page_sizes(data))
    with pdf.opened(data) as file:
        for mark in file.document.get_toc(DEEPEST_HEADING):
            target = raw.FPDFBookmark_GetDest(file.document, mark)
            if target and _is_local(raw.FPDFBookmark_GetAction(mark)):
                page, view = _place(file.document, target)
                if 0 <= page < count:
                    title = " ".join(mark.get_title().split())
                    headings.append(Heading(title, mark.level, page, view))
            if len(headings) == MOST_HEADINGS:
                break
    return tuple(headings)


def destination(data: bytes, index: int, view: tuple[float | None, float | None]) -> Destination:
    """Where a place in a page's own coordinates lies on the page as it is shown."""
    x, y = view
    if y is None:
        return Destination(index, 0)
    try:
        with pdf.opened(data) as file:
            return Destination(index, clamp(pdf.shares(file.page(index), (x or 0, y))[1], 0, 1))
    except InputError:
        return Destination(index, 0)


def _is_local(action: Any) -> bool:
    from pypdfium2 import raw

    return not action or raw.FPDFAction_GetType(action) == raw.PDFACTION_GOTO


def _place(document: Any, target: Any) -> tuple[int, tuple[float | None, float | None]]:
    from pypdfium2 import raw

    page, count, values = (
        raw.FPDFDest_GetDestPageIndex(document, target),
        c_ulong(),
        (c_float * 4)(),
    )
    kind = raw.FPDFDest_GetView(target, count, values)
    if kind == raw.PDFDEST_VIEW_XYZ:
        known, place = [c_int() for _ in range(3)], [c_float() for _ in range(3)]
        raw.FPDFDest_GetLocationInPage(target, *known, *place)
        return page, (place[0].value if known[0] else None, place[1].value if known[1] else None)
    top = {raw.PDFDEST_VIEW_FITH: 0, raw.PDFDEST_VIEW_FITBH: 0, raw.PDFDEST_VIEW_FITR: 3}.get(kind)
    return page, (None, values[top] if top is not None and top < count.value else None)


def _string(annotation: Any, key: bytes) -> str:
    from pypdfium2 import raw

    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    raw.FPDFAnnot_GetStringValue(annotation, key, buffer := (raw.FPDF_WCHAR * size)(), size)
    text = bytes(buffer)[:size].decode("utf-16-le", "replace").strip("\0 \r\n")
    return "\n".join(text[:LONGEST_COMMENT].splitlines())


def _area(page: Any, box: Any) -> Rect:
    return Rect.spanning(
        pdf.shares(page, (box.left, box.top)), pdf.shares(page, (box.right, box.bottom))
    )
