"""Follows someone who is browsing the catalog, and adapts the page as they go."""

import math
from collections.abc import Sequence

import numpy as np

from ..catalog.products import Catalog, Region
from ..files.models import Parts
from ..gaze.saccades import find_saccades
from ..numeric.geometry import Point, Rect
from ..numeric.samples import SampleBuffer
from ..screen import Screen
from .adaptation import Adaptation, Adapter, Verb
from .choice import ChoiceModel
from .graph import ContentGraph
from .hover import PARKED_S, PenRests
from .intervals import Interval, labelled_intervals
from .looks import Display, Look, visits_in
from .states import StateChange, StateFollower, StateModel
from .windows import HOP_S, MEMORY_S, recalled

TRACKER_GONE_S = 2.0
SEEN_S = 0.1
"""A shorter visit may be the eyes passing by."""


class Browsing:
    """Results depend on the gaze, the pen and the page, never on how often `advance` is called."""

    def __init__(self, catalog: Catalog, parts: Parts, screen: Screen) -> None:
        self.screen = screen
        self.panel: Rect | None = None
        """Where adaptations appear. They hold still while the eyes or the pen are there."""
        self.seen: set[str] = set()
        self.by_pen = True
        """False while a tracker supplies the gaze."""
        self._graph = ContentGraph(catalog)
        self._follower = StateFollower(StateModel.from_arrays(parts["states"]), self._graph)
        self._adapter = Adapter(catalog, ChoiceModel.from_arrays(parts["choice"]))
        self._display = Display()
        self._gaze = SampleBuffer()
        self._rests = PenRests()
        self._looks: Sequence[Look] = ()
        self._enabled = True
        self._due_s = self._tracked_s = self._pen_in_panel_s = -math.inf

    @property
    def states(self) -> list[StateChange]:
        return self._follower.changes

    @property
    def adaptations(self) -> list[Adaptation]:
        return self._adapter.changes

    @property
    def adaptation(self) -> Adaptation | None:
        return self._adapter.current

    @property
    def pinned(self) -> bool:
        return self._adapter.pinned

    @property
    def intervals(self) -> list[Interval]:
        """Those that the latest analysis read."""
        return labelled_intervals(self._looks, self._graph)

    @property
    def enabled(self) -> bool:
        """States are still followed while adaptation is off."""
        return self._enabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self._enabled = enabled
        if not enabled:
            self._adapter.withdraw(self._due_s - HOP_S, "Adaptation is off.")

    def show(self, t: float, regions: Sequence[Region]) -> None:
        """The caller must not change `regions` afterwards."""
        self.advance(t)
        self._display.show(t, regions)
        self._display.forget_before(t - MEMORY_S)

    def look(self, t: float, point: Point | None) -> None:
        if point is not None:
            if self.by_pen:
                self.advance(t)
                self.by_pen, self._rests = False, PenRests()
            self._tracked_s = t
            self._take(t, point)

    def hover(self, t: float, point: Point) -> None:
        self.advance(t)
        self._pen_in_panel_s = t if self._in_panel(point) else -math.inf
        if t - self._tracked_s > TRACKER_GONE_S:
            self.by_pen = True
            self._rests.move(t, point, self.screen.px_per_deg)

    def advance(self, t: float) -> None:
        for due_s, point in self._rests.samples_before(t):
            self._take(due_s, point)

    def respond(self, t: float, verb: Verb) -> None:
        self.advance(t)
        self._adapter.respond(t, verb)

    def _take(self, t: float, point: Point) -> None:
        self._gaze.append(t, point[0], point[1])
        if t >= self._due_s:
            self._due_s = t + HOP_S
            self._analyse(t, point)

    def _analyse(self, t: float, point: Point) -> None:
        self._gaze.forget_before(t - MEMORY_S)
        scanpath = find_saccades(self._gaze.samples, self.screen)
        self._looks = recalled(t, self._display.looks(scanpath, self.screen))
        if self._looks:
            self._gaze.forget_before(self._looks[0].start_s)
        visits = visits_in(self._looks)
        self._follower.update(t, self._looks, visits)
        self.seen.update(visit.item for visit in visits if visit.dwell_s >= SEEN_S)

        attended = self._in_panel(point) or t - self._pen_in_panel_s < PARKED_S
        if self._enabled and self._follower.state and not attended:
            on_screen = dict.fromkeys(region.item for region in self._display.regions)
            unseen = [item for item in on_screen if item not in self.seen]
            self._adapter.update(t, self._follower.state, visits, unseen, self.screen)

    def _in_panel(self, point: Point) -> bool:
        return self.panel is not None and self.panel.contains(point)


def warm_up() -> None:
    """Compiles the kernels, or loads them from their cache."""
    gaze = np.array([(0.0, 1.0, 1.0), (0.1, 1.0, 1.0)])
    Display().looks(find_saccades(gaze, Screen()), Screen())
