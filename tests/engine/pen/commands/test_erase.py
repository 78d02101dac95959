"""Scribbling ink out."""

import pytest

from gazepen.demo import Driver
from support.canvas import with_object
from support.ink import draw, rects, ring, tidy, tidy_box, write_hit, write_line, zigzag

OVER_THE_WORD = {
    "up and down": zigzag(798, 510, 54, 22),
    "to and fro": [(y - 500 + 800, x - 800 + 500) for x, y in zigzag(810, 497, 22, 56, 5)],
}


@pytest.mark.parametrize("scribble", OVER_THE_WORD.values(), ids=OVER_THE_WORD)
@pytest.mark.parametrize("canvas", [Driver, with_object])
def test_a_scribble_erases_a_word_with_its_dot_and_spares_its_neighbours(canvas, scribble):
    driver = write_hit(write_line(canvas(), 800, 500), 800, 545)
    before = rects(driver)
    draw(driver, scribble, 0.8)
    assert driver.outcomes[-1] == "erase"
    assert rects(driver).tolist() == before[5:].tolist()
    assert rects(driver.undo()).tolist() == before.tolist()


def test_its_chip_gives_back_the_word_and_the_scribble_as_ink():
    driver = draw(write_hit(Driver(), 800, 500), OVER_THE_WORD["up and down"])
    assert (driver.ink, driver.choose("draw").ink, driver.choose("erase").ink) == (0, 6, 0)


def test_a_scribble_that_is_undone_and_made_again_stays_ink():
    driver = draw(write_hit(Driver(), 800, 500), OVER_THE_WORD["up and down"]).undo()
    assert draw(driver, OVER_THE_WORD["up and down"]).ink == 6


@pytest.mark.parametrize(
    "figure",
    [
        [],
        [[(800, 500), (900, 500), (900, 560), (800, 560), (800, 500)]],
        [ring(850, 530, 54, 34)],
        [[(x, 500), (x + 14, 560)] for x in range(800, 890, 12)],
        [[(y + 300, x - 300) for x, y in zigzag(800, 500, 60, 100, 9)]],
    ],
    ids=["nothing", "box", "oval", "hatching", "shading"],
)
def test_shading_stays_ink(figure):
    driver = Driver()
    for stroke in (*figure, zigzag(800, 500, 100, 60, 14)):
        draw(driver, stroke)
    assert set(driver.outcomes) == {"draw"}


def test_a_label_is_erased_from_its_box():
    driver = write_hit(tidy_box(Driver(), 750, 470), 800, 500)
    assert draw(driver, OVER_THE_WORD["up and down"]).ink == 1


def test_a_scribble_on_part_of_a_line_offers_to_erase_it():
    driver = draw(tidy(Driver(), (500, 520), (1100, 520)), OVER_THE_WORD["up and down"])
    assert (driver.ink, driver.choose("erase").ink) == (2, 0)


def test_ringing_a_word_several_times_erases_nothing():
    assert draw(write_hit(Driver(), 800, 500), ring(825, 515, 42, 28) * 3, 1.5).ink == 6


@pytest.mark.parametrize(
    ("header", "ink"),
    [
        ({"study": {}}, 6),
        ({"study": {}, "ink_commands": True}, 0),
        ({"ink_commands": False}, 6),
        ({"mode": "ink"}, 6),
        ({"gazepen": 2}, 0),
        ({"gazepen": 2, "recorded": True}, 6),
    ],
)
def test_it_is_off_in_studies_and_in_older_recordings(header, ink):
    assert draw(write_hit(Driver(**header), 800, 500), OVER_THE_WORD["up and down"]).ink == ink
