"""Reads the gaze of someone who is browsing products, and says what the page should offer."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Any, get_args

from ...catalog.products import Catalog, Part, Product, Region
from ...files.models import Parts
from ...files.shipped import load_parts
from ...numeric.geometry import Point, Rect
from ...screen import STANDARD_PX_PER_MM, Screen
from ..gaze.cleaning import clean_point
from .adaptation import Adaptation, Adapter, Evidence, Verb
from .contenders import ContenderModel
from .graph import ContentGraph
from .handling import HandledProducts, Handling
from .hover import PARKED_S, PenRests
from .intervals import Interval, labelled_intervals
from .looks import Look, visits_in
from .recent import RecentLooks
from .states import State, StateChange, StateFollower, StateModel
from .windows import HOP_S, MEMORY_S, window_before

DECIDING_HOP_S = HOP_S / 4
"""The interval between updates while the user is deciding, when the ranking changes fast."""
TRACKER_GONE_S = 2.0
"""The time without gaze after which the hovering pen stands in for it."""
SEEN_S = 0.1
"""The shortest visit after which a product counts as seen."""

Regions = Iterable[Region | Mapping[str, Any]]


class BrowsingReader:
    """Reads gaze on a page of products as a browsing state and a ranking of likely choices.

    `regions` say what is on screen. Each has an `item`, its `category` and a `rect` of x, y, width
    and height, and perhaps a `part`: "image", "caption", "price" or "attributes". `px_per_mm` is
    the display's density, and `distance_mm` its distance from the eyes. `model` is the path of a
    model file, whose parts take the place of those that ship. With a `catalog`, the reader can also
    suggest products that were never on screen.

    Times are seconds and points are pixels. The same calls always give the same results, and
    reading a property changes nothing.
    """

    def __init__(
        self,
        regions: Regions = (),
        px_per_mm: float = STANDARD_PX_PER_MM,
        *,
        distance_mm: float = Screen.distance_mm,
        model: str | PathLike[str] | Parts | None = None,
        catalog: Catalog | None = None,
    ) -> None:
        if not (0 < px_per_mm < math.inf and 0 < distance_mm < math.inf):
            raise ValueError("px_per_mm and distance_mm must be positive numbers")
        parts = model if isinstance(model, Mapping) else load_parts(model)
        self.screen = Screen(px_per_mm=px_per_mm, distance_mm=distance_mm)
        self.panel: Rect | None = None
        """The area in which adaptations appear. They stay fixed while the eyes or pen are in it."""
        self.states: list[StateChange] = []
        self.adaptations: list[Adaptation] = []
        self.listeners: list[Callable[[StateChange | Adaptation], object]] = []
        """Functions that are called with every change of state or adaptation, as it happens."""
        self.following = False
        """Whether the reader only takes the changes given to `follow`, and decides nothing."""
        self.seen: set[str] = set()
        self.pinned = False
        self.by_pen = True
        """Whether the pen stands in for gaze, because no tracker supplies any."""
        self._follower = StateFollower(StateModel.from_arrays(parts["states"]))
        self._contenders = ContenderModel.from_arrays(parts["contenders"])
        self._adapter = Adapter(self._contenders)
        self._adapting = True
        self._now = self._due_s = self._state_due_s = -math.inf
        self._tracked_s = self._pen_in_panel_s = -math.inf
        self._catalog = catalog or Catalog(())
        self._graph = ContentGraph(self._catalog)
        self._recent, self._rests = RecentLooks(), PenRests()
        self._handled = HandledProducts()
        self._looks: list[Look] = []
        self.show(-math.inf, regions)

    @property
    def state(self) -> State | None:
        """One of "input", "decision" and "free-viewing", or None before there is evidence."""
        return self.states[-1].state if self.states else None

    @property
    def chances(self) -> dict[str, float]:
        """The chance that each item looked at in the last minute is chosen, likeliest first."""
        visits = visits_in(self._recent.peek(self.screen))
        return self._contenders.chances(visits, self._recent.display.current)

    @property
    def candidates(self) -> list[str]:
        """All items, likeliest choice first; or none, if none was looked at or handled lately."""
        ranked = self.contenders
        return list(dict.fromkeys([*ranked, *self._catalog.products])) if ranked else []

    @property
    def contenders(self) -> list[str]:
        """The items that were looked at or, with no tracker, handled lately; likeliest first."""
        handled = self._handled.ranked(self._now) if self.by_pen else []
        return list(dict.fromkeys([*handled, *self.chances]))

    @property
    def adaptation(self) -> Adaptation | None:
        """What the page should offer now."""
        latest = self.adaptations[-1] if self.adaptations else None
        return latest if latest and latest.kind != "none" else None

    @property
    def graph(self) -> ContentGraph:
        """The content graph of all items that have been on screen, or are in the catalog."""
        if self._graph.catalog is not self._catalog:
            self._graph = ContentGraph(self._catalog)
        return self._graph

    @property
    def intervals(self) -> list[Interval]:
        """The nested intervals that the state was last read from."""
        return labelled_intervals(window_before(self._now, self._looks), self.graph)

    def show(self, t: float, regions: Regions) -> None:
        """Sets the `regions` that are on screen from time `t`, after scrolling or any change."""
        self.advance(t)
        self._catalog, shown = described_regions(regions, self._catalog)
        self._recent.display.show(t, shown)
        self._recent.display.forget_before(t - MEMORY_S)

    def look(self, t: float, point: Point | None) -> None:
        """Takes a sample of gaze at time `t`. `point` is None when the eyes are lost."""
        if (point := clean_point(point)) is not None and math.isfinite(t):
            if self.by_pen:
                self.advance(t)
                self.by_pen, self._rests = False, PenRests()
            self._tracked_s = t
            self._take(t, point)

    def hover(self, t: float, point: Point) -> None:
        """Takes the `point` of a hovering pen or mouse at time `t`, which stands in for gaze.

        It counts only while no eyes are seen.
        """
        if not all(map(math.isfinite, (t, *point))):
            return
        self.advance(t)
        self._pen_in_panel_s = t if self._in_panel(point) else -math.inf
        if t - self._tracked_s > TRACKER_GONE_S:
            self.by_pen = True
            self._rests.move(t, point, self.screen.px_per_deg)

    def handle(self, t: float, item: str, act: Handling, undone: bool = False) -> None:
        """Records at time `t` that an `item` was handled, or that the `act` was `undone`.

        The `act` is "opened", "annotated" or "shortlisted". While no eyes are seen, handling two
        products brings up their comparison.
        """
        if act not in get_args(Handling):
            raise ValueError(f"the act must be one of {get_args(Handling)}, not {act!r}")
        if item not in self._catalog.products:
            raise ValueError(f"{item!r} has not been on screen, and is not in the catalog")
        self.advance(t)
        if undone:
            self._handled.remove(t, item, act)
        else:
            self._handled.add(t, item, act)
            self.seen.add(item)
        if t - self._tracked_s > TRACKER_GONE_S:
            self.by_pen, self._state_due_s = True, t
            self._analyse(t, attended=False)

    def advance(self, t: float) -> None:
        """Lets time pass until `t`, for a pen that rests and so sends nothing.

        The results do not depend on how often it is called.
        """
        for due_s, point in self._rests.samples_before(t):
            self._take(due_s, point)

    def respond(self, t: float, verb: Verb) -> None:
        """Takes the user's answer at time `t`. The `verb` is "pin", "unpin" or "dismiss"."""
        if verb not in get_args(Verb):
            raise ValueError(f"the verb must be one of {get_args(Verb)}, not {verb!r}")
        self.advance(t)
        if offered := self.adaptation:
            self.pinned = verb == "pin"
            if verb == "dismiss":
                self._adapter.bar(t, offered.kind)
                self._withdraw(t, "You dismissed it.")

    def adapt(self, t: float, on: bool) -> None:
        """Switches adaptation `on` or off at time `t`. States are followed either way."""
        self.advance(t)
        self._adapting = on
        if not on:
            self._withdraw(t, "Adaptation is off.")

    def change_catalog(self, t: float, catalog: Catalog) -> None:
        """Changes to another `catalog` at time `t`, forgetting all looks. Call `show` next."""
        self.advance(t)
        self._withdraw(t, "Another catalog was opened.")
        self._catalog, self._recent, self._rests = catalog, RecentLooks(), PenRests()
        self._looks, self.seen, self._handled = [], set(), HandledProducts()

    def follow(self, change: StateChange | Adaptation) -> None:
        """Records a `change` and tells the listeners. A replay calls it with recorded changes."""
        if isinstance(change, StateChange):
            self.states.append(change)
        else:
            self.adaptations.append(change)
            self.pinned = False
        for listener in self.listeners:
            listener(change)

    def _take(self, t: float, point: Point) -> None:
        self._recent.add(t, point)
        if t >= self._due_s:
            self._analyse(t, self._in_panel(point) or t - self._pen_in_panel_s < PARKED_S)
            self._due_s = t + DECIDING_HOP_S if self.state == "decision" else self._state_due_s

    def _analyse(self, t: float, attended: bool) -> None:
        """Updates the state and, unless the user is attending to it, the adaptation."""
        self._now, self._looks = t, self._recent.update(t, self.screen)
        visits = visits_in(self._looks)
        self.seen.update(visit.item for visit in visits if visit.dwell_s >= SEEN_S)
        handled = self._handled.weighed(t) if self.by_pen else []
        if t >= self._state_due_s:
            self._state_due_s = t + HOP_S
            self._decide(self._follower.update(t, self._looks, self.graph, bool(handled)))
        if self.states and self._adapting and not (self.pinned or attended):
            evidence = Evidence(
                visits=visits,
                shown=self._recent.display.current,
                seen=self.seen,
                catalog=self._catalog,
                by_pen=self.by_pen,
                handled=handled,
                handled_s=self._handled.latest_s,
                pen_at_rest=self.by_pen and self._rests.lying(t),
            )
            self._decide(self._adapter.propose(t, self.states[-1], self.adaptation, evidence))

    def _withdraw(self, t: float, reason: str) -> None:
        if offered := self.adaptation:
            self._decide(Adaptation(max(t, offered.t), "none", (), reason))

    def _decide(self, change: StateChange | Adaptation | None) -> None:
        if change and not self.following:
            self.follow(change)

    def _in_panel(self, point: Point) -> bool:
        return self.panel is not None and self.panel.contains(point)


