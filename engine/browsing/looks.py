"""Fixations, read against what was on screen at the time."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..catalog.products import Region
from ..gaze.saccades import Scanpath
from ..numeric.compiled import kernel
from ..numeric.geometry import Rect
from ..numeric.samples import Floats
from ..screen import Screen

REACH_DEG = 1.0
"""Trackers are off by about half a degree, so a look just outside a region still counts for it."""
STEADY_S = 0.2
"""A page that changes sooner than this is moving."""


class Look(NamedTuple):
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
    """The region that it ended on."""


class Page:
    """The regions that were on screen together."""

    def __init__(self, regions: Sequence[Region]) -> None:
        self.regions = regions

    @cached_property
    def _rects(self) -> Floats:
        return np.array([region.rect for region in self.regions], np.float64).reshape(-1, 4)

    def region_at(self, x: float, y: float, reach_px: float) -> Region | None:
        index = _nearest(self._rects, x, y, reach_px)
        return self.regions[index] if index >= 0 else None


class Display:
    """What was on screen, and when."""

    def __init__(self, regions: Sequence[Region] = ()) -> None:
        self._since_s = [-np.inf]
        self._pages = [Page(regions)]

    @property
    def regions(self) -> Sequence[Region]:
        return self._pages[-1].regions

    def show(self, t: float, regions: Sequence[Region]) -> None:
        if regions != self.regions:
            self._since_s.append(max(t, self._since_s[-1]))
            self._pages.append(Page(regions))

    def forget_before(self, t: float) -> None:
        stale = self._index_at(t)
        del self._since_s[1 : stale + 1], self._pages[:stale]

    def looks(self, scanpath: Scanpath, screen: Screen) -> list[Look]:
        """A fixation gives several looks if the page changed under it."""
        reach_px = REACH_DEG * screen.px_per_deg
        looks = []
        for fixation, scale in zip(
            scanpath.fixations.tolist(), scanpath.scales.tolist(), strict=True
        ):
            start_s, end_s, x, y = fixation
            for until_s in (*self._changes(start_s, end_s), end_s):
                page = self._pages[self._index_at((start_s + until_s) / 2)]
                looks.append(Look(start_s, until_s, page.region_at(x, y, reach_px), scale))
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
    """Looking at nothing in between does not end a visit."""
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


@kernel
def _nearest(rects: Floats, x: float, y: float, reach: float) -> int:
    """The index of the nearest rectangle within reach, or -1."""
    nearest, least = -1, reach**2
    for i in range(len(rects)):
        dx = max(rects[i, 0] - x, 0.0, x - rects[i, 0] - rects[i, 2])
        dy = max(rects[i, 1] - y, 0.0, y - rects[i, 1] - rects[i, 3])
        if dx**2 + dy**2 < least:
            nearest, least = i, dx**2 + dy**2
    return nearest
