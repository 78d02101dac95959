"""1080p frames on a near-empty canvas and on two large ones: python -m benchmarks.speed.canvas

A frame is the handling of its events and the drawing that follows, with saving going on.
"""

import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import ArrayLike

from benchmarks import sized
from gazepen.demo.panes.workspace import WorkspacePane
from gazepen.demo.studio.open_document import OpenDocument
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.document.document import Document
from gazepen.engine.document.objects import Note
from gazepen.engine.numeric.geometry import Point, Rect
from gazepen.engine.numeric.paths import evenly_spaced
from gazepen.engine.workspace.events import Do, Event, Gaze, Tick, Touch
from gazepen.engine.workspace.events.actions import (
    Action,
    Arrange,
    Crop,
    Edit,
    Erase,
    Pan,
    Paste,
    Select,
    SetBackground,
    Use,
    Zoom,
)
from gazepen.engine.workspace.script.header import header_for

from .timing import as_in_the_window
from .workloads import RATE_HZ, SCREEN, handwriting, sketchbook, stroke_events

STROKES, PICTURES = sized((10_000, 100), (30, 1))
DOCUMENTS = {
    "near-empty": (3, 0, SCREEN.rect),
    "spread out": (STROKES, PICTURES, Rect(-4000, -2500, 10_000, 6000)),
    "all in view": (STROKES, PICTURES, SCREEN.rect),
}
REPEATS = sized(2, 1)
MOST_STROKES, LONGEST_NOTE = sized((100_000, 100_000), (100, 500))
LOOP = [(800, 150), (1150, 150), (1150, 400), (800, 400), (800, 155)]

Work = Callable[[float], Iterable[Event]]


def inking(t: float) -> Iterator[Event]:
    return stroke_events(handwriting(np.random.default_rng(0), (400, 450), 2, t), (400, 450))


def pulling(start: Point, end: Point) -> Work:
    return lambda t: stroke_events(np.linspace((t, *start), (t + 1, *end), RATE_HZ), end)


def doing(*actions: Action) -> Work:
    return lambda t: [Do(t + place / RATE_HZ, action) for place, action in enumerate(actions)]


def through(*points: Point) -> Work:
    path = evenly_spaced(np.array(points) @ (1, 1j), RATE_HZ)
    return lambda t: stroke_events(
        np.column_stack([np.linspace(t, t + 1, RATE_HZ), path.real, path.imag])
    )


def then(*works: Work) -> Work:
    return lambda t: [event for place, work in enumerate(works) for event in work(t + 1.5 * place)]


def erasing(erase: Erase) -> Work:
    sweep = through((200, 200), (1700, 900))
    return then(doing(Use(tool="eraser", erase=erase)), sweep, doing(Edit("undo"), Use(tool="pen")))


def lassoing(loop: list[Point], *works: Work) -> Work:
    return then(
        doing(Use(tool="lasso")), through(*loop), *works, doing(Edit("deselect"), Use(tool="pen"))
    )


def pinching(t: float) -> Iterator[Event]:
    spreads = [*range(100, 200, 4), *range(200, 99, -4)]
    for place, spread in enumerate(spreads):
        phase = "down" if place == 0 else "up" if place == len(spreads) - 1 else "move"
        for side in (-1, 1):
            yield Touch(t + place / RATE_HZ, phase, side, 960 + side * spread, 540)


UNDO = Edit("undo")
ZOOMING = doing(*[Zoom(0.9)] * 15, *[Zoom(1 / 0.9)] * 30, *[Zoom(0.9)] * 15)
WORK: dict[str, Work] = {
    "inking": inking,
    "dragging": pulling((500, 500), (1000, 700)),
    "scrolling": pulling((1350, 750), (1350, 250)),
    "undo, redo": doing(*[UNDO] * 3, *[Edit("redo")] * 3, *[UNDO] * 3),
    "panning": doing(*[Pan(30, 12)] * 20, *[Pan(-30, -12)] * 20),
    "erasing": erasing("stroke"),
    "erasing parts": erasing("part"),
    "zooming": ZOOMING,
    "pinching": pinching,
    "lasso and move": lassoing(LOOP, through((980, 270), (1300, 700)), doing(UNDO)),
    "turn, colour, paste": lassoing(
        LOOP,
        doing(Arrange(degrees=30), UNDO, Use(colour="red"), UNDO, Edit("copy"), Paste(), UNDO),
    ),
    "move everything": doing(Edit("select-all"), Arrange(30), UNDO, Edit("deselect")),
    "turned picture": then(
        doing(Select(("picture",)), Crop(0.1), Arrange(degrees=30), Edit("deselect")),
        inking,
        doing(*[UNDO] * 3),
    ),
    "on dotted paper": then(doing(SetBackground("dotted", "a4")), ZOOMING, doing(UNDO)),
}


class Bench:
    def __init__(self, document: Document, path: Path) -> None:
        self.session = OpenDocument(header_for(SCREEN).holding(document), path, None, "default")
        self.session.autosave.flush()
        self._stack = PaneStack(SCREEN, live=True)
        self._stack.open(WorkspacePane(self._stack, self.session.workspace, self.session.send))
        self._surface = pygame.Surface((SCREEN.width_px, SCREEN.height_px), depth=32)

    def frames_ms(self, work: Work) -> list[float]:
        stack, frames = self._stack, []
        self._settle()
        start_s = time.perf_counter()
        for number, event in enumerate(list(work(stack.now))):
            stack.handle(event)
            if not isinstance(event, Gaze) and number % sized(1, 25) == 0:
                stack.draw(self._surface)
                frames.append(1000 * (time.perf_counter() - start_s))
                time.sleep(0.002)
                start_s = time.perf_counter()
        return frames

    def _settle(self) -> None:
        self._stack.handle(Tick(self._stack.now + 10))
        while self._stack.frame_due_s < self._stack.now + 1:
            self._stack.draw(self._surface)


def main() -> None:
    as_in_the_window()
    print(f"{'ms: median, p99, worst':24}" + "".join(f"{name:>24}" for name in DOCUMENTS))
    with tempfile.TemporaryDirectory() as folder:
        benches = [
            Bench(sketchbook(*sizes), Path(folder, name)) for name, sizes in DOCUMENTS.items()
        ]
        rounds = [
            {name: [bench.frames_ms(work) for bench in benches] for name, work in WORK.items()}
            for _ in range(REPEATS)
        ]
        for name in WORK:
            print_row(name, np.concatenate([each[name] for each in rounds], axis=1))
        for bench in benches:
            bench.session.close()
        whole = [(100, 20), (1900, 20), (1900, 1060), (100, 1060), (100, 25)]
        note = Note(
            "note", Rect(300, 0, 900, 30_000), "Some words of a note. " * (LONGEST_NOTE // 22)
        )
        extremes = {
            "lasso, 100,000 strokes": (sketchbook(MOST_STROKES, 0, SCREEN.rect), lassoing(whole)),
            "zoom, the longest note": (Document([note]), ZOOMING),
        }
        for name, (document, work) in extremes.items():
            bench = Bench(document, Path(folder, name))
            print_row(name, [bench.frames_ms(work)])
            bench.session.close()


def print_row(name: str, frames_ms: ArrayLike) -> None:
    figures = np.percentile(frames_ms, [50, 99, 100], axis=1).T
    print(f"{name:24}" + "".join("{:12.1f}{:6.1f}{:6.1f}".format(*row) for row in figures))


if __name__ == "__main__":
    main()
