"""Ink: the raw samples of a stroke, and an index that finds strokes by place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Annotated, Literal, get_args

import numpy as np
from msgspec import Meta, Struct, structs
from numpy.typing import NDArray

from ..numeric.geometry import Rect
from ..numeric.paths import Points, positions
from ..numeric.samples import Floats, Samples, bounds_of
from ..numeric.transform import IDENTITY, Transform

CANVAS = ""
"""The owner of loose ink."""

WIDEST_SHARE = 1.5
"""At full pressure, a line is this much wider than its nominal width."""

SMOOTHED_MM = 1.1
"""The most by which smoothing for display takes a line off its samples."""

_DEPTH = attrgetter("depth")
_ROW = np.dtype(("<f4", 3))

Length = Annotated[float, Meta(gt=0, le=1e12)]


ColourName = Literal["black", "blue", "red", "green", "orange", "purple", "white"]
Colour = Annotated[str, Meta(pattern=f"^({'|'.join(get_args(ColourName))}|#[0-9a-fA-F]{{6}})\\Z")]
"""A name, whose shade suits the theme, or `#rrggbb`."""


class CardOwner(Struct, frozen=True, array_like=True):
    """The owner of ink that is on a product's card in the catalog."""

    product: str
    opened: bool = False
    """The ink is on the card's details."""


Owner = str | CardOwner
"""An object's id, `CANVAS` or a card."""


class Nib(Struct, frozen=True):
    """What a stroke is drawn with."""

    colour: Colour = "black"
    width_mm: Length = 0.7
    highlighter: bool = False

    @property
    def reach_mm(self) -> float:
        """How far its line can lie from the box around its samples."""
        return self.width_mm * WIDEST_SHARE / 2 + SMOOTHED_MM


Anchor = str | int | None
"""What a connector's end follows: an object's id, a tidied shape's id, or nothing."""


class Tidied(Struct, frozen=True, omit_defaults=True):
    """What a stroke was tidied into: a closed shape, or a connector, which has a route."""

    route: tuple[Annotated[int, Meta(ge=0)], ...] = ()
    """The indices of the samples at a connector's start, bends and tip. An arrowhead follows."""
    anchors: tuple[Anchor, Anchor] = (None, None)


class Ink(Struct, frozen=True, omit_defaults=True):
    """One drawn stroke. Lengths are in its owner's units, so that it follows the owner."""

    id: Annotated[int, Meta(ge=0, le=2**53)]
    owner: Owner
    nib: Nib
    units_per_mm: Length
    """The owner's units in a millimetre of the screen, when it was written."""
    origin: tuple[float, float]
    rows: bytes
    """Time, x and y from the first sample, as little-endian 32-bit floats."""
    bounds: Rect
    """Around all that it covers."""
    pressures: bytes = b""
    """From 0 to 255 for each sample, or none if the device had no pressure."""
    cut_from: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    """For what an eraser left of a stroke: that stroke's id, at whose depth it still lies."""
    tidied: Tidied | None = None

    def __post_init__(self) -> None:
        if not self.rows or len(self.rows) % _ROW.itemsize:
            raise ValueError("ink needs whole rows of time, x and y")
        if self.pressures and len(self.pressures) != self.sample_count:
            raise ValueError("ink needs a pressure for each sample, or for none")
        route = self.tidied.route if self.tidied else ()
        if route and (len(route) < 2 or max(route) >= self.sample_count):
            raise ValueError("a connector's route needs two or more of its samples")

    @classmethod
    def written(
        cls,
        id: int,
        owner: Owner,
        nib: Nib,
        pen: Samples,
        px_per_mm: float,
        pressures: Sequence[float] | Floats = (),
    ) -> Ink:
        """From pen samples that are already in the owner's units, `px_per_mm` to a millimetre."""
        rows = _packed(np.ascontiguousarray(pen.T) - pen[:1].T)
        bounds = bounds_of(pen).grown(nib.reach_mm * px_per_mm)
        x, y = pen[0, 1:].tolist()
        levels = np.rint(np.clip(pressures, 0, 1) * 255).astype(np.uint8).tobytes()
        return cls(id, owner, nib, px_per_mm, (x, y), rows, bounds, levels)

    @property
    def width(self) -> float:
        return self.nib.width_mm * self.units_per_mm

    @property
    def depth(self) -> int:
        """Higher lies on top."""
        return self.id if self.cut_from is None else self.cut_from

    @property
    def sample_count(self) -> int:
        return len(self.rows) // _ROW.itemsize

    @property
    def offsets(self) -> Samples:
        """Its samples, counted from `origin`."""
        return np.frombuffer(self.rows, _ROW).astype(np.float64)

    @property
    def points(self) -> Floats:
        return self.offsets[:, 1:] + self.origin

    @property
    def path(self) -> Points:
        return positions(self.offsets) + complex(*self.origin)

    def transformed(self, transform: Transform, owner: Owner) -> Ink:
        """Moved, scaled and turned, and perhaps given to another owner."""
        if transform == IDENTITY and owner == self.owner:
            return self
        units_per_mm, origin = self.units_per_mm * transform.scale, transform.point(self.origin)
        rows, bounds = self.rows, transform.bounds(self.bounds)
        if transform.factor != 1:
            columns = _matrix(transform.factor) @ self.offsets.T
            rows = _packed(columns)
            if transform.factor.imag:
                (_, x, y), (_, right, bottom) = (
                    columns.min(axis=1).tolist(),
                    columns.max(axis=1).tolist(),
                )
                bounds = (
                    Rect(x, y, right - x, bottom - y)
                    .moved(*origin)
                    .grown(self.nib.reach_mm * units_per_mm)
                )
        return Ink(
            self.id,
            owner,
            self.nib,
            units_per_mm,
            origin,
            rows,
            bounds,
            self.pressures,
            self.cut_from,
            self.tidied,
        )

    def restyled(self, nib: Nib) -> Ink:
        wider = (nib.reach_mm - self.nib.reach_mm) * self.units_per_mm
        return structs.replace(self, nib=nib, bounds=self.bounds.grown(wider))


