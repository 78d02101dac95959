"""The pen writes, fingers move things, and a palm does nothing."""

import pytest

from gazepen.demo import Driver
from gazepen.engine.workspace.events import Pen, Tick, Touch
from support.canvas import MIDDLE, PICTURE, loops, with_object


def after_pen(kind="picture", **header):
    return with_object(kind, **header).hover((100, 100)).wait(2)


def scroll_of(driver):
    return driver.result["objects"][0]["scroll"]


def test_with_no_pen_a_finger_draws_and_a_setting_overrides_either():
    assert with_object().touch(loops()).ink == 1
    assert with_object(finger="move").touch(loops()).ink == 0
    assert after_pen().touch(loops()).ink == 0
    assert after_pen().do("use", finger="draw").touch(loops()).ink == 1


def test_one_finger_drags_scrolls_or_pans():
    assert after_pen().touch([MIDDLE, (1060, 650)]).result["objects"][0]["rect"][:2] == [860, 500]
    assert scroll_of(after_pen("list").touch([MIDDLE, (965, 500)])) == 100
    panned = after_pen().touch([(200, 200), (300, 250)])
    assert (panned.rect("a")[:2], panned.result["objects"][0]["rect"][:2]) == (
        (860, 500),
        [760, 450],
    )


def test_a_finger_moves_things_whatever_the_tool_and_its_tap_selects():
    driver = after_pen().stroke(*loops()).key("e").touch([MIDDLE, (1060, 600)])
    assert (driver.ink, driver.rect("a").x, driver.chips) == (1, 860, [])
    assert driver.touch([(900, 700)], seconds=0.1).result["selected"] == "a"
    assert driver.touch([(200, 200)], seconds=0.1).result["selected"] is None


@pytest.mark.parametrize("start", [with_object, after_pen])
def test_two_fingers_pan_and_pinch_about_their_middle(start):
    driver = start().touch([(900, 600), (840, 650)], [(1020, 600), (1080, 650)])
    assert driver.rect("a") == pytest.approx((560, 350, 800, 600), abs=1)
    assert (driver.ink, driver.workspace.history.latest) == (0, None)


@pytest.mark.parametrize("start", [with_object, after_pen])
def test_a_tap_of_two_fingers_undoes(start):
    driver = start().touch(loops()) if start is with_object else start().stroke(*loops())
    assert driver.touch([(300, 300)], [(380, 310)], seconds=1).ink == 1
    assert driver.touch([(300, 300)], [(380, 310)], seconds=0.1).ink == 0


@pytest.mark.parametrize("page", ["canvas", "catalog"])
def test_a_flick_glides_to_the_same_place_however_often_time_is_told(page):
    def scrolled(tick_s, flick=True):
        driver = after_pen("list", page=page).touch(
            [(960, 700), (960, 520)], seconds=0.4, flick=flick
        )
        driver.send(*(Tick(driver.now + n * tick_s) for n in range(1, round(3 / tick_s) + 1)))
        return scroll_of(driver) + driver.result["catalog"]["scroll"]

    assert scrolled(0.01) == scrolled(3) > 300
    assert scrolled(3, flick=False) == 180


def test_the_pen_stops_a_glide():
    driver = after_pen("list").touch([(960, 700), (960, 620)], seconds=0.15, flick=True)
    stopped = scroll_of(driver.wait(0.05).down((200, 200)))
    assert scroll_of(driver.wait(2).up()) == stopped


@pytest.mark.parametrize("start", [with_object, after_pen])
@pytest.mark.parametrize("kind", ["picture", "list"])
@pytest.mark.parametrize("at", [(1000, 700), (1400, 900)])
@pytest.mark.parametrize("lands_s", [-1.2, -0.2, 0.4, 1.6])
@pytest.mark.parametrize("contacts", [1, 2])
def test_a_palm_changes_nothing_whenever_it_lands(start, kind, at, lands_s, contacts):
    phases = ["down", *["move"] * 78, "up"]
    pen = [Pen(10 + n / 60, phases[n], *point) for n, point in enumerate(loops(800, 520))]
    palm = [
        Touch(10 + lands_s + n / 40, phases[n], id, at[0] + 40 * id + n * id, at[1] - n)
        for n in range(80)
        for id in range(contacts)
    ]
    rested = start(kind).send(*sorted(pen + palm, key=lambda event: event.t)).wait(3)
    alone = start(kind).send(*pen)
    assert rested.workspace.document == alone.workspace.document
    assert (rested.rect("a"), rested.outcomes) == (PICTURE, ["draw"])


