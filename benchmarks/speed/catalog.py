"""Shopping in the largest catalog: python -m benchmarks.speed.catalog

Each frame takes its events and is drawn, with pictures decoded meanwhile, as in the window.
"""

import gc
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from benchmarks import sized
from gazepen.demo.models import new_workspace
from gazepen.demo.panes.workspace import WorkspacePane
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.catalog.products import Product
from gazepen.engine.eyes.gaze.saccades import warm_up
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.browsing import Shopper, browse
from gazepen.engine.simulation.stream import events_of
from gazepen.engine.simulation.tracker import Tracker
from gazepen.engine.workspace.events import Do, Event
from gazepen.engine.workspace.events.actions import Action, Wheel
from gazepen.engine.workspace.events.catalog_actions import (
    Filter,
    Jump,
    ProductAction,
    Search,
    Sort,
)
from gazepen.engine.workspace.script.header import header_for

PRODUCTS = sized(20_000, 60)
PHOTOS, PHOTO_PX = sized(500, 2), (1200, 900)
CATEGORIES = 20
SCREENS = (Screen(1920, 1080), Screen(2560, 1440, 7.6))
FRAMES = sized(120, 3)
FRAME_S = 1 / 60
IDLE_FRAMES = sized(5, 0)
LOOKING_S, FRAMES_OF_GAZE = sized((12.0, 120), (3.0, 3))


def made_up_products(folder: Path) -> tuple[Product, ...]:
    rng = np.random.default_rng(0)
    for number in range(PHOTOS):
        colours = rng.integers(256, size=(9, 12, 3), dtype=np.uint8)
        Image.fromarray(colours).resize(PHOTO_PX).save(folder / f"{number}.jpg")
    return tuple(
        Product(
            f"Product {number}",
            f"Category {number % CATEGORIES}",
            f"${rng.integers(1, 2000)}",
            f"Number {number} of a long line of things, each with words of its own",
            str(folder / f"{number // CATEGORIES % PHOTOS}.jpg"),
            tuple((name, str(rng.integers(30))) for name in ("Width", "Depth", "Weight")),
        )
        for number in range(PRODUCTS)
    )


class Shopping:
    """A live window on a catalog, without a display."""

    def __init__(self, products: tuple[Product, ...], screen: Screen) -> None:
        self.workspace = new_workspace(header_for(screen, page="catalog", catalog=products))
        self.stack = PaneStack(screen, live=True)
        self.stack.open(WorkspacePane(self.stack, self.workspace, self.workspace.handle))
        self._surface = pygame.Surface((screen.width_px, screen.height_px), depth=32)
        self.time([[]] * sized(30, 1))
        gc.freeze()

    def time(self, frames: Iterable[list[Event]]) -> np.ndarray:
        """For each frame, in milliseconds: its events, the whole of it, and the thread's CPU."""
        times = []
        for events in frames:
            start_s, thread_s = time.perf_counter(), time.thread_time()
            for event in events:
                self.stack.handle(event)
            answer_s = time.perf_counter() - start_s
            self.stack.draw(self._surface)
            times.append([answer_s, time.perf_counter() - start_s, time.thread_time() - thread_s])
            time.sleep(max(FRAME_S - times[-1][1], 0))
        return 1000 * np.array(times)

    def doing(self, actions: Iterable[Action], idle: int = IDLE_FRAMES) -> Iterator[list[Event]]:
        for action in actions:
            yield [Do(self.stack.now + FRAME_S, action)]
            yield from [[]] * idle

    def looking(self) -> Iterator[list[Event]]:
        """Through all three states, with several frames' gaze to a frame."""
        page, screen, rng = self.workspace.catalog, self.stack.screen, np.random.default_rng(0)
        for state in "input", "decision", "free-viewing":
            gaze = browse(
                Shopper(), state, page.catalog, page.regions(), screen, LOOKING_S, rng
            ).gaze
            recorded = Tracker().record(gaze + np.array([self.stack.now, 0, 0]), screen, rng)
            yield from map(events_of, np.array_split(recorded, FRAMES_OF_GAZE))

    def tasks(self) -> Iterator[tuple[str, Iterator[list[Event]]]]:
        screen, typed = self.stack.screen, "long product 123"
        for name, speed_pt in ("scroll", 40), ("fling", 600):
            turn = Wheel(screen.rect.centre, 0, -speed_pt * screen.px_per_pt)
            yield name, self.doing([turn] * FRAMES, idle=0)
        yield "search", self.doing(Search(typed[:end]) for end in [*range(len(typed) + 1), 0])
        widths = [Filter(100, 1000 + 50 * n, {"Width": (str(n), "7")}) for n in range(10)]
        yield "filter", self.doing([*widths, Filter()])
        yield "sort", self.doing([Sort("price"), Sort("name", True), Sort("price", True), Sort()])
        yield "jump", self.doing(Jump(f"Category {number}") for number in range(0, CATEGORIES, 2))
        yield "gaze", self.looking()
        kept = [ProductAction("shortlist", f"Product {number}") for number in range(12)]
        yield "shortlist", self.doing([*kept, ProductAction("compare"), ProductAction("browse")])


def main() -> None:
    warm_up()
    print("    window       task  answer ms: worst  frame ms: median  worst  CPU ms: worst")
    with tempfile.TemporaryDirectory() as folder:
        products = made_up_products(Path(folder))
        for screen in sized(SCREENS, SCREENS[:1]):
            shopping = Shopping(products, screen)
            for name, frames in shopping.tasks():
                answer, frame, thread = shopping.time(frames).T
                print(
                    f"{f'{screen.width_px}x{screen.height_px}':>10}{name:>11}{answer.max():18.1f}"
                    f"{np.median(frame):18.1f}{frame.max():7.1f}{thread.max():15.1f}"
                )
            while shopping.stack.pictures.busy:  # Its files are about to be removed.
                shopping.time([[]])


if __name__ == "__main__":
    main()
