"""Highlights that snapped to words, as other readers see them."""

import shutil
import subprocess
from contextlib import closing

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pypdfium2 import raw

from gazepen.engine.document.text.highlighting import words_under
from support.media import pdf_pages
from support.pages import reading
from support.prose import printed, word


def listed(path):
    """The words inside each highlight that PDFium lists on the first page."""
    with closing(pypdfium2.PdfDocument(path.read_bytes())) as pdf:
        page, quad = pdf[0], raw.FS_QUADPOINTSF()
        for index in range(raw.FPDFPage_GetAnnotCount(page)):
            annotation = raw.FPDFPage_GetAnnot(page, index)
            assert raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_HIGHLIGHT
            assert raw.FPDFAnnot_CountAttachmentPoints(annotation) == 1
            raw.FPDFAnnot_GetAttachmentPoints(annotation, 0, quad)
            raw.FPDFPage_CloseAnnot(annotation)
            xs, ys = (quad.x1, quad.x4), (quad.y1, quad.y4)
            yield page.get_textpage().get_text_bounded(min(xs), min(ys), max(xs), max(ys)).strip()


def tinted(image):
    """The left, top, right and bottom of what is yellow, in shares of the image."""
    red, _, blue = np.asarray(image.convert("RGB"), int).T
    xs, ys = np.nonzero(red - blue > 40)
    return np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) / (image.size * 2)


@pytest.mark.parametrize(("turn", "upright"), [(0, True), (90, True), (180, False), (270, False)])
def test_each_line_is_an_annotation_on_its_words(exported, turn, upright):
    driver = reading(data=printed(turn=turn, upright=upright, CropBox=[50, 60, 560, 700]))
    driver.do("fit", to="page").do("use", tool="highlighter")
    driver.stroke(word(driver, "soup").centre, word(driver, "München").centre)
    out, page = exported(driver, ".pdf"), driver.workspace.document.open_pdf.page_rect(0)
    assert list(listed(out)) == ["soup had won the", "prize in München"]
    lines = words_under(driver.workspace.document.open_pdf, driver.workspace.document.ink())
    images = [pdf_pages(out)[0][0]]
    if shutil.which("pdftoppm"):
        subprocess.run(["pdftoppm", "-r", "72", "-cropbox", "-singlefile", out, out], check=True)
        with Image.open(f"{out}.ppm") as image:
            images.append(image.copy())
    box = lines[0].box.union(lines[1].box)
    corners = np.array([*box[:2], box.right, box.bottom]) / (page[2:] * 2)
    for image in images:
        assert tinted(image) == pytest.approx(corners, abs=0.01)
