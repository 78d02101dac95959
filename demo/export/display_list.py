"""A display list: the canvas's painting calls, recorded in order for SVG and PDF export."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...engine.document.ink import Ink
from ...engine.numeric.geometry import Frame, Point, Rect
from ...engine.numeric.samples import Floats
from ...engine.numeric.transform import IDENTITY, Transform
from ..ui.theme import Colour, Tint

if TYPE_CHECKING:
    from shapely import Geometry

    from ..ui.pictures import Source

_BYTES_A_BATCH = 250_000
"""The most sample data in one `Strokes` element: enough to vectorize, and still fit the cache."""


class Clip(NamedTuple):
    """A rectangle that cuts off what is painted, and the transform from it to the canvas."""

    rect: Rect
    turn: Transform = IDENTITY


@dataclass(eq=False)
class Element:
    """One painted thing. `turn` maps its local coordinates to the canvas."""

    turn: Transform
    clips: tuple[Clip, ...]
    rect: Rect
    """The bounding box, in local coordinates."""

    @property
    def bounds(self) -> Rect:
        """The bounding box on the canvas."""
        return self.turn.bounds(self.rect)

    def meets(self, area: Rect) -> bool:
        """Whether the element may overlap an area of the canvas."""
        return self.bounds.overlaps(area)

    def cuts(self) -> list[list[Point]]:
        """The canvas polygon of each clip that cuts the element, trimmed if it is very large."""
        polygons = []
        for rect, turn in self.clips:
            own = self.turn.then(turn.inverse).bounds(self.rect)
            if own.clipped(rect.grown(1e-6 * own.width)) != own:
                near = rect.clipped(own.grown(max(own.width, own.height)))
                polygons.append([turn.point(corner) for corner in near.corners])
        return polygons


@dataclass(eq=False)
class Box(Element):
    """A rectangle, which may have rounded corners and an outline."""

    fill: Colour
    radius: float = 0
    outline: Colour | None = None


@dataclass(eq=False)
class Text(Element):
    """One line of text."""

    line: str
    size: float
    colour: Colour
    bold: bool


@dataclass(eq=False)
class Image(Element):
    """A picture, as large as fits in its `rect`."""

    source: Source
    shown: Geometry | None = None
    """The visible part in local coordinates, or None if the whole picture is visible."""


@dataclass(eq=False)
class PdfPage(Element):
    """The page at `index` of the PDF file `data`."""

    data: bytes
    index: int
    shown: Geometry | None = None
    """The visible part in local coordinates, or None if the whole page is visible."""


@dataclass(eq=False)
class Strokes(Element):
    """A run of strokes, which are outlined together. All or none of them are tints."""

    frame: Frame
    strokes: list[tuple[Ink, Colour]] = field(default_factory=list)

    @property
    def multiplies(self) -> bool:
        return isinstance(self.strokes[0][1], Tint)

    @cached_property
    def boxes(self) -> Floats:
        """The strokes' local bounds: rows of left, top, right and bottom, a column per stroke."""
        sides = chain.from_iterable([ink.bounds for ink, _ in self.strokes])
        x, y, width, height = np.fromiter(sides, float).reshape(-1, 4).T * self.frame.scale
        x, y = x + self.frame.x, y + self.frame.y
        return np.array([x, y, x + width, y + height])

    def meets(self, area: Rect) -> bool:
        own = Transform.of(self.frame).then(self.turn).inverse.bounds(area)
        return any(ink.bounds.overlaps(own) for ink, _ in self.strokes)

    def holding(self, strokes: list[tuple[Ink, Colour]]) -> Strokes:
        """A copy of the element that holds `strokes`, which must not be empty."""
        run = Strokes(self.turn, self.clips, self.rect, self.frame, strokes)
        run.rect = Rect.spanning(run.boxes[:2].min(1).tolist(), run.boxes[2:].max(1).tolist())
        return run


class DisplayList:
    """A `Paint` that records what is painted within one area of the canvas."""

    def __init__(self, area: Rect) -> None:
        self.visible = area
        self._elements: list[Element] = []
        self._turn, self._clips = IDENTITY, tuple[Clip, ...]()
        self._run: Strokes | None = None
        """The latest element, while it can take more strokes."""
        self._run_bytes = 0
        self._run_type: type = tuple

    @property
    def elements(self) -> list[Element]:
        """The recorded elements, lowest first."""
        self._end_run()
        return self._elements

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        self._end_run()
        outer = self.visible, self._clips
        self.visible = rect.clipped(self.visible)
        self._clips += (Clip(rect, self._turn),)
        yield
        self._end_run()
        self.visible, self._clips = outer

    def turned(
        self, turn: Transform, paint: Callable[[Any, Frame], Iterator[None]]
    ) -> Iterator[None]:
        self._end_run()
        outer = self.visible, self._turn
        self.visible, self._turn = turn.inverse.bounds(self.visible), turn.then(self._turn)
        yield from paint(self, Frame())
        self._end_run()
        self.visible, self._turn = outer

    def box(
        self, rect: Rect, fill: Colour, radius: float = 0, outline: Colour | None = None
    ) -> None:
        self._add(Box(self._turn, self._clips, rect, fill, radius, outline))

    def text(self, line: str, at: Point, size: float, colour: Colour, bold: bool = False) -> None:
        from ..ui.text import LINE_HEIGHT, width_of  # Imported late: ink needs no fonts.

        if line.strip():
            rect = Rect(*at, width_of(line, size, bold), size * LINE_HEIGHT)
            self._add(Text(self._turn, self._clips, rect, line, size, colour, bold))

    def picture(self, source: Source, rect: Rect) -> None:
        self._add(Image(self._turn, self._clips, rect, source))

    def pdf_page(self, data: bytes, index: int, rect: Rect) -> None:
        self._add(PdfPage(self._turn, self._clips, rect, data, index))

    def ink(self, ink: Ink, frame: Frame, colour: Colour) -> None:
        run, full = self._run, self._run_bytes > _BYTES_A_BATCH
        if run is None or full or frame is not run.frame or type(colour) is not self._run_type:
            self._end_run()
            run = self._run = Strokes(self._turn, self._clips, self.visible, frame)
            self._run_bytes, self._run_type = 0, type(colour)
        run.strokes.append((ink, colour))
        self._run_bytes += len(ink.rows)

    def _add(self, element: Element) -> None:
        self._end_run()
        if element.rect.overlaps(self.visible):
            self._elements.append(element)

    def _end_run(self) -> None:
        if self._run:
            self._elements.append(self._run.holding(self._run.strokes))
            self._run = None


def numbers(*values: float, decimals: int = 3) -> str:
    """Formats numbers with spaces between them and no exponents, which PDF does not allow."""
    return " ".join(f"{value:.{decimals}f}".rstrip("0").rstrip(".") for value in values)


def matrix_of(turn: Transform) -> str:
    """A transform as the six numbers that SVG and PDF take."""
    a, shift = turn
    return numbers(a.real, a.imag, -a.imag, a.real, shift.real, shift.imag, decimals=9)
