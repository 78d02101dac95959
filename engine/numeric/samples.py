"""Timed positions, the form in which pen and gaze reach every algorithm."""

import struct
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from .geometry import Rect

Floats = NDArray[np.float64]

Samples = NDArray[np.float64]
"""Rows of time in seconds, x and y in pixels. Time never decreases, but may repeat.

Rates are uneven. Gaze has NaN for x and y where the eyes were lost; the pen never has.
"""

NO_SAMPLES: Samples = np.empty((0, 3))

_ROW = struct.Struct("3d")
_write_row: Callable[..., None] = _ROW.pack_into
"""Writes a row into an array's buffer, three times as fast as assigning to the row."""


def bounds_of(samples: Samples) -> Rect:
    """The box around at least one sample, none of them lost."""
    columns = np.ascontiguousarray(samples.T[1:])
    return Rect.spanning(columns.min(axis=1).tolist(), columns.max(axis=1).tolist())


def between(samples: Samples, start_s: float, end_s: float) -> Samples:
    """A view of the samples in this span, both ends included."""
    times = samples[:, 0]
    return samples[times.searchsorted(start_s) : times.searchsorted(end_s, "right")]


def thinned(samples: Samples, most: int) -> Samples:
    """At most this many of the samples, evenly chosen, with the first and last among them."""
    if len(samples) <= most:
        return samples
    return samples[np.arange(most) * (len(samples) - 1) // (most - 1)]


class SampleBuffer:
    """A growing array of samples, with constant-time appends. Views of it never change."""

    def __init__(self, first: Samples = NO_SAMPLES) -> None:
        self._make_room(first)
        self._latest_s = float(first[-1, 0]) if len(first) else -np.inf

    def _make_room(self, kept: Samples) -> None:
        self._rows = np.empty((2 * len(kept) + 256, 3))
        self._rows[: len(kept)] = kept
        self._start, self._end = 0, len(kept)

    def __len__(self) -> int:
        return self._end - self._start

    @property
    def samples(self) -> Samples:
        return self._rows[self._start : self._end]

    def append(self, t: float, x: float, y: float) -> None:
        """Adds a sample. A time that steps back is raised to the latest one."""
        if self._end == len(self._rows):
            self._make_room(self.samples)
        if t > self._latest_s:
            self._latest_s = t
        _write_row(self._rows, self._end * _ROW.size, self._latest_s, x, y)
        self._end += 1

    def forget_before(self, t: float) -> None:
        self._start += int(self.samples[:, 0].searchsorted(t))