def spread_along(strokes: Sequence[Ink], count: int) -> Floats:
    """For each stroke, this many of its points from the first to the last."""
    rows = [ink.rows for ink in strokes]
    lengths = np.fromiter(map(len, rows), np.intp, len(rows)) // _ROW.itemsize
    along = (np.linspace(0, 1, count) * (lengths[:, None] - 1)).astype(np.intp)
    samples = np.frombuffer(b"".join(rows), _ROW)[along + (lengths.cumsum() - lengths)[:, None]]
    return samples[..., 1:] + np.reshape([ink.origin for ink in strokes], (-1, 1, 2))


def joined_paths(strokes: Sequence[Ink]) -> tuple[Points, NDArray[np.intp]]:
    """The points of all these strokes, one stroke after another, and how many each has."""
    rows = [ink.rows for ink in strokes]
    lengths = np.fromiter(map(len, rows), np.intp, len(rows)) // _ROW.itemsize
    samples = np.frombuffer(b"".join(rows), "<f4").reshape(-1, 3)
    origins = np.array([complex(*ink.origin) for ink in strokes], complex)
    return origins.repeat(lengths) + (samples[:, 1] + 1j * samples[:, 2]), lengths


@lru_cache(maxsize=16)
def _matrix(factor: complex) -> Floats:
    """Scales and turns columns of time, x and y."""
    return np.array([[1, 0, 0], [0, factor.real, -factor.imag], [0, factor.imag, factor.real]])


def _packed(columns: Floats) -> bytes:
    """From times, xs and ys, which NumPy goes through far faster than it does short rows."""
    return columns.astype(_ROW.base).T.tobytes()


class InkLayer:
    """All the ink of one owner."""

    def __init__(self, strokes: Iterable[Ink] = ()) -> None:
        self.tidied: dict[int, Ink] = {}
        """The shapes and connectors among them, by id."""
        self._strokes: dict[int, Ink] = {}
        self._has_pieces = False
        for ink in strokes:
            self._keep(ink)
        rows = chain.from_iterable((*ink.bounds, ink.id) for ink in self._strokes.values())
        boxes = np.fromiter(rows, float).reshape(-1, 5).T
        boxes[2:4] += boxes[:2]
        # Left, top, right, bottom and id, a column for each stroke that was ever here.
        self._table: Floats = np.hstack([boxes, np.full((5, 16), np.nan)])
        self._slots = {id: slot for slot, id in enumerate(self._strokes)}

    def __len__(self) -> int:
        return len(self._strokes)

    def __iter__(self) -> Iterator[Ink]:
        return (self._strokes[id] for id in sorted(self._strokes))

    def __getitem__(self, id: int) -> Ink:
        return self._strokes[id]

    def unordered(self) -> Iterable[Ink]:
        return self._strokes.values()

    @property
    def bounds(self) -> Rect:
        """Of a layer that is not empty."""
        return _around(self._table)

    def add(self, ink: Ink) -> None:
        slot = self._slots.setdefault(ink.id, len(self._slots))
        if slot == self._table.shape[1]:
            self._table = np.hstack([self._table, np.full_like(self._table, np.nan)])
        box = ink.bounds
        self._table[:, slot] = box.x, box.y, box.right, box.bottom, ink.id
        self._keep(ink)

    def _keep(self, ink: Ink) -> None:
        self._strokes[ink.id] = ink
        if ink.tidied is not None:
            self.tidied[ink.id] = ink
        self._has_pieces |= ink.cut_from is not None

    def remove(self, ink: Ink) -> None:
        del self._strokes[ink.id]
        self.tidied.pop(ink.id, None)
        self._table[:, self._slots[ink.id]] = np.nan

    def near(self, area: Rect) -> list[Ink]:
        """The strokes whose bounds meet `area`, lowest first."""
        strokes = self.having(np.sort(self.boxes_near(area)[4]).astype(int).tolist())
        return sorted(strokes, key=_DEPTH) if self._has_pieces else strokes

    def boxes_near(self, area: Rect) -> Floats:
        """Left, top, right, bottom and id, with a column for each stroke that meets `area`."""
        _, top, _, bottom, _ = self._table[:, : len(self._slots)]
        table = self._table.take(np.flatnonzero((top <= area.bottom) & (bottom >= area.y)), axis=1)
        return table.compress((table[0] <= area.right) & (table[2] >= area.x), axis=1)

    def bounds_of(self, ids: NDArray[np.int64]) -> Rect:
        """Around these strokes, of which there is at least one."""
        table = self._table[:, : len(self._slots)]
        present = np.nan_to_num(table[4], nan=-1).astype(np.int64)
        chosen = np.isin(present, ids)
        return _around(table if chosen.all() else table[:, chosen])

    def among(self, ids: set[int]) -> list[Ink]:
        """Those of its strokes that have one of these ids."""
        return self.having(sorted(self._strokes.keys() & ids))

    def having(self, ids: Iterable[int]) -> list[Ink]:
        return list(map(self._strokes.__getitem__, ids))


def _around(table: Floats) -> Rect:
    left, top = np.fmin.reduce(table[:2], axis=1).tolist()
    right, bottom = np.fmax.reduce(table[2:4], axis=1).tolist()
    return Rect.spanning((left, top), (right, bottom))
