"""How often `interpret` ranks the product that was really chosen first, and among the first three.

Each person is scored with a ranking fitted to the others, on gaze that is sampled afresh.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np

from gazepen.demo.models import load_parts
from gazepen.engine.browsing.interpret import Interpretation, interpret
from gazepen.engine.catalog.layout import fixed_regions
from gazepen.engine.simulation.tracker import Tracker

from ..choices import SCREEN, read_choices, sampled
from ..models.choice import examples_of, fit_examples


def by_dwell(result: Interpretation) -> list[str]:
    dwell_s: dict[str, float] = defaultdict(float)
    for interval in result.intervals:
        if interval.scale == 0 and interval.label:
            dwell_s[interval.label.partition("/")[0]] += interval.end - interval.start
    return sorted(dwell_s, key=dwell_s.__getitem__, reverse=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of human recordings")
    catalog, choices = read_choices(parser.parse_args().data)
    examples, regions = examples_of(catalog, choices), fixed_regions(catalog)
    people = sorted({choice.person for choice in choices})
    rng = np.random.default_rng(1)

    hits: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    for person in people:
        model = fit_examples([example for example in examples if example.person != person])
        parts = load_parts() | {"choice": model.to_arrays()}
        for choice in (each for each in choices if each.person == person):
            gaze = sampled(choice, catalog, Tracker.sample(rng), rng)
            result = interpret(gaze, SCREEN, catalog, regions, parts)
            for method, ranking in ("candidates", result.candidates), ("dwell", by_dwell(result)):
                hits[method].append((choice.chosen in ranking[:1], choice.chosen in ranking[:3]))

    print(f"human choices, simulated trackers: {len(people)} people, {len(choices)} trials")
    for method, rows in hits.items():
        first, first_three = np.mean(rows, axis=0)
        print(f"{method:<12}first {first:.1%}   among the first three {first_three:.1%}")


if __name__ == "__main__":
    main()
