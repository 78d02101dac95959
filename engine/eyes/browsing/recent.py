"""The looks of the last minute, kept up to date as gaze arrives."""

from bisect import bisect_right

from ...numeric.geometry import Point
from ...numeric.samples import SampleBuffer
from ...screen import Screen
from ..gaze.saccades import Scanpath, find_saccades
from .looks import Display, Look
from .windows import MEMORY_S

REVISED_S = 0.5
"""The time for which later samples can still change where a fixation ends."""
LEAD_IN_S = 0.25
"""How much of a fixation the detector needs, to judge the saccade that ends it."""


class RecentLooks:
    """Finds saccades in the newest gaze only, so that an update costs the same at any time."""

    def __init__(self) -> None:
        self.display = Display()
        self._gaze = SampleBuffer()
        self._settled: list[Look] = []
        self._begun: tuple[float, int] | None = None
        """The true start and scale of the fixation in which the kept gaze begins."""

    def add(self, t: float, point: Point) -> None:
        self._gaze.append(t, point[0], point[1])

    def peek(self, screen: Screen) -> list[Look]:
        """The looks up to the latest sample, without changing any state."""
        return self._settled + self.display.looks(self._scanpath(screen), screen)

    def update(self, t: float, screen: Screen) -> list[Look]:
        """Returns the looks as `peek` does, and discards gaze that can no longer change them."""
        scanpath = self._scanpath(screen)
        looks = self._settled + self.display.looks(scanpath, screen)
        if (index := bisect_right(scanpath.fixations[:, 0], t - REVISED_S) - 1) >= 0:
            start_s, end_s = scanpath.fixations[index, :2].tolist()
            remembered = (look for look in looks if look.end_s > t - MEMORY_S)
            self._settled = [look for look in remembered if look.start_s < start_s]
            self._begun = start_s, int(scanpath.scales[index])
            self._gaze.forget_before(max(start_s, min(end_s, t - REVISED_S) - LEAD_IN_S))
        return looks

    def _scanpath(self, screen: Screen) -> Scanpath:
        scanpath = find_saccades(self._gaze.samples, screen)
        if self._begun and len(scanpath.fixations):
            scanpath.fixations[0, 0], scanpath.scales[0] = self._begun
        return scanpath
