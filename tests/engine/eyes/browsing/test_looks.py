import numpy as np
import pytest

from gazepen.engine.eyes.browsing.looks import Display, visits_in
from gazepen.engine.eyes.browsing.windows import MEMORY_S, window_before
from gazepen.engine.eyes.gaze.saccades import Scanpath
from support.browsing import REGIONS, SCREEN, looks, region


def read(display, *fixations):
    scanpath = Scanpath(np.array(fixations, float), np.zeros(len(fixations), int), np.empty((0, 2)))
    return [
        (look.start_s, look.end_s, look.region and look.region.item)
        for look in display.looks(scanpath, SCREEN)
    ]


def scrolled(dy):
    return [each._replace(rect=each.rect.moved(0, -dy)) for each in REGIONS]


def test_a_look_just_outside_a_region_counts_for_it():
    assert read(Display(REGIONS), (0, 1, 80, 150), (1, 2, 20, 150)) == [(0, 1, "A"), (1, 2, None)]


def test_a_fixation_is_read_against_each_page_that_stood_under_it():
    display = Display(REGIONS)
    for frame in range(1, 27):
        display.show(2 + frame / 64, scrolled(20 * frame))
    display.forget_before(1)
    seen = read(display, (1, 5, *region("A").rect.centre))
    assert seen == [(1, 2 + 1 / 64, "A"), (2 + 1 / 64, 2 + 26 / 64, "E"), (2 + 26 / 64, 5, "I")]


def test_forgetting_keeps_the_page_that_was_showing():
    display = Display(REGIONS)
    display.show(1, scrolled(260))
    display.show(9, scrolled(520))
    display.forget_before(5)
    assert read(display, (5, 10, *region("A").rect.centre)) == [(5, 9, "E"), (9, 10, "I")]


def test_a_visit_lasts_until_another_product_is_looked_at():
    visits = visits_in(looks("Aa-AB", seconds=1))
    assert [visit[:4] for visit in visits] == [("A", 0, 4, 3), ("B", 4, 5, 1)]


@pytest.mark.parametrize(("seconds", "read_looks"), [(0.25, 40), (2, 16)])
def test_the_window_stretches_for_slow_looks(seconds, read_looks):
    path = looks("ABCD" * 30, seconds=seconds)
    end_s = path[-1].end_s
    assert window_before(end_s, path) == path[-read_looks:]
    assert not window_before(end_s + MEMORY_S, path)
