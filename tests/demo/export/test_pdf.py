import io

import numpy as np
import pikepdf
import pytest
from msgspec.structs import replace
from pikepdf import Dictionary, Name
from PIL import Image

from gazepen.demo import Driver
from gazepen.demo.export import export
from gazepen.demo.ui.painter import to_image
from gazepen.engine.document.background import Background
from gazepen.engine.document.document import Document
from gazepen.engine.document.ink import CANVAS, Ink, Nib
from gazepen.engine.document.objects import Note, Pdf, Picture
from gazepen.engine.files.importers.pdf import render
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.numeric.transform import Transform
from support.media import encoded, pdf_file, pdf_pages, where

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def writing(lines, step):
    """Each line is a zigzag 40 high."""
    xs = np.arange(0, 600, 30.0)
    return [
        Ink.written(
            line, CANVAS, Nib(), np.column_stack([xs / 300, xs, line * step + xs % 60 * 4 / 3]), 3.8
        )
        for line in range(lines)
    ]


def lines_on(image):
    inked = (np.asarray(image.convert("L")) < 200).any(axis=1)
    starts, ends = np.flatnonzero(np.diff(inked)).reshape(-1, 2).T
    return ends - starts


@pytest.mark.parametrize(("pages", "size"), [(None, (596, 842)), ("letter", (612, 792))])
def test_notes_go_on_white_pages_and_no_line_is_cut_or_lost(tmp_path, pages, size):
    export(Document(writing(50, 53)), tmp_path / "a.pdf", pages=pages)
    images = [image for image, _ in pdf_pages(tmp_path / "a.pdf")]
    assert [(image.size, image.getpixel((2, 2))) for image in images] == [(size, (255,) * 3)] * 3
    heights = np.concatenate([lines_on(image) for image in images])
    assert len(heights) == 50
    assert np.ptp(heights) <= 2


def test_a_side_remark_widens_its_own_page_of_paper_and_shrinks_nothing(tmp_path):
    paper = Background(pages="letter").laid_under(None, (-50, -50))
    first, second = writing(2, 1200)
    remark = replace(second, id=9).transformed(Transform(1, 700 + 100j), CANVAS)
    export(Document([paper, first, second, remark]), tmp_path / "a.pdf")
    plain, widened = (image for image, _ in pdf_pages(tmp_path / "a.pdf"))
    assert (plain.size, widened.height) == ((612, 792), 792)
    assert widened.width > 0.75 * 1300
    assert [*lines_on(plain), *lines_on(widened)] == pytest.approx([31] * 3, abs=2)


def test_a_note_that_is_longer_than_a_page_has_each_line_once(tmp_path):
    lines = [f"Line {number}" for number in range(100)]
    export(Document([Note("a", Rect(0, 0, 300, 2500), text="\n".join(lines))]), tmp_path / "a.pdf")
    texts = [text.splitlines() for _, text in pdf_pages(tmp_path / "a.pdf")]
    assert (len(texts), [line for text in texts for line in text]) == (3, lines)


@pytest.mark.parametrize("colour", ["white", "#fafafa"])
def test_loose_white_ink_is_black_on_the_paper_and_white_on_a_picture(tmp_path, colour):
    lines = [replace(ink, nib=Nib(colour, 1)) for ink in writing(2, 200)]
    dark = Picture("a", Rect(-20, 150, 640, 160), picture=encoded(Image.new("L", (4, 1)), "PNG"))
    export(Document([*lines, dark]), tmp_path / "a.pdf")
    ((image, _),) = pdf_pages(tmp_path / "a.pdf")
    assert len(lines_on(image)) == 2
    grey = np.asarray(image.convert("L"))[:, 100:400]
    top, *_, bottom = np.flatnonzero(grey.max(axis=1) < 9)
    assert grey[top:bottom].max() > 240


def with_pdf(data):
    driver = Driver().do("add", kind="pdf", content=data, at=(960, 600)).key("escape")
    return driver.do("use", colour="#0000ff", width_mm=3), driver.workspace.document.stacked[0].id


@pytest.mark.parametrize(
    "entries",
    [
        {},
        {"password": ""},
        {"CropBox": [50, 200, 550, 780]},
        *({"Rotate": 90 * n} for n in (1, 2, -1)),
    ],
    ids=str,
)
def test_ink_stays_on_its_place_on_its_page(exported, entries):
    driver, id = with_pdf(pdf_file(**entries))
    item = driver.workspace.document.objects[id]
    second = item.page_rect(1)
    square = second.y + second.height * where(render(item.pdf, 1, (90, 90)), RED)[1]
    driver.do("wheel", at=(960, 600), dx=0, dy=item.rect.height / 2 - square)
    across, down = where(to_image(driver.screenshot().subsurface(360, 400, 1200, 400)), RED)
    x, y = 360 + 1200 * across, 400 + 400 * down
    driver.stroke((x - 20, y), (x + 20, y), force="ink")

    pages = pdf_pages(exported(driver, ".pdf", "--object", id))
    assert [text for _, text in pages] == ["Page 1", "Page 2", "Page 3"]
    blue = [where(image, BLUE) for image, _ in pages]
    assert blue == [None, pytest.approx(where(pages[0][0], RED), abs=0.015), None]


def test_scripts_are_taken_out_and_links_are_kept(tmp_path):
    script = {"S": Name.JavaScript, "JS": "app.alert('run')"}
    links = [
        Dictionary(Subtype=Name.Link, Rect=[0, 0, 9, 9], A=Dictionary(**action))
        for action in (script, {"S": Name.Launch, "F": "run"}, {"S": Name.URI, "URI": "kept:"})
    ]
    with pikepdf.open(
        io.BytesIO(pdf_file(1, Annots=links, AA=Dictionary(O=Dictionary(**script))))
    ) as pdf:
        pdf.Root.OpenAction = pdf.make_indirect(Dictionary(**script))
        pdf.save(buffer := io.BytesIO())
    document = Document([Pdf("a", Rect(0, 0, 600, 800), pdf=buffer.getvalue())])
    export(document, tmp_path / "a.pdf", object_id="a")
    with pikepdf.open(tmp_path / "a.pdf") as pdf:
        written = b"".join(item.unparse(resolved=True) for item in pdf.objects)
    assert (b"run" in written, b"kept:" in written) == (False, True)


def test_on_the_canvass_page_a_pdf_keeps_its_text(exported):
    ((image, text),) = pdf_pages(exported(with_pdf(pdf_file(1))[0], ".pdf"))
    assert "Page 1" in text
    assert where(image, RED)
