"""The layout of the canvas on an export's pages."""

import math
from collections.abc import Iterator
from typing import Literal

from ...engine.document.background import PageSize
from ...engine.document.document import Document
from ...engine.document.objects import CanvasObject
from ...engine.document.sheets import Sheet
from ...engine.numeric.geometry import Frame, Rect
from ...engine.numeric.transform import Transform
from ..ui.theme import Theme
from ..views import painting
from .display_list import DisplayList

Pages = PageSize | Literal["one"]
"""Sheets of paper, or one page that is as large as it needs to be."""

MARGIN = 32
EMPTY_PAGE = Rect(0, 0, 800, 600)

_MARGIN_SHARE = 0.02
"""Room that a grown page leaves beyond the work, as a share of its width."""
_LARGEST_FULL_PATTERN = 3000**2
_LONGEST_FULL_PATTERN = 100_000


def whole_page(document: Document) -> Rect:
    """The area of the canvas that holds all its content, with a margin."""
    extent = document.extent()
    return extent.grown(MARGIN) if extent else EMPTY_PAGE


def view_of(area: Rect, scale: float) -> Frame:
    """The frame that puts an area of the canvas at a page's top left."""
    return Frame(scale, -area.x * scale, -area.y * scale)


def with_margins(sheet: Sheet) -> Rect:
    """A page, grown on each side where the user's work reaches past it."""
    page, extent, room = sheet.rect, sheet.extent, _MARGIN_SHARE * sheet.rect.width
    near = (
        used - room * (used < edge - 1e-6) for used, edge in zip(extent[:2], page[:2], strict=True)
    )
    ends = (extent.right, page.right), (extent.bottom, page.bottom)
    (left, top), (right, bottom) = near, (used + room * (used > edge + 1e-6) for used, edge in ends)
    return Rect.spanning((left, top), (right, bottom))


def objects_over(document: Document, sheets: list[Sheet]) -> Iterator[list[CanvasObject]]:
    """Yields each sheet's objects, with those of other sheets that reach onto it, lowest first."""
    depths = {item.id: depth for depth, item in enumerate(document.stacked)}
    reaching = [sheet for sheet in sheets if sheet.objects and sheet.extent != sheet.rect]
    for sheet in sheets:
        others = (
            each for each in reaching if each is not sheet and each.extent.overlaps(sheet.extent)
        )
        over = (
            item for each in others for item in each.objects if item.bounds.overlaps(sheet.extent)
        )
        yield sorted([*sheet.objects, *over], key=lambda item: depths[item.id])


def paint_pattern(
    paint: DisplayList, document: Document, area: Rect, theme: Theme
) -> Iterator[None]:
    """Paints the paper's pattern as at true size, or more coarsely if `area` is very large."""
    if document.background.pattern == "blank":
        return
    distance = max(
        math.sqrt(area.width * area.height / _LARGEST_FULL_PATTERN),
        max(area.width, area.height) / _LONGEST_FULL_PATTERN,
        1,
    )
    seen = view_of(area, 1 / distance)
    with paint.clipped(area):
        yield from paint.turned(
            Transform.of(seen.inverse),
            lambda inner, _: painting.paint_background(
                inner, document.background, area, seen, theme
            ),
        )
