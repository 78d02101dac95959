"""The three tables of an eye-tracking analysis: fixations, saccades and regions of interest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, groupby
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from ...numeric.geometry import Rect
from ...numeric.samples import Floats, Samples
from ...screen import Screen
from .fixations import SeenGaze, find_fixations
from .saccades import Scanpath, find_saccades
from .validation import visual_angles_deg

FLANK_S = 0.04
"""The time before and after a saccade over which its ends are averaged, to even out noise."""

Layout = tuple[float, Mapping[str, Rect]]
"""A time, and the regions on screen from then on, by name. Later regions lie on top."""


class Fixation(NamedTuple):
    """A rest of the eyes, and the topmost region that held it at its middle."""

    start_s: float
    end_s: float
    duration_s: float
    x_px: float
    y_px: float
    region: str | None


class Saccade(NamedTuple):
    """A jump of the eyes from one place to another."""

    start_s: float
    end_s: float
    duration_s: float
    amplitude_deg: float
    start_x_px: float
    start_y_px: float
    end_x_px: float
    end_y_px: float


class RegionMeasures(NamedTuple):
    """The attention that one region got, with its rectangle when it first appeared."""

    region: str
    x_px: float
    y_px: float
    width_px: float
    height_px: float
    dwell_s: float
    """The sum of the durations of the fixations in the region."""
    fixations: int
    visits: int
    """The number of runs of successive fixations in the region."""
    first_look_s: float | None
    """The start of the first fixation in the region, if any."""


class PooledRegion(NamedTuple):
    """The attention that one region got, over the recordings in which it was shown."""

    region: str
    recordings: int
    looked: int
    """The number of recordings with a fixation in the region."""
    mean_dwell_s: float
    mean_visits: float
    median_first_look_s: float | None
    """The median time of the first fixation, over the recordings that have one."""


class Measures(NamedTuple):
    """The rows of the three tables, under the names of their files."""

    fixations: list[Fixation]
    saccades: list[Saccade]
    regions: list[RegionMeasures]


COLUMNS = {
    "fixations": Fixation._fields,
    "saccades": Saccade._fields,
    "regions": RegionMeasures._fields,
}


def measure(
    gaze: Samples, screen: Screen, layouts: Sequence[Layout], scanpath: Scanpath | None = None
) -> Measures:
    """Finds the fixations, saccades and region measures of cleaned gaze.

    `layouts` must be in order of time. Pass a `scanpath` if it has already been found.
    """
    scanpath = scanpath or find_saccades(gaze, screen)
    seen = SeenGaze(gaze)
    rests = find_fixations(seen, scanpath, screen)
    fixations = [
        Fixation(start_s, end_s, end_s - start_s, x, y, region)
        for (start_s, end_s, x, y), region in zip(
            rests.tolist(), _regions_under(rests, layouts), strict=True
        )
    ]
    saccades = _saccades(scanpath.saccades, seen, screen)
    return Measures(fixations, saccades, _region_measures(fixations, layouts))


def pooled_regions(everyone: Sequence[Measures]) -> list[PooledRegion]:
    """Averages each region's measures over recordings, weighting every recording equally."""
    by_name: defaultdict[str, list[RegionMeasures]] = defaultdict(list)
    for row in chain.from_iterable(each.regions for each in everyone):
        by_name[row.region].append(row)

    def pooled(name: str, rows: list[RegionMeasures]) -> PooledRegion:
        firsts_s = [row.first_look_s for row in rows if row.first_look_s is not None]
        means = fmean(row.dwell_s for row in rows), fmean(row.visits for row in rows)
        first_s = median(firsts_s) if firsts_s else None
        return PooledRegion(name, len(rows), len(firsts_s), *means, first_s)

    return [pooled(name, rows) for name, rows in by_name.items()]


def _regions_under(rests: Floats, layouts: Sequence[Layout]) -> list[str | None]:
    names = np.full(len(rests), None)
    firsts = rests[:, :2].mean(axis=1).searchsorted([since_s for since_s, _ in layouts]).tolist()
    for (_, rects), first, after in zip(layouts, firsts, [*firsts[1:], len(rests)], strict=False):
        x, y = rests[first:after, 2:].T
        for name, rect in rects.items() if after > first else ():
            inside = (rect.x <= x) & (x <= rect.right) & (rect.y <= y) & (y <= rect.bottom)
            names[first:after][inside] = name
    return list(names)


def _saccades(spans: Floats, seen: SeenGaze, screen: Screen) -> list[Saccade]:
    start_s, end_s = spans.T
    origins = seen.mean_between(start_s - FLANK_S, start_s)
    targets = seen.mean_between(end_s, end_s + FLANK_S)
    amplitudes_deg = visual_angles_deg(origins, targets, screen)
    rows = np.column_stack([spans, end_s - start_s, amplitudes_deg, origins, targets])
    return [Saccade(*row) for row in rows.tolist()]


def _region_measures(
    fixations: Sequence[Fixation], layouts: Sequence[Layout]
) -> list[RegionMeasures]:
    rects: dict[str, Rect] = {}
    for _, shown in layouts:
        for name, rect in shown.items():
            rects.setdefault(name, rect)
    visits: defaultdict[str | None, list[list[Fixation]]] = defaultdict(list)
    for name, run in groupby(fixations, lambda fixation: fixation.region):
        visits[name].append(list(run))

    def row(name: str, rect: Rect) -> RegionMeasures:
        own = list(chain.from_iterable(visits[name]))
        dwell_s = sum((each.duration_s for each in own), 0.0)
        first_s = own[0].start_s if own else None
        return RegionMeasures(name, *rect, dwell_s, len(own), len(visits[name]), first_s)

    return [row(name, rect) for name, rect in rects.items()]
