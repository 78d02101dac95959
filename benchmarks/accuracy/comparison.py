"""How often sixteen looks between two products bring up `compare`, and how often one scan does."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from benchmarks import sized
from gazepen.demo import Driver
from gazepen.engine.eyes.browsing.adaptation import Adaptation
from gazepen.engine.simulation.browsing import look_at
from gazepen.engine.simulation.tracker import Tracker
from gazepen.engine.workspace.events import Gaze

CASES = sized(100, 1)
WAIT_S = sized(120, 10)
LOOK_S = (0.25, 0.9)
PRELUDES = ("at once", "after silence", "after lost gaze", "after random looks")


def look_through(driver: Driver, items: Sequence[str], tracker: Tracker, rng: Generator) -> None:
    """Each look goes to any part of its product."""
    regions, screen = driver.workspace.catalog.regions(), driver.workspace.state.screen
    cards = ([each.rect.centre for each in regions if each.item == item] for item in items)
    points = [card[rng.integers(len(card))] for card in cards]
    true_gaze = look_at(points, rng.uniform(*LOOK_S, len(points)).tolist(), screen)
    start_s = driver.now
    for t, x, y in tracker.record(true_gaze, screen, rng).tolist():
        driver.send(Gaze(start_s + t, None if np.isnan(x) else (x, y)))


def play(prelude: str, scan: bool, rng: Generator) -> tuple[set[str], list[Adaptation]]:
    """The products that were looked at in the end, and every comparison since the start."""
    driver, tracker = Driver(page="catalog"), Tracker.sample(rng)
    items = list(dict.fromkeys(region.item for region in driver.workspace.catalog.regions()))
    if prelude == "after silence":
        driver.wait(WAIT_S)
    elif prelude == "after lost gaze":
        driver.look(None, WAIT_S)
    elif prelude == "after random looks":
        look_through(
            driver, rng.choice(items, int(WAIT_S / np.mean(LOOK_S))).tolist(), tracker, rng
        )
    if not scan:
        items = rng.choice(items, 2, replace=False).tolist() * 8
    look_through(driver, items, tracker, rng)
    adaptations = driver.workspace.catalog.browsing.adaptations
    return set(items), [each for each in adaptations if each.kind == "compare"]


def main() -> None:
    rng = np.random.default_rng(0)
    print(f"simulated: {CASES} cases each")
    for prelude in PRELUDES:
        weighings = (play(prelude, False, rng) for _ in range(CASES))
        right = sum(bool(shown) and set(shown[-1].items) == pair for pair, shown in weighings)
        wrong = sum(bool(play(prelude, True, rng)[1]) for _ in range(CASES))
        print(f"{prelude:<20}back and forth {right / CASES:.0%}   one scan {wrong / CASES:.0%}")


if __name__ == "__main__":
    main()
