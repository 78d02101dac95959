import io
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest
from msgspec import structs
from PIL import Image

from gazepen.demo import Driver
from gazepen.demo.export import export
from gazepen.demo.export.png import rendering
from gazepen.demo.ui.painter import Painter, to_image
from gazepen.demo.ui.pictures import Pictures, fitted_image
from gazepen.demo.ui.theme import LIGHT
from gazepen.demo.views import painting
from gazepen.engine.document.background import Background
from gazepen.engine.document.document import Document
from gazepen.engine.document.ink import CANVAS, Ink, Nib
from gazepen.engine.document.objects import Note, Pdf, Picture
from gazepen.engine.files.importers.pictures import raster
from gazepen.engine.numeric.geometry import Frame, Rect
from support.canvas import loops, png, with_object
from support.media import (
    SECRET,
    edited_pdf,
    line_of_ink,
    pdf_file,
    pdf_pages,
    photograph,
    pictures_in,
    svg,
    where,
)

SVG = "{http://www.w3.org/2000/svg}"
WORDS = "<b>Fish & chips</b>\x00 日本"
SUFFIXES = [".svg", ".png", ".pdf"]
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def sketch():
    driver = with_object("list").stroke(*loops()).do("wheel", at=(900, 600), dx=0, dy=-120)
    driver.do("add", kind="picture", picture=png(colour=(200, 30, 30, 128)), at=(500, 500))
    driver.do("add", kind="note", text=WORDS, at=(1300, 500)).key("escape").tap((1300, 700))
    driver.do("use", width_mm=3).stroke((300, 800), (500, 900), (320, 830), (500, 780), force="ink")
    return driver.press("Highlighter").stroke(*loops(700, 880))


def seen(document, path):
    """What a reader shows of its export, a pixel for each unit of the canvas."""
    export(document, path, pages="one" if path.suffix == ".pdf" else None)
    size = tuple(round(side) for side in document.extent().grown(32)[2:])
    image = pdf_pages(path, 4 / 3)[0][0] if path.suffix == ".pdf" else fitted_image(path, size)
    return image.convert("RGB").resize(size)


def assert_alike(image, expected, share=0.004):
    size = round(image.width / 3), round(image.height / 3)
    difference = abs(np.asarray(image.resize(size), int) - expected.resize(size)).max(axis=2)
    assert (difference > 48).mean() < share


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_export_matches_the_screen(tmp_path, suffix):
    driver = sketch()
    document = driver.workspace.document
    page = document.extent().grown(32)
    screen = to_image(driver.screenshot()).crop((page.x, page.y, page.right, page.bottom))
    assert_alike(seen(document, tmp_path / f"a{suffix}"), screen)


@pytest.mark.parametrize("suffix", [".svg", ".pdf"])
def test_turned_and_cropped_objects_are_as_in_pixels(tmp_path, suffix):
    photo = Picture("a", Rect(0, 0, 100, 200), picture=photograph(orientation=6), degrees=30)
    document = Document(
        [
            photo,
            structs.replace(photo, id="b", rect=Rect(200, 0, 100, 200)).cropped(
                Rect(20, 70, 60, 90)
            ),
            Note("c", Rect(0, 250, 200, 90), text="Turned", degrees=-90),
            Pdf("d", Rect(350, 0, 200, 350), pdf=pdf_file(Rotate=90), scroll=40, degrees=10),
            Picture("e", Rect(200, 250, 90, 90), picture=svg('<circle r="70" fill="blue"/>')),
        ]
    )
    assert_alike(seen(document, tmp_path / f"a{suffix}"), seen(document, tmp_path / "a.png"), 0.01)


