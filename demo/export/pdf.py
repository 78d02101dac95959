"""The canvas as PDF, and a PDF object's own pages with their ink."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from ...engine.document import pages
from ...engine.document.document import Document
from ...engine.document.ink import CANVAS, Ink
from ...engine.document.objects import CanvasObject, Pdf
from ...engine.numeric.geometry import Frame, Rect
from ..ui.painter import Work
from ..ui.theme import LIGHT, Theme
from ..views import scene
from . import layout, outlines, pdf_originals
from .layout import Pages
from .pdf_painter import PdfPainter
from .steps import FileWork
from .threads import awaited

LONGEST_SIDE_PT = 14_400

_PALEST_PRINTED = 235
"""Ink with all its channels, opacity included, at least this high counts as white."""


def pdf_file(document: Document, theme: Theme, pool: ThreadPoolExecutor, size: Pages) -> FileWork:
    """In the light theme the paper is left white."""
    yield from outlines.prepare(document, pool)
    paint, items = PdfPainter(pool), document.stacked
    extents = [document.extent_of(item) for item in items]
    for page, area, view in _pages(document, size):
        paint.add_page(page.width, page.height)
        if theme is not LIGHT:
            paint.box(page, theme.paper)
        within_margins = view.inverse.rect(page.grown(-view.rect(area).x))
        yield from layout.paint_pattern(paint, document, within_margins, view, theme)
        paint.keep_to(view.rect(area))
        shown = [item for item, extent in zip(items, extents, strict=True) if extent.overlaps(area)]
        if theme is LIGHT:
            yield from _paint_on_white(paint, document, shown, view)
        else:
            yield from scene.paint_canvas(paint, document, shown, view, theme)
    return (yield from paint.file())


def annotated_file(document: Document, pool: ThreadPoolExecutor, item: Pdf) -> FileWork:
    """The file's pages, outline and links stay as they were, and its ink goes on top."""
    yield from outlines.prepare(document, pool)
    pdf = yield from awaited(pool.submit(pdf_originals.opened, item.pdf or b""))
    yield from pdf_originals.disarm(pdf)
    paint, ink = PdfPainter(pool, pdf), document.layers.get(item.id)
    for index, page in enumerate(pdf.pages):
        area = item.page_rect(index)
        if ink and ink.near(area):
            view = layout.view_of(area, pages.PAGE_SIZES_PT["a4"][0] / area.width)
            paint.paint_over(page, view.rect(area))
            yield from scene.paint_ink(paint, document, item.id, view, LIGHT)
        yield
    return (yield from paint.file())


def _paint_on_white(
    paint: PdfPainter, document: Document, items: Sequence[CanvasObject], view: Frame
) -> Work:
    """White ink that lies on the paper itself would not show, so it is printed in black."""
    whites: list[Ink] = []

    def shows(ink: Ink) -> bool:
        white = ink.owner == CANVAS and min(scene.colour_of(ink.nib, LIGHT)) >= _PALEST_PRINTED
        if white and not any(item.contains(ink.bounds.centre) for item in items):
            whites.append(ink)
            return False
        return True

    yield from scene.paint_canvas(paint, document, items, view, LIGHT, shows)
    for ink in whites:
        paint.ink(ink, view, LIGHT.inks["black"])
        yield


def _pages(document: Document, size: Pages) -> list[tuple[Rect, Rect, Frame]]:
    """Each page in points, the part of the canvas that it shows, and the view from one to other."""
    if size == "one":
        area = layout.whole_page(document)
        scale = min(pages.POINTS_PER_UNIT, LONGEST_SIDE_PT / max(area.width, area.height))
        page = Rect(0, 0, *(max(side * scale, 3) for side in area[2:]))
        return [(page, area, layout.view_of(area, scale))]
    page = Rect(0, 0, *pages.PAGE_SIZES_PT[size])
    room = page.width - 2 * pages.MARGIN_PT
    return [
        (page, area, layout.view_of(area, room / area.width, pages.MARGIN_PT))
        for area in pages.page_areas(document, size)
    ]
