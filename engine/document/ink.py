"""Ink: the raw samples of a stroke, and transforming many strokes at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, repeat
from typing import Annotated, Any, Literal, get_args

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
"""A line's width at full pressure, as a multiple of its nominal width."""

SMOOTHED_MM = 1.1
"""The most by which smoothing for display takes a line off its samples."""

_ROW = np.dtype(("<f4", 3))
_ROW_BYTES = _ROW.itemsize

Length = Annotated[float, Meta(gt=0, le=1e12)]


ColourName = Literal["black", "blue", "red", "green", "orange", "purple", "white"]
Colour = Annotated[str, Meta(pattern=f"^({'|'.join(get_args(ColourName))}|#[0-9a-fA-F]{{6}})\\Z")]
"""An ink colour: a name, whose shade suits the theme, or `#rrggbb`."""


class CardOwner(Struct, frozen=True, array_like=True):
    """The owner of ink that is on a product's card in the catalog."""

    product: str
    opened: bool = False
    """Whether the ink is on the opened card, which shows the product's details."""


Owner = str | CardOwner
"""An object's id, `CANVAS` or a card."""


class Nib(Struct, frozen=True):
    """What a stroke is drawn with."""

    colour: Colour = "black"
    width_mm: Length = 0.7
    highlighter: bool = False

    @property
    def reach_mm(self) -> float:
        """The furthest that the nib's line can lie from the box around a stroke's samples."""
        return self.width_mm * WIDEST_SHARE / 2 + SMOOTHED_MM


Anchor = str | int | None
"""What a connector's end follows: an object's id, a tidied shape's id, or nothing."""


class Tidied(Struct, frozen=True, omit_defaults=True):
    """What a stroke was tidied into: a closed shape, or a connector, which has a route."""

    route: tuple[Annotated[int, Meta(ge=0)], ...] = ()
    """The indices of the samples at a connector's start, bends and tip. Any head comes after."""
    anchors: tuple[Anchor, Anchor] = (None, None)


class Ink(Struct, frozen=True, omit_defaults=True, gc=False):
    """One drawn stroke. Lengths are in its owner's units, so that it follows the owner."""

    id: Annotated[int, Meta(ge=0, le=2**53)]
    owner: Owner
    nib: Nib
    units_per_mm: Length
    """The owner's units in a millimetre of the screen, when the stroke was written."""
    origin: tuple[float, float]
    rows: bytes
    """The samples' time, x and y relative to the first, as little-endian 32-bit floats."""
    bounds: Rect
    """The box around all that the stroke covers."""
    pressures: bytes = b""
    """Each sample's pressure from 0 to 255, or nothing if the device had no pressure."""
    cut_from: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    """For a piece that an eraser left, the id of the original stroke, whose depth it keeps."""
    tidied: Tidied | None = None

    def __post_init__(self) -> None:
        samples, spare_bytes = divmod(len(self.rows), _ROW_BYTES)
        if spare_bytes or not samples:
            raise ValueError("ink needs whole rows of time, x and y")
        if self.pressures and len(self.pressures) != samples:
            raise ValueError("ink needs a pressure for each sample, or for none")
        route = self.tidied.route if self.tidied else ()
        if route and (len(route) < 2 or max(route) >= samples):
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
        """Makes ink from pen samples in the owner's units, `px_per_mm` of them to a millimetre."""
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
        """The stroke's place in the stacking order, in which higher lies on top."""
        return self.id if self.cut_from is None else self.cut_from

    @property
    def sample_count(self) -> int:
        return len(self.rows) // _ROW_BYTES

    @property
    def offsets(self) -> Samples:
        """The samples as rows of time, x and y, relative to `origin`."""
        return np.frombuffer(self.rows, _ROW).astype(np.float64)

    @property
    def points(self) -> Floats:
        return self.offsets[:, 1:] + self.origin

    @property
    def path(self) -> Points:
        return positions(self.offsets) + complex(*self.origin)

    def transformed(self, transform: Transform, owner: Owner) -> Ink:
        """The stroke moved, scaled and turned, and given to `owner`."""
        return transformed([self], transform, owner)[0]

    def restyled(self, nib: Nib) -> Ink:
        wider = (nib.reach_mm - self.nib.reach_mm) * self.units_per_mm
        return structs.replace(self, nib=nib, bounds=self.bounds.grown(wider))


