"""How often `interpret` ranks the product that was really chosen first, and among the first three.

Each person is scored with a ranking fitted to the others, on gaze that is sampled afresh.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

from gazepen.demo.models import load_parts
from gazepen.engine.browsing.interpret import interpret
from gazepen.engine.catalog.layout import fixed_regions
from gazepen.engine.evaluation.statistics import estimate

from ..choices import SCREEN, read_choices, sampled
from ..models.choice import examples_of, fit_examples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of human recordings")
    catalog, choices = read_choices(parser.parse_args().data)
    examples, regions = examples_of(catalog, choices), fixed_regions(catalog)
    states = load_parts(None)["states"]
    rng = np.random.default_rng(1)

    # For each method and person, the chosen product's place in each trial.
    places: dict[str, dict[int, list[int]]] = {"candidates": {}, "longest dwell": {}}
    for person in sorted({choice.person for choice in choices}):
        model = fit_examples([example for example in examples if example.person != person])
        parts = {"states": states, "choice": model.to_arrays()}
        for choice in (each for each in choices if each.person == person):
            result = interpret(sampled(choice, catalog, rng), SCREEN, catalog, regions, parts)
            dwell_s = Counter(dict.fromkeys(catalog.products, 0.0))
            for interval in result.intervals:
                if interval.scale == 0 and interval.label:
                    dwell_s[interval.label.partition("/")[0]] += interval.end - interval.start
            rankings = result.candidates, [item for item, _ in dwell_s.most_common()]
            for by_person, ranking in zip(places.values(), rankings, strict=True):
                place = ranking.index(choice.chosen) if ranking else len(regions)
                by_person.setdefault(person, []).append(place)

    print(f"human choices, simulated tracker: {len(choices)} trials; 95% intervals over people")
    for method, by_person in places.items():
        for title, top in (("first", 1), ("first three", 3)):
            share, margin = estimate([np.mean(np.less(each, top)) for each in by_person.values()])
            print(f"{method:<15}{title:<13}{share:.1%} ± {margin:.1%}")


if __name__ == "__main__":
    main()
