"""Frames while scrolling catalogs of photographs: python -m benchmarks.speed.catalog

Every card is new when it comes into view, and its picture is decoded meanwhile, as in the window.
"""

import tempfile
import time
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from gazepen.demo import warmup
from gazepen.demo.models import new_workspace
from gazepen.demo.screens.workspace import WorkspaceScreen
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.catalog.products import Product
from gazepen.engine.events import Do
from gazepen.engine.events.actions import Wheel
from gazepen.engine.screen import Screen
from gazepen.engine.script.header import header_for

PRODUCTS = 1000
CATEGORIES = 20
PHOTO_PX = (1200, 900)
SCREENS = (Screen(1920, 1080), Screen(2560, 1440, 7.6))
SPEEDS_PT = {"steady": 40, "flung": 600}
"""How far the page moves in a frame."""
FRAMES = 300
FRAME_S = 1 / 60


def made_up_products(folder: Path) -> tuple[Product, ...]:
    rng = np.random.default_rng(0)
    products = []
    for number in range(PRODUCTS):
        path = folder / f"{number}.jpg"
        Image.fromarray(rng.integers(256, size=(9, 12, 3), dtype=np.uint8)).resize(PHOTO_PX).save(
            path
        )
        caption = f"Number {number} of a long line of things, each with words of its own"
        attributes = tuple((name, str(rng.integers(1000))) for name in ("Width", "Depth", "Weight"))
        category = f"Category {number % CATEGORIES}"
        products.append(
            Product(f"Product {number}", category, f"${number}", caption, str(path), attributes)
        )
    return tuple(products)


def frame_times_s(
    products: tuple[Product, ...], screen: Screen, speed_pt: int
) -> list[list[float]]:
    """For each frame, the time on the clock and the drawing thread's own."""
    workspace = new_workspace(header_for(screen, page="catalog", catalog=products))
    stack = PaneStack(screen, live=True)
    stack.open(WorkspaceScreen(stack, workspace, workspace.handle))
    surface = pygame.Surface((screen.width_px, screen.height_px), depth=32)
    stack.draw(surface)
    turn = Wheel(screen.rect.centre, 0, -speed_pt * screen.px_per_pt)
    times: list[list[float]] = []
    while len(times) < FRAMES and workspace.catalog.scroll < workspace.catalog.layout.max_scroll:
        clock_s, thread_s = time.perf_counter(), time.thread_time()
        stack.handle(Do(len(times) * FRAME_S, turn))
        stack.draw(surface)
        times.append([time.perf_counter() - clock_s, time.thread_time() - thread_s])
        time.sleep(max(FRAME_S - times[-1][0], 0))
    while stack.pictures.busy:  # Or its decoding would slow the next run.
        time.sleep(0.1)
        stack.pictures.collect()
    return times


def main() -> None:
    warmup.wait(warmup.ink, warmup.browsing)
    print("    window  scroll  clock ms: median  worst  CPU ms: median  worst")
    with tempfile.TemporaryDirectory() as folder:
        products = made_up_products(Path(folder))
        for screen in SCREENS:
            for name, speed_pt in SPEEDS_PT.items():
                clock, thread = 1000 * np.transpose(frame_times_s(products, screen, speed_pt))
                print(
                    f"{f'{screen.width_px}×{screen.height_px}':>10}{name:>8}"
                    f"{np.median(clock):18.1f}{clock.max():7.1f}"
                    f"{np.median(thread):16.1f}{thread.max():7.1f}"
                )


if __name__ == "__main__":
    main()
