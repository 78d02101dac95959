"""Lists: titled rows that scroll."""

import math
from collections.abc import Iterator

import numpy as np
from msgspec import structs

from ...numeric.geometry import Rect
from ...numeric.samples import Floats
from .base import CORNER, MAX_TEXT_CHARACTERS, PADDING, CanvasObject, Size
from .drawing import Drawing

LIST_SIZE = (280, 340)
LIST_ROW = 44
LIST_TITLE = 54

_DEFAULT_HEIGHTS = 6
"""How many times a list's placeholder rows fill its height."""


class ListBox(CanvasObject, frozen=True, tag="list"):
    """A list that scrolls. Its text is its title, and then its rows, one a line."""

    icon = "list"
    text_hint = "The first line is its title, and each line after it is a row."
    scrolls = True

    @classmethod
    def natural_size(cls, text: str, content: bytes | None, room: Size) -> Size:
        return LIST_SIZE

    @property
    def content_height(self) -> float:
        return LIST_TITLE + self.text.count("\n") * LIST_ROW

    def draw(self, drawing: Drawing) -> Iterator[None]:
        width, height = self.size
        window, room = Rect(0, self.scroll, width, height), width - 2 * PADDING
        drawing.box(window, "surface", CORNER, "line")
        title, *rows = self.text.split("\n")
        first = max(int((self.scroll - LIST_TITLE) / LIST_ROW), 0)
        with drawing.clipped(window.grown(-1)):
            if self.scroll < LIST_TITLE:
                drawing.line(title, (PADDING, 15), room, 17, bold=True)
            for index, row in enumerate(rows[first : first + int(height / LIST_ROW) + 2], first):
                top = LIST_TITLE + index * LIST_ROW
                drawing.box(Rect(PADDING, top, max(room, 0), 1), "sunken")
                drawing.line(row, (PADDING, top + 11), room, 16)
                yield
        self.draw_scroll_bar(drawing)

    def text_lines(self, area: Rect, wait: bool = True) -> Floats:
        """A line for each row near an area, of the list's full width whatever its text."""
        first = max(int((area.y - LIST_TITLE) / LIST_ROW) - 1, 0)
        last = min(int((area.bottom - LIST_TITLE) / LIST_ROW) + 2, self.text.count("\n"))
        tops = LIST_TITLE + LIST_ROW * (np.arange(first, last) + 0.25)
        row = PADDING, 0, max(self.size[0] - 2 * PADDING, 1), LIST_ROW / 2
        return np.outer(tops, (0, 1, 0, 0)) + row

    def with_default_content(self) -> CanvasObject:
        if self.text:
            return self
        rows = min(math.ceil(_DEFAULT_HEIGHTS * self.size[1] / LIST_ROW), 5000)
        lines = ["List", *(f"Item {row + 1}" for row in range(rows))]
        return structs.replace(self, text="\n".join(lines))

    def rewritten(self, text: str, inked_to: float = 0) -> CanvasObject:
        """The list with new text, and blank rows down to its last ink, to keep that visible."""
        if inked_to > self.size[1]:
            rows = math.ceil((inked_to - LIST_TITLE) / LIST_ROW)
            text = (text + "\n" * (rows - text.count("\n")))[:MAX_TEXT_CHARACTERS]
        return structs.replace(self, text=text).scrolled(0)
