"""Browsing states on simulated people, who go through them in shuffled order."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from benchmarks import sized
from gazepen.demo.models import shipped_catalog
from gazepen.engine.catalog.layout import CatalogLayout
from gazepen.engine.eyes.browsing.reader import BrowsingReader
from gazepen.engine.eyes.browsing.states import StateChange
from gazepen.engine.screen import Screen
from gazepen.engine.study.dataset import CatalogTrial, Study
from gazepen.engine.study.evaluation.catalog import evaluate
from gazepen.engine.study.evaluation.options import Options

from ..shops import MadeUpShop, Stint, random_shop, stints

STUDY_PEOPLE = sized(24, 3)
LIVE_PEOPLE = sized(60, 1)
ROUNDS = 2


def follow(shop: MadeUpShop, played: Iterable[Stint]) -> list[StateChange]:
    catalog, regions, screen = shop
    reader = BrowsingReader(
        regions, screen.px_per_mm, distance_mm=screen.distance_mm, catalog=catalog
    )
    for stint in played:
        for t, x, y in stint.gaze.tolist():
            reader.look(t, (x, y))
    return reader.states


def tally(played: Sequence[Stint], changes: Sequence[StateChange]) -> tuple[int, float]:
    """The changes to a state that the person was not in, and the seconds spent in the right one."""
    mistakes, right_s = 0, 0.0
    bounds_s = [*(change.t for change in changes), np.inf]
    for state, gaze in played:
        start_s, end_s = gaze[[0, -1], 0]
        for change, (since_s, until_s) in zip(changes, pairwise(bounds_s), strict=True):
            if change.state == state:
                right_s += max(min(until_s, end_s) - max(since_s, start_s), 0)
            elif start_s <= since_s <= end_s:
                mistakes += 1
    return mistakes, right_s


def report_live(title: str, shops: Iterable[MadeUpShop], rng: np.random.Generator) -> None:
    rows = []
    for shop in shops:
        played = list(stints(shop, ROUNDS, rng))
        rows.append((*tally(played, follow(shop, played)), played[-1].gaze[-1, 0]))
    mistakes, right_s, total_s = np.sum(rows, axis=0)
    print(
        f"{title:<17}{total_s / 60:.0f} min: {120 * mistakes / total_s:.2f} mistaken changes in "
        f"two minutes; in the right state {right_s / total_s:.0%} of the time"
    )


def main() -> None:
    # The shipped model was fitted with another seed, so it has seen none of these people.
    rng = np.random.default_rng(1)
    catalog, screen = shipped_catalog(), Screen()
    shop = MadeUpShop(catalog, CatalogLayout(catalog, screen).regions(0), screen)
    trials = [
        CatalogTrial(str(person), state, gaze, screen, catalog, shop.regions, None)
        for person in range(STUDY_PEOPLE)
        for state, gaze in stints(shop, 1, rng)
    ]
    result = evaluate(Study("catalog", True, [], catalog_trials=trials), Options())
    print(f"simulated: {STUDY_PEOPLE} people, leaving one out")
    for states, scores in result.scores.items():
        row = (f"{method} {score.accuracy.mean:.1%}" for method, score in scores.items())
        print(f"{' / '.join(states):<34}", *row, sep="   ")

    print(f"simulated: the shipped model, live, on {LIVE_PEOPLE} people in each kind of shop")
    report_live("shipped catalog", [shop] * LIVE_PEOPLE, rng)
    report_live("made-up catalogs", [random_shop(rng) for _ in range(LIVE_PEOPLE)], rng)


if __name__ == "__main__":
    main()
