"""What the page offers in each state, and the user's say in it."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ..catalog.products import Catalog, Product
from .choice import ChoiceModel
from .looks import Visit
from .states import State
from .weighing import CONTENDER_VISITS, recent_visit_counts

Kind = Literal["overview", "compare", "discover", "none"]
Verb = Literal["pin", "unpin", "dismiss"]

MAX_COMPARED = 3
FAVOURITES = 2
SUGGESTIONS = 4
DISCOVER_STAYS_S = 20.0
DISMISSED_FOR_S = 120.0


class Adaptation(Struct, frozen=True):
    t: float
    kind: Kind
    """ "none" records that the one before was withdrawn."""
    items: tuple[str, ...]
    """Overview: those on screen that had not been looked at. Otherwise those shown, best first."""
    reason: str


class Adapter:
    def __init__(self, catalog: Catalog, choice: ChoiceModel) -> None:
        self.changes: list[Adaptation] = []
        self.pinned = False
        self._catalog = catalog
        self._choice = choice
        self._barred_until_s: dict[Kind, float] = {}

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
        self, t: float, state: State, visits: Sequence[Visit], unseen: Sequence[str]
    ) -> None:
        if self.pinned:
            return
        if state == "decision":
            offer = self._compare(t, visits)
        elif state == "input":
            offer = self._overview(t, unseen)
        else:
            offer = self._discover(t, visits)
        if offer and t >= self._barred_until_s.get(offer.kind, t):
            self.changes.append(offer)

    def _shown(self, kind: Kind) -> Adaptation | None:
        return self.current if self.current and self.current.kind == kind else None

    def _overview(self, t: float, unseen: Sequence[str]) -> Adaptation | None:
        if self._shown("overview"):
            return None
        return Adaptation(t, "overview", tuple(unseen), "You seem to be finding out what is here.")

    def _compare(self, t: float, visits: Sequence[Visit]) -> Adaptation | None:
        """It takes several visits to join the comparison but only one to stay, so that products
        do not flicker in and out."""
        shown = self._shown("compare")
        compared = set(shown.items if shown else ())
        counts = recent_visit_counts(visits)
        contenders = {item for item, count in counts.items() if count >= CONTENDER_VISITS}
        if len(contenders) < 2:
            return None
        staying = compared & counts.keys() if contenders <= compared else set()
        weighed = contenders | staying
        if weighed == compared or (len(weighed) > MAX_COMPARED and compared <= weighed and shown):
            return None
        items = [item for item in self._choice.ranked(visits) if item in weighed][:MAX_COMPARED]
        return Adaptation(t, "compare", tuple(items), f"You keep going back to {_listed(items)}.")

    def _discover(self, t: float, visits: Sequence[Visit]) -> Adaptation | None:
        shown = self._shown("discover")
        if not visits or (shown and t < shown.t + DISCOVER_STAYS_S):
            return None
        dwell_s: Counter[str] = Counter()
        for visit in visits:
            dwell_s.update({visit.item: visit.dwell_s})
        favourites = sorted(dwell_s, key=dwell_s.__getitem__, reverse=True)[:FAVOURITES]
        items = self._related(favourites, dwell_s)
        if not items or (shown and set(items) == set(shown.items)):
            return None
        return Adaptation(t, "discover", items, f"You lingered on {_listed(favourites)}.")

    def _related(self, favourites: list[str], dwell_s: Counter[str]) -> tuple[str, ...]:
        """Those most like a favourite, and among equals those that have had least attention."""
        liked = [self._catalog.products[name] for name in favourites]
        likeness = {
            name: max(_likeness(product, favourite) for favourite in liked)
            for name, product in self._catalog.products.items()
            if name not in favourites
        }
        related = [name for name in likeness if any(likeness[name])]
        related.sort(key=lambda name: (likeness[name], -dwell_s[name]), reverse=True)
        return tuple(related[:SUGGESTIONS])


def _likeness(a: Product, b: Product) -> tuple[bool, int]:
    return a.category == b.category, len(set(a.attributes) & set(b.attributes))


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
