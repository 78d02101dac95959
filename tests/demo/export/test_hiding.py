"""What cannot be seen on the canvas is not in an SVG or PDF file either."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from gazepen.demo.export import export
from gazepen.engine.document.document import Document
from gazepen.engine.document.ink import CANVAS, Ink, Nib
from gazepen.engine.document.objects import ListBox, Note, Pdf, Picture
from gazepen.engine.numeric.geometry import Rect
from support.canvas import with_object
from support.ink import tidy
from support.media import encoded, line_of_ink, pdf_file, pdf_pages, pictures_in, quarters, where
from support.pages import in_view, reading
from support.prose import printed

RED, GREEN = (255, 0, 0), (0, 255, 0)
NOTE = Note("note", Rect(0, 0, 300, 100), text="Public words SECRET")
PHOTO = Picture("photo", Rect(0, 0, 400, 200), picture=encoded(quarters((400, 200)), "PNG"))

vector_formats = pytest.mark.parametrize("suffix", [".svg", ".pdf"])


def cover(rect, colour="grey", **fields):
    image = Image.new("RGBA", (int(rect.width), int(rect.height)), colour)
    return Picture("cover", rect, picture=encoded(image, "PNG"), z=9, **fields)


def exported(tmp_path, suffix, *entities):
    export(Document(entities), path := tmp_path / f"a{suffix}")
    return path


def text_in(path):
    if path.suffix == ".svg":
        return " ".join("".join(ElementTree.parse(path).getroot().itertext()).split())
    return " ".join(text for _, text in pdf_pages(path))


def colours_in(path):
    images = [Image.open(io.BytesIO(data)) for data in pictures_in(path)]
    return {colour for colour in (RED, GREEN) if any(where(each, colour) for each in images)}


@vector_formats
@pytest.mark.parametrize(
    ("above", "left"),
    [
        (cover(Rect(-5, -5, 320, 120)), ""),
        (cover(Rect(124, 0, 200, 100)), "Public words"),
        (cover(Rect(174, -50, 100, 200), degrees=90), "Public words"),
        (cover(Rect(0, 0, 300, 100), (0, 0, 0, 100)), NOTE.text),
        (line_of_ink(CANVAS, (135, 31), (250, 31), Nib("black", 6)), "Public words"),
        (line_of_ink(CANVAS, (135, 31), (250, 31), Nib("black", 1.5)), NOTE.text),
        (line_of_ink(CANVAS, (135, 31), (250, 31), Nib("black", 6, highlighter=True)), NOTE.text),
    ],
    ids=["whole", "half", "turned", "translucent", "marker", "struck through", "highlighted"],
)
def test_covered_letters_are_left_out(tmp_path, suffix, above, left):
    assert text_in(exported(tmp_path, suffix, NOTE, above)) == left


@vector_formats
def test_a_sticker_hides_only_what_is_under_its_opaque_part(tmp_path, suffix):
    image = Image.new("RGBA", (300, 100))
    image.paste("grey", (123, 0, 300, 100))
    sticker = Picture("cover", NOTE.rect, picture=encoded(image, "PNG"), z=9)
    assert text_in(exported(tmp_path, suffix, NOTE, sticker)) == "Public words"


@vector_formats
def test_a_pictures_pixels_under_a_note_are_left_out(tmp_path, suffix):
    assert colours_in(exported(tmp_path, suffix, PHOTO)) == {RED, GREEN}
    note = Note("note", Rect(-20, -20, 230, 130), z=9)
    assert colours_in(exported(tmp_path, suffix, PHOTO, note)) == {GREEN}


def test_a_cover_on_a_later_page_counts_on_an_earlier_one_too(tmp_path):
    tall = Picture(
        "photo", Rect(0, 0, 600, 2400), picture=encoded(quarters((60, 240)).rotate(180), "PNG")
    )
    path = exported(tmp_path, ".pdf", tall, Note("note", Rect(270, 1170, 360, 1260), z=9))
    assert (len(pdf_pages(path)), colours_in(path)) == (4, {GREEN})


@vector_formats
def test_a_pdfs_covered_and_scrolled_out_parts_are_left_out(tmp_path, suffix):
    window = Pdf("pdf", Rect(0, 0, 600, 400), pdf=pdf_file())
    path = exported(tmp_path, suffix, window, Note("n", Rect(0, 0, 9, 9)))
    assert colours_in(path) == (set() if suffix == ".pdf" else {RED})  # A PDF keeps its vectors.
    assert text_in(path) == ("Page 1" if suffix == ".pdf" else "")
    path = exported(tmp_path, suffix, window, Note("note", Rect(50, 50, 300, 300), z=9))
    assert (text_in(path), colours_in(path)) == ("e 1" if suffix == ".pdf" else "", set())
    path = exported(tmp_path, suffix, Pdf("pdf", Rect(0, 0, 600, 250), pdf=pdf_file()))
    assert (text_in(path), colours_in(path)) == ("", {RED})


def test_ink_is_cut_where_it_goes_under_a_picture_or_out_of_a_list(tmp_path):
    rows = ListBox("list", Rect(0, 0, 400, 200), text="\n" * 20)
    strokes = [
        line_of_ink("list", (20, 50), (380, 50), id=1),
        line_of_ink("list", (150, 100), (250, 100), id=2),
        line_of_ink("list", (20, 400), (380, 400), id=3),
    ]
    path = exported(tmp_path, ".svg", rows, cover(Rect(100, 20, 200, 100)), *strokes)
    (kept,) = ElementTree.parse(path).findall(".//*[@class='ink']")
    xs = np.array(kept.get("d").replace("M", "").replace("Z", "").split()[::2], float)
    assert xs.min() < 20 < 380 < xs.max()
    assert not ((xs > 120) & (xs < 280)).any()


@vector_formats
def test_scribbling_over_a_word_until_it_is_black_hides_it(tmp_path, suffix):
    xs = np.arange(122, 200, 0.25)
    pen = np.column_stack([xs / 50, xs, 31 + 14 * np.sin(xs * 2)])
    scribble = Ink.written(1, CANVAS, Nib(), pen, 3.8, [0.8] * len(pen))
    assert text_in(exported(tmp_path, suffix, NOTE, scribble)) == "Public words"


@vector_formats
def test_a_pictures_clear_pixels_keep_no_colour(tmp_path, suffix):
    erased = Image.new("RGBA", (40, 40), (*RED, 0))
    erased.paste((*GREEN, 255), (0, 0, 20, 40))
    picture = Picture("a", Rect(0, 0, 40, 40), picture=encoded(erased, "PNG"))
    assert colours_in(exported(tmp_path, suffix, picture)) == {GREEN}


@vector_formats
def test_a_connector_that_is_partly_covered_is_exported(tmp_path, suffix):
    driver = tidy(with_object(), (800, 600), (1100, 600), (1085, 588))
    assert driver.workspace.document.ink()[0].tidied.route
    driver.do("add", kind="note", text="Cover", at=(1100, 600)).export(tmp_path / f"a{suffix}")
    assert text_in(tmp_path / f"a{suffix}") == "Cover"


@vector_formats
@pytest.mark.parametrize(("apart", "left"), [(1.2, "Public words"), (5, NOTE.text)])
def test_many_thin_strokes_hide_letters_if_they_leave_no_gap(tmp_path, suffix, apart, left):
    hatching = (
        line_of_ink(CANVAS, (x, 15), (x + 4, 45), Nib("black", 0.5), id)
        for id, x in enumerate(np.arange(122, 220, apart).tolist(), 1)
    )
    assert text_in(exported(tmp_path, suffix, NOTE, *hatching)) == left


def test_a_page_does_not_grow_over_text_that_its_file_crops_off(tmp_path):
    driver = reading(data=printed(CropBox=[0, 0, 260, 800])).do("fit", to="page")
    page = in_view(driver)[1]
    driver.stroke((page.right + 9, 300), (page.right + 300, 320), force="ink")
    driver.export(tmp_path / "a.pdf")
    text = text_in(tmp_path / "a.pdf")
    assert ("Everything" in text, "corner" in text) == (True, False)


@pytest.mark.parametrize("width_mm", [0.5, 2])
def test_writing_on_a_picture_is_left_out_under_a_marker(tmp_path, width_mm):
    writing = line_of_ink(CANVAS, (100, 100), (200, 100), Nib("black", width_mm))
    marker = line_of_ink(CANVAS, (50, 100), (250, 100), Nib("black", 9), 2)
    assert exported(tmp_path, ".svg", PHOTO, writing, marker).read_text().count('class="ink"') == 1
