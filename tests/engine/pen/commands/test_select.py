"""A ring and one tap."""

from gazepen.demo import Driver
from support.canvas import with_object
from support.ink import draw, rects, ring, shifts, write_hit, write_line


def test_a_ring_stays_ink_and_a_tap_on_its_chip_selects_what_is_inside():
    driver = write_line(Driver(), 800, 500)
    before = rects(driver)
    draw(driver, ring(825, 515, 42, 30), 0.8)
    assert (driver.outcomes[-1], driver.ink, driver.chips) == ("draw", 11, ["select"])
    driver.tap(driver.workspace.chips.rects["select"].centre)
    assert (driver.ink, driver.result["selection"]["ink"]) == (10, 5)
    driver.stroke("selection", (825, 715))
    assert shifts(driver, before) == [(0, 200)] * 5 + [(0, 0)] * 5


def test_a_ring_selects_an_object_and_can_be_had_back():
    driver = draw(with_object(), ring(960, 600, 300, 240), 1).choose("select")
    assert (driver.result["selected"], driver.ink) == ("a", 0)
    assert (driver.choose("draw").result["selected"], driver.ink) == (None, 1)


def test_a_ring_round_nothing_raises_no_chip():
    assert draw(write_hit(Driver(), 800, 500), ring(950, 515, 42, 30)).chips == []
