"""Made-up handwriting, documents and scripts to time things on."""

import gzip
import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pikepdf
from numpy.random import Generator
from PIL import Image

from gazepen.engine.document.document import Document
from gazepen.engine.document.ink import CANVAS, Ink, Nib
from gazepen.engine.document.objects import ListBox, Picture
from gazepen.engine.document.store import write_document
from gazepen.engine.numeric.geometry import Frame, Point, Rect
from gazepen.engine.numeric.samples import Samples
from gazepen.engine.screen import Screen
from gazepen.engine.workspace.events import Event, Gaze, Pen, Phase

SCREEN = Screen(1920, 1080)
RATE_HZ = 120
TARGETS = (
    Picture("picture", Rect(300, 300, 480, 360), z=1000),
    ListBox("list", Rect(1200, 200, 320, 600), z=1001).with_default_content(),
)


def handwriting(rng: Generator, start: Point, seconds: float, down_s: float = 0) -> Samples:
    """Loops that wander to and fro, in whole pixels."""
    t = np.arange(0, seconds, 1 / RATE_HZ)
    turn = 2 * np.pi * rng.uniform(2, 4) * t + rng.uniform(0, 2 * np.pi)
    size = rng.uniform(6, 18)
    x = size * np.sin(turn) + 120 * np.sin(t / 2)
    y = size * np.cos(turn) + 60 * np.sin(t / 7)
    return np.column_stack([down_s + t, start[0] + x - x[0], start[1] + y - y[0]]).round(3)


def sketchbook(strokes: int, pictures: int, area: Rect) -> Document:
    """Photographs and ink strewn over `area`, with a picture and a list on top to handle."""
    rng = np.random.default_rng(strokes)

    def anywhere() -> Point:
        return rng.uniform(area.x, area.right), rng.uniform(area.y, area.bottom)

    items = [
        Picture(f"photo-{z}", Rect.around(anywhere(), 320, 240), picture=_photo(rng), z=z)
        for z in range(pictures)
    ]
    pens = (handwriting(rng, anywhere(), rng.uniform(0.2, 0.8)) for _ in range(strokes))
    ink = [Ink.written(id, CANVAS, Nib(), pen, SCREEN.px_per_mm) for id, pen in enumerate(pens, 1)]
    return Document([*items, *TARGETS, *ink])


def page_of_ink(folder: Path, strokes: list[Samples]) -> Path:
    """Writes a document of these strokes, in orange."""
    nib, path = Nib(colour="orange"), folder / "page.gazepen"
    ink = (Ink.written(id, CANVAS, nib, pen, SCREEN.px_per_mm) for id, pen in enumerate(strokes, 1))
    write_document(path, Document(ink), Frame())
    return path


def xournal_page(path: Path, strokes: list[Samples], *, pressure: bool = False) -> Path:
    """Writes the same strokes as a file of Xournal++'s, at one width or with `pressure`."""

    def stroke(pen: Samples) -> str:
        widths = [1.4, *(1.4 + np.sin(9 * pen[1:, 0]) / 2).round(2)][: None if pressure else 1]
        width, xy = (
            " ".join(map(str, each)) for each in (widths, (0.75 * pen[:, 1:]).round(2).flat)
        )
        return f'<stroke tool="pen" color="#f08c00ff" width="{width}">{xy}</stroke>'

    page = (
        '<xournal fileversion="4"><page width="1440" height="810">'
        '<background type="solid" color="#ffffffff" style="plain"/>'
        f"<layer>{''.join(map(stroke, strokes))}</layer></page></xournal>"
    )
    path.write_bytes(gzip.compress(page.encode()))
    return path


def book(pages: int, paper: tuple[int, int, int] = (255, 255, 255)) -> bytes:
    """A PDF whose pages each have sixty lines of text, and a heading in the outline."""
    pdf, rng, name = pikepdf.new(), np.random.default_rng(0), pikepdf.Name
    font = pikepdf.Dictionary(Type=name.Font, Subtype=name.Type1, BaseFont=name.Helvetica)
    tint = b"%f %f %f rg 0 0 595 842 re f 0 g " % tuple(level / 255 for level in paper)
    with pdf.open_outline() as outline:
        for index in range(pages):
            letters = rng.choice(np.frombuffer(b"etaoinshrdlucmfwyp   ", np.uint8), (60, 100))
            lines = b"".join(b"(%b) '" % line.tobytes() for line in letters)
            page = pdf.add_blank_page(page_size=(595, 842))
            page.obj.Resources = {"/Font": {"/F": font}}
            text = b"BT /F 10 Tf 12 TL 50 800 Td %b ET" % lines
            page.obj.Contents = pdf.make_stream(tint + text)
            outline.root.append(pikepdf.OutlineItem(f"Section {index + 1}", index))
    pdf.save(file := io.BytesIO())
    return file.getvalue()


def stroke_events(pen: Samples, gaze_at: Point | None = None) -> Iterator[Event]:
    """With `gaze_at`, a gaze sample comes with each of the pen's."""
    for place, (t, x, y) in enumerate(pen.tolist()):
        if gaze_at:
            yield Gaze(t, (gaze_at[0] + place % 7, gaze_at[1] + place % 5))
        phase: Phase = "down" if place == 0 else "up" if place == len(pen) - 1 else "move"
        yield Pen(t, phase, round(x), round(y))


def writing_events(strokes: int, *, gaze: bool) -> Iterator[Event]:
    """A stroke a second on the picture, so that each one is predicted."""
    rng = np.random.default_rng(strokes)
    for second in range(strokes):
        start = rng.uniform(340, 640), rng.uniform(340, 600)
        yield from stroke_events(handwriting(rng, start, 0.6, second), start if gaze else None)
        if gaze:
            yield from (Gaze(second + n / RATE_HZ, start) for n in range(72, RATE_HZ))


def _photo(rng: Generator) -> bytes:
    buffer = io.BytesIO()
    blots = Image.fromarray(rng.integers(256, size=(9, 12, 3), dtype=np.uint8))
    blots.resize((2000, 1500)).save(buffer, "JPEG")
    return buffer.getvalue()
