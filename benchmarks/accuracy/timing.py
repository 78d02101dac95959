"""Whether `compare` is on the page before real people choose, and holds what they then choose.

Each person's gaze goes through a workspace, as in a replay, with models fitted to the other people.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from gazepen.engine.eyes.browsing.contenders import ContenderModel
from gazepen.engine.files.models import Parts
from gazepen.engine.files.shipped import load_parts
from gazepen.engine.simulation.stream import events_of
from gazepen.engine.workspace.script.header import header_for
from gazepen.engine.workspace.workspace import Workspace

from ..choices import SCREEN, Choice, folds_of, read_choices, sampled
from ..models import contenders, states
from ..models.choice import fit_logit

LEAST_S = 6.0
BEFORE_THE_CHOICE_S = 1.0
EARLY_S = 2.0


class Timing(NamedTuple):
    """What the page did during one choice."""

    size: int
    compared: bool
    held: bool
    early: bool
    changes: int
    seconds: float
    ranked: bool
    """The first three `candidates` hold the choice: a panel that changed at every look would."""


def play(choice: Choice, parts: Parts, rng: Generator) -> Timing:
    workspace = Workspace(header_for(SCREEN, page="catalog"), parts, choice.catalog)
    page, stop_s = workspace.catalog, choice.end_s - BEFORE_THE_CHOICE_S
    gaze = sampled(choice, rng, [page.card(name).rect for name in choice.catalog.products])
    for event in events_of(gaze[gaze[:, 0] <= stop_s]):
        workspace.handle(event)
    shown, changes = page.browsing.adaptation, page.browsing.adaptations
    compared = shown.items if shown and shown.kind == "compare" else ()
    return Timing(
        size=choice.size,
        compared=bool(compared),
        held=choice.chosen in compared,
        early=any(change.kind == "compare" and change.t < EARLY_S for change in changes),
        changes=len(changes),
        seconds=stop_s,
        ranked=choice.chosen in page.browsing.candidates[:3],
    )


def unseen_folds(choices: Sequence[Choice]) -> Iterator[tuple[set[int], Parts]]:
    """Groups of people, each with models that were fitted without them."""
    moments, windows = contenders.examples_of(choices), states.examples_of(choices)
    for people in folds_of(choices):
        ranking = ContenderModel(fit_logit([e for e in moments if e.person not in people]))
        classifier = states.fit_examples([e for e in windows if e.person not in people])
        fitted = {"contenders": ranking.to_arrays(), "states": classifier.to_arrays()}
        yield people, {**load_parts(), **fitted}


def report(title: str, timings: Sequence[Timing]) -> None:
    total = Timing(*np.sum(timings, axis=0))
    count = len(timings)
    print(
        f"{title:<14}{count:>7}{total.compared / count:>13.1%}{total.held / total.compared:>9.1%}"
        f"{total.early / count:>9.1%}{total.seconds / total.changes:>14.1f}"
        f"{total.ranked / count:>12.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of human recordings")
    choices, rng = read_choices(parser.parse_args().data), np.random.default_rng(1)
    timings = [
        play(choice, parts, rng)
        for people, parts in unseen_folds(choices)
        for choice in choices
        if choice.person in people and choice.end_s >= LEAST_S
    ]
    print(f"human choices of {LEAST_S:g} s or more, simulated trackers, unseen people")
    print("products      choices  on the page  held it    early  s per change  candidates")
    report("9, 16 and 25", [each for each in timings if each.size <= 25])
    for size in sorted({each.size for each in timings}):
        report(str(size), [each for each in timings if each.size == size])


if __name__ == "__main__":
    main()
