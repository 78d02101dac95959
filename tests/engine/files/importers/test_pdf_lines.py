import numpy as np
import pytest
from PIL import Image

from gazepen.engine.files.importers import pdf, pdf_lines, pdf_text
from support.media import encoded
from support.printed import COLUMNS, LINE, article, scan

SIZE = np.array([600, 800, 600, 800])


@pytest.mark.parametrize("turned", [False, True])
def test_words_come_in_order_with_their_boxes_on_the_page_as_shown(turned):
    words = pdf_text.words(article(turned=turned), 0)
    assert [word.text for word in words[:8]] == LINE.split()
    assert words[1].box * SIZE == pytest.approx((84, 62, 30, 11), abs=2)


@pytest.mark.parametrize("make", [article, lambda: article(turned=True), scan])
def test_each_line_of_each_column_is_found(make):
    lefts, _, widths, _ = (pdf_lines.lines(make(), 1) * SIZE).T
    assert [int((abs(lefts - x) < 4).sum()) for x in COLUMNS] == [52, 36]
    assert widths == pytest.approx([228] * 88, abs=4)


SHADES = {
    "lit from one side": lambda grey: grey * np.linspace(0.55, 1, grey.shape[1]),
    "faint": lambda grey: 180 + grey / 4,
    "light on dark": lambda grey: 255 - 0.9 * grey,
}


@pytest.mark.parametrize("shade", SHADES.values(), ids=SHADES)
def test_a_scans_lines_are_found_in_any_light(shade):
    grey = np.asarray(pdf.render(article(), 0, (750, 1000)).convert("L"))
    picture = Image.fromarray(shade(grey).astype(np.uint8))
    widths = pdf_lines.lines(encoded(picture, "PDF"), 0)[:, 2] * 600
    assert widths.sum() == pytest.approx(88 * 228, rel=0.05)


def test_blank_paper_and_a_photograph_have_no_lines():
    grain = np.random.default_rng(0).integers(0, 256, (80, 60), np.uint8)
    for picture in Image.new("L", (600, 800), 240), Image.fromarray(grain).resize((600, 800)):
        assert len(pdf_lines.lines(encoded(picture, "PDF"), 0)) == 0


def test_a_page_that_is_left_to_another_thread_is_read_only_by_those_who_will_wait():
    data = article(pages=4)
    pdf_lines.expect(data, 3)
    assert [len(pdf_lines.lines(data, 3, wait=wait)) for wait in (False, True, False)] == [
        0,
        88,
        88,
    ]
