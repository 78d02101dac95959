"""Picking up words and shapes, and making room between lines."""

import numpy as np
import pytest

from gazepen.demo import Driver
from support.canvas import PICTURE, loops, with_object
from support.ink import carry, draw, rects, ring, shifts, tidy_box, write_hit, write_line, zigzag
from support.media import pdf_file

STAYS = [(0, 0)]


@pytest.mark.parametrize("canvas", [Driver, with_object])
def test_a_hold_picks_up_one_word_with_its_dot(canvas):
    driver = write_line(write_line(canvas(), 800, 500), 800, 545)
    before = rects(driver)
    carry(driver, (825, 520), 30, 150)
    assert shifts(driver, before) == [(30, 150)] * 5 + STAYS * 15
    assert (driver.outcomes[-1], driver.result["strokes"][-1]["target"]) == ("drag", None)
    assert shifts(driver.undo(), before) == STAYS * 20


def test_a_stem_that_a_pause_has_straightened_is_still_part_of_its_word():
    driver = draw(write_hit(Driver(), 800, 500), [(858, 500), (858, 530)], after_s=0.8)
    before = rects(driver)
    assert driver.result["strokes"][-1]["shape"] == "line"
    assert shifts(carry(driver, (858, 515), 0, 150), before) == [(0, 150)] * 6


def test_the_chip_gives_a_carried_word_back_as_a_line():
    driver = write_hit(Driver(), 800, 500)
    before = rects(driver)
    assert rects(carry(driver, (825, 520), 200, 0).choose("draw"))[:5].tolist() == before.tolist()
    assert driver.ink == 6


def test_a_hold_alone_selects_a_word():
    driver = write_line(Driver(), 800, 500).wait(11).down((825, 520)).wait(1).up()
    assert (driver.ink, driver.result["selection"]["ink"]) == (10, 5)


def test_writing_after_a_pause_on_a_word_is_ink():
    driver = draw(write_hit(Driver(), 800, 500).wait(4), loops(825, 520), 1.5, before_s=1)
    assert set(driver.outcomes) == {"draw"}


def test_a_hold_picks_up_a_freehand_figure_once_it_is_finished():
    driver = draw(Driver(), [(500, 400), (800, 400), (800, 650), (500, 650), (500, 400)])
    write_hit(draw(driver, [(500, 400), (650, 250), (800, 400)]), 600, 500)
    before = rects(driver)
    assert shifts(carry(driver.wait(10), (500, 520), -200, 0), before) == [(-200, 0)] * 7


@pytest.mark.parametrize("at", [(750, 500), (825, 520), (890, 545)], ids=["line", "word", "inside"])
def test_a_hold_picks_up_a_tidied_shape_with_its_writing(at):
    driver = write_hit(write_hit(tidy_box(Driver(), 750, 470), 800, 500), 950, 500)
    before = rects(driver)
    assert shifts(carry(driver, at, 0, 200), before) == [(0, 200)] * 6 + STAYS * 5


def test_a_tap_selects_a_tidied_shape_and_a_corner_resizes_it():
    driver = write_hit(tidy_box(Driver(), 750, 470), 800, 500).tap((910, 520))
    assert (driver.ink, driver.result["selection"]["ink"]) == (6, 6)
    before = rects(driver)
    assert driver.stroke((910, 560), (1070, 650)).outcomes[-1] == "maximize"
    assert rects(driver)[:, 2:] == pytest.approx(1.93 * before[:, 2:], rel=0.03, abs=0.1)


def test_a_picture_in_a_frame_is_taken_alone_or_with_the_frame():
    driver = tidy_box(with_object(), 700, 400, 520, 400)
    assert driver.wait(4).tap("a").result["selected"] == "a"
    before = rects(driver.key("escape"))
    assert shifts(carry(driver, (960, 600), 20, 0), before) == STAYS
    assert shifts(carry(driver, (730, 600), 0, 100), before) == [(0, 100)]
    assert driver.rect("a")[:2] == (780, 550)


