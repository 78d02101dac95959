"""Erasing ink by scribbling over it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...numeric.paths import Points, box_of, encloses, evenly_spaced, length_of, positions
from ...numeric.samples import Floats
from .base import Contents, Effect, PathCommand, Pull, Things

SURE, DOUBTFUL = 0.97, 0.4
"""The probabilities of a plain scribble over writing, and of one that may be shading."""
FEWEST_PASSES = 4
SMALLEST_MM = 4.0
COVERED = 0.5
"""The share of a stroke that must lie under a scribble for it to be erased."""
MOST_STROKES = 400

_CORE = 0.7
"""The size of a scribble's core, as a share of the way from its middle to its edge."""
_ALIKE, _REGULAR = 0.5, 0.8
"""In a scribble, passes at least `_ALIKE` of the longest make up `_REGULAR` of the path."""
_UNLIKE_SCRIPT = 0.7
"""A stricter `_ALIKE`, which the up-and-down passes of joined script seldom meet."""
_MARK_REACH = 0.9
"""The furthest that a dot or an accent lies from its word, in heights of the word."""
_MOST_MARKS = 24
_POINTS = 200
_DIRECTIONS = np.exp(-1j * np.pi * np.arange(12) / 12)


class Erase(PathCommand):
    """Removes the strokes that a scribble covers, with their dots and bars."""

    label, icon, colour = "Erase", "eraser", "black"

    def probability(self, pull: Pull, contents: Contents) -> float:
        scribble = _Scribble.of(pull)
        return _Cover(scribble, contents).probability() if scribble else 0.0

    def effect(self, pull: Pull) -> Effect:
        scribble = _Scribble.of(pull)
        if scribble is None or pull.contents is None:
            return Effect(subject=Things())
        return Effect(subject=_Cover(scribble, pull.contents).erased(), removes=True)


class _Scribble(NamedTuple):
    """A path that goes to and fro over one patch, with the convex outline of that patch."""

    path: Points
    passes: int
    middles: Floats
    reaches: Floats
    """Half of the path's extent along each of `_DIRECTIONS`, whose centres are `middles`."""
    px_per_mm: float

    @classmethod
    def of(cls, pull: Pull) -> "_Scribble | None":
        path = positions(pull.pen)
        size = float(np.abs(path - path[0]).max(initial=0))
        if size < SMALLEST_MM * pull.px_per_mm or length_of(path) < 1.4 * size:
            return None
        path = evenly_spaced(path, _POINTS)
        if (passes := _count_passes(path)) < FEWEST_PASSES:
            return None
        along = (_DIRECTIONS[:, None] * path).real
        low, high = along.min(axis=1), along.max(axis=1)
        reaches = np.maximum((high - low) / 2, 0.5 * pull.px_per_mm)
        scribble = cls(path, passes, (low + high) / 2, reaches, pull.px_per_mm)
        # A ring that is drawn several times leaves its middle clear.
        return scribble if (scribble.depths(path) <= _CORE).mean() >= 0.15 else None

    @property
    def size(self) -> float:
        """The patch's greatest extent."""
        return float(2 * self.reaches.max())

    def depths(self, points: Points, margin: float = 0) -> Floats:
        """Each point's distance from the patch's middle, where 1 is `margin` beyond its edge."""
        offsets = np.abs((_DIRECTIONS[:, None] * points.ravel()).real - self.middles[:, None])
        return (offsets / (self.reaches[:, None] + margin)).max(axis=0).reshape(points.shape)


