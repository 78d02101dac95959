"""What painting into SVG and into PDF have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from ...engine.numeric.geometry import Frame, Rect
from ...engine.numeric.transform import Transform
from ..ui.painter import Work
from .embedding import Matrix

EVERYWHERE = Rect(-1e12, -1e12, 2e12, 2e12)


class VectorPainter(ABC):
    """Keeps track of clipping and turning, which a file writes as nested groups."""

    def __init__(self) -> None:
        self.visible = EVERYWHERE
        self._page = EVERYWHERE
        """Clipping rectangles are cut back to this, since readers cannot take vast numbers."""
        self._clip = EVERYWHERE

    @abstractmethod
    def _clip_group(self, rect: Rect) -> AbstractContextManager[None]: ...

    @abstractmethod
    def _turned_group(self, matrix: Matrix) -> AbstractContextManager[None]: ...

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        outer, self._clip = self._clip, rect.clipped(self._clip)
        with self._clip_group(rect.clipped(self._page)):
            yield
        self._clip = outer

    def turned(self, turn: Transform, paint_inside: Callable[[Any, Frame], Work]) -> Work:
        outer = self.visible, self._page, self._clip
        self.visible, self._page, self._clip = map(turn.inverse.bounds, outer)
        factor, shift = turn
        matrix = factor.real, factor.imag, -factor.imag, factor.real, shift.real, shift.imag
        with self._turned_group(matrix):
            yield from paint_inside(self, Frame())
        self.visible, self._page, self._clip = outer


def numbers(*values: float, decimals: int = 3) -> str:
    """With spaces between them, and no exponents, which PDF lacks."""
    return " ".join(f"{value:.{decimals}f}".rstrip("0").rstrip(".") for value in values)
