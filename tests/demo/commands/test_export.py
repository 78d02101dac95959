import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest
from PIL import Image

from gazepen.demo import Driver
from support.canvas import loops, png, with_object

SVG = "{http://www.w3.org/2000/svg}"
WORDS = "<b>Fish & chips</b>\x00 日本"


@pytest.fixture
def exported(gazepen, tmp_path):
    def export(driver, suffix):
        driver.save(tmp_path / "a.gazepen")
        assert gazepen("export", tmp_path / "a.gazepen", tmp_path / f"a{suffix}") == (0, "", "")
        return tmp_path / f"a{suffix}"

    return export


def sketch():
    driver = with_object("list").stroke(*loops()).do("wheel", at=(900, 600), dx=0, dy=-120)
    driver.do("add", kind="picture", picture=png(colour=(200, 30, 30, 128)), at=(500, 500))
    driver.do("add", kind="note", text=WORDS, at=(1300, 500)).key("escape").tap((1300, 700))
    driver.do("use", width_mm=3).stroke((300, 800), (500, 900), (320, 830), (500, 780), force="ink")
    return driver.press("Highlighter").stroke(*loops(700, 880))


def assert_like_the_screen(image, driver):
    page = driver.workspace.document.extent().grown(32)
    size = round(page.width / 3), round(page.height / 3)
    screen = Image.frombytes("RGB", (1920, 1200), pygame.image.tobytes(driver.screenshot(), "RGB"))
    expected = screen.resize(size, box=(page.x, page.y, page.right, page.bottom))
    difference = abs(np.asarray(image.convert("RGB").resize(size), int) - expected).max(axis=2)
    assert (difference > 48).mean() < 0.004


def test_png_matches_the_screen(exported):
    driver = sketch()
    with Image.open(exported(driver, ".PNG")) as image:
        assert_like_the_screen(image, driver)


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler")
def test_pdf_matches_the_screen(exported, tmp_path):
    driver = sketch()
    command = ["pdftoppm", "-png", "-singlefile", exported(driver, ".pdf"), tmp_path / "page"]
    subprocess.run(command, check=True)
    with Image.open(tmp_path / "page.png") as image:
        assert_like_the_screen(image, driver)


def test_svg_ink_matches_the_screen(exported):
    driver = Driver().do("use", width_mm=3).tap((600, 500)).stroke(*loops(700, 600))
    driver.stroke((300, 800), (500, 900), (320, 830), (500, 780), (300, 800))
    drawn = pygame.image.load(exported(driver, ".svg"))
    assert_like_the_screen(
        Image.frombytes("RGB", drawn.size, pygame.image.tobytes(drawn, "RGB")), driver
    )


def test_in_svg_each_stroke_is_one_element_and_text_stays_text(exported):
    driver = sketch()
    root = ElementTree.parse(exported(driver, ".svg"))
    assert len(root.findall(".//*[@class='ink']")) == driver.ink == 4
    assert "<b>Fish & chips</b>" in "".join(text.text for text in root.iter(f"{SVG}text"))


@pytest.mark.parametrize("suffix", [".svg", ".png", ".pdf"])
def test_an_empty_or_vast_canvas_still_exports(exported, suffix):
    assert exported(Driver(), suffix).stat().st_size
    vast = Driver().tap((100, 100)).do("pan", dx=-1e6, dy=-1e6).tap((100, 100))
    assert exported(vast, suffix).stat().st_size < 2**20


def test_an_unknown_ending_is_refused(gazepen, tmp_path):
    Driver().save(tmp_path / "a.gazepen")
    code, _, errors = gazepen("export", tmp_path / "a.gazepen", tmp_path / "a.doc")
    assert (code, ".svg, .pdf, .png" in errors) == (1, True)
