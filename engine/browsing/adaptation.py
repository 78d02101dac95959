"""What the page offers in each state, and the user's say in it."""

import math
from collections.abc import Sequence
from heapq import nlargest
from typing import Literal

from msgspec import Struct

from ..catalog.products import Catalog, Product
from ..screen import Screen
from .choice import ChoiceModel
from .looks import Visit
from .states import State
from .weighing import contenders, plainly_weighed, recent_visits

Kind = Literal["overview", "compare", "discover", "none"]
Verb = Literal["pin", "unpin", "dismiss"]

RESPONSES: dict[State, Kind] = {
    "input": "overview",
    "decision": "compare",
    "free-viewing": "discover",
}
OVERVIEW_REASON = "You seem to be finding out what is here."
MAX_COMPARED = 3
COMPARE_STAYS_S = 10.0
FAVOURITES = 2
SUGGESTIONS = 4
DISCOVER_STAYS_S = 30.0
DISMISSED_FOR_S = 120.0


class Adaptation(Struct, frozen=True):
    t: float
    kind: Kind
    """A change to "none" records that the one before was withdrawn."""
    items: tuple[str, ...]
    """Overview: those on screen that had not been looked at. Otherwise those shown, best first."""
    reason: str


class Adapter:
    """Keeps a pinned adaptation as it is, and a dismissed kind away for a while."""

    def __init__(self, catalog: Catalog, choice: ChoiceModel) -> None:
        self.changes: list[Adaptation] = []
        self.pinned = False
        self._catalog = catalog
        self._choice = choice
        self._barred_until_s: dict[Kind, float] = {}
        self._discovered_s = -math.inf

    @property
    def current(self) -> Adaptation | None:
        return self.changes[-1] if self.changes and self.changes[-1].kind != "none" else None

    def respond(self, t: float, verb: Verb) -> None:
        if shown := self.current:
            self.pinned = verb == "pin"
            if verb == "dismiss":
                self._barred_until_s[shown.kind] = t + DISMISSED_FOR_S
                self.withdraw(t, "You dismissed it.")

    def withdraw(self, t: float, reason: str) -> None:
        if shown := self.current:
            self.pinned = False
            self.changes.append(Adaptation(max(t, shown.t), "none", (), reason))

    def update(
        self, t: float, state: State, visits: Sequence[Visit], unseen: Sequence[str], screen: Screen
    ) -> None:
        if self.pinned or not visits:
            return
        kind = RESPONSES[state]
        shown = self.current if self.current and self.current.kind == kind else None
        if t < self._barred_until_s.get(kind, t):
            self.withdraw(t, "You have moved on.")
        elif kind == "overview" and not shown:
            self.changes.append(Adaptation(t, kind, tuple(unseen), OVERVIEW_REASON))
        elif kind == "compare":
            self._compare(t, shown, visits, screen)
        elif kind == "discover" and (not shown or t >= self._discovered_s + DISCOVER_STAYS_S):
            self._discover(t, shown, visits)

    def _compare(
        self, t: float, shown: Adaptation | None, visits: Sequence[Visit], screen: Screen
    ) -> None:
        """A comparison stays long enough to be read, unless the eyes plainly weigh others."""
        counts = recent_visits(visits)
        settling = shown and t < shown.t + COMPARE_STAYS_S
        weighed = set(plainly_weighed(counts) or (() if settling else contenders(counts)))
        compared = set(shown.items if shown else ())
        # It takes several visits to join but only one to stay, so that products do not flicker.
        if len(weighed) < 2 or weighed <= compared <= counts.keys():
            return
        ranked = [item for item in self._choice.ranked(visits, screen) if item in weighed]
        items = tuple(ranked[:MAX_COMPARED])
        if set(items) != compared:
            reason = f"You keep going back to {_listed(items)}."
            self.changes.append(Adaptation(t, "compare", items, reason))

    def _discover(self, t: float, shown: Adaptation | None, visits: Sequence[Visit]) -> None:
        self._discovered_s = t
        dwell_s: dict[str, float] = {}
        for visit in visits:
            dwell_s[visit.item] = dwell_s.get(visit.item, 0) + visit.dwell_s
        favourites = nlargest(FAVOURITES, dwell_s, key=dwell_s.__getitem__)
        items = self._related(favourites, dwell_s)
        if items and not (shown and set(items) == set(shown.items)):
            reason = f"You lingered on {_listed(favourites)}."
            self.changes.append(Adaptation(t, "discover", items, reason))

    def _related(self, favourites: list[str], dwell_s: dict[str, float]) -> tuple[str, ...]:
        """By a favourite's category, then by its attributes, then by the least attention had."""
        liked = [self._catalog.products[name] for name in favourites]
        categories = {product.category for product in liked}
        attributes = {attribute for product in liked for attribute in product.attributes}

        def appeal(product: Product) -> tuple[bool, int, float]:
            shared = len(attributes.intersection(product.attributes))
            return product.category in categories, shared, -dwell_s.get(product.name, 0)

        others = (each for each in self._catalog.products.values() if each.name not in favourites)
        best = nlargest(SUGGESTIONS, others, key=appeal)
        return tuple(product.name for product in best if any(appeal(product)[:2]))


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
