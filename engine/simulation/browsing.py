"""Where the eyes go on a catalog page, in the three states of Ishikawa et al. (2012).

No recording carries these states, so the habits follow the paper's description of its tasks. Taking
in the page goes through the products in some order. Deciding goes back and forth among a few, often
to the same part of each. Free viewing wanders, and lingers on pictures.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Literal, NamedTuple, TypeVar, get_args

import numpy as np
from numpy.random import Generator

from ..browsing.states import State
from ..catalog.products import Catalog, Region
from ..numeric.geometry import Point
from ..numeric.samples import Samples
from ..screen import Screen
from .eyes import SACCADE_S, SACCADE_S_PER_DEG

Route = Literal["rows", "zigzag", "columns", "categories"]
Option = TypeVar("Option")

SKIP_CHANCE = 0.08
SECOND_THOUGHT_CHANCE = 0.06
"""At each visit, the chance that one of the products being weighed gives way to another."""
OFF_PAGE_CHANCE = 0.1


@dataclass(frozen=True)
class Shopper:
    """The defaults are a typical person."""

    fixation_s: float = 0.25
    route: Route = "rows"
    thoroughness: float = 1.0
    """The mean number of further fixations on a product, after the first."""
    reads: float = 0.6
    """The chance that a further fixation goes to another part of the card."""
    contenders: int = 2
    strays: float = 0.1
    """The chance of a visit that has nothing to do with the task."""
    roams: float = 0.5
    """From 0 to 1: how little distance matters when the eyes wander."""
    decision_s: float = 25.0

    @classmethod
    def sample(cls, rng: Generator) -> Shopper:
        return cls(
            fixation_s=rng.uniform(0.2, 0.38),
            route=_pick(get_args(Route), rng),
            thoroughness=rng.uniform(0, 2.2),
            reads=rng.uniform(0.3, 0.95),
            contenders=int(rng.integers(2, 5)),
            strays=rng.uniform(0.02, 0.2),
            roams=rng.uniform(0, 1),
            decision_s=rng.uniform(15, 40),
        )


class Browse(NamedTuple):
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
    """`regions` must show at least two products."""
    eyes = _Eyes(shopper, catalog, regions, screen, rng)
    habit = {"input": eyes.survey, "decision": eyes.weigh, "free-viewing": eyes.wander}[state]
    points: list[Point] = []
    durations_s: list[float] = []
    elapsed_s = 0.0
    for point in habit():
        points.append(point)
        durations_s.append(shopper.fixation_s * rng.lognormal(0, 0.35))
        elapsed_s += durations_s[-1]
        if elapsed_s >= duration_s:
            break
    durations_s[-1] -= elapsed_s - duration_s
    return Browse(look_at(points, durations_s, screen), eyes.favourite)


def look_at(points: Sequence[Point], durations_s: Sequence[float], screen: Screen) -> Samples:
    """True gaze from time 0 for these looks. Each duration includes the saccade that starts it."""
    ends_s = np.cumsum(durations_s)
    steps_px = np.diff(points, axis=0, prepend=[points[0]])
    flights_s = SACCADE_S + SACCADE_S_PER_DEG * np.hypot(*steps_px.T) / screen.px_per_deg
    flights_s[0] = 0
    arrivals_s = np.minimum(ends_s - durations_s + flights_s, ends_s)
    times = np.column_stack([arrivals_s, ends_s]).ravel()
    return np.column_stack([times, np.repeat(points, 2, axis=0)])


class _Eyes:
    """Each habit gives fixation points without end."""

    def __init__(
        self,
        shopper: Shopper,
        catalog: Catalog,
        regions: Sequence[Region],
        screen: Screen,
        rng: Generator,
    ) -> None:
        self.favourite: str | None = None
        self._shopper, self._catalog, self._screen, self._rng = shopper, catalog, screen, rng
        self._cards: dict[str, list[Region]] = {}
        for region in regions:
            self._cards.setdefault(region.item, []).append(region)
        self._items = list(self._cards)

    def survey(self) -> Iterator[Point]:
        for item in cycle(self._route()):
            if self._rng.random() > SKIP_CHANCE:
                yield from self._visit(item, 0, self._shopper.thoroughness, self._shopper.reads)
            if self._rng.random() < self._shopper.strays / 2:
                yield from self._visit(self._near(item, roams=0), 0, 0, 0)

    def weigh(self) -> Iterator[Point]:
        shopper, rng = self._shopper, self._rng
        weighed = [_pick(self._items, rng)]
        while len(weighed) < min(shopper.contenders, len(self._items)):
            weighed = list(dict.fromkeys([*weighed, self._near(weighed[0], shopper.roams)]))
        item = self.favourite = weighed[0]
        part = 0
        while True:
            if rng.random() < shopper.reads / 3:
                part = int(rng.integers(len(self._cards[item])))
            yield from self._visit(item, part, shopper.thoroughness / 2, shopper.reads)
            other = self._near(item, shopper.roams)
            if rng.random() < SECOND_THOUGHT_CHANCE and other not in weighed:
                weighed[-1] = other
            # The favourite is listed twice: eyes go more often to what will be chosen.
            others = [each for each in [*weighed, self.favourite] if each != item]
            item = other if rng.random() < shopper.strays else _pick(others, rng)

    def wander(self) -> Iterator[Point]:
        shopper, rng = self._shopper, self._rng
        item = _pick(self._items, rng)
        while True:
            yield from self._visit(item, 0, shopper.thoroughness, shopper.reads / 3)
            if rng.random() < OFF_PAGE_CHANCE:
                yield rng.uniform(0, self._screen.width_px), rng.uniform(0, self._screen.height_px)
            item = self._near(item, (1 + shopper.roams) / 2)

    def _visit(self, item: str, part: int, further: float, reads: float) -> Iterator[Point]:
        card = self._cards[item]
        for _ in range(1 + self._rng.poisson(further)):
            x, y, width, height = card[part % len(card)].rect
            yield x + width * self._rng.beta(4, 4), y + height * self._rng.beta(4, 4)
            part += self._rng.random() < reads

    def _near(self, item: str, roams: float) -> str:
        """Another product: a neighbour if `roams` is 0, and any at all if it is 1."""
        others = [other for other in self._items if other != item]
        distances = np.array([math.dist(self._place(item), self._place(each)) for each in others])
        odds = (distances + 1) ** (-4 * (1 - roams))
        return others[self._rng.choice(len(others), p=odds / odds.sum())]

    def _route(self) -> list[str]:
        rows = sorted({self._place(item)[1] for item in self._items})
        categories = list(self._catalog.categories)

        def turn(item: str) -> tuple[float, ...]:
            x, y = self._place(item)
            return {
                "rows": (y, x),
                "zigzag": (y, -x if rows.index(y) % 2 else x),
                "columns": (x, y),
                "categories": (categories.index(self._catalog.products[item].category), y, x),
            }[self._shopper.route]

        return sorted(self._items, key=turn)

    def _place(self, item: str) -> Point:
        return self._cards[item][0].rect[:2]


def _pick(options: Sequence[Option], rng: Generator) -> Option:
    return options[int(rng.integers(len(options)))]
