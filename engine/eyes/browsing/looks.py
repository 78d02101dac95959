"""Fixations, matched with the regions that were on screen at the time."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...catalog.products import Region
from ...numeric.geometry import Point, Rect
from ...numeric.samples import Floats
from ...screen import Screen
from ..gaze.saccades import Scanpath

REACH_DEG = 1.0
"""How far outside a region a look still counts for it. Trackers err by about half a degree."""
STEADY_S = 0.2
"""The time between changes of a page below which it is taken to be scrolling."""


class Look(NamedTuple):
    """A fixation, or the part of one during which the same region lay under it."""

    start_s: float
    end_s: float
    region: Region | None
    scale: int
    """The coarsest scale at which a new interval begins with this look."""


class Visit(NamedTuple):
    """Successive looks at one product."""

    item: str
    start_s: float
    end_s: float
    dwell_s: float
    rect: Rect
    """The rectangle of the region on which the visit ended."""


class Arrangement:
    """The regions that were on screen together."""

    def __init__(self, regions: Sequence[Region]) -> None:
        self.regions = regions

    @cached_property
    def items(self) -> list[str]:
        """The products that the regions describe."""
        return list(dict.fromkeys(region.item for region in self.regions))

    @cached_property
    def bounds(self) -> Rect:
        """The box around all the regions, which is never empty."""
        corners = self._corners if self.regions else np.zeros((2, 1, 2))
        return Rect.spanning(corners[0].min(0).tolist(), corners[1].max(0).tolist()).grown(1)

    def region_at(self, point: Point, reach_px: float) -> Region | None:
        """The nearest region within reach."""
        if not self.regions:
            return None
        distances = np.hypot(*(np.clip(point, *self._corners) - point).T)
        nearest = int(distances.argmin())
        return self.regions[nearest] if distances[nearest] < reach_px else None

    @cached_property
    def _corners(self) -> Floats:
        """The top left corners, then the bottom right ones."""
        rects = np.array([region.rect for region in self.regions], np.float64)
        return np.stack([rects[:, :2], rects[:, :2] + rects[:, 2:]])


class Display:
    """The history of which regions were on screen, and when."""

    def __init__(self, regions: Sequence[Region] = ()) -> None:
        self._since_s = [-np.inf]
        self._shown = [Arrangement(regions)]

    @property
    def current(self) -> Arrangement:
        return self._shown[-1]

    def show(self, t: float, regions: Sequence[Region]) -> None:
        """Records the regions that are on screen from time `t`."""
        if regions != self.current.regions:
            self._since_s.append(max(t, self._since_s[-1]))
            self._shown.append(Arrangement(regions))

    def forget_before(self, t: float) -> None:
        stale = self._index_at(t)
        del self._since_s[1 : stale + 1], self._shown[:stale]

    def looks(self, scanpath: Scanpath, screen: Screen) -> list[Look]:
        """The looks of a scanpath. A fixation gives several if the page changed under it."""
        reach_px = REACH_DEG * screen.px_per_deg
        looks = []
        for fixation, scale in zip(
            scanpath.fixations.tolist(), scanpath.scales.tolist(), strict=True
        ):
            start_s, end_s, x, y = fixation
            for until_s in (*self._changes(start_s, end_s), end_s):
                shown = self._shown[self._index_at((start_s + until_s) / 2)]
                looks.append(Look(start_s, until_s, shown.region_at((x, y), reach_px), scale))
                start_s, scale = until_s, 0
        return looks

    def _index_at(self, t: float) -> int:
        return bisect_right(self._since_s, t) - 1

    def _changes(self, start_s: float, end_s: float) -> list[float]:
        """The moments in this span at which the page started or stopped moving."""
        since = self._since_s
        return [
            since[i]
            for i in range(self._index_at(start_s) + 1, self._index_at(end_s) + 1)
            if since[i] - since[i - 1] > STEADY_S
            or i + 1 == len(since)
            or since[i + 1] - since[i] > STEADY_S
        ]


def visits_in(looks: Iterable[Look]) -> list[Visit]:
    """Merges looks into visits. A look at no product does not end a visit."""
    visits: list[Visit] = []
    for start_s, end_s, region, _ in looks:
        if region is None:
            continue
        dwell_s = end_s - start_s
        if visits and visits[-1].item == region.item:
            earlier = visits.pop()
            start_s, dwell_s = earlier.start_s, earlier.dwell_s + dwell_s
        visits.append(Visit(region.item, start_s, end_s, dwell_s, region.rect))
    return visits
