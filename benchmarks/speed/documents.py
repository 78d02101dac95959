"""The longest turn of the window in each job on documents, with 10,000 strokes and 100 photographs.

It uses the clipboard, so give it a display of its own, as `xvfb-run` does.
"""

import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import copykitten
import pygame

from benchmarks import sized
from gazepen.demo.storage.settings import Settings
from gazepen.demo.studio.editor import Opening
from gazepen.demo.studio.studio import Studio
from gazepen.demo.window.window import open_window
from gazepen.engine.document.document import Document
from gazepen.engine.document.store import write_document
from gazepen.engine.numeric.geometry import Frame, Rect
from gazepen.engine.workspace.events import Key

from .timing import as_in_the_window
from .workloads import sketchbook

PHOTOGRAPHS_ADDED = sized(20, 1)


def measure(studio: Studio, name: str, start: Callable[[], object]) -> None:
    """Turns the window until the job is done and nothing more is to be drawn."""
    window, stack = studio.editor.window, studio.editor.stack
    began_s = time.perf_counter()
    start()
    turns_s = [time.perf_counter() - began_s]
    while len(turns_s) < 3 or studio.busy or stack.frame_due_s < stack.now + 0.05:
        before_s = time.perf_counter()
        window.turn()
        turns_s.append(time.perf_counter() - before_s)
        time.sleep(0.001)
    print(f"| {name} | {time.perf_counter() - began_s:.2f} s | {1000 * max(turns_s):.0f} ms |")
    studio.editor.autosave.settle()


def main(folder: Path) -> None:
    os.environ["GAZEPEN_HOME"] = str(folder)
    document, path = (
        sketchbook(*sized((10_000, 100), (20, 1)), Rect(0, 0, 12_000, 8000)),
        folder / "large.gazepen",
    )
    write_document(path, document, Frame())
    photographs = [folder / f"{number}.jpg" for number in range(PHOTOGRAPHS_ADDED)]
    for file, item in zip(photographs, document.stacked, strict=False):
        file.write_bytes(item.content or b"")
    with open_window(Settings(window=(1280, 720))) as window:
        studio = Studio(window, Opening(Document()))
        window.stack.open(studio)
        as_in_the_window()
        screenshot = window.stack.draw(pygame.Surface((1920, 1080)))
        copykitten.copy_image(pygame.image.tobytes(screenshot, "RGBA"), *screenshot.size)

        def key(*keys: str) -> None:
            for each in keys:
                window.stack.handle(Key(window.stack.now, each))

        print("| Job | In all | Longest turn |\n|---|---|---|")
        for name, start in {
            "Opening it": partial(studio.documents.open, path),
            "Its thumbnail": partial(key, "ctrl+o"),
            "Pasting a 1080p screenshot": partial(key, "escape", "ctrl+v"),
            "Copying that": partial(key, "ctrl+c"),
            "Pasting the copy": partial(key, "ctrl+v"),
            "Copying everything": partial(key, "ctrl+a", "ctrl+c"),
            "Pasting that in a new document": partial(key, "ctrl+n", "ctrl+v"),
            f"Adding {PHOTOGRAPHS_ADDED} photographs": partial(
                studio.adding.add_files, photographs
            ),
        }.items():
            measure(studio, name, start)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