def test_what_the_system_calls_a_palm_does_nothing():
    touches = [Touch(1, "down", 0, 300, 300), Touch(1.1, "move", 0, 400, 300, palm=True)]
    assert Driver().send(*touches, Touch(1.2, "up", 0, 400, 300)).ink == 0


def test_the_eraser_end_erases_whatever_the_tool():
    driver = Driver().stroke(*loops()).stroke((900, 580), (1100, 580), eraser=True)
    assert (driver.ink, driver.stroke(*loops()).ink) == (0, 1)


@pytest.mark.parametrize("start", [with_object, after_pen])
@pytest.mark.parametrize(("contacts", "slide_px"), [(1, 30), (2, 0), (2, 30), (4, 0)])
@pytest.mark.parametrize("at", [(1000, 700), (1400, 900)])
def test_a_hand_that_brushes_the_screen_as_the_pen_lands_changes_nothing(
    start, contacts, slide_px, at
):
    def written(paths):
        driver = start().do("add", kind="note", at=(300, 900)).key("escape")
        driver.touch(*paths, seconds=0.15) if paths else driver.wait(1.15)
        return driver.wait(0.1).down((300, 300)).move((400, 320), 0.3).up()

    hand = [
        [(at[0] + 30 * id, at[1]), (at[0] + 30 * id + slide_px, at[1])] for id in range(contacts)
    ]
    brushed, alone = (written(each).result | {"strokes": None} for each in (hand, []))
    assert brushed == alone


def test_a_finger_turns_the_selection_by_its_handle():
    driver = after_pen().tap(MIDDLE)
    x, _ = start = driver.workspace.canvas.turn_handle.centre
    assert driver.touch([start, (x + 200, 600)]).result["objects"][0]["degrees"] > 60


def brush(driver, t, at, contacts, slide_px, lifts_s=(0.1, 0.1)):
    """The touches of a hand that lands at time `t`, slides a little and lifts."""
    places = [(id, at[0] + 40 * id, at[1]) for id in range(contacts)]
    for id, x, y in places:
        driver.send(Touch(t, "down", id, x, y))
    for id, x, y in places:
        driver.send(Touch(t + 0.05, "move", id, x + slide_px, y))
    for id, x, y in places:
        driver.send(Touch(t + lifts_s[id], "up", id, x + slide_px, y))


@pytest.mark.parametrize(("contacts", "slide_px"), [(1, 0), (1, 30), (2, 0), (2, 30)])
@pytest.mark.parametrize("at", [(1000, 700), (1400, 900)])
@pytest.mark.parametrize("hand", ["brushes", "bounces", "half rests"])
def test_a_pen_that_comes_near_takes_back_what_a_brushing_hand_did(contacts, slide_px, at, hand):
    def written(contacts):
        driver = after_pen().do("add", kind="note", at=(300, 900)).key("escape").stroke(*loops())
        if hand == "bounces":
            brush(driver, 19.75, at, contacts, slide_px)
        if hand == "half rests" and contacts == 2:
            brush(driver, 19, at, contacts, slide_px, (0.1, 1.1))
        else:
            brush(driver, 20, at, contacts, slide_px)
        driver.send(Pen(20.4, "hover", 300, 300, device="pen"))
        return driver.send(Tick(25)).result | {"strokes": None}

    assert written(contacts) == written(0)


@pytest.mark.parametrize(("device", "after_s"), [("pen", 0.6), ("mouse", 0.1)])
def test_a_tap_of_two_fingers_stands_if_no_pen_comes_at_once(device, after_s):
    driver = after_pen().stroke(*loops())
    brush(driver, 20, (1400, 900), 2, 0)
    assert driver.send(Pen(20.1 + after_s, "hover", 300, 300, device=device)).ink == 0


@pytest.mark.parametrize(("version", "left"), [(2, 790), (3, 760)])
def test_a_released_recording_keeps_the_drag_that_a_palm_made_then(version, left):
    driver = after_pen(gazepen=version, recorded=True)
    brush(driver, 20, (1000, 700), 1, 30)
    assert driver.send(Pen(20.3, "hover", 300, 300, device="pen")).rect("a").x == left
