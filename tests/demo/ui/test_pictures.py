import time

import numpy as np
import pygame
import pytest

from gazepen.demo.ui.painter import Painter, to_image
from gazepen.demo.ui.pictures import PLACEHOLDER, Pictures, fitted_image
from gazepen.engine.files.importers import pdf_lines
from gazepen.engine.numeric.geometry import Rect
from support.media import pdf_file, photograph, svg

PDF = pdf_file()


def painted(draw, *, background):
    """The first frame and the one after all has arrived."""
    painter, frames = (
        Painter(pygame.Surface((900, 300), 0, 32), Pictures(background=background)),
        [],
    )
    for _ in range(2):
        painter.surface.fill("white")
        draw(painter)
        frames.append(to_image(painter.surface))
        while painter.pictures.busy:
            time.sleep(0.005)
            painter.pictures.collect()
    return frames


@pytest.mark.parametrize(
    "draw",
    [
        lambda paint: paint.picture(photograph(), Rect(0, 0, 200, 100)),
        lambda paint: paint.picture(svg('<circle r="70"/>'), Rect(0, 0, 200, 100)),
        lambda paint: paint.picture(svg("<g>"), Rect(0, 0, 200, 100)),
        lambda paint: paint.pdf_page(PDF, 1, Rect(-50, -200, 1200, 1600)),
    ],
    ids=["photograph", "svg", "broken", "pdf"],
)
def test_no_frame_waits_and_the_end_result_is_the_same(draw):
    first, last = painted(draw, background=True)
    assert first != last == painted(draw, background=False)[0]


@pytest.mark.parametrize("zoom", [1, 32, 500])
def test_a_pdf_is_sharp_at_any_zoom(zoom):
    page = Rect(0, 0, 600, 800).scaled(zoom).moved(50 - 100 * zoom, 50 - 100 * zoom)
    image, _ = painted(lambda paint: paint.pdf_page(PDF, 0, page), background=False)
    assert [image.getpixel((x, 60))[1] for x in (48, 51)] == [255, 0]


@pytest.mark.parametrize("family", ["", "serif", "A font that nobody has"])
def test_text_in_an_svg_shows_whatever_font_it_names(family):
    label = svg(f'<text x="10" y="55" font-family="{family}">Start</text>')
    image = fitted_image(label, (100, 100))
    assert image != fitted_image(PLACEHOLDER, (100, 100))
    assert np.asarray(image)[40:58, 10:50, 3].mean() > 20


def test_a_page_shown_in_the_background_has_its_lines_found_too():
    data = pdf_file(pages=7)
    painted(lambda paint: paint.pdf_page(data, 3, Rect(0, 0, 600, 800)), background=True)
    assert len(pdf_lines.lines(data, 3, wait=False))
