"""Ink: the raw samples of a stroke, and an index that finds strokes by place."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct, structs

from ..events.actions import Colour
from ..numeric.geometry import Frame, Rect
from ..numeric.samples import Floats, Samples, bounds_of

CANVAS = ""
"""The owner of loose ink."""

WIDEST_SHARE = 1.25
"""A slow pen's line is this much wider than its nominal width."""

SMOOTHED_MM = 1.1
"""The most by which smoothing for display takes a line off its samples."""

_ROW = np.dtype(("<f4", 3))

Length = Annotated[float, Meta(gt=0, le=1e12)]


class Nib(Struct, frozen=True):
    colour: Colour = "black"
    width_mm: Length = 0.7
    highlighter: bool = False

    @property
    def reach_mm(self) -> float:
        """How far its line can lie from the box around its samples."""
        return self.width_mm * WIDEST_SHARE / 2 + SMOOTHED_MM


class Ink(Struct, frozen=True):
    """Lengths are in its owner's units, so it follows the owner without being changed."""

    id: Annotated[int, Meta(ge=0, le=2**53)]
    """Higher lies on top."""
    owner: str
    nib: Nib
    units_per_mm: Length
    """The owner's units in a millimetre of the screen, when it was written."""
    origin: tuple[float, float]
    rows: bytes
    """Time, x and y from the first sample, as little-endian 32-bit floats."""
    bounds: Rect
    """Around all that it covers."""

    def __post_init__(self) -> None:
        if not self.rows or len(self.rows) % _ROW.itemsize:
            raise ValueError("ink needs whole rows of time, x and y")

    @classmethod
    def written(
        cls, id: int, owner: str, nib: Nib, pen: Samples, to_owner: Frame, px_per_mm: float
    ) -> Ink:
        """From pen samples in window pixels."""
        units_per_mm = px_per_mm * to_owner.scale
        rows = _packed(np.ascontiguousarray(pen.T) - pen[:1].T, to_owner.scale)
        bounds = to_owner.rect(bounds_of(pen)).grown(nib.reach_mm * units_per_mm)
        origin = to_owner.point(pen[0, 1:].tolist())
        return cls(id, owner, nib, units_per_mm, origin, rows, bounds)

    @property
    def width(self) -> float:
        return self.nib.width_mm * self.units_per_mm

    @property
    def offsets(self) -> Samples:
        """Its samples, counted from `origin`."""
        return np.frombuffer(self.rows, _ROW).astype(np.float64)

    @property
    def points(self) -> Floats:
        return self.offsets[:, 1:] + self.origin

    def handed_to(self, owner: str, to_owner: Frame) -> Ink:
        """The same mark in another owner's units."""
        return structs.replace(
            self,
            owner=owner,
            units_per_mm=self.units_per_mm * to_owner.scale,
            origin=to_owner.point(self.origin),
            rows=_packed(self.offsets.T, to_owner.scale),
            bounds=to_owner.rect(self.bounds),
        )


def _packed(columns: Floats, scale: float) -> bytes:
    """From times, xs and ys, which NumPy goes through far faster than it does short rows."""
    return (columns * [[1], [scale], [scale]]).astype(_ROW.base).T.tobytes()


class InkLayer:
    """All the ink of one owner."""

    def __init__(self) -> None:
        self._strokes: dict[int, Ink] = {}
        self._slots: dict[int, int] = {}
        # Left, top, right, bottom and id, a column for each stroke that was ever here.
        self._table: Floats = np.full((5, 16), np.nan)

    def __len__(self) -> int:
        return len(self._strokes)

    def __iter__(self) -> Iterator[Ink]:
        return (self._strokes[id] for id in sorted(self._strokes))

    @property
    def bounds(self) -> Rect:
        """Of a layer that is not empty."""
        left, top = np.fmin.reduce(self._table[:2], axis=1).tolist()
        right, bottom = np.fmax.reduce(self._table[2:4], axis=1).tolist()
        return Rect.spanning((left, top), (right, bottom))

    def add(self, ink: Ink) -> None:
        slot = self._slots.setdefault(ink.id, len(self._slots))
        if slot == self._table.shape[1]:
            self._table = np.hstack([self._table, np.full_like(self._table, np.nan)])
        box = ink.bounds
        self._table[:, slot] = box.x, box.y, box.right, box.bottom, ink.id
        self._strokes[ink.id] = ink

    def remove(self, ink: Ink) -> None:
        del self._strokes[ink.id]
        self._table[:, self._slots[ink.id]] = np.nan

    def near(self, area: Rect) -> list[Ink]:
        """The strokes whose bounds meet `area`, lowest first."""
        left, top, right, bottom, ids = self._table[:, : len(self._slots)]
        met = (left <= area.right) & (right >= area.x) & (top <= area.bottom) & (bottom >= area.y)
        return [self._strokes[id] for id in np.sort(ids[met]).astype(int).tolist()]