def boxes_of(strokes: Sequence[Ink]) -> Floats:
    """A row of x, y, width and height for each stroke."""
    return _stacked([ink.bounds for ink in strokes], 4)


def transformed(strokes: Sequence[Ink], transform: Transform, owner: Owner) -> list[Ink]:
    """The strokes moved, scaled and turned, and given to this owner."""
    if transform == IDENTITY:
        return [ink if ink.owner == owner else structs.replace(ink, owner=owner) for ink in strokes]
    (factor, shift), scale = transform, transform.scale
    origins = _origins_of(strokes) * factor + shift
    rows = [ink.rows for ink in strokes]
    x, y, width, height = boxes_of(strokes).T
    corners, sizes = (x + 1j * y) * factor + shift, (width + 1j * height) * factor
    if factor != 1 and strokes:
        samples, lengths = _joined_rows(strokes)
        path, starts = positions(samples.astype(float)) * factor, lengths.cumsum() - lengths
        packed = _packed(np.array([samples[:, 0], path.real, path.imag]))
        cuts = pairwise([*(starts * _ROW_BYTES).tolist(), len(packed)])
        rows = [packed[start:end] for start, end in cuts]
        if factor != scale:
            low, high = (
                extreme.reduceat(path.real, starts) + 1j * extreme.reduceat(path.imag, starts)
                for extreme in (np.minimum, np.maximum)
            )
            reach = np.array([ink.nib.reach_mm * ink.units_per_mm for ink in strokes]) * scale
            corners, sizes = origins + low - reach * (1 + 1j), high - low + reach * (2 + 2j)
    # `tuple.__new__` avoids the Python call in `Rect(...)`, which would be a third of the work.
    bounds = map(tuple.__new__, repeat(Rect), _as_tuples(corners, sizes))
    return [
        Ink(
            ink.id,
            owner,
            ink.nib,
            ink.units_per_mm * scale,
            origin,
            its_rows,
            box,
            ink.pressures,
            ink.cut_from,
            ink.tidied,
        )
        for ink, origin, its_rows, box in zip(
            strokes, _as_tuples(origins), rows, bounds, strict=True
        )
    ]


def spread_along(strokes: Sequence[Ink], count: int) -> Floats:
    """For each stroke, `count` of its points, evenly chosen from the first to the last."""
    samples, lengths = _joined_rows(strokes)
    along = (np.linspace(0, 1, count) * (lengths[:, None] - 1)).astype(np.intp)
    spread = samples[along + (lengths.cumsum() - lengths)[:, None]]
    return spread[..., 1:] + _stacked([ink.origin for ink in strokes], 2)[:, None]


def joined_paths(strokes: Sequence[Ink]) -> tuple[Points, NDArray[np.intp]]:
    """The points of all these strokes, one stroke after another, and how many each has."""
    samples, lengths = _joined_rows(strokes)
    return _origins_of(strokes).repeat(lengths) + positions(samples), lengths


def _joined_rows(strokes: Sequence[Ink]) -> tuple[Samples, NDArray[np.intp]]:
    rows = [ink.rows for ink in strokes]
    lengths = np.fromiter(map(len, rows), np.intp, len(rows)) // _ROW_BYTES
    return np.frombuffer(b"".join(rows), _ROW), lengths


def _origins_of(strokes: Sequence[Ink]) -> Points:
    return _stacked([ink.origin for ink in strokes], 2).view(complex)[:, 0]


def _stacked(rows: Sequence[tuple[float, ...]], width: int) -> Floats:
    """An array of these rows, built several times faster than by `np.array`."""
    return np.fromiter(chain.from_iterable(rows), float, width * len(rows)).reshape(-1, width)


def _as_tuples(*points: Points) -> Iterator[Any]:
    """For each index, a tuple of the x and y that each array has there."""
    return zip(*(part.tolist() for each in points for part in (each.real, each.imag)), strict=True)


def _packed(columns: Floats) -> bytes:
    """Packs arrays of times, xs and ys as `Ink.rows`. NumPy is faster on columns than rows."""
    return columns.astype(_ROW.base).T.tobytes()
