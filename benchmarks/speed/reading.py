"""Reading a long, annotated PDF in a live window: python -m benchmarks.speed.reading

Frames are timed by the CPU time of the window's thread, and by the clock.
"""

import time
from collections.abc import Iterable

import numpy as np
import pygame

from benchmarks import sized
from gazepen.demo import background
from gazepen.demo.panes.workspace import WorkspacePane
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.document.document import Document, Entity
from gazepen.engine.document.ink import Ink, Nib
from gazepen.engine.document.objects import Note, Pdf
from gazepen.engine.document.objects.base import Host
from gazepen.engine.files.shipped import load_parts
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.workspace.events import Do, Event, Pen, Tick
from gazepen.engine.workspace.events.actions import Action, AddPage, Go, Turn, Wheel, Zoom
from gazepen.engine.workspace.script.header import header_for
from gazepen.engine.workspace.workspace import Workspace

from .timing import as_in_the_window
from .workloads import RATE_HZ, SCREEN, book, handwriting

PAGES = sized(1000, 12)
STROKES_A_PAGE = 10
PAGES_A_NOTE = 5
STEPS = sized(200, 4)


def marks_on(pdf: Pdf) -> Iterable[Entity]:
    rng = np.random.default_rng(0)
    for index in range(PAGES):
        page = pdf.page_rect(index)
        for count in range(STROKES_A_PAGE):
            pen = handwriting(rng, (rng.uniform(0, page.width), page.y + 100 * count + 50), 0.5)
            yield Ink.written(index * STROKES_A_PAGE + count, pdf.id, Nib(), pen, 2)
        if index % PAGES_A_NOTE == 0:
            rect = pdf.frame.rect(Rect(page.right - 60, page.y + 200, 130, 70))
            yield Note(f"note-{index}", rect, "A remark", scale=0.5, host=Host.on(pdf))


class Reader:
    """A live 1080p window on a document, without a display."""

    def __init__(self, document: Document) -> None:
        self.stack = PaneStack(SCREEN, live=True)
        self.workspace = workspace = Workspace(header_for(SCREEN).holding(document), load_parts())
        self.stack.open(WorkspacePane(self.stack, workspace, workspace.handle))
        self._surface = pygame.Surface((SCREEN.width_px, SCREEN.height_px), depth=32)
        self._frames_s: list[tuple[float, float]] = []

    @property
    def soon(self) -> float:
        return self.stack.now + 1 / RATE_HZ

    def frame(self, event: Event) -> None:
        cpu_s, clock_s = time.thread_time(), time.perf_counter()
        self.stack.handle(event)
        self.stack.draw(self._surface)
        self._frames_s.append((time.thread_time() - cpu_s, time.perf_counter() - clock_s))
        time.sleep(max(1 / RATE_HZ - self._frames_s[-1][1], 0))

    def do(self, actions: Iterable[Action]) -> None:
        for action in actions:
            self.frame(Do(self.soon, action))

    def press(self, name: str) -> None:
        at = next(each for each in self.stack.controls.shown if each.name == name).rect.centre
        self.frame(Pen(self.soon, "down", *at))
        self.frame(Pen(self.soon, "up", *at))
        self.settle()

    def flick(self) -> None:
        self.frame(Pen(self.soon + 3, "down", 960, 900, device="pen"))
        for step in range(1, 41):
            self.frame(Pen(self.soon, "move", 960, 900 - 0.4 * step**2, device="pen"))
        self.frame(Pen(self.soon, "up", 960, 260, device="pen"))

    def settle(self) -> None:
        self.frame(Tick(self.soon))
        while self.stack.frame_due_s < self.stack.now + 0.05:
            self.frame(Tick(self.soon))

    def report(self, work: str) -> None:
        self.settle()
        cpu, clock = 1000 * np.percentile(self._frames_s, [50, 99, 100], axis=0).T
        figures = "{:.1f} ms, {:.1f} at p99 and {:.1f} at worst"
        print(f"{work}: CPU {figures.format(*cpu)}; clock {figures.format(*clock)}")
        self._frames_s = []


def main() -> None:
    as_in_the_window()
    data = book(PAGES)
    start_s = time.perf_counter()
    pdf = Pdf.by_itself(data)
    Reader(Document([pdf])).settle()
    print(f"{PAGES} pages: the first is sharp in {time.perf_counter() - start_s:.2f} s")
    reader = Reader(Document([pdf, *marks_on(pdf)]))
    reader.report(f"opening it with {PAGES * STROKES_A_PAGE:,} strokes")
    reader.do([Wheel(SCREEN.rect.centre, 0, -40)] * STEPS)
    reader.report("scrolling")
    for _ in range(sized(3, 1)):
        reader.flick()
        reader.settle()
    reader.report("flicking with the pen")
    reader.do([Turn()] * STEPS)
    reader.report("Page Down, held")
    reader.do(Go(page) for page in np.random.default_rng(0).integers(1, PAGES, STEPS).tolist())
    reader.report("jumping")
    reader.do([Zoom(0.9)] * (STEPS // 10 + 1) + [Zoom(1 / 0.9)] * (STEPS // 10 + 1))
    reader.report("zooming")
    for name in ("Go to page", "Outline", "Thumbnails", "Close"):
        reader.press(name)
    reader.report("thumbnails and outline")
    reader.do([Go(1), AddPage()])
    reader.report("a blank page after the first")
    background.end(0)  # PDFium may still be rendering.


if __name__ == "__main__":
    main()