class _Cover:
    """How a scribble lies on the ink around it."""

    def __init__(self, scribble: _Scribble, contents: Contents) -> None:
        self._scribble, mm = scribble, scribble.px_per_mm
        box = box_of(scribble.path)
        ink = contents.ink_in(box.grown(max(min(box.width, box.height), 4 * mm)))
        places = ink.nearest(complex(*box.centre), MOST_STROKES)
        self._ink, self._places, self._paths = ink, places, ink.paths(places)
        self._lengths = np.abs(np.diff(self._paths)).sum(axis=1) + 0.5 * mm
        margin = max(0.25 * scribble.reaches.min(), mm)
        self._shares = (scribble.depths(self._paths, margin) <= 1).mean(axis=1)
        self._cores = (scribble.depths(self._paths) <= _CORE).mean(axis=1)
        self._covered = self._shares >= COVERED

    def probability(self) -> float:
        covered = self._covered
        if not covered.any():
            return DOUBTFUL if self._cores.any() else 0.0
        if np.average(self._cores[covered], weights=self._lengths[covered]) < 0.05:
            return 0.0  # The scribble only fills an outline.
        return SURE if self._fits_the_ink() and not self._adds_to_shading() else DOUBTFUL

    def erased(self) -> Things:
        """The covered strokes with their dots and bars, or else the strokes in the patch's core."""
        chosen = self._with_marks() if self._covered.any() else self._cores > 0
        if not chosen.any():
            return Things()
        return Things(
            ink=tuple(self._ink.ids[self._places[chosen]].tolist()), box=box_of(self._paths[chosen])
        )

    def _fits_the_ink(self) -> bool:
        """Whether the scribble and the covered ink take up the same patch, and little else does."""
        scribble, covered = self._scribble, self._covered
        paths, lengths = self._paths[covered], self._lengths[covered]
        under = self._lengths * self._shares
        extents = np.ptp((paths.reshape(-1, 1) * _DIRECTIONS).real, axis=0) / (2 * scribble.reaches)
        gaps = np.abs(paths.ravel()[:: len(paths), None] - scribble.path).min(axis=1)
        dense = length_of(scribble.path) >= 3.2 * scribble.size
        return bool(
            (dense or scribble.passes >= FEWEST_PASSES + 2)
            and np.average(self._cores[covered], weights=lengths) >= 0.2
            and under[covered].sum() >= max(0.75 * under.sum(), 0.7 * lengths.sum())
            and extents.min() >= 0.42
            and np.median(gaps) <= 0.45 * scribble.reaches.min()
            and lengths.sum() >= 1.1 * scribble.size
        )

    def _adds_to_shading(self) -> bool:
        """Whether the covered ink is hatching, another scribble, or an outline round the patch."""
        scribble, covered = self._scribble, self._covered
        paths, lengths = self._paths[covered], self._lengths[covered]
        steps = np.diff(paths)
        hatched = abs((steps**2 / (np.abs(steps) + 1e-9)).sum()) > 0.7 * lengths.sum()
        crowded = lengths.sum() > 6.5 * scribble.size
        long = self._ink.paths(self._places[covered][lengths > 2 * scribble.size][:3], _POINTS)
        scribbled = any(_count_passes(path, _UNLIKE_SCRIPT) > FEWEST_PASSES + 1 for path in long)
        rims = paths[(self._cores[covered] < 0.05) & (lengths > 1.8 * scribble.size)]
        outlined = encloses(rims, scribble.path.mean()[None]).any()
        return bool(hatched or crowded or scribbled or outlined)

    def _with_marks(self) -> NDArray[np.bool_]:
        """The covered strokes, and the small or half-covered ones that are nearest to those."""
        paths, covered = self._paths, self._covered
        word = box_of(paths[covered])
        height = max(min(word.width, word.height), word.height / 2)
        widths, heights = np.ptp(paths.real, axis=1), np.ptp(paths.imag, axis=1)
        within = np.abs(paths.real.mean(axis=1) - word.centre[0]) <= word.width / 2 + 0.4 * height
        small = (heights <= 0.4 * height) & (widths <= 1.2 * height)
        grazed = (self._shares >= 0.2) & (np.maximum(widths, heights) <= 1.5 * height)
        marks = np.flatnonzero(~covered & within & (small | grazed))[:_MOST_MARKS]
        gaps = np.abs(paths[marks, None, ::8, None] - paths[:, None, ::3]).min(axis=(2, 3))
        others = ~covered
        others[marks] = False
        # In the second pass, marks that the first gave to other ink count as other ink.
        for _ in range(2):
            rival = gaps[:, others].min(axis=1, initial=_MARK_REACH * height)
            others[marks] |= gaps[:, covered].min(axis=1) > rival
        return ~others


def _count_passes(path: Points, alike: float = _ALIKE) -> int:
    """How many times the path sweeps across, along the axis on which it does so most often."""
    steps, centred = np.diff(path), path - path.mean()
    going, lying = (steps**2 / (np.abs(steps) + 1e-9)).sum(), (centred**2).sum()
    axes = np.exp(-0.5j * np.angle([going, -lying]))
    return max(_count_sweeps((path * axis).real, alike) for axis in axes)


def _count_sweeps(along: Floats, alike: float) -> int:
    """How many long runs a sequence has, or 0 unless they are alike and make up most of it."""
    turning = np.flatnonzero(np.diff(np.diff(along) > 0)) + 1
    extremes = along[[0, *turning, -1]]
    least = 0.15 * np.abs(np.diff(extremes)).max()
    turns = [float(extremes[0])]
    for value in extremes[1:].tolist():
        if len(turns) > 1 and (value > turns[-1]) == (turns[-1] > turns[-2]):
            turns[-1] = value
        elif abs(value - turns[-1]) > least:
            turns.append(value)
    runs = np.abs(np.diff(turns))
    long = runs >= alike * runs.max(initial=0)
    regular = runs[long].sum() >= _REGULAR * np.abs(np.diff(along)).sum()
    return int(long.sum()) if regular else 0
