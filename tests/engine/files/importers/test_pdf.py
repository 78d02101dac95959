import io
from concurrent.futures import ThreadPoolExecutor

import pikepdf
import pytest
from pikepdf import Name

from gazepen.engine.errors import InputError
from gazepen.engine.files.importers import pdf
from support.media import pdf_file, where


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a PDF"),
        (pdf_file(password="secret"), "locked with a password"),
        (pdf_file()[:300], "damaged or cut short"),
        (pdf_file(0), "damaged or cut short"),
        (pdf_file(5), "at most 4 pages"),
    ],
    ids=["empty", "locked", "cut", "no pages", "long"],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(pdf, "MAX_PAGES", 4)
    (tmp_path / "bad.pdf").write_bytes(data)
    with pytest.raises(InputError, match=f"bad.pdf: .*{cause}"):
        pdf.read_pdf(tmp_path / "bad.pdf")


def test_a_page_has_the_size_at_which_it_is_shown():
    assert pdf.page_sizes(pdf_file(1, Rotate=90, CropBox=[0, 0, 300, 500])) == ((500, 300),)


def test_threads_can_render_parts_of_any_files_at_once():
    files = pdf_file(40), pdf_file(40, Rotate=180)

    def middle_of_the_square(job):
        return pdf.render(files[job // 40], job % 40, (600, 800), (150, 150, 1, 1)).getpixel((0, 0))

    with ThreadPoolExecutor(4) as pool:
        colours = list(pool.map(middle_of_the_square, range(80)))
    assert colours == [(255, 0, 0)] * 40 + [(255, 255, 255)] * 40


@pytest.mark.parametrize("extra", [{}, {"/XFA": "<xdp/>"}], ids=["plain", "with XFA"])
def test_a_filled_field_shows_though_its_file_leaves_the_drawing_to_readers(extra, caplog):
    def dark_pixels(value):
        with pikepdf.new() as file:
            field = {"/Subtype": Name.Widget, "/FT": Name.Tx, "/T": "fruit", "/V": value}
            field = file.make_indirect(pikepdf.Dictionary(field | {"/Rect": [10, 10, 190, 50]}))
            file.add_blank_page(page_size=(200, 60)).obj.Annots = [field]
            form = {"/Fields": [field], "/NeedAppearances": True, "/DA": "/Helv 24 Tf 0 g"}
            file.Root.AcroForm = form | extra
            file.save(data := io.BytesIO())
        return sum(pdf.render(data.getvalue(), 0, (200, 60)).convert("L").histogram()[:100])

    assert dark_pixels("Quince") > dark_pixels("") + 100
    assert not caplog.records


@pytest.mark.parametrize(
    ("kind", "points"), [("/Line", "/L"), ("/PolyLine", "/Vertices"), ("/Polygon", "/Vertices")]
)
def test_a_line_that_has_no_appearance_shows(kind, points):
    line = {"/Subtype": Name(kind), "/Rect": [290, 90, 510, 310], points: [300, 100, 500, 300]}
    data = pdf_file(1, Annots=[line | {"/C": [0, 0, 1], "/Border": [0, 0, 4]}])
    place = where(pdf.render(data, 0, (600, 800)), (0, 0, 255))
    assert place == pytest.approx((4 / 6, 6 / 8), abs=0.01)
