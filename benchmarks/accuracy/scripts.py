"""Plays strokes and gaze through the stroke reader, as the window and a replayed script do."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.random import Generator

from gazepen.engine import Reading, StrokeReader, Target
from gazepen.engine.files.models import Parts
from gazepen.engine.numeric.geometry import Point, Rect
from gazepen.engine.numeric.samples import NO_SAMPLES, Samples
from gazepen.engine.pen.commands import COMMANDS
from gazepen.engine.pen.prediction.stroke import Device
from gazepen.engine.screen import Screen

from .recordings import DIAGONAL_PX, Drawing, log_uniform, staged, turned

SCREEN = Screen()
MIDDLE = SCREEN.rect.centre
PICTURE = Target(Rect.around(MIDDLE, 1080, 1020))
"""So large that every stroke of a drawing begins on it."""


def on_stage(
    drawing: Drawing, rng: Generator, start: Point = MIDDLE, heading: float | None = None
) -> list[Samples]:
    """At a random size. A drag is turned to `heading`, or else to any angle."""
    strokes = drawing.strokes
    if drawing.source.drags:
        strokes = [turned(strokes[0], rng.uniform(0, math.tau) if heading is None else heading)]
    return staged(strokes, log_uniform(DIAGONAL_PX, rng), start)


def play(
    parts: Parts,
    strokes: list[Samples],
    gaze: Samples = NO_SAMPLES,
    target: Target = PICTURE,
    device: Device | None = None,
    **settings: Any,
) -> list[Reading]:
    return feed(StrokeReader(model=parts, **settings), strokes, gaze, target, device)


def feed(
    reader: StrokeReader,
    strokes: list[Samples],
    gaze: Samples = NO_SAMPLES,
    target: Target = PICTURE,
    device: Device | None = None,
) -> list[Reading]:
    """Gives a reader these strokes and this gaze, and returns all its readings so far."""
    seen = 0
    for pen in strokes:
        arrived = gaze[:, 0].searchsorted(pen[:, 0], "right").tolist()
        for index, (t, x, y) in enumerate(pen.tolist()):
            for gaze_s, *point in gaze[seen : arrived[index]].tolist():
                reader.look(gaze_s, (point[0], point[1]))
            seen = max(seen, arrived[index])
            if index == 0:
                reader.down(t, (x, y), target, device=device)
            else:
                reader.move(t, (x, y))
        reader.up(t, (x, y))
    return reader.readings


def is_command(reading: Reading) -> bool:
    return reading.outcome in COMMANDS


def is_within_a_tap(reading: Reading) -> bool:
    """Whether a command ran or was offered."""
    return is_command(reading) or any(intent in COMMANDS for intent in reading.offered)


def print_table(title: str, columns: list[str], rows: list[list[str]]) -> None:
    """In Markdown, as the docs show it."""
    lines = [columns, ["---"] * len(columns), *rows]
    print(title, "", *(f"| {' | '.join(line)} |" for line in lines), "", sep="\n", flush=True)


def percent(flags: Iterable[bool], decimals: int = 1) -> str:
    listed = list(flags)
    return f"{np.mean(listed):.{decimals}%}" if listed else ""
