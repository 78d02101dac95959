"""Tidied lines and arrows follow what they end on."""

import numpy as np
import pytest

from gazepen.demo import Driver
from gazepen.engine.numeric.paths import distances_to, encloses
from support.ink import carry, rects, tidy, tidy_box


def chart(*connector):
    driver = tidy_box(tidy_box(Driver(), 300, 300), 700, 300)
    return tidy(driver, *(connector or [(466, 345), (694, 345), (674, 332)]))


def route(driver, place=2):
    ink = sorted(driver.workspace.document.ink(), key=lambda ink: ink.id)[place]
    return ink.path[list(ink.tidied.route)]


def test_an_arrow_is_drawn_out_to_its_boxes_and_follows_them():
    driver = chart()
    assert route(driver) == pytest.approx([460 + 345j, 700 + 345j], abs=1.5)
    carry(driver, (780, 345), 100, 200)
    assert route(driver) == pytest.approx([460 + 345j, 800 + 545j], abs=1.5)
    head = driver.workspace.document.ink()[2].path[-1] - route(driver)[-1]
    assert abs(np.angle(-head / (340 + 200j))) == pytest.approx(np.radians(28), abs=0.02)
    assert route(driver.undo()) == pytest.approx([460 + 345j, 700 + 345j], abs=1.5)


@pytest.mark.parametrize(
    "connector", [[], [(466, 345), (580, 345), (580, 420), (780, 420), (780, 394)]]
)
@pytest.mark.parametrize("shift", [(-400, 300), (-650, 0), (-300, -220), (0, 400)])
def test_wherever_a_box_goes_the_connector_joins_edges_and_crosses_neither_box(connector, shift):
    driver = carry(chart(*connector), (780, 345), *shift)
    one, other, line = (ink.path for ink in driver.workspace.document.ink())
    corners = route(driver)
    for box, end in ((one, corners[:1]), (other, corners[-1:])):
        assert distances_to(box, end) < 3
        assert (distances_to(box, line[encloses(box, line)]) < 12).all()
    if connector:
        assert np.abs((np.diff(corners) ** 2).imag).max() < 1


def test_a_line_follows_an_object_that_is_moved_or_resized_and_outlasts_it():
    driver = Driver(objects=[{"id": "a", "kind": "picture", "rect": (700, 300, 200, 100)}])
    tidy(driver, (400, 350), (698, 350)).stroke("a", (800, 550), force="command")
    assert route(driver, 0) == pytest.approx([400 + 350j, 700 + 550j], abs=1)
    driver.tap("a").do("arrange", scale=2)
    assert route(driver, 0)[1] == pytest.approx(600 + 550j, abs=1)
    assert driver.key("delete").workspace.document.ink()[0].tidied.anchors == (None, None)


def test_a_box_that_is_drawn_at_a_loose_end_takes_it():
    driver = carry(tidy_box(tidy(Driver(), (400, 345), (698, 345)), 700, 300), (780, 345), 0, 100)
    assert route(driver, 0)[1] == pytest.approx(698 + 445j, abs=2)


def test_a_copy_of_a_chart_follows_its_own_boxes():
    driver = chart().key("ctrl+a").key("ctrl+c").do("paste", at=(580, 700)).key("escape")
    before = rects(driver)
    carry(driver, (780, 700), 100, 0)
    assert (rects(driver) - before)[[2, 5], 2].round().tolist() == [0, 100]


def test_a_connector_still_follows_once_saved_and_opened(tmp_path):
    chart().save(tmp_path / "chart.gazepen")
    driver = carry(Driver.opening(tmp_path / "chart.gazepen"), (780, 345), 100, 0)
    assert route(driver)[1] == pytest.approx(800 + 345j, abs=1.5)


def test_a_freehand_line_stays_where_it_was_drawn():
    driver = chart((466, 345), (694, 345)).choose("draw")
    before = rects(driver)[2]
    assert rects(carry(driver, (780, 345), 0, 200))[2].tolist() == before.tolist()
