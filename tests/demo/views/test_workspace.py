import numpy as np
import pygame
import pytest
from hypothesis import given, settings

from gazepen.demo import Driver
from gazepen.demo.ui import ink_kernels
from gazepen.demo.ui.theme import LIGHT
from support.canvas import MIDDLE, colour_at, loops, png, with_object
from support.streams import small_canvas, streams

INK = LIGHT.inks["black"]


def pixels(driver):
    return pygame.surfarray.array3d(driver.screenshot()).astype(int)


def test_ink_is_under_the_pen_in_the_same_frame():
    driver = Driver().down((300, 300))
    assert colour_at(driver, (300, 300)) == INK
    assert colour_at(driver.move((420, 300)), (419, 300)) == pytest.approx(INK, abs=60)


def test_wet_ink_drawn_bit_by_bit_is_what_it_dries_to():
    driver = Driver(window=(640, 480)).down(loops(300, 200)[0])
    for point in loops(300, 200):
        wet = pixels(driver.move(point))
    assert abs(wet - pixels(driver.up()))[100:].max() <= 2


def test_a_faster_pen_makes_a_thinner_line():
    def darkness(seconds):
        driver = Driver().stroke((200, 300), (800, 300), seconds=seconds, manner="steered")
        return (255 - pixels(driver)[500]).sum()

    assert darkness(0.2) < darkness(2) < darkness(20)


def test_a_highlighter_is_no_darker_where_it_crosses_itself():
    driver = Driver().key("m").stroke((200, 300), (400, 300), (300, 200), (300, 400))
    assert colour_at(driver, (300, 300)) == colour_at(driver, (240, 300)) != LIGHT.paper


def test_the_compiled_rasteriser_agrees_with_the_interpreted_one(monkeypatch):
    ink_kernels.warm_up()
    compiled = pixels(Driver().stroke(*loops()))
    for kernel in (ink_kernels.trace, ink_kernels.cover):
        monkeypatch.setattr(kernel, "_compiled", None)
    assert abs(compiled - pixels(Driver().stroke(*loops()))).max() <= 1


def test_a_ghost_is_as_solid_as_its_command_is_likely():
    def ghost(look, **header):
        driver = with_object(**header).look(MIDDLE, 0.5).down(MIDDLE)
        for step in range(1, 100):
            point = 960 + 5 * step, 600
            driver.look(look or point).move(point)
        return abs(np.subtract(colour_at(driver, (1600, 730)), LIGHT.paper)).sum()

    assert ghost((1460, 600)) > 100 > ghost(None)
    assert ghost((1460, 600), overlay=False) == 0


def test_a_pictures_transparency_shows_what_is_beneath():
    driver = Driver().do("add", kind="picture", picture=png(colour=(0, 0, 0, 128)))
    assert colour_at(driver, MIDDLE) == pytest.approx(np.divide(LIGHT.paper, 2), abs=2)


@settings(max_examples=25)
@given(streams())
def test_a_picture_kept_between_frames_equals_one_painted_afresh(events):
    ink_kernels.warm_up()
    watched = small_canvas()
    for event in events:
        watched.send(event).screenshot()
    afresh = small_canvas().send(*events)
    kept, fresh = (pixels(each.hover((0, 0)).key("1").wait(9)) for each in (watched, afresh))
    assert (abs(kept - fresh).max(axis=2) > 64).mean() < 0.001
