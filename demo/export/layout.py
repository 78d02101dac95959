"""Putting the canvas on an export's page."""

import math
from typing import Literal

from ...engine.document.background import PageSize
from ...engine.document.document import Document
from ...engine.numeric.geometry import Frame, Rect
from ...engine.numeric.transform import Transform
from ..ui.painter import Work
from ..ui.theme import Theme
from ..views import scene
from ..views.paint import Paint

Pages = PageSize | Literal["one"]
"""Sheets of paper, or one page that is as large as it needs to be."""

MARGIN = 32
EMPTY_PAGE = Rect(0, 0, 800, 600)

_LARGEST_FULL_PATTERN = 3000**2
_LONGEST_FULL_PATTERN = 100_000


def whole_page(document: Document) -> Rect:
    """The part of the canvas that holds all that is on it."""
    extent = document.extent()
    return extent.grown(MARGIN) if extent else EMPTY_PAGE


def view_of(area: Rect, scale: float, margin: float = 0) -> Frame:
    """Puts this part of the canvas at a page's top left."""
    return Frame(scale, margin - area.x * scale, margin - area.y * scale)


def paint_pattern(paint: Paint, document: Document, area: Rect, view: Frame, theme: Theme) -> Work:
    """For vector files: as the window shows it at true size, or from afar if `area` is vast."""
    if document.background.pattern == "blank":
        return
    distance = max(
        math.sqrt(area.width * area.height / _LARGEST_FULL_PATTERN),
        max(area.width, area.height) / _LONGEST_FULL_PATTERN,
        1,
    )
    seen = view_of(area, 1 / distance)
    with paint.clipped(view.rect(area)):
        yield from paint.turned(
            Transform.of(seen.inverse.within(view)),
            lambda inner, _: scene.paint_background(inner, document.background, area, seen, theme),
        )
