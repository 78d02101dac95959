from concurrent.futures import ThreadPoolExecutor

import pytest

from gazepen.engine.errors import InputError
from gazepen.engine.files.importers import pdf
from support.media import pdf_file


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
