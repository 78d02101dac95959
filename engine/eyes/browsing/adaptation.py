"""Decides what the catalog page offers in each browsing state."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Literal, NamedTuple

from msgspec import Struct

from ...catalog.index import index_of
from ...catalog.products import Catalog
from ...catalog.words import ENGLISH
from .contenders import READ_VISITS, ContenderModel
from .looks import Arrangement, Visit
from .states import State, StateChange
from .weighing import RECENT_VISITS, plainly_weighed

AdaptationKind = Literal["overview", "compare", "discover", "none"]
Verb = Literal["pin", "unpin", "dismiss"]

RESPONSES: dict[State, AdaptationKind] = {
    "input": "overview",
    "decision": "compare",
    "free-viewing": "discover",
}
MAX_COMPARED = 3
LEAST_VISITS = 12
WORTH_SHOWING = 0.46
"""The chance of holding the product that will be chosen, at which a comparison appears."""
WORTH_CHANGING = 0.08
"""The gain in that chance that is needed to replace a comparison."""
FRESH_COST, FRESH_S = 0.15, 1.0
"""The extra gain needed to replace a new comparison, and the time constant of its decay."""
SUSTAINED_S = 3.0
"""The time that a state must last before an overview or a discovery is offered."""
FADE_IN_S = 0.4
"""The time that an adaptation takes to fade in, during which it is not replaced."""
FAVOURITES = 2
SUGGESTIONS = 4
DISCOVER_STAYS_S = 30.0
DISMISSED_FOR_S = 120.0


class Adaptation(Struct, frozen=True, omit_defaults=True):
    """What the page began to offer at time `t`: its `kind`, its `items` and the `reason`."""

    t: float
    kind: AdaptationKind
    """The kind "none" records that the previous adaptation was withdrawn."""
    items: tuple[str, ...]
    """The products offered, in order. In an overview, those on screen not yet looked at."""
    reason: str
    about: tuple[str, ...] = ()
    """The products that the reason names, for giving it in another language."""


class Evidence(NamedTuple):
    """What is known of the user's browsing at one moment."""

    visits: Sequence[Visit]
    shown: Arrangement
    seen: set[str]
    catalog: Catalog
    by_pen: bool
    """Whether the visits come from a hovering pen, because no eyes are seen."""
    pen_at_rest: bool
    handled: Sequence[str]
    """The products that are being weighed by opening, annotating or shortlisting them."""
    handled_s: float
    """The time at which a product was last handled."""


class Adapter:
    """Decides what to offer next, and keeps a kind that was dismissed away for a while."""

    def __init__(self, contenders: ContenderModel) -> None:
        self._contenders = contenders
        self._barred_until_s: dict[AdaptationKind, float] = {}
        self._discovered_s = -math.inf

    def bar(self, t: float, kind: AdaptationKind) -> None:
        """Keeps a kind of adaptation from being offered for `DISMISSED_FOR_S`."""
        self._barred_until_s[kind] = t + DISMISSED_FOR_S

    def propose(
        self, t: float, state: StateChange, offered: Adaptation | None, evidence: Evidence
    ) -> Adaptation | None:
        """The adaptation that should replace `offered`, or None to leave it."""
        just_handled = evidence.handled and t == evidence.handled_s
        fading_in = offered and t < offered.t + FADE_IN_S
        kept = offered and offered.kind == "compare" and evidence.pen_at_rest
        if not just_handled and (fading_in or kept or not evidence.visits):
            return None
        kind = RESPONSES[state.state]
        if kind != "compare" and t < state.t + SUSTAINED_S:
            return None
        if t < self._barred_until_s.get(kind, t):
            return Adaptation(t, "none", (), "You have moved on.") if offered else None
        before = offered.items if offered and offered.kind == kind else None
        about: tuple[str, ...] = ()
        if kind == "overview":
            unseen = tuple(item for item in evidence.shown.items if item not in evidence.seen)
            items = unseen if before is None else before
        elif kind == "compare":
            age_s = t - offered.t if offered else math.inf
            items = about = self._compared(before or (), age_s, evidence)
        elif before is None or t >= self._discovered_s + DISCOVER_STAYS_S:
            self._discovered_s = t
            about, items = _discovered(evidence.visits, evidence.catalog)
        else:
            items = before
        if (before is not None and set(items) == set(before)) or not (items or kind == "overview"):
            return None
        return Adaptation(t, kind, items, ENGLISH.reason(kind, about), about)

    def _compared(
        self, before: tuple[str, ...], age_s: float, evidence: Evidence
    ) -> tuple[str, ...]:
        visits = evidence.visits
        chances = self._contenders.chances(visits, evidence.shown)
        since_s = evidence.handled_s if evidence.handled else -math.inf
        if plain := plainly_weighed([visit for visit in visits if visit.start_s > since_s]):
            return _keeping_places(before, [item for item in chances if item in plain])
        if evidence.handled:
            return _keeping_places(before, evidence.handled[:MAX_COMPARED])
        likeliest = list(islice(chances, MAX_COMPARED))
        if evidence.by_pen and before:
            # A pen often rests on whatever is near, so only a second visit shows interest.
            counts = Counter(visit.item for visit in visits[-RECENT_VISITS:])
            if any(counts[item] < 2 for item in likeliest if item not in before):
                return before
        cost = WORTH_CHANGING + FRESH_COST * math.exp(-age_s / FRESH_S)
        needed = cost + sum(chances.get(item, 0) for item in before) if before else WORTH_SHOWING
        if len(visits) < LEAST_VISITS or sum(chances[item] for item in likeliest) < needed:
            return before
        return _keeping_places(before, likeliest)


def _keeping_places(before: Sequence[str], items: Sequence[str]) -> tuple[str, ...]:
    """Orders `items` so that any that were in `before` keep their places."""
    kept = {place: item for place, item in enumerate(before[: len(items)]) if item in items}
    others = (item for item in items if item not in kept.values())
    return tuple(kept[place] if place in kept else next(others) for place in range(len(items)))


def _discovered(
    visits: Sequence[Visit], catalog: Catalog
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The products looked at longest, and related ones, with ties going to the least seen."""
    dwell_ms: Counter[str] = Counter()
    for visit in visits[-READ_VISITS:]:
        dwell_ms[visit.item] += round(1000 * visit.dwell_s)
    ranked = [item for item, _ in dwell_ms.most_common()]
    favourites = tuple(ranked[:FAVOURITES])
    return favourites, tuple(index_of(catalog).related(favourites, SUGGESTIONS, last=ranked[::-1]))