def test_a_finger_selects_a_tidied_shape():
    driver = tidy_box(Driver(finger="move"), 750, 470).wait(6).touch([(800, 500)], seconds=0.1)
    assert driver.result["selection"]["ink"] == 1


@pytest.mark.parametrize(("x", "moves"), [(1122, True), (1152, False), (748, True), (720, False)])
def test_a_word_across_an_edge_moves_whole_or_stays_whole(x, moves):
    driver = write_hit(with_object(), x, 500)
    before = rects(driver)
    driver.stroke("a", (960, 800), force="command")
    assert shifts(driver, before) == [(0, 200 * moves)] * 5


def test_a_word_that_is_put_across_an_edge_is_whole_too():
    driver = carry(write_hit(with_object(), 1300, 500), (1325, 520), -178, 0)
    before = rects(driver)
    driver.stroke("a", (960, 800), force="command")
    assert shifts(driver, before) == [(0, 200)] * 5


def notes(**header):
    driver = Driver(**header)
    for y in (300, 350, 400):
        write_line(driver, 300, y)
    return write_hit(driver, 800, 400)


def test_a_pull_between_lines_makes_room_and_closes_it():
    driver = notes(objects=[{"id": "a", "kind": "note", "rect": (300, 460, 150, 100)}])
    before = rects(driver)
    carry(driver, (360, 340), 8, 120)
    assert driver.outcomes[-1] == "drag"
    assert shifts(driver, before) == STAYS * 10 + [(0, 120)] * 20 + STAYS * 5
    assert driver.rect("a").y == 580
    carry(driver, (360, 420), 0, -120)
    assert shifts(driver, before) == STAYS * 35


def test_closing_stops_before_the_lines_meet():
    after = rects(carry(notes(), (360, 340), 0, -200))
    assert 330 < after[10:20, 1].min() < 340


@pytest.mark.parametrize(("at", "dx", "dy"), [((360, 340), 150, 0), ((360, 480), 0, 100)])
def test_a_level_pull_or_one_below_the_last_line_is_ink(at, dx, dy):
    assert carry(notes(), at, dx, dy).outcomes[-1] == "draw"


@pytest.mark.parametrize("x", [700, 30], ids=["page", "margin"])
def test_the_gestures_work_on_an_open_pdf(tmp_path, x):
    (tmp_path / "a.pdf").write_bytes(pdf_file())
    driver = Driver.opening(tmp_path / "a.pdf").do("wheel", at=(900, 600), dx=0, dy=-300)
    for y in (300, 350, 400, 700):
        write_line(driver, x, y)
    before = rects(driver)
    carry(driver, (x + 60, 340), 0, 100)
    carry(driver, (x + 105, 315), 200, 0)
    moved = np.array(shifts(driver, before)) * driver.workspace.canvas.view.scale
    expected = STAYS * 5 + [(200, 0)] * 5 + [(0, 100)] * 20 + STAYS * 10
    assert moved == pytest.approx(np.array(expected), abs=2)
    assert draw(driver, zigzag(x - 2, 304, 54, 28)).ink == 35
    assert draw(driver, ring(x + 25, 715, 42, 30)).choose("select").result["selection"]["ink"] == 5
    assert len({ink.owner for ink in driver.workspace.document.ink()} - {""}) == 1


def test_a_hold_beside_the_writing_on_a_picture_still_picks_the_picture_up():
    driver = carry(write_hit(with_object(), 800, 500), (1000, 650), 100, 0)
    assert driver.rect("a").x == PICTURE[0] + 100


def test_a_carried_word_shows_where_it_would_land():
    driver = write_hit(Driver(), 800, 500).wait(4)
    blank = tuple(driver.screenshot().get_at((1000, 800)))
    driver.down((825, 520)).wait(1).move((1025, 720), 0.5)
    frame = driver.screenshot()
    assert np.allclose(frame.get_at((800, 515)), blank, atol=3)
    assert not np.allclose(frame.get_at((1000, 715)), blank, atol=60)