def described_regions(
    regions: Iterable[Region | Mapping[str, Any]], catalog: Catalog
) -> tuple[Catalog, list[Region]]:
    """The catalog with any items that are new to it, and the regions in the engine's own form."""
    shown: list[Region] = []
    new: dict[str, Product] = {}
    for described in regions:
        region = described if isinstance(described, Region) else _checked(described)
        shown.append(region)
        if region.item not in catalog.products:
            category = "" if isinstance(described, Region) else described.get("category", "")
            new.setdefault(region.item, Product(region.item, str(category)))
    return (Catalog([*catalog.products.values(), *new.values()]) if new else catalog), shown


def _checked(described: Mapping[str, Any]) -> Region:
    try:
        item, rect = described["item"], Rect(*map(float, described["rect"]))
    except (KeyError, TypeError, ValueError):
        needs = "an item, and a rect of x, y, width and height"
        raise ValueError(f"a region needs {needs}: {described!r}") from None
    part = described.get("part", "image")
    if not isinstance(item, str):
        raise ValueError(f"a region's item must be text: {described!r}")
    if not math.isfinite(sum(rect)) or min(rect.width, rect.height) < 0:
        raise ValueError(f"a region's rect must be finite, with no negative size: {described!r}")
    if part not in get_args(Part):
        raise ValueError(f"a region's part must be one of {get_args(Part)}: {described!r}")
    return Region(item, part, rect)
