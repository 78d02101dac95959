"""The welcome board, done as a newcomer might do it."""

import pytest

from gazepen.demo import Driver
from gazepen.demo.boards import welcome_board
from gazepen.demo.views.board_notes import BoardNotes
from support.ink import draw, ring, zigzag


@pytest.mark.parametrize("hold_s", [0, 0.5, 1])
@pytest.mark.parametrize(("seconds", "manner"), [(0.3, "steered"), (0.8, "aimed"), (2.5, "aimed")])
def test_each_step_works_at_any_pace_and_after_any_hold(hold_s, seconds, manner):
    board = welcome_board()
    driver = Driver(window=(1280, 720), objects=board.stacked, ink=board.ink()).do("fit")
    notes, home = BoardNotes(driver.workspace, {}), driver.rect("landscape")

    def pull(to):
        driver.wait(1).down("landscape").wait(hold_s).move(to, seconds, manner).up()

    pull("frame")
    if "drag" not in notes.done:
        assert hold_s < 1
        driver.undo()
        pull("frame")
    assert notes.done - {"mend"} == {"drag"}

    x, y, width, height = driver.rect("landscape")
    sun = ring(x + 0.73 * width, y + 0.35 * height, 26, 26)
    draw(driver.wait(1), sun, seconds, before_s=hold_s, after_s=hold_s)
    assert notes.done - {"mend"} == {"drag", "draw"}

    pull(home.centre)
    if chips := driver.workspace.chips:
        driver.tap(next(iter(chips.rects.values())).centre)
    else:
        driver.undo()
        pull(home.centre)
    assert notes.done == {"drag", "draw", "mend"}

    x, y, width, _ = driver.workspace.canvas.view.rect(board.layers[""].bounds)
    draw(driver.wait(1), zigzag(x, y + 2, width, 34), max(seconds, 0.6), hold_s)
    assert notes.done == {"drag", "draw", "mend", "erase"}
    assert not any(ink.nib.colour == "red" for ink in driver.workspace.document.ink())
    assert driver.now < 60
