"""Text that is typed in place."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterator

from msgspec import structs

from ...numeric.geometry import Rect
from ..ink import Colour
from .base import MAX_EXTENT, CanvasObject, Size
from .drawing import Drawing

TEXT_SIZES = (20, 18, 16, 14, 12, 10)
LINE = 1.4 * TEXT_SIZES[0]
MARGIN = 6
WIDEST_LINE = 560

_NARROW_EM = 0.6


class TextBox(CanvasObject, frozen=True, tag="text"):
    """Typed text in a pen's colour, with nothing behind it."""

    colour: Colour = "black"

    icon = "text"

    @classmethod
    def natural_size(cls, text: str, content: bytes | None, room: Size) -> Size:
        """Estimates the box's size without a font. Text that does not fit is drawn smaller."""
        widths = [TEXT_SIZES[0] * max(sum(map(_ems, line)), 1) for line in text.split("\n")]
        lines = sum(math.ceil(width / WIDEST_LINE) for width in widths)
        return size_around(min(max(widths), WIDEST_LINE), lines)

    def draw(self, drawing: Drawing) -> Iterator[None]:
        area = Rect(0, 0, *self.size).grown(-MARGIN)
        yield from drawing.paragraphs(self.text, area, TEXT_SIZES, self.colour)

    def with_default_content(self) -> CanvasObject:
        return self if self.text else structs.replace(self, text="Text")

    def rewritten(self, text: str, inked_to: float = 0) -> CanvasObject:
        return structs.replace(self, text=text).resized(self.natural_size(text, None, self.size))

    def resized(self, size: Size) -> TextBox:
        """The text box at this size, in its own units, with its top left corner unmoved."""
        width, height = (min(side * self.scale, MAX_EXTENT) for side in size)
        rect = self.rect._replace(width=width, height=height)
        if self.degrees:
            rect = Rect.around(self.turn.point(rect.centre), width, height)
        return structs.replace(self, rect=rect)


def size_around(width: float, lines: int) -> Size:
    """The size of the box for this many lines, of which the longest is `width` wide."""
    return math.ceil(width) + 2 * MARGIN, lines * LINE + 2 * MARGIN


def _ems(character: str) -> float:
    return 1 if unicodedata.east_asian_width(character) in "WF" else _NARROW_EM
