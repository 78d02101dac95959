"""A simulated eye tracker, which adds noise, offset, blinks and dropouts to the true gaze."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..numeric.geometry import Point
from ..numeric.samples import Floats, Samples
from ..screen import Screen

BLINK_S = (0.08, 0.25)
DROPOUT_S = (0.01, 0.15)


@dataclass(frozen=True)
class Tracker:
    """A simulated eye tracker. The defaults are those of a typical remote tracker.

    It samples at `rate_hz`, late by `latency_s` and with `noise_deg` of noise. `offset_deg` is its
    constant error in x and y, and `drift_deg_per_s` the growth of that error. It loses the eyes in
    `blinks_per_min` blinks, and in short dropouts that take the share `loss` of the samples.
    """

    rate_hz: float = 120.0
    noise_deg: float = 0.25
    """The root mean square of the step from one sample to the next, in a steady fixation."""
    offset_deg: Point = (0.35, 0.35)
    blinks_per_min: float = 12.0
    loss: float = 0.02
    """The share of samples that short dropouts take, besides blinks."""
    drift_deg_per_s: Point = (0.0, 0.0)
    latency_s: float = 0.0
    """The delay by which the samples lag behind the true gaze."""

    @classmethod
    def sample(cls, rng: Generator) -> Tracker:
        """Draws a tracker with `rng`, with the noise and loss of real Tobii recordings."""
        offset_deg, angle = rng.uniform(0.2, 0.8), rng.uniform(0, math.tau)
        return cls(
            rate_hz=float(rng.choice([60, 90, 120])),
            noise_deg=rng.uniform(0.14, 0.47),
            offset_deg=(offset_deg * math.cos(angle), offset_deg * math.sin(angle)),
            blinks_per_min=rng.uniform(5, 20),
            loss=rng.uniform(0, 0.06),
        )

    def record(self, gaze: Samples, screen: Screen, rng: Generator) -> Samples:
        """The tracker's samples of the true `gaze`, with NaN where it lost the eyes.

        The true gaze is interpolated linearly between its rows. `screen` converts degrees to
        pixels, and `rng` supplies the noise.
        """
        start_s, end_s = gaze[0, 0], gaze[-1, 0]
        times = np.arange(start_s + rng.random() / self.rate_hz, end_s, 1 / self.rate_hz)
        seen_s = times - self.latency_s
        points = np.column_stack([np.interp(seen_s, gaze[:, 0], gaze[:, axis]) for axis in (1, 2)])

        # A step between samples has two axes and two ends, so four times the variance of one.
        error_deg = rng.normal(self.offset_deg, self.noise_deg / 2, points.shape)
        error_deg += np.outer(times - start_s, self.drift_deg_per_s)
        points += error_deg * screen.px_per_deg

        dropouts_per_s = -math.log1p(-self.loss) / np.mean(DROPOUT_S)
        points[_gaps(times, self.blinks_per_min / 60, BLINK_S, rng)] = np.nan
        points[_gaps(times, float(dropouts_per_s), DROPOUT_S, rng)] = np.nan
        return np.column_stack([times, points])


def _gaps(
    times: Floats, per_s: float, length_s: tuple[float, float], rng: Generator
) -> NDArray[np.bool_]:
    """Which times fall in gaps that begin at random, at this mean rate."""
    lost = np.zeros(len(times), bool)
    if len(times):
        for start_s in rng.uniform(times[0], times[-1], rng.poisson(per_s * np.ptp(times))):
            first, last = times.searchsorted([start_s, start_s + rng.uniform(*length_s)])
            lost[first:last] = True
    return lost
