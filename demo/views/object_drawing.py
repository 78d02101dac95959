"""Drawing in an object's own units, on the window or in an export."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from ... import content
from ...engine.document.objects.drawing import Role
from ...engine.numeric.geometry import Frame, Point, Rect
from ..ui import text
from ..ui.painter import Work
from ..ui.paragraphs import lines_in
from ..ui.theme import Colour, Theme, colour_named
from .paint import Paint

DEFAULT_PICTURE = content.PICTURES / "landscape.svg"


class ObjectDrawing:
    """The `Drawing` that objects draw themselves on."""

    def __init__(self, paint: Paint, frame: Frame, theme: Theme) -> None:
        self._paint = paint
        self._frame = frame
        self._theme = theme

    @property
    def visible(self) -> Rect:
        return self._frame.inverse.rect(self._paint.visible)

    def clipped(self, rect: Rect) -> AbstractContextManager[None]:
        return self._paint.clipped(self._frame.rect(rect))

    def box(self, rect: Rect, fill: Role, radius: float = 0, outline: Role | None = None) -> None:
        frame = self._frame
        border = outline and self._colour(outline)
        self._paint.box(frame.rect(rect), self._colour(fill), radius * frame.scale, border)

    def line(self, words: str, at: Point, room: float, size: float, bold: bool = False) -> None:
        if room > size:
            self._text(text.shortened(words, round(room, 3), size, bold), at, size, bold)

    def paragraphs(
        self, words: str, rect: Rect, sizes: Sequence[float], ink: str | None = None
    ) -> Work:
        colour = colour_named(ink, self._theme.inks) if ink else None
        for line in lines_in(words, rect, sizes, self.visible, titled=ink is None):
            if line:
                self._text(*line, colour)
            yield

    def picture(self, picture: bytes | None, rect: Rect) -> None:
        if picture is not None:
            self._paint.picture(picture, self._frame.rect(rect))
            return
        side = max(rect.width / 4, rect.height / 3)
        with self.clipped(rect):
            filling = Rect.around(rect.centre, 4 * side, 3 * side)
            self._paint.picture(DEFAULT_PICTURE, self._frame.rect(filling))

    def pdf_page(self, data: bytes, index: int, rect: Rect) -> None:
        self._paint.pdf_page(data, index, self._frame.rect(rect))

    def _text(
        self, line: str, at: Point, size: float, bold: bool, colour: Colour | None = None
    ) -> None:
        frame, colour = self._frame, colour or self._theme.text
        self._paint.text(line, frame.point(at), size * frame.scale, colour, bold)

    def _colour(self, role: Role) -> Colour:
        return (255, 255, 255) if role == "white" else getattr(self._theme, role)
