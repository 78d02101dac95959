"""Where the eyes go on a catalog page, in the three states of Ishikawa et al. (2012).

The lengths of looks, the pace, and the steps and returns of someone who is deciding are set to
those of real choosers (Thomas, Molter & Krajbich 2021). The rest follows the paper's description
of its tasks: taking in the page goes through the products in some order, and free viewing wanders.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.random import Generator

from ..catalog.products import Catalog, Region
from ..eyes.browsing.states import State
from ..numeric.geometry import Point
from ..numeric.samples import Floats, Samples
from ..screen import Screen
from .eyes import SACCADE_S, SACCADE_S_PER_DEG

Route = Literal["rows", "zigzag", "columns", "categories"]

LOOK_SPREAD = 0.3
"""The deviation of the logarithm of one person's fixations."""
SKIP_CHANCE = 0.08
OFF_PAGE_CHANCE = 0.1
NEARNESS = 2.9
"""The power of a step's length with which its odds fall, while deciding."""
APPEAL_SPREAD = 0.7
"""The deviation of the logarithm of how strongly products draw the eyes."""
RETURN_ODDS = 0.27
LATELY_ODDS, LATELY_VISITS = 0.3, 6
"""The factor on the odds of a recently visited product, and how many visits are recent."""
FAVOURITE_LINGERS = 1.3


@dataclass(frozen=True)
class Shopper:
    """One simulated person's habits. The defaults are a typical person."""

    fixation_s: float = 0.265
    """The median fixation, with the saccade that leads to it."""
    route: Route = "rows"
    thoroughness: float = 0.15
    """The mean number of further fixations on a product, after the first."""
    reads: float = 0.6
    """The chance that a further fixation goes to another part of the card."""
    looks_back: float = 0.03
    """The chance of going straight back to the product just left, whatever its appeal."""
    roams: float = 0.5
    """How little distance matters when the eyes wander, from 0 to 1."""
    decision_s: float = 4.5

    @classmethod
    def sample(cls, rng: Generator) -> Shopper:
        return cls(
            fixation_s=0.265 * rng.lognormal(0, 0.13),
            route=get_args(Route)[rng.integers(len(get_args(Route)))],
            thoroughness=rng.exponential(0.15),
            reads=rng.uniform(0.3, 0.95),
            looks_back=rng.uniform(0, 0.06),
            roams=rng.uniform(0, 1),
            decision_s=4.5 * rng.lognormal(0, 0.6),
        )


class Browse(NamedTuple):
    """What a simulated person did in one state."""

    gaze: Samples
    """True gaze from time 0, for a `Tracker` to record."""
    choice: str | None
    """The product that a decision ended on."""


def browse(
    shopper: Shopper,
    state: State,
    catalog: Catalog,
    regions: Sequence[Region],
    screen: Screen,
    duration_s: float,
    rng: Generator,
) -> Browse:
    """Simulates a shopper's true gaze in one browsing state, for `duration_s`.

    `regions` must show at least two products.
    """
    eyes = ShopperEyes(shopper, catalog, regions, screen, rng)
    habit = {"input": eyes.survey, "decision": eyes.weigh, "free-viewing": eyes.wander}[state]
    points: list[Point] = []
    durations_s: list[float] = []
    elapsed_s = 0.0
    for point, seconds in habit():
        points.append(point)
        durations_s.append(min(seconds, duration_s - elapsed_s))
        elapsed_s += seconds
        if elapsed_s >= duration_s:
            break
    return Browse(look_at(points, durations_s, screen), eyes.favourite)


def look_at(points: Sequence[Point], durations_s: Sequence[float], screen: Screen) -> Samples:
    """The true gaze from time 0 that fixates each point in turn.

    Each duration includes the saccade that leads to the point.
    """
    ends_s = np.cumsum(durations_s)
    steps_px = np.diff(points, axis=0, prepend=[points[0]])
    flights_s = SACCADE_S + SACCADE_S_PER_DEG * np.hypot(*steps_px.T) / screen.px_per_deg
    flights_s[0] = 0
    arrivals_s = np.minimum(ends_s - durations_s + flights_s, ends_s)
    times = np.column_stack([arrivals_s, ends_s]).ravel()
    return np.column_stack([times, np.repeat(points, 2, axis=0)])


