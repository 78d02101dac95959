"""Plays strokes and gaze through a workspace, as a replayed script does."""

import math

import numpy as np
from numpy.random import Generator

from gazepen.engine.document.objects import Picture
from gazepen.engine.document.objects.base import CanvasObject
from gazepen.engine.files.models import Parts
from gazepen.engine.intent.profile import Profile
from gazepen.engine.intent.stroke import Intent
from gazepen.engine.numeric.geometry import Point, Rect
from gazepen.engine.numeric.samples import NO_SAMPLES, Samples
from gazepen.engine.screen import Screen
from gazepen.engine.script.header import header_for
from gazepen.engine.simulation.stream import events_of
from gazepen.engine.workspace.workspace import Workspace
from gazepen.engine.workspace.writing import Reading

from .recordings import DIAGONAL_PX, DRAGS, Drawing, log_uniform, staged, turned

SCREEN = Screen()
MIDDLE = SCREEN.rect.centre
PICTURE = Picture("a", Rect.around(MIDDLE, 1080, 1020))
"""So large that every stroke of a drawing begins on it."""


def on_stage(
    drawing: Drawing, rng: Generator, start: Point = MIDDLE, heading: float | None = None
) -> list[Samples]:
    """At a random size. A drag is turned to `heading`, or else to any angle."""
    strokes = drawing.strokes
    if drawing.source == DRAGS:
        strokes = [turned(strokes[0], rng.uniform(0, math.tau) if heading is None else heading)]
    return staged(strokes, log_uniform(DIAGONAL_PX, rng), start)


def play(
    parts: Parts,
    strokes: list[Samples],
    gaze: Samples = NO_SAMPLES,
    item: CanvasObject = PICTURE,
    **settings: Profile | float,
) -> Workspace:
    workspace = Workspace(header_for(SCREEN, objects=(item,), **settings), parts)
    for event in events_of(gaze, strokes):
        workspace.handle(event)
    workspace.finish()
    return workspace


def is_command(reading: Reading) -> bool:
    return (reading.corrected or reading.outcome) not in (Intent.DRAW, "tap")


def print_table(title: str, columns: list[str], rows: list[list[str]]) -> None:
    """In Markdown, as the docs show it."""
    lines = [columns, ["---"] * len(columns), *rows]
    print(title, "", *(f"| {' | '.join(line)} |" for line in lines), "", sep="\n", flush=True)


def percent(flags: list[bool]) -> str:
    return f"{np.mean(flags):.1%}" if flags else ""
