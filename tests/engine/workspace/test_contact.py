"""What tablets really send. None of it may crash, lose ink or fire a command."""

import pytest

from gazepen.engine.workspace.events import Gaze, Pen
from support.canvas import MIDDLE, PICTURE, loops, with_object

FAR = (1400, 700)


def written(points, times, lift=True):
    phases = ["down", *["move"] * (len(points) - 2), "up" if lift else "move"]
    return [Pen(t, phase, *at) for t, phase, at in zip(times, phases, points, strict=True)]


def scribble(lift=True):
    return written(loops(), [1 + i / 60 for i in range(80)], lift)


def pulling():
    """A stroke that would be a drag if the pen lifted now."""
    return with_object().look(MIDDLE, 0.5).down(MIDDLE).look(FAR).move(FAR, 1)


def assert_only_ink(driver, count):
    driver.workspace.finish()
    assert (driver.ink, driver.rect("a"), driver.result["selected"]) == (count, PICTURE, None)


def test_the_stroke_that_the_others_cut_short_is_a_drag():
    assert pulling().up().outcomes == ["drag"]


def test_hovering_after_a_lost_pen_up_keeps_the_ink_and_adds_none():
    driver = pulling().hover((1500, 900))
    driver.send(Pen(driver.now + 0.1, "move", 1550, 900), Pen(driver.now + 0.2, "up", 1600, 900))
    assert_only_ink(driver, 1)
    assert driver.workspace.document.ink()[0].bounds.bottom < 720


def test_a_second_pen_down_ends_the_first_stroke():
    assert_only_ink(pulling().stroke(*loops(200, 200)), 2)


def test_lost_focus_or_the_end_of_input_keeps_the_ink():
    assert_only_ink(pulling().send(Pen(2, "cancel", 0, 0)), 1)
    assert_only_ink(pulling(), 1)


def test_a_lone_pen_up_does_nothing():
    assert_only_ink(with_object().send(Pen(1, "up", *MIDDLE)), 0)


@pytest.mark.parametrize("at", [1, 3, 40, 77])
def test_a_bounce_from_the_barrel_button_does_not_break_the_stroke(at):
    events = scribble()
    t, (x, y) = events[at - 1].t, loops()[at - 1]
    events[at:at] = [Pen(t + 0.001, "up", x, y), Pen(t + 0.004, "down", x, y, "command")]
    driver = with_object().send(*events)
    assert_only_ink(driver, 1)
    assert driver.outcomes == ["draw"]


def test_a_stroke_reported_twice_over_is_one_stroke():
    twice = with_object().send(*(event for event in scribble() for _ in range(2)))
    assert twice.workspace.document == with_object().send(*scribble()).workspace.document


@pytest.mark.parametrize("count", [2, 200])
def test_one_place_is_a_dot_on_empty_canvas_and_never_a_command(count):
    times = [i / 100 for i in range(count)]
    assert_only_ink(with_object().send(*written([(300, 300)] * count, times)), 1)
    assert with_object().send(*written([MIDDLE] * count, times)).outcomes == ["tap"]


def test_a_straight_stroke_with_one_timestamp_is_ink():
    points = [(960 + 8 * i, 600) for i in range(50)]
    assert_only_ink(with_object().send(*written(points, [1] * 50)), 1)


def test_time_may_step_back():
    times = [i / 60 - 0.03 * (i % 7 == 3) for i in range(80)]
    assert_only_ink(with_object().send(*written(loops(), times)), 1)


@pytest.mark.parametrize("pause_s", [0.1, 0.8, 2])
def test_dots_and_crossbars_on_an_object_are_ink(pause_s):
    driver = with_object().stroke((960, 600), (961, 630), (968, 634), seconds=0.25)
    driver.wait(pause_s).down((960, 586)).wait(0.05).up()
    driver.wait(pause_s).down((950, 610)).move((972, 609), 0.12).up()
    assert_only_ink(driver, 3)


def test_a_dot_that_opens_the_writing_is_kept_too():
    assert_only_ink(with_object().tap((960, 590)).stroke(*loops()), 2)


def test_a_row_of_dots_on_an_object_is_ink():
    assert_only_ink(with_object().tap((950, 600)).tap((960, 600)).tap((970, 600)), 3)


def test_chips_keep_clear_of_the_writing_and_the_line_ahead():
    driver = with_object().stroke(*loops(800, 600)).stroke((920, 560), (920, 680), force="command")
    (chip,) = driver.workspace.chips.rects.values()
    assert not chip.overlaps(driver.rect("a")._replace(x=770, y=520, width=450, height=200))


@pytest.mark.parametrize("point", [None, (1e8, 1e8), (-1e8, 5), (float("inf"), 0)])
def test_gaze_that_is_all_lost_leaves_the_pen_to_decide(point):
    lost = [each for pen in scribble() for each in (Gaze(pen.t, point), pen)]
    assert with_object().send(*lost).result == with_object().send(*scribble()).result


def test_gaze_in_bursts_counts_as_if_it_had_come_evenly():
    even = pulling().up()
    bursts = sorted(even.events, key=lambda event: (event.t // 0.2, isinstance(event, Gaze)))
    up = even.events[-1]
    driver = with_object().send(*(event for event in bursts if event is not up), up)
    assert driver.result["strokes"][0]["p"] == pytest.approx(even.result["strokes"][0]["p"])


def test_gaze_after_pen_up_changes_nothing():
    driver = with_object().send(*scribble())
    before = driver.result
    assert driver.send(*(Gaze(1 + i / 60, FAR) for i in range(80))).result == before


def test_a_key_in_the_middle_of_a_stroke_loses_none_of_it():
    assert_only_ink(pulling().key("ctrl+shift+z").move((1500, 900), 0.3).up(), 2)
