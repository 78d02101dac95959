"""Made-up pages of print, on which the place of every column and line is known."""

import io
import textwrap
from typing import NamedTuple

import numpy as np
import pikepdf
from numpy.random import Generator
from pikepdf import Dictionary, Name
from PIL import Image, ImageFilter

from gazepen.engine.files.importers import pdf
from gazepen.engine.numeric.geometry import Rect

PAGES = 3
SCAN_DPI = 150

_WORDS = (
    "a pen that moves across the page may be writing or pulling it along and only what lies "
    "beneath can tell which quickly enough Experiments Although typography judgement of in is"
)
_LETTER_WIDTH = 0.6
"""Courier's, in sizes of the type. Other faces are stretched to the same measure."""


class Print(NamedTuple):
    """A PDF file whose pages are all alike. Places are in shares of a page's width and height."""

    data: bytes
    columns: list[Rect]
    lines: list[Rect]
    """Each reaches from the top of its capitals to its baseline."""


def printed(
    rng: Generator,
    size: tuple[int, int] = (595, 842),
    columns: int = 1,
    type_pt: float = 10,
    leading: float = 1.25,
    turned: bool = False,
) -> Print:
    """Paragraphs with short last lines and gaps after them. `turned` pages are stored sideways."""
    (width, height), margin, gutter = size, 64, 20
    measure = (width - 2 * margin - (columns - 1) * gutter) / columns
    boxes = [
        Rect(margin + each * (measure + gutter), margin, measure, height - 2 * margin)
        for each in range(columns)
    ]
    lines, drawing = [], [f"0 1 -1 0 {height} 0 cm" if turned else ""]
    for box in boxes:
        y = box.y + type_pt
        while y < box.bottom:
            text = " ".join(
                rng.choice(_WORDS.split(), int(rng.uniform(1, 8) * measure / type_pt / 3))
            )
            *full, last = textwrap.wrap(text, int(measure / type_pt / 0.5))
            for line in (*full, last):
                length = measure if line is not last else len(line) * 0.5 * type_pt
                if y < box.bottom:
                    stretch = 100 * length / (len(line) * _LETTER_WIDTH * type_pt)
                    place = f"{stretch:.2f} Tz {box.x} {height - y} Td"
                    drawing.append(f"BT /F0 {type_pt} Tf {place} ({line}) Tj ET")
                    lines.append(Rect(box.x, y - 0.7 * type_pt, length, 0.7 * type_pt))
                y += leading * type_pt
            y += rng.choice((0, 0.5, 1)) * type_pt
    font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Courier)
    with pikepdf.new() as file:
        for _ in range(PAGES):
            page = file.add_blank_page(page_size=size[::-1] if turned else size).obj
            page.Resources, page.Rotate = Dictionary(Font=Dictionary(F0=font)), 90 * turned
            page.Contents = file.make_stream("\n".join(drawing).encode())
        file.save(buffer := io.BytesIO())

    def in_shares(rects: list[Rect]) -> list[Rect]:
        return [Rect(*np.divide(rect, (*size, *size)).tolist()) for rect in rects]

    return Print(buffer.getvalue(), in_shares(boxes), in_shares(lines))


def scanned(original: Print, rng: Generator, degrees: float = 0.4) -> Print:
    """The same pages as pictures alone: grey, blurred, noisy and a little askew."""
    width, height = (round(side * SCAN_DPI / 72) for side in pdf.page_sizes(original.data)[0])
    page = pdf.render(original.data, 0, (width, height)).convert("L")
    page = page.rotate(degrees, Image.Resampling.BILINEAR, fillcolor=255)
    grey = 40 + 0.75 * np.asarray(page.filter(ImageFilter.GaussianBlur(0.6)))
    scan = Image.fromarray((grey + rng.normal(0, 6, grey.shape)).clip(0, 255).astype(np.uint8))
    others = [scan] * (PAGES - 1)
    scan.save(
        buffer := io.BytesIO(), "PDF", resolution=SCAN_DPI, save_all=True, append_images=others
    )
    return original._replace(data=buffer.getvalue())