class ShopperEyes:
    """A shopper's eyes on one page. Each habit yields points and durations endlessly."""

    def __init__(
        self,
        shopper: Shopper,
        catalog: Catalog,
        regions: Sequence[Region],
        screen: Screen,
        rng: Generator,
    ) -> None:
        self.favourite: str | None = None
        """The most appealing product that has been weighed so far."""
        self._shopper, self._catalog, self._screen, self._rng = shopper, catalog, screen, rng
        self._cards: dict[str, list[Region]] = {}
        for region in regions:
            self._cards.setdefault(region.item, []).append(region)
        self._items = list(self._cards)
        self._places = np.array([card[0].rect[:2] for card in self._cards.values()])

    def survey(self) -> Iterator[tuple[Point, float]]:
        """The "input" habit, which goes through the products along the shopper's route."""
        before = None
        for item in cycle(self._route()):
            if self._rng.random() > SKIP_CHANCE:
                yield from self.visit([item])
                if before and self._rng.random() < self._shopper.looks_back:
                    yield from self.visit([before])
                before = item

    def weigh(self) -> Iterator[tuple[Point, float]]:
        """The "decision" habit, which prefers near products and returns to appealing ones."""
        rng = self._rng
        appeal = rng.lognormal(0, APPEAL_SPREAD, len(self._items))
        path = [int(rng.integers(len(self._items)))]
        while True:
            item = self._items[path[-1]]
            self.favourite = self._items[max(path, key=appeal.__getitem__)]
            lingers = FAVOURITE_LINGERS if item == self.favourite else 1
            yield from ((point, lingers * seconds) for point, seconds in self.visit([item]))
            odds = np.ones(len(appeal))
            odds[path] = RETURN_ODDS * appeal[path]
            odds[path[-LATELY_VISITS:]] *= LATELY_ODDS
            back = len(path) > 1 and rng.random() < self._shopper.looks_back
            path.append(path[-2] if back else self._step(path[-1], NEARNESS, odds))

    def wander(self) -> Iterator[tuple[Point, float]]:
        """The "free-viewing" habit, which steps at random and sometimes leaves the products."""
        shopper, rng, screen = self._shopper, self._rng, self._screen
        place = int(rng.integers(len(self._items)))
        while True:
            yield from self.visit([self._items[place]], shopper.reads / 3)
            if rng.random() < OFF_PAGE_CHANCE:
                anywhere = rng.uniform(0, screen.width_px), rng.uniform(0, screen.height_px)
                yield anywhere, self._fixation_s()
            place = self._step(place, 1 - shopper.roams)

    def visit(
        self, items: Iterable[str], reads: float | None = None
    ) -> Iterator[tuple[Point, float]]:
        """Yields the fixations on each product in turn, starting on its picture."""
        rng, reads = self._rng, self._shopper.reads if reads is None else reads
        for card in map(self._cards.__getitem__, items):
            part = 0
            for _ in range(1 + rng.poisson(self._shopper.thoroughness)):
                x, y, width, height = card[part % len(card)].rect
                yield (x + width * rng.beta(4, 4), y + height * rng.beta(4, 4)), self._fixation_s()
                part += rng.random() < reads

    def _fixation_s(self) -> float:
        return self._shopper.fixation_s * self._rng.lognormal(0, LOOK_SPREAD)

    def _step(self, place: int, nearness: float, odds: Floats | float = 1.0) -> int:
        """Picks the next product: any at all if `nearness` is 0, and a neighbour if it is large."""
        chances = odds * (np.hypot(*(self._places - self._places[place]).T) + 1) ** -nearness
        chances[place] = 0
        return int(self._rng.choice(len(chances), p=chances / chances.sum()))

    def _route(self) -> list[str]:
        places = dict(zip(self._items, self._places.tolist(), strict=True))
        rows = sorted({y for _, y in places.values()})
        categories = list(self._catalog.categories)

        def turn(item: str) -> tuple[float, ...]:
            x, y = places[item]
            return {
                "rows": (y, x),
                "zigzag": (y, -x if rows.index(y) % 2 else x),
                "columns": (x, y),
                "categories": (categories.index(self._catalog.products[item].category), y, x),
            }[self._shopper.route]

        return sorted(self._items, key=turn)
