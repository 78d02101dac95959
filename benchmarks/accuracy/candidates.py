"""How often `interpret` ranks the product that was really chosen first, and among the first three.

Each person is scored with a ranking fitted to other people, on gaze that is sampled afresh.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np

from gazepen.engine.eyes.browsing.interpret import ChoiceModel, Interpretation, interpret
from gazepen.engine.files.shipped import load_parts

from ..choices import SCREEN, folds_of, read_choices, sampled
from ..models.choice import SAMPLINGS, examples_of, fit_logit


def by_dwell(result: Interpretation) -> list[str]:
    dwell_s: dict[str, float] = defaultdict(float)
    for interval in result.intervals:
        if interval.scale == 0 and interval.label:
            dwell_s[interval.label.partition("/")[0]] += interval.end - interval.start
    return sorted(dwell_s, key=dwell_s.__getitem__, reverse=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of human recordings")
    choices = read_choices(parser.parse_args().data)
    examples, rng = examples_of(choices), np.random.default_rng(1)

    hits: dict[tuple[int, str], list[tuple[bool, bool]]] = defaultdict(list)
    for people in folds_of(choices):
        model = ChoiceModel(fit_logit([each for each in examples if each.person not in people]))
        parts = {**load_parts(), "choice": model.to_arrays()}
        for choice in [each for each in choices if each.person in people] * SAMPLINGS:
            result = interpret(sampled(choice, rng), SCREEN, choice.catalog, choice.regions, parts)
            for method, ranking in ("candidates", result.candidates), ("dwell", by_dwell(result)):
                found = choice.chosen in ranking[:1], choice.chosen in ranking[:3]
                hits[choice.size, method].append(found)

    print(f"human choices, simulated trackers, unseen people: {len(choices)} trials")
    for (size, method), rows in sorted(hits.items()):
        first, first_three = np.mean(rows, axis=0)
        print(f"{size:<4}{method:<12}first {first:.1%}   among the first three {first_three:.1%}")


if __name__ == "__main__":
    main()