@pytest.mark.parametrize("suffix", [".svg", ".pdf"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_upright_and_has_no_metadata(tmp_path, suffix, orientation):
    data = photograph(orientation=orientation, size=(64, 64))
    document = Document([Picture("a", Rect(0, 0, 64, 64), picture=data)])
    image = seen(document, path := tmp_path / f"a{suffix}").crop((32, 32, 96, 96))
    assert_alike(image, raster.decode(data), 0.1)
    assert not any(SECRET.encode() in picture for picture in pictures_in(path))


@pytest.mark.parametrize("suffix", [".svg", ".pdf"])
def test_what_is_cropped_off_is_not_in_the_file(tmp_path, suffix):
    photo = Picture("a", Rect(0, 0, 80, 40), picture=photograph()).cropped(Rect(0, 0, 80, 16))
    export(Document([photo]), path := tmp_path / f"a{suffix}")
    (held,) = pictures_in(path)
    assert Image.open(io.BytesIO(held)).size == (80, 16)


def test_an_old_documents_svg_passes_on_no_address(tmp_path):
    picture = svg('<image href="/home/private.png"/><circle r="9"/>')
    export(Document([Picture("a", Rect(0, 0, 90, 90), picture=picture)]), tmp_path / "a.svg")
    (held,) = pictures_in(tmp_path / "a.svg")
    assert (b"circle" in held, b"private" in held) == (True, False)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_pressure_colour_and_paper_are_kept(tmp_path, suffix):
    pen = np.column_stack([np.arange(100) / 100, np.arange(100) * 3.0, np.full(100, 16.0)])
    ink = Ink.written(1, CANVAS, Nib("#00ff00", 3), pen, 3.8, [0.1] * 50 + [1] * 50)
    document = Document([ink, Background("ruled")])
    pixels = np.asarray(seen(document, tmp_path / f"a{suffix}"), int)
    thickness = (abs(pixels - GREEN).max(axis=2) < 60).sum(axis=0)
    assert thickness[-100] >= 2 * thickness[100] > 0
    ruled = np.flatnonzero(pixels[:, 10, 0] < LIGHT.paper[0] - 8) + document.extent().y - 32
    assert {round(y / 32) for y in ruled} == {0, 1}
    assert abs(ruled - 32 * np.round(ruled / 32)).max() < 2.5


def test_in_svg_each_stroke_is_one_element_and_text_stays_text(exported):
    driver = sketch()
    root = ElementTree.parse(exported(driver, ".svg"))
    assert len(root.findall(".//*[@class='ink']")) == driver.ink == 4
    assert "<b>Fish & chips</b>" in "".join(text.text for text in root.iter(f"{SVG}text"))


def test_in_pdf_text_of_any_script_can_be_selected_and_looks_as_on_screen(tmp_path):
    words = "Office café 日本\nהמחיר (כולל מס) 25\nالسعر ١٢٣ ريال\nक्षत्रिय"
    document = Document([Note("a", Rect(0, 0, 900, 450), text=words, scale=3)])
    assert_alike(seen(document, tmp_path / "a.pdf"), seen(document, tmp_path / "a.png"), 0.002)
    ((_, text),) = pdf_pages(tmp_path / "a.pdf")
    assert "Office café 日本" in text
    assert set("המחירالسعر") <= set(text)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_empty_or_vast_canvas_still_exports(exported, suffix):
    assert exported(Driver(), suffix).stat().st_size
    vast = Driver().tap((100, 100)).do("pan", dx=-1e6, dy=-1e3).tap((100, 100))
    assert exported(vast.do("paper", pattern="ruled"), suffix).stat().st_size < 2**20


def test_a_thumbnail_fits_its_box():
    def work():
        images.append((yield from rendering(Document([photo]), (90, 90), LIGHT)))

    images, photo = [], Picture("a", Rect(0, 0, 800, 400), picture=photograph())
    list(work())
    (image,) = images
    assert image.size == (90, 48)
    assert where(image, RED) == pytest.approx((0.27, 0.28), abs=0.03)


def test_a_pdf_files_preview_is_its_first_page(tmp_path):
    (tmp_path / "a.PDF").write_bytes(pdf_file())
    image = fitted_image(tmp_path / "a.PDF", (80, 80))
    assert image.size == (60, 80)
    assert where(image, RED) == pytest.approx((0.25, 0.19), abs=0.03)


@pytest.mark.parametrize("suffix", [*SUFFIXES, "screen"])
@pytest.mark.parametrize("degrees", [0, 90])
def test_black_stays_black_under_the_highlighter(tmp_path, suffix, degrees):
    page = edited_pdf(lambda _, page: page.Contents.write(b"0 0 300 800 re f"))
    item = Pdf("a", Rect(300, 300, 200, 200), pdf=page, degrees=degrees)
    document = Document([item, line_of_ink("a", (20, 100), (180, 100), Nib("black", 6, True))])
    if suffix == "screen":
        paint = Painter(pygame.Surface((600, 600), depth=32), Pictures())
        painting.finish(painting.paint_canvas(paint, document, [item], Frame(), LIGHT))
        image = to_image(paint.surface).crop((268, 268, 532, 532))
    else:
        image = seen(document, tmp_path / f"a{suffix}")
    upright = image.rotate(degrees)
    assert max(upright.getpixel((80, 132))) < 8
    assert upright.getpixel((180, 132)) == pytest.approx((255, 239, 157), abs=4)
