"""The interface for painting the canvas, on the window or in an export."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from ...engine.document.ink import Ink
from ...engine.numeric.geometry import Frame, Point, Rect
from ...engine.numeric.transform import Transform
from ..ui.painter import Work
from ..ui.pictures import Source
from ..ui.theme import Colour


class Paint(Protocol):
    """A surface that takes boxes, text, pictures and ink, in its own pixels or points."""

    @property
    def visible(self) -> Rect: ...
    def clipped(self, rect: Rect) -> AbstractContextManager[None]: ...
    def box(
        self, rect: Rect, fill: Colour, radius: float = 0, outline: Colour | None = None
    ) -> None: ...
    def text(
        self, line: str, at: Point, size: float, colour: Colour, bold: bool = False
    ) -> None: ...
    def picture(self, source: Source, rect: Rect) -> None: ...
    def pdf_page(self, data: bytes, index: int, rect: Rect) -> None: ...
    def ink(self, ink: Ink, frame: Frame, colour: Colour) -> None: ...

    def turned(self, turn: Transform, paint: Callable[["Paint", Frame], Work]) -> Work:
        """Paints rotated by `turn`. `paint` gets an upright surface, and the offset to draw at."""
