"""The objects on the canvas, and the sizes that their content takes."""

from __future__ import annotations

import math
import textwrap
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from ...events.actions import Text
from ...numeric.geometry import Frame, Rect, clamp

Kind = Literal["picture", "note", "list", "sketch"]

MAX_EXTENT = 1e9
SCALES = (1e-6, 1e6)

PADDING = 18
NOTE_WIDTH = 260
NOTE_TEXT_SIZE = 17
LIST_SIZE = (280, 340)
LIST_ROW = 44
LIST_TITLE = 54

_DEFAULT_LIST_HEIGHTS = 6
_NOTE_LINE = 1.4 * NOTE_TEXT_SIZE
_NOTE_CHARACTER = 0.56 * NOTE_TEXT_SIZE


class CanvasObject(Struct, frozen=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    """An object. Its content and ink are laid out in its own units, and scale with it."""

    id: Annotated[str, Meta(min_length=1, max_length=200)]
    rect: Rect
    text: Text = ""
    """A note's words, a picture's caption, or a list's title and then its rows, one a line."""
    picture: bytes | None = None
    scale: Annotated[float, Meta(ge=SCALES[0], le=SCALES[1])] = 1.0
    """Canvas units in one of its own."""
    scroll: Annotated[float, Meta(ge=0, le=MAX_EXTENT)] = 0.0
    """In its own units."""
    z: Annotated[int, Meta(ge=-(2**53), le=2**53)] = 0
    """Higher lies on top."""
    locked: bool = False
    """Scenery: the pen writes on it as on empty canvas."""

    pinned: bool = False
    """Every stroke on it is ink, though a tap still selects it."""

    def __post_init__(self) -> None:
        if not all(abs(value) <= MAX_EXTENT for value in self.rect):
            raise ValueError(f"an object must lie within {MAX_EXTENT:.0e} px of the origin")
        if min(self.rect.width, self.rect.height) < SCALES[0]:
            raise ValueError("an object's width and height must be above zero")

    @property
    def kind(self) -> str:
        """The name of its type in scripts and documents."""
        return str(self.__struct_config__.tag)

    @property
    def frame(self) -> Frame:
        """From its own units to the canvas."""
        return Frame(self.scale, self.rect.x, self.rect.y - self.scroll * self.scale)

    @property
    def size(self) -> tuple[float, float]:
        """In its own units."""
        return self.rect.width / self.scale, self.rect.height / self.scale

    @property
    def max_scroll(self) -> float:
        if self.kind != "list":
            return 0.0
        return max(LIST_TITLE + self.text.count("\n") * LIST_ROW - self.size[1], 0.0)

    def scrolled(self, by: float) -> CanvasObject:
        """`by` is in canvas units, and positive moves the content up."""
        scroll = clamp(self.scroll + by / self.scale, 0.0, self.max_scroll)
        return structs.replace(self, scroll=scroll)

    def placed(self, rect: Rect) -> CanvasObject:
        """Moved and scaled to a rectangle of its own proportions, if the canvas can hold that."""
        scale = self.scale * (rect.width / self.rect.width)
        fits = max(map(abs, rect)) <= MAX_EXTENT and min(rect.width, rect.height) >= SCALES[0]
        if not (fits and SCALES[0] <= scale <= SCALES[1]):
            return self
        return structs.replace(self, rect=rect, scale=scale)

    def rewritten(self, text: str) -> CanvasObject:
        """With other text. A note grows to hold it."""
        rect = self.rect
        if self.kind == "note":
            needed = note_height(text, self.size[0]) * self.scale
            rect = rect._replace(height=clamp(needed, rect.height, MAX_EXTENT))
        return structs.replace(self, text=text, rect=rect).scrolled(0)

    def with_default_content(self) -> CanvasObject:
        if self.text or self.kind not in ("note", "list"):
            return self
        if self.kind == "note":
            return structs.replace(self, text="Note")
        rows = min(math.ceil(_DEFAULT_LIST_HEIGHTS * self.size[1] / LIST_ROW), 5000)
        lines = ["List", *(f"Item {row + 1}" for row in range(rows))]
        return structs.replace(self, text="\n".join(lines))


def note_height(text: str, width: float) -> float:
    """An estimate that needs no font. The view shrinks text that turns out not to fit."""
    columns = max(int((width - 2 * PADDING) / _NOTE_CHARACTER), 1)
    lines = sum(max(len(textwrap.wrap(line, columns)), 1) for line in text.split("\n"))
    return 2 * PADDING + max(lines, 4) * _NOTE_LINE
