"""Holding the pen still, at a stroke's start and at its end."""

import numpy as np
import pytest

from gazepen.demo import Driver
from gazepen.engine import Intent
from gazepen.engine.workspace.events import Pen
from support.canvas import MIDDLE, PICTURE, loops, with_object
from support.shapes import NAMES, drawn

FAR = (1400, 700)


def trembling(driver, at, seconds, rng):
    for _ in range(round(seconds * 60)):
        x, y = np.round(at + rng.normal(0, 1, 2))
        driver.send(Pen(driver.now + 1 / 60, "move", x, y))
    return driver


def through(driver, points, seconds):
    start_s = driver.now
    moves = (
        Pen(start_s + seconds * n / len(points), "move", *at) for n, at in enumerate(points, 1)
    )
    return driver.send(*moves).move(points[-1])


@pytest.mark.parametrize("seconds", [0.1, 0.6, 5])
@pytest.mark.parametrize("tremor", [False, True])
def test_what_is_held_is_picked_up_and_follows_at_any_pace(seconds, tremor):
    driver = with_object().down(MIDDLE)
    trembling(driver, MIDDLE, 0.7, np.random.default_rng(1)) if tremor else driver.wait(0.7)
    assert driver.workspace.reader.preview(driver.now)["drag"] == 1
    assert driver.move(FAR, seconds).wait(1).up().outcomes == ["drag"]
    assert (driver.rect("a"), driver.chips) == ((1200, 550, 400, 300), ["draw"])


def test_a_list_that_is_picked_up_is_carried_and_not_scrolled():
    assert with_object("list").down(MIDDLE).wait(0.7).move((960, 300), 1).up().outcomes == ["drag"]


def test_writing_after_a_pause_is_still_ink():
    driver = through(with_object().down(MIDDLE).wait(1), loops(), 1.5).up()
    assert (driver.outcomes, driver.rect("a"), driver.chips) == (["draw"], PICTURE, ["drag"])


@pytest.mark.parametrize(("hold_s", "picked_up"), [(0.8, False), (1.4, True)])
def test_in_the_midst_of_writing_the_hold_must_be_longer(hold_s, picked_up):
    driver = with_object().stroke(*loops(800, 600)).wait(0.5).down(MIDDLE).wait(hold_s)
    assert driver.workspace.reader.estimate(driver.now).picked_up == picked_up


@pytest.mark.parametrize("length_px", [150, 400])
def test_setting_off_slowly_is_no_hold(length_px):
    driver = with_object().down(MIDDLE).move((960 + length_px, 600), 4)
    assert not driver.workspace.reader.estimate(driver.now).picked_up


def test_a_hold_alone_selects():
    assert with_object().down(MIDDLE).wait(1).up().result["selected"] == "a"


def test_a_hold_at_the_end_straightens_a_line_and_moves_nothing():
    wavy = [(960 + 3 * step, 600 + 6 * np.sin(step / 9)) for step in range(1, 56)]
    driver = through(with_object().down(MIDDLE), wavy, 2).wait(0.8).up()
    assert (driver.outcomes, driver.rect("a")) == (["draw"], PICTURE)

    def bow():
        (ink,) = driver.workspace.document.ink()
        path = ink.offsets[:, 1:] @ (1, 1j)
        return abs((path / path[-1]).imag).max() * abs(path[-1])

    assert bow() < 0.01
    driver.choose("draw")
    assert bow() > 5


def test_a_command_that_was_certain_survives_a_hold():
    driver = with_object().look(MIDDLE, 0.5).down(MIDDLE).look(FAR).move(FAR, 0.7)
    assert driver.workspace.reader.preview()[Intent.DRAG] > 0.9
    assert driver.wait(1).up().outcomes == ["drag"]


@pytest.mark.parametrize("name", NAMES)
def test_a_held_stroke_becomes_the_shape_that_it_is_near(name):
    def tidied(rng):
        points = drawn(name, rng)
        driver = through(Driver().down(points[0]), points, 2)
        return trembling(driver, points[-1], 0.7, rng).up().result["strokes"][0]["shape"]

    rng = np.random.default_rng(0)
    assert [tidied(rng) for _ in range(35)].count(name) >= 34


def test_neither_writing_nor_a_stroke_that_is_not_held_is_tidied():
    box = drawn("rectangle", np.random.default_rng(0))
    driver = through(Driver().down(MIDDLE), loops(), 1.5).wait(1).up()
    through(driver.wait(1).down(box[0]), box, 2).wait(0.3).up()
    assert [stroke["shape"] for stroke in driver.result["strokes"]] == [None, None]


def test_what_is_carried_too_far_can_be_brought_back():
    driver = with_object().down(MIDDLE).wait(0.7).move((1400, 600), 0.8).move((1200, 610), 0.6).up()
    assert driver.rect("a")[:2] == (1000, 460)


def test_what_is_held_can_be_nudged():
    driver = with_object().down(MIDDLE).wait(0.7).move((972, 600), 0.5).wait(0.5).up()
    assert driver.rect("a").x == 772


def test_a_line_that_is_seldom_sampled_is_no_hold():
    phases = ["down", "move", "move", "up"]
    line = [Pen(second, phase, 960 + 60 * second, 600) for second, phase in enumerate(phases)]
    assert with_object().send(*line).outcomes == ["draw"]


@pytest.mark.parametrize(
    ("path", "outcome"), [([FAR], "drag"), ([(1020, 600), (1020, 660)], "draw")]
)
def test_some_seconds_after_writing_a_hold_picks_up_only_for_a_plain_pull(path, outcome):
    driver = with_object().stroke(*loops()).wait(4).down(MIDDLE).wait(0.7)
    for point in path:
        driver.move(point, 2)
    assert driver.up().outcomes[-1] == outcome
