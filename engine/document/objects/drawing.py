"""The drawing interface that objects use. The window and every export implement it."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Literal, Protocol

from ...numeric.geometry import Point, Rect

Role = Literal["surface", "sunken", "line", "muted", "note", "white"]
"""A colour named by its use, which the theme resolves."""


class Drawing(Protocol):
    """A surface in one object's own units."""

    @property
    def visible(self) -> Rect:
        """The area outside which nothing needs drawing."""

    def clipped(self, rect: Rect) -> AbstractContextManager[None]: ...

    def box(
        self, rect: Rect, fill: Role, radius: float = 0, outline: Role | None = None
    ) -> None: ...

    def line(self, words: str, at: Point, room: float, size: float, bold: bool = False) -> None:
        """Draws one line of text from its top left, shortened to fit `room`."""

    def paragraphs(
        self, words: str, rect: Rect, sizes: Sequence[float], ink: str | None = None
    ) -> Iterator[None]:
        """Draws text at the first size that fits, in the colour of `ink` if that is given.

        Otherwise it is a card's text, in which a first line with more below it is a title.
        """

    def picture(self, picture: bytes | None, rect: Rect) -> None:
        """Draws a picture as large as fits, centred. With None, a stock picture fills `rect`."""

    def pdf_page(self, data: bytes, index: int, rect: Rect) -> None:
        """Draws one page of a PDF file, filling the rectangle."""
