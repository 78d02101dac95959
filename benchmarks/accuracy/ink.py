"""Scores the gestures on ink: python -m benchmarks.accuracy.ink DATA

People's strokes are played on an empty canvas through a whole workspace. The scribbles, the shading
and the holds that are meant to pick something up are made up.
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.random import Generator

from gazepen.demo.models import new_workspace
from gazepen.engine.numeric.samples import Samples, bounds_of
from gazepen.engine.workspace.events import Pen
from gazepen.engine.workspace.script.header import header_for
from gazepen.engine.workspace.workspace import Workspace

from .. import sized
from . import scribbles
from .recordings import CHARACTERS, INK, Drawing, log_uniform, read_drawings
from .scripts import MIDDLE, SCREEN, on_stage, percent, print_table

WORDS = sized(300, 3)
MOST_DRAWINGS = sized(10_000, 5)
LETTERS = (2, 7)


def played(strokes: Iterable[Samples], on: Workspace | None = None) -> Workspace:
    workspace = on or new_workspace(header_for(SCREEN))
    for pen in strokes:
        rows = pen.tolist()
        workspace.handle(Pen(rows[0][0], "down", *rows[0][1:]))
        for t, x, y in rows[1:]:
            workspace.handle(Pen(t, "move", x, y))
        workspace.handle(Pen(rows[-1][0], "up", *rows[-1][1:]))
    return workspace


def ids_on(workspace: Workspace) -> set[int]:
    return {ink.id for ink in workspace.document.ink()}


def page_of_words(letters: list[Drawing], rng: Generator) -> tuple[list[Samples], int]:
    """Words above, beside and below a last one, and how many strokes that last one has."""
    height, strokes, last = log_uniform(scribbles.LETTER_PX, rng), [], []
    for across, down in ((0, -1.7), (0, 1.7), (-1, 0), (0, 0)):
        chosen = [
            letters[at].strokes for at in rng.integers(len(letters), size=rng.integers(*LETTERS))
        ]
        start_s = strokes[-1][-1, 0] + 0.6 if strokes else 0
        last = scribbles.word(chosen, (MIDDLE[0], MIDDLE[1] + down * height), height, start_s)
        shift = across * (bounds_of(np.concatenate(last)).width + height)
        strokes += [pen + np.array([0, shift, 0]) for pen in last]
    return strokes, len(last)


def is_erased(kind: str, letters: list[Drawing], rng: Generator) -> tuple[bool, bool]:
    """Whether the whole word and nothing else has gone, and whether erasing was offered."""
    strokes, count = page_of_words(letters, rng)
    box = bounds_of(np.concatenate(strokes[-count:]))
    others = ids_on(workspace := played(strokes[:-count]))
    scribble = scribbles.scribble(kind, box, strokes[-1][-1, 0] + 1, rng)
    reading = played([*strokes[-count:], scribble], workspace).readings[-1]
    return ids_on(workspace) == others, "erase" in (reading.outcome, *reading.offered)


def is_picked_up(letters: list[Drawing], rng: Generator) -> bool:
    """Whether a hold in the middle of a word and a pull take that word, whole and alone."""
    strokes, count = page_of_words(letters, rng)
    x, y = bounds_of(np.concatenate(strokes[-count:])).centre
    t = strokes[-1][-1, 0] + 4
    pull = np.vstack([(t, x, y), np.linspace((t + 0.9, x, y), (t + 1.5, x + 300, y + 200), 36)])
    others = ids_on(workspace := played(strokes[:-count]))
    subject = played([*strokes[-count:], pull], workspace).readings[-1].effect.subject
    return subject is not None and set(subject.ink) == ids_on(workspace) - others


def report(drawings: list[Drawing]) -> None:
    rng = np.random.default_rng(1)
    letters = [drawing for drawing in drawings if drawing.source == CHARACTERS]
    rows = []
    for kind in scribbles.KINDS:
        exact, offered = zip(*(is_erased(kind, letters, rng) for _ in range(WORDS)), strict=True)
        rows.append([kind, percent(exact), percent(offered)])
    print_table("Scribbles", ["", "Erases the word and no more", "Erases or offers to"], rows)
    print("A hold takes the word:", percent(is_picked_up(letters, rng) for _ in range(WORDS)), "\n")

    sets = {
        source.title: [on_stage(each, rng) for each in drawings if each.source == source]
        for source in INK
    }
    sets["Shading, made up"] = [scribbles.shaded_figure(MIDDLE, rng) for _ in range(WORDS)]
    rows = []
    for title, staged in sets.items():
        readings = [each for pens in staged[:MOST_DRAWINGS] for each in played(pens).readings]
        others = Counter(str(each.outcome) for each in readings if each.outcome != "draw")
        wrong = percent((each.outcome != "draw" for each in readings), 2)
        kinds = ", ".join(f"{count} {outcome}" for outcome, count in others.most_common())
        chips = percent(bool(each.offered) for each in readings)
        rows.append([title, f"{len(readings):,}", wrong, kinds, chips])
    print_table(
        "On empty canvas", ["", "Strokes", "Do not draw", "Which are", "Raise a chip"], rows
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public recordings")
    report(read_drawings(parser.parse_args().data))
