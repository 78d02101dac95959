"""The paper that lies behind the canvas: a pattern, and perhaps A4 or Letter pages."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct, structs

from ..numeric.geometry import Rect
from .objects.base import MAX_EXTENT
from .objects.pdf import GAP

Pattern = Literal["blank", "ruled", "squared", "dotted"]
PageSize = Literal["a4", "letter"]

SPACING = {"ruled": 32.0, "squared": 20.0, "dotted": 20.0}
"""Distance between a pattern's lines, in canvas units: at true size, about 8 mm and 5 mm."""
PAGE_SIZES_PT: dict[PageSize, tuple[float, float]] = {"a4": (595.28, 841.89), "letter": (612, 792)}
POINTS_PER_UNIT = 0.75
"""Printed size of one canvas unit, at true size."""

_MARGIN_SHARE = 0.06


class Background(Struct, frozen=True, omit_defaults=True):
    """The canvas's paper. Pages, if it has them, run down from the first without end."""

    pattern: Pattern = "blank"
    pages: PageSize | None = None
    first_page: Rect | None = None
    """The first page's rectangle on the canvas, which is fixed when the pages are chosen."""

    def __post_init__(self) -> None:
        page = self.first_page
        if page and not (min(page[2:]) >= 1 and max(map(abs, page)) <= 4 * MAX_EXTENT):
            raise ValueError("the first page must have a size, and lie on the canvas")

    def laid_under(self, work: Rect | None, corner: tuple[float, float] = (0, 0)) -> Background:
        """The background with its pages placed to span the `work`, or else to start at `corner`."""
        if self.pages is None:
            return structs.replace(self, first_page=None)
        across, down = PAGE_SIZES_PT[self.pages]
        width = across / POINTS_PER_UNIT
        page = Rect(*corner, width, width * down / across)
        if work and (work.x < page.x or work.right > page.right or work.y < page.y):
            width = max(width, work.width / (1 - 2 * _MARGIN_SHARE))
            x, y = (edge - _MARGIN_SHARE * width for edge in work[:2])
            page = Rect(x, y, width, width * down / across)
        return structs.replace(self, first_page=page)

    def page_rect(self, index: int) -> Rect:
        """A page's place on the canvas, counting from 0."""
        assert self.first_page is not None
        return self.first_page.moved(0, index * (self.first_page.height + GAP))

    def page_at(self, y: float) -> int:
        """The index of the page that is nearest to this height on the canvas."""
        assert self.first_page is not None
        return max(int((y - self.first_page.y + GAP / 2) // (self.first_page.height + GAP)), 0)
