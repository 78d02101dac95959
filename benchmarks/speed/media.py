"""Exports, long PDFs and long notes: python -m benchmarks.speed.media [exports|stroke|frames]

Commands are timed as whole processes, start-up included.
"""

import io
import sys
import tempfile
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np
import pikepdf
import psutil
import pygame
from PIL import Image

from benchmarks import sized
from gazepen.demo.dialogs.export import ExportProgress
from gazepen.demo.export import SUFFIXES, exporting
from gazepen.demo.panes.workspace import WorkspacePane
from gazepen.demo.ui.theme import LIGHT
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.document.document import Document
from gazepen.engine.document.ink import CANVAS, Ink, Nib
from gazepen.engine.document.store import write_document
from gazepen.engine.files.shipped import load_parts
from gazepen.engine.numeric.geometry import Frame, Rect
from gazepen.engine.workspace.events import Do
from gazepen.engine.workspace.events.actions import Action, Add, Wheel, Zoom
from gazepen.engine.workspace.script.header import header_for
from gazepen.engine.workspace.workspace import Workspace

from .timing import as_in_the_window, command, write_bytecode
from .workloads import RATE_HZ, SCREEN, handwriting, sketchbook

PAGES = sized(500, 3)
ROUNDS = sized(3, 1)


def large_document() -> Document:
    return sketchbook(*sized((10_000, 100), (20, 1)), Rect(0, 0, 8000, 8000))


def export_s(document: Document, folder: Path) -> np.ndarray:
    """The least seconds for each format."""
    path = folder / "document.gazepen"
    write_document(path, document, Frame())
    runs = [partial(command, "export", path, path.with_suffix(suffix)) for suffix in SUFFIXES]
    return np.min([[run().seconds for run in runs] for _ in range(ROUNDS)], axis=0)


def exports(folder: Path) -> None:
    for suffix, seconds in zip(SUFFIXES, export_s(large_document(), folder), strict=True):
        print(f"10,000 strokes and 100 photographs as {suffix}: {seconds:.2f} s")


def stroke(folder: Path) -> None:
    pen = handwriting(np.random.default_rng(0), (500, 500), 60)
    one_s, sixty_s = (
        export_s(
            Document(
                Ink.written(id, CANVAS, Nib(), part, SCREEN.px_per_mm)
                for id, part in enumerate(np.split(pen, count))
            ),
            folder,
        )
        for count in (1, 60)
    )
    for suffix, seconds, ratio in zip(SUFFIXES, one_s, one_s / sixty_s, strict=True):
        print(f"one 60 s stroke as {suffix}: {seconds:.2f} s, {ratio:.2f}× the same ink in sixty")


def prose(characters: int) -> str:
    """Made-up words, few of which come twice."""
    letters = np.random.default_rng(0).choice([*"etaoinshrdlucmfwyp", *"   "], characters)
    return "".join(letters)


def scanned_book() -> bytes:
    """Each page has a scan of its own, and sixty lines of text."""
    pdf, rng = pikepdf.new(), np.random.default_rng(0)
    name, words = pikepdf.Name, prose(6000)
    font = pikepdf.Dictionary(Type=name.Font, Subtype=name.Type1, BaseFont=name.Helvetica)
    lines = "".join(f"({words[at : at + 100]}) '" for at in range(0, 6000, 100))
    blots = Image.fromarray(rng.integers(200, 256, (90, 60, 3), np.uint8))
    blots.resize((1240, 1754)).save(scan := io.BytesIO(), "JPEG", quality=85)
    for _ in range(PAGES):
        image = pdf.make_stream(scan.getvalue(), Subtype=name.Image, Filter=name.DCTDecode)
        image.Width, image.Height, image.BitsPerComponent = 1240, 1754, 8
        image.ColorSpace = name.DeviceRGB
        page = pdf.add_blank_page(page_size=(595, 842))
        page.obj.Resources = {"/Font": {"/F": font}, "/XObject": {"/I": image}}
        drawing = f"q 595 0 0 842 0 0 cm /I Do Q BT /F 10 Tf 12 TL 50 800 Td {lines} ET"
        page.obj.Contents = pdf.make_stream(drawing.encode())
    pdf.save(file := io.BytesIO())
    return file.getvalue()


class Frames:
    """A live 1080p window on a document, without a display."""

    def __init__(self, document: Document) -> None:
        self.stack = PaneStack(SCREEN, live=True)
        workspace = Workspace(header_for(SCREEN).holding(document), load_parts())
        self._surface = pygame.Surface((SCREEN.width_px, SCREEN.height_px), depth=32)
        self.stack.open(WorkspacePane(self.stack, workspace, workspace.handle))
        self.until_settled()

    def of(self, actions: Iterable[Action | None]) -> list[float]:
        """The milliseconds that each takes to handle and draw, at the pen's rate."""
        frames = []
        for action in actions:
            start_s = time.perf_counter()
            if action:
                self.stack.handle(Do(self.stack.now + 1 / RATE_HZ, action))
            self.stack.draw(self._surface)
            frames.append(1000 * (time.perf_counter() - start_s))
            time.sleep(max(1 / RATE_HZ - frames[-1] / 1000, 0))
        return frames

    def until_settled(self) -> list[float]:
        frames = self.of([None])
        while self.stack.frame_due_s < self.stack.now + 0.05:
            frames += self.of([None])
        return frames


def report(work: str, frames_ms: list[float]) -> None:
    median, high, worst = np.percentile(frames_ms, [50, 99, 100])
    print(f"{work}: frames take {median:.1f} ms, {high:.1f} at p99 and {worst:.1f} at worst")


def memory_mb() -> int:
    return psutil.Process().memory_info().rss >> 20


def frames(folder: Path) -> None:
    as_in_the_window()
    book, window = scanned_book(), Frames(Document())
    start_s, before_mb = time.perf_counter(), memory_mb()
    window.of([Add("pdf", content=book)])
    window.until_settled()
    print(f"{PAGES} pages, {len(book) >> 20} MB: sharp in {time.perf_counter() - start_s:.2f} s")
    report("scrolling it", window.of([Wheel(SCREEN.rect.centre, 0, -40)] * sized(400, 4)))
    report("and to its end", window.of([Wheel(SCREEN.rect.centre, 0, -700)] * 2 * PAGES))
    print(f"it then holds {memory_mb() - before_mb} MB beside the file")
    zooms = ([Zoom(0.9)] * 20 + [Zoom(1 / 0.9)] * 50 + [Zoom(0.9)] * 30)[:: sized(1, 25)]
    report("zooming on it", window.of(zooms) + window.until_settled())

    window = Frames(Document())
    report(
        "adding a note of 100,000 characters", window.of([Add("note", prose(sized(100_000, 500)))])
    )
    report("zooming on it", window.of(zooms) + window.until_settled())

    window = Frames(document := large_document())
    for suffix in SUFFIXES:
        work = exporting(document, folder / f"live{suffix}", LIGHT, None, None)
        window.stack.open(ExportProgress(window.stack, work, lambda: None))
        start_s, frames_ms = time.perf_counter(), window.until_settled()
        report(f"exporting {suffix} in {time.perf_counter() - start_s:.2f} s", frames_ms)


if __name__ == "__main__":
    write_bytecode()
    for job in (exports, stroke, frames):
        if job.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                job(Path(scratch))
