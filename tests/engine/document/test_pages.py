from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.document.document import Document
from gazepen.engine.document.objects import Note
from gazepen.engine.document.pages import MOST_FULL_PAGES, page_areas
from gazepen.engine.numeric.geometry import Rect


def areas_for(rects):
    return page_areas(Document(Note(str(id), rect) for id, rect in enumerate(rects)), "a4")


@given(
    st.lists(st.builds(Rect, *[st.floats(-9000, 9000)] * 2, *[st.floats(1, 3000)] * 2), min_size=1)
)
def test_pages_hold_everything_once_and_none_is_empty(rects):
    areas = areas_for(rects)
    assert all(above.bottom <= below.y + 1e-6 for above, below in pairwise(areas))
    assert all(area.height < 1.5 * area.width for area in areas)
    assert all(any(rect.overlaps(area) for rect in rects) for area in areas)
    for rect in rects:
        parts = [rect.clipped(area) for area in areas]
        assert (
            abs(sum(part.width * part.height for part in parts) / rect.width - rect.height) < 1e-3
        )


@given(st.integers(20, 70), st.integers(8, 30))
def test_breaks_fall_between_lines_despite_a_line_down_the_margin(height, gap):
    lines = [Rect(20, row * (height + gap), 600, height) for row in range(100)]
    breaks = [area.bottom for area in areas_for([*lines, Rect(0, 0, 6, lines[-1].bottom)])]
    assert not any(line.y + 0.01 < y < line.bottom - 0.01 for line in lines for y in breaks)
    assert len(breaks) <= lines[-1].bottom / 900 + 1


def test_a_picture_moves_to_the_next_page_rather_than_being_cut():
    assert areas_for([Rect(0, 0, 600, 400), Rect(0, 450, 600, 900)])[0].bottom <= 450


def test_a_vast_canvas_has_few_pages():
    assert len(areas_for([Rect(0, 0, 9, 9), Rect(0, 1e8, 9, 9)])) == 2
    assert len(areas_for([Rect(0, 0, 9, 1e8)])) <= MOST_FULL_PAGES + 1
