"""Pictures: photographs, screenshots and drawings."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import nullcontext, suppress
from pathlib import Path

from msgspec import structs

from ...errors import InputError
from ...files.importers import pictures
from ...numeric.geometry import Frame, Rect
from .base import CORNER, PADDING, CanvasObject, Size
from .drawing import Drawing

PHOTOGRAPH_BOX = (480, 400)
SMALLEST_SIDE = 96
CAPTION_HEIGHT = 44
CAPTIONED_SIZE = (240, 180 + CAPTION_HEIGHT)

_LARGEST_SCREENSHOT_PX = 3840


class Picture(CanvasObject, frozen=True):
    """A picture, perhaps with a caption. With no bytes of its own it shows a stock one."""

    picture: bytes | None = None
    whole: Rect | None = None
    """The uncropped picture's rectangle in the object's own units, or None if it is whole."""

    content_field = "picture"
    suffixes = tuple(pictures.SUFFIXES)
    icon = "picture"
    text_hint = "The words below the picture."
    keeps_ink_colour = True

    @classmethod
    def natural_size(cls, text: str, content: bytes | None, room: Size) -> Size:
        """The size of a new picture. A screenshot is made as large as fits, to be readable."""
        if text:
            return CAPTIONED_SIZE
        width, height = pictures.size_of(content) if content else (4, 3)
        raster = content is not None and not pictures.is_svg(content)
        screenshot = raster and width <= _LARGEST_SCREENSHOT_PX
        across, down = room if screenshot else map(min, room, PHOTOGRAPH_BOX)
        factor = min(across / width, down / height)
        if raster:
            # Pixels are not enlarged, beyond what it takes to get hold of them.
            factor = min(factor, max(SMALLEST_SIDE / max(width, height), 1))
        return max(width * factor, 1), max(height * factor, 1)

    @staticmethod
    def read_file(path: Path) -> bytes:
        return pictures.read_picture(path)

    @staticmethod
    def checked(content: bytes) -> bytes:
        return pictures.without_metadata(content)

    @property
    def uncropped(self) -> Rect:
        """The whole picture's rectangle, in the object's own units."""
        return self.whole or Rect(0, 0, *self.size)

    def cropped(self, kept: Rect) -> Picture:
        """The picture cropped to `kept`, in its own units. What still shows does not move."""
        whole = self.uncropped.moved(-kept.x, -kept.y)
        rect = Frame(self.scale, self.rect.x, self.rect.y).rect(kept)
        if self.degrees:
            rect = Rect.around(self.turn.point(rect.centre), rect.width, rect.height)
        return structs.replace(self, rect=rect, whole=None if kept == self.uncropped else whole)

    def trimmed(self) -> Picture:
        """The picture without the pixels that are cropped off. It looks the same."""
        if self.whole is None or self.picture is None:
            return self
        try:
            placed = self._picture_area.fitted(*pictures.size_of(self.picture))
            shown = Rect(0, 0, *self.size)
            if placed.clipped(shown) == placed:
                return self
            # A caption's card keeps its layout, so there the picture keeps its size.
            kept = pictures.part_of(self.picture, placed, placed if self.text else shown, shown)
        except InputError:
            return structs.replace(self, picture=None)
        return structs.replace(self, picture=kept, whole=self.whole if self.text else None)

    def opaque_area(self) -> Rect | None:
        shown = Rect(0, 0, *self.size)
        if self.text or self.picture is None:
            return shown
        with suppress(InputError):
            if pictures.is_opaque(self.picture):
                return self._picture_area.fitted(*pictures.size_of(self.picture)).clipped(shown)
        return None

    def text_area(self) -> Rect:
        area = self._picture_area
        return Rect(area.x, area.bottom, area.width, CAPTION_HEIGHT - CORNER)

    @property
    def _picture_area(self) -> Rect:
        """The room for the picture itself, above any caption, in its own units."""
        area = self.uncropped
        if not self.text:
            return area
        return area.grown(-CORNER)._replace(height=area.height - CAPTION_HEIGHT - CORNER)

    def draw(self, drawing: Drawing) -> Iterator[None]:
        area = self._picture_area
        with drawing.clipped(Rect(0, 0, *self.size)) if self.whole else nullcontext():
            if self.text:
                drawing.box(self.uncropped, "surface", CORNER, "line")
                at, room = (area.x - CORNER + PADDING, area.bottom + 11), area.width - CORNER
                drawing.line(self.text, at, room, 15, bold=True)
            if min(area.width, area.height) > 0:
                drawing.picture(self.picture, area)
        yield
