"""1080p frames on a near-empty canvas and on two large ones: python -m benchmarks.speed.canvas

A frame is the handling of its events and the drawing that follows, with saving going on.
"""

import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
import pygame

from gazepen.demo import warmup
from gazepen.demo.screens.workspace import WorkspaceScreen
from gazepen.demo.studio.open_document import Session
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.document.document import Document
from gazepen.engine.events import Do, Event, Gaze, Tick
from gazepen.engine.events.actions import Action, Edit, Pan, Use, Zoom
from gazepen.engine.numeric.geometry import Point, Rect
from gazepen.engine.script.header import header_for

from .workloads import RATE_HZ, SCREEN, handwriting, sketchbook, stroke_events

STROKES, PICTURES = 10_000, 100
DOCUMENTS = {
    "near-empty": (3, 0, SCREEN.rect),
    "spread out": (STROKES, PICTURES, Rect(-4000, -2500, 10_000, 6000)),
    "all in view": (STROKES, PICTURES, SCREEN.rect),
}
REPEATS = 4

Work = Callable[[float], Iterable[Event]]


def inking(t: float) -> Iterator[Event]:
    return stroke_events(handwriting(np.random.default_rng(0), (400, 450), 2, t), (400, 450))


def pulling(start: Point, end: Point) -> Work:
    return lambda t: stroke_events(np.linspace((t, *start), (t + 1, *end), RATE_HZ), end)


def doing(*actions: Action) -> Work:
    return lambda t: [Do(t + place / RATE_HZ, action) for place, action in enumerate(actions)]


def erasing(t: float) -> Iterator[Event]:
    yield Do(t, Use(tool="eraser"))
    yield from stroke_events(np.linspace((t, 200, 200), (t + 1, 1700, 900), RATE_HZ))
    yield from doing(Edit("undo"), Use(tool="pen"))(t + 1)


WORK: dict[str, Work] = {
    "inking": inking,
    "dragging": pulling((500, 500), (1000, 700)),
    "scrolling": pulling((1350, 750), (1350, 250)),
    "undo, redo": doing(*[Edit("undo")] * 3, *[Edit("redo")] * 3, *[Edit("undo")] * 3),
    "panning": doing(*[Pan(30, 12)] * 20, *[Pan(-30, -12)] * 20),
    "erasing": erasing,
    "zooming": doing(*[Zoom(0.9)] * 15, *[Zoom(1 / 0.9)] * 30, *[Zoom(0.9)] * 15),
}


class Bench:
    def __init__(self, document: Document, path: Path) -> None:
        self.session = Session(header_for(SCREEN).holding(document), path, None, "default")
        self.session.autosave.flush()
        self._stack = PaneStack(SCREEN, live=True)
        self._stack.open(WorkspaceScreen(self._stack, self.session.workspace, self.session.send))
        self._surface = pygame.Surface((SCREEN.width_px, SCREEN.height_px), depth=32)

    def frames_ms(self, work: Work) -> list[float]:
        stack, frames = self._stack, []
        self._settle()
        start_s = time.perf_counter()
        for event in list(work(stack.now)):
            stack.handle(event)
            if not isinstance(event, Gaze):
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
    warmup.wait(warmup.ink, warmup.gaze)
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
            frames = np.concatenate([each[name] for each in rounds], axis=1)
            figures = np.percentile(frames, [50, 99, 100], axis=1).T
            print(f"{name:24}" + "".join("{:12.1f}{:6.1f}{:6.1f}".format(*row) for row in figures))
        for bench in benches:
            bench.session.close()


if __name__ == "__main__":
    main()
