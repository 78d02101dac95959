"""The canvas as PDF: on its paper's own pages, broken into pages, or on one large page."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import groupby

import numpy as np

from ....engine.document import pages
from ....engine.document.background import PAGE_SIZES_PT, POINTS_PER_UNIT, PageSize
from ....engine.document.document import Document
from ....engine.document.ink import CANVAS, Ink
from ....engine.document.objects import CanvasObject
from ....engine.document.sheets import Sheet, sheets_of
from ....engine.numeric.geometry import Frame, Rect
from ....engine.numeric.transform import IDENTITY, Transform
from ...ui.theme import LIGHT, Theme
from ...views import painting
from .. import layout
from ..display_list import Clip, DisplayList, Element, Strokes, Text
from ..hiding import visible_parts
from ..steps import FileWork
from .writer import PdfWriter

LONGEST_SIDE_PT = 14_400
OVERHANG_PT = 28
"""A stroke or line of text may reach this far into a page's margin, and so stay in one piece."""

_PALEST_PRINTED = 235
"""Ink with all its channels, opacity included, at least this high counts as white."""


def canvas_file(
    document: Document, theme: Theme, pool: ThreadPoolExecutor, size: layout.Pages
) -> FileWork:
    """The steps that write the whole canvas as PDF. The light theme's paper is left white."""
    printer = _Printer(document, theme, PdfWriter(pool))
    if size == "one":
        yield from printer.one_page()
    elif size == document.background.pages:
        yield from printer.paper_pages(size)
    else:
        yield from printer.broken_into_pages(size)
    return (yield from printer.writer.file())


class _Printer:
    """Lays one document out on pages."""

    def __init__(self, document: Document, theme: Theme, writer: PdfWriter) -> None:
        self._document, self._theme, self.writer = document, theme, writer

    def one_page(self) -> Iterator[None]:
        area = layout.whole_page(self._document)
        scale = min(POINTS_PER_UNIT, LONGEST_SIDE_PT / max(area.width, area.height))
        yield from self._paint(paint := DisplayList(area), self._document.shown)
        yield from self._print(area, area, scale, (yield from visible_parts(paint.elements)))

    def paper_pages(self, size: PageSize) -> Iterator[None]:
        """Prints each page of paper at true size, enlarged where there is work beside it."""
        sheets = sheets_of(self._document, None)
        for sheet, items in zip(sheets, layout.objects_over(self._document, sheets), strict=True):
            paint = DisplayList(area := layout.with_margins(sheet))
            with paint.clipped(area):
                yield from self._paint(paint, items, _ink_of(sheet))
            elements = yield from visible_parts(paint.elements)
            scale = min(PAGE_SIZES_PT[size][0] / sheet.rect.width, LONGEST_SIDE_PT / max(area[2:]))
            yield from self._print(area, sheet.rect, scale, elements)

    def broken_into_pages(self, size: PageSize) -> Iterator[None]:
        paint = DisplayList(layout.whole_page(self._document))
        yield from self._paint(paint, self._document.shown)
        elements = yield from visible_parts(paint.elements)
        _, tops, _, heights = np.reshape([each.bounds for each in elements], (-1, 4)).T
        width_pt, height_pt = PAGE_SIZES_PT[size]
        for area in pages.page_areas(self._document, size):
            scale = (width_pt - 2 * pages.MARGIN_PT) / area.width
            margin = pages.MARGIN_PT / scale
            page = Rect(area.x - margin, area.y - margin, width_pt / scale, height_pt / scale)
            near = np.flatnonzero((tops < area.bottom) & (tops + heights > area.y))
            tallest = 2 * OVERHANG_PT / scale
            parts = (part for index in near for part in _on_page(elements[index], area, tallest))
            yield from self._print(page, page.grown(-margin), scale, list(parts))

    def _print(
        self, page: Rect, patterned: Rect, scale: float, elements: list[Element]
    ) -> Iterator[None]:
        """Adds a page that shows this part of the canvas, with the paper beneath the elements."""
        paper = DisplayList(page)
        if self._theme is not LIGHT:
            paper.box(page, self._theme.paper)
        yield from layout.paint_pattern(paper, self._document, patterned, self._theme)
        size_pt = max(page.width * scale, 3), max(page.height * scale, 3)
        view = Transform.of(layout.view_of(page, scale))
        yield from self.writer.add_page(size_pt, paper.elements + elements, view)

    def _paint(
        self,
        paint: DisplayList,
        items: Sequence[CanvasObject],
        wanted: painting.InkFilter | None = None,
    ) -> Iterator[None]:
        """Paints objects and ink. White ink on white paper would not show, so it is made black."""
        document, view, whites = self._document, Frame(), list[Ink]()
        nibs = (
            {ink.nib for ink in document.layers[CANVAS].unordered()}
            if CANVAS in document.layers
            else ()
        )
        pale = {nib for nib in nibs if min(painting.colour_of(nib, LIGHT)) >= _PALEST_PRINTED}

        def shows(ink: Ink) -> bool:
            if wanted and not wanted(ink):
                return False
            white = ink.owner == CANVAS and ink.nib in pale
            if white and not any(item.contains(ink.bounds.centre) for item in items):
                whites.append(ink)
                return False
            return True

        chosen = shows if pale and self._theme is LIGHT else wanted
        yield from painting.paint_canvas(paint, document, items, view, self._theme, chosen)
        for ink in whites:
            paint.ink(ink, view, LIGHT.inks["black"])


def _ink_of(sheet: Sheet) -> Callable[[Ink], bool]:
    """A filter that accepts a page's own strokes and all strokes on objects."""
    own = {ink.id for ink in sheet.ink}
    return lambda ink: ink.owner != CANVAS or ink.id in own


def _on_page(element: Element, area: Rect, tallest: float) -> Iterator[Element]:
    """Yields the parts of an element that belong on the page that shows `area`.

    A stroke or line of text up to `tallest` is whole on the page that has its middle. All else is
    cut at the page's edge.
    """
    bounds, cut = element.bounds, replace(element, clips=(*element.clips, Clip(area)))
    if area.y <= bounds.y and bounds.bottom <= area.bottom:
        yield element
    elif isinstance(element, Strokes) and element.turn == IDENTITY:
        assert isinstance(cut, Strokes)
        _, tops, _, bottoms = element.boxes
        whole, middles = bottoms - tops <= tallest, (tops + bottoms) / 2
        lows, highs = np.where(whole, middles, tops), np.where(whole, middles, bottoms)
        here = np.flatnonzero((highs >= area.y) & (lows < area.bottom))
        for is_whole, run in groupby(here.tolist(), whole.__getitem__):
            yield (element if is_whole else cut).holding([element.strokes[place] for place in run])
    elif not (isinstance(element, Text) and bounds.height <= tallest):
        yield cut
    elif area.y <= bounds.centre[1] < area.bottom:
        yield element
