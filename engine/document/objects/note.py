"""Notes: cards of typed text."""

import textwrap
from collections.abc import Iterator
from typing import Literal

from msgspec import structs

from ...numeric.geometry import Rect, clamp
from .base import CORNER, MAX_EXTENT, PADDING, CanvasObject, Size
from .drawing import Drawing

WIDTH = 260
TEXT_SIZES = (17, 15, 13, 11, 9)

Task = Literal["drag", "draw", "mend", "erase"]

_LINE = 1.4 * TEXT_SIZES[0]
_CHARACTER = 0.56 * TEXT_SIZES[0]


class Note(CanvasObject, frozen=True):
    """A card of typed text, which grows to hold it."""

    opens: Literal["lesson", "new"] | None = None
    """What the note opens when it is tapped in the window: the calibration, or a new document."""
    task: Task | None = None
    """The task for which the window numbers the note, and ticks it once the pen has done it."""

    icon = "note"
    text_hint = "With more than one line, the first is its title."

    @classmethod
    def natural_size(cls, text: str, content: bytes | None, room: Size) -> Size:
        return WIDTH, _height_for(text, WIDTH)

    def draw(self, drawing: Drawing) -> Iterator[None]:
        whole = Rect(0, 0, *self.size)
        if not self.locked:
            drawing.box(whole, "note", CORNER)
        yield from drawing.paragraphs(self.text, whole.grown(-PADDING), TEXT_SIZES)

    def opaque_area(self) -> Rect | None:
        return None if self.locked else Rect(0, 0, *self.size)

    def text_area(self) -> Rect:
        area = Rect(0, 0, *self.size).grown(-PADDING)
        return area._replace(height=min(_lines_for(self.text, self.size[0]) * _LINE, area.height))

    def with_default_content(self) -> CanvasObject:
        return self if self.text else structs.replace(self, text="Note")

    def rewritten(self, text: str, inked_to: float = 0) -> CanvasObject:
        needed = _height_for(text, self.size[0]) * self.scale
        rect = self.rect._replace(height=clamp(needed, self.rect.height, MAX_EXTENT))
        return structs.replace(self, text=text, rect=rect)


def _height_for(text: str, width: float) -> float:
    """Estimates a note's height without a font. Text that does not fit is drawn smaller."""
    return 2 * PADDING + max(_lines_for(text, width), 4) * _LINE


def _lines_for(text: str, width: float) -> int:
    columns = max(int((width - 2 * PADDING) / _CHARACTER), 1)
    return sum(max(len(textwrap.wrap(line, columns)), 1) for line in text.split("\n"))
