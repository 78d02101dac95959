import pytest

from gazepen.demo import Driver
from gazepen.engine.pen.commands import Intent
from gazepen.engine.pen.prediction.profile import Profile
from gazepen.engine.workspace.events import Choose
from support.canvas import MIDDLE, PICTURE, loops, pull, trace, with_object

FAR = (1400, 700)


def test_on_empty_canvas_even_a_pull_is_ink():
    driver = pull(Driver(), MIDDLE, FAR)
    assert (driver.outcomes, driver.ink, driver.chips) == (["draw"], 1, [])


def test_the_eyes_decide_what_a_straight_stroke_means():
    pulled, traced = pull(with_object(), MIDDLE, FAR), trace(with_object(), MIDDLE, FAR)
    assert (pulled.outcomes, pulled.ink, pulled.rect("a")) == (["drag"], 0, (1200, 550, 400, 300))
    assert (traced.outcomes, traced.ink, traced.rect("a")) == (["draw"], 1, PICTURE)


@pytest.mark.parametrize(
    ("start", "end", "outcome", "rect"),
    [
        ((1160, 750), (1360, 900), "maximize", (760, 450, 600, 450)),
        ((760, 450), (960, 600), "minimize", (960, 600, 200, 150)),
        ((1170, 440), (1370, 290), "maximize", (760, 300, 600, 450)),
    ],
)
def test_a_corner_resizes_about_the_opposite_one(start, end, outcome, rect):
    driver = pull(with_object(), start, end)
    assert driver.outcomes == [outcome]
    assert driver.rect("a") == pytest.approx(rect)


def test_an_object_cannot_be_shrunk_out_of_reach():
    driver = with_object().stroke((1160, 750), (500, 200), force="command")
    assert driver.rect("a")[:2] == (760, 450)
    assert 25 < driver.rect("a").height < 40


def test_a_list_follows_the_pen_and_stops_at_its_ends():
    driver = pull(with_object("list"), (960, 720), (960, 480))
    assert (driver.outcomes, driver.result["objects"][0]["scroll"]) == (["scroll"], 240)
    driver.stroke((960, 480), (960, 1100), force="command")
    assert driver.result["objects"][0]["scroll"] == 0


def test_the_document_waits_for_pen_up():
    driver = with_object().down(MIDDLE, "command").move(FAR, 1)
    assert driver.rect("a") == PICTURE
    assert driver.up().rect("a") != PICTURE


def test_a_chip_gives_the_ink_back_and_then_the_command_again():
    driver = pull(with_object(), MIDDLE, FAR).choose("draw")
    assert (driver.ink, driver.rect("a")) == (1, PICTURE)
    driver.choose("drag")
    assert (driver.ink, driver.rect("a").x) == (0, 1200)
    driver.undo()
    assert (driver.ink, driver.rect("a")) == (0, PICTURE)
    assert driver.result["strokes"][0]["outcome"] == "drag"


def test_a_chip_answers_a_tap_but_not_a_stroke_that_starts_on_it():
    def chip(driver):
        return driver.workspace.chips.rects[Intent.DRAW].centre

    tapped = pull(with_object(), MIDDLE, FAR)
    assert tapped.tap(chip(tapped)).rect("a") == PICTURE
    assert tapped.outcomes == ["drag"]
    written = pull(with_object(), MIDDLE, FAR)
    assert written.stroke(*loops(*chip(written))).rect("a") != PICTURE


def test_a_chip_that_has_faded_does_nothing():
    driver = pull(with_object(), MIDDLE, FAR).wait(6)
    assert driver.send(Choose(driver.now, Intent.DRAW)).ink == 0


def test_handles_are_sure_however_the_pen_wanders():
    driver = with_object().tap(MIDDLE)
    assert (driver.outcomes, driver.result["selected"], driver.ink) == (["tap"], "a", 0)
    driver.stroke(*loops(1160, 750), (1360, 900))
    assert driver.rect("a") == pytest.approx((760, 450, 600, 450))
    x, y = driver.workspace.canvas.move_handle.centre
    assert driver.stroke(*loops(x, y), (x + 30, y + 40)).rect("a")[:2] == pytest.approx((790, 490))


def test_a_tap_on_empty_canvas_puts_the_selection_down_or_else_makes_a_dot():
    driver = with_object().tap(MIDDLE).wait(2).tap((300, 300))
    assert (driver.result["selected"], driver.ink) == (None, 0)
    assert driver.wait(2).tap((300, 300)).ink == 1


def test_the_barrel_forces_a_command_and_the_lock_forces_ink():
    assert with_object().stroke(*loops(), force="command").outcomes == ["drag"]
    assert pull(with_object().press("Ink only"), MIDDLE, FAR).outcomes == ["draw"]


def test_the_halfway_estimate_uses_nothing_later():
    def halfway(second_look):
        driver = with_object().look(MIDDLE, 0.5).down(MIDDLE).look(FAR).move((1100, 640), 0.6)
        driver.look(second_look).move(FAR, 0.5).up()
        return driver.result["strokes"][0]["p_halfway"]

    assert halfway(FAR) == halfway((100, 100))


@pytest.mark.parametrize("zoom", [0.25, 4])
def test_prediction_is_in_screen_units_at_any_zoom(zoom):
    rect = [value / zoom for value in PICTURE]
    zoomed = Driver(objects=[{"id": "a", "kind": "picture", "rect": rect}], view=(zoom, 0, 0))
    strokes = [pull(each, MIDDLE, FAR).result["strokes"] for each in (zoomed, with_object())]
    assert strokes[0] == strokes[1]
    assert zoomed.rect("a") == (1200, 550, 400, 300)


@pytest.mark.parametrize(
    ("correct", "learns"),
    [
        (lambda driver: driver.choose("draw"), True),
        (lambda driver: driver.wait(1).undo(), False),
        (lambda driver: driver.choose("draw").undo(), False),
    ],
)
def test_chips_but_not_undos_teach_when_learning_is_on(correct, learns):
    def profile(**header):
        return correct(pull(with_object(**header), MIDDLE, FAR)).workspace.profile

    assert (profile(learn=True) != Profile()) == learns
    assert profile() == Profile()
