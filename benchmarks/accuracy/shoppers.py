"""How the simulated shoppers' looks compare with those of real people who choose among 16."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gazepen.engine.eyes.browsing.looks import Visit, visits_in
from gazepen.engine.simulation.browsing import Shopper, browse
from gazepen.engine.simulation.tracker import Tracker

from ..choices import SCREEN, looks_of, read_choices, sampled

SIZE, COLUMNS = 16, 4


def describe(title: str, searches: Sequence[Sequence[Visit]]) -> None:
    lengths_s, returns, backs, neighbours = [], [], [], []
    for visits in searches:
        numbers = [int(visit.item.removeprefix("item")) for visit in visits]
        lengths_s += np.diff([visit.start_s for visit in visits]).tolist()
        returns += [number in numbers[:at] for at, number in enumerate(numbers)]
        backs += [a == b for a, b in zip(numbers, numbers[2:], strict=False)]
        neighbours += (np.hypot(*np.diff(np.divmod(numbers, COLUMNS))) < 2).tolist()
    low, median, high = 1000 * np.percentile(lengths_s, [10, 50, 90])
    print(
        f"{title:<10}a visit every {median:.0f} ms ({low:.0f} to {high:.0f}); "
        f"median {np.median([len(visits) for visits in searches]):.0f} visits; "
        f"returns {np.mean(returns):.0%}; straight back {np.mean(backs):.0%}; "
        f"to a neighbour {np.mean(neighbours):.0%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of human recordings")
    choices = [each for each in read_choices(parser.parse_args().data) if each.size == SIZE]
    catalog, regions, rng = choices[0].catalog, choices[0].regions, np.random.default_rng(0)
    describe("human", [visits_in(looks_of(sampled(each, rng), regions)) for each in choices])
    simulated = []
    for _ in choices:
        shopper = Shopper.sample(rng)
        gaze = browse(shopper, "decision", catalog, regions, SCREEN, shopper.decision_s, rng).gaze
        simulated.append(
            visits_in(looks_of(Tracker.sample(rng).record(gaze, SCREEN, rng), regions))
        )
    describe("simulated", simulated)


if __name__ == "__main__":
    main()
