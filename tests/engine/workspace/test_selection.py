"""Selecting any mix of objects and ink, and acting on it as one."""

import math

import pytest

from gazepen.demo import Driver
from gazepen.demo.ui.theme import DARK, LIGHT
from gazepen.engine.document.selection import Selection
from gazepen.engine.workspace.events import Do
from gazepen.engine.workspace.events.actions import Paste
from support.canvas import MIDDLE, PICTURE, colour_at, loops, png, with_object

AROUND_ALL = [(100, 100), (1800, 100), (1800, 1100), (100, 1100), (100, 110)]
AROUND_LOOPS = [(920, 530), (1100, 530), (1100, 620), (920, 620), (920, 535)]
NOTE = {"id": "b", "kind": "note", "rect": (300, 300, 200, 100)}


def mixed():
    driver = Driver(objects=[{"id": "a", "kind": "picture", "rect": PICTURE}, NOTE])
    return driver.stroke(*loops()).stroke(*loops(400, 900)).key("l").stroke(*AROUND_ALL)


def starts(driver):
    document = driver.workspace.document
    points = (document.placement_of(ink.owner).point(ink.origin) for ink in document.ink())
    return sorted((round(x), round(y)) for x, y in points)


def test_the_lasso_takes_objects_and_ink_and_changes_nothing():
    driver = mixed()
    assert driver.result["selection"] == {"objects": ["a", "b"], "ink": 1}
    assert driver.undo().undo().workspace.history.latest is None


def test_ink_on_a_picture_is_taken_alone_and_goes_to_what_it_lands_on():
    driver = with_object().stroke(*loops()).key("l").stroke(*AROUND_LOOPS)
    assert driver.result["selection"] == {"objects": [], "ink": 1}
    driver.stroke((1000, 580), (400, 580), seconds=3)
    assert (starts(driver), driver.rect("a")) == ([(360, 600)], PICTURE)
    assert driver.workspace.document.ink()[0].owner == ""
    driver.stroke((400, 580), (900, 680), seconds=3)
    assert driver.workspace.document.ink()[0].owner == "a"


def test_ink_that_is_hidden_under_a_picture_is_left():
    cover = {"id": "b", "kind": "picture", "rect": (100, 100, 400, 300)}
    driver = Driver(objects=[{"id": "a", "kind": "picture", "rect": PICTURE}, cover]).stroke(
        *loops()
    )
    driver.stroke("b", MIDDLE, force="command").key("l").stroke(*AROUND_LOOPS)
    assert driver.result["selected"] is None


def turned(driver, degrees):
    (x, y), (cx, cy) = (
        driver.workspace.canvas.turn_handle.centre,
        driver.rect(driver.result["selected"]).centre,
    )
    end = complex(x - cx, y - cy) * 1j ** (degrees / 90)
    return driver.stroke((x, y), (cx + end.real, cy + end.imag))


@pytest.mark.parametrize(
    "act",
    [
        lambda driver: driver.stroke((600, 600), (700, 650), seconds=3),
        lambda driver: driver.stroke(driver.rect("selection").corners[2], (1500, 1150)),
        lambda driver: turned(driver, 40),
        lambda driver: driver.press("Colour and width").press("Red"),
        lambda driver: driver.press("Colour and width").press("Any colour"),
        lambda driver: driver.press("Duplicate"),
        lambda driver: driver.press("Cut"),
        lambda driver: driver.press("Copy").press("Add").press("Paste"),
        lambda driver: driver.press("Delete"),
        lambda driver: driver.do("arrange", dx=5, scale=2, degrees=30),
    ],
)
def test_each_act_on_a_selection_is_one_step(act):
    driver, before = act(mixed()), mixed().workspace.document
    assert driver.workspace.document != before
    assert driver.undo().workspace.document == before


def test_a_selection_moves_and_turns_as_one():
    driver = mixed().do("arrange", dx=10, dy=20)
    assert (starts(driver), driver.rect("b")[:2]) == ([(410, 920), (970, 620)], (310, 320))
    before, (x, y) = starts(driver), driver.rect("selection").centre
    turned(driver, 178)
    assert starts(driver) == sorted((round(2 * x - a), round(2 * y - b)) for a, b in before)
    assert [abs(each["degrees"]) for each in driver.result["objects"]] == [180, 180]


def test_a_turned_picture_shows_takes_ink_and_resizes_where_it_is():
    driver = Driver().do("add", kind="picture", picture=png((400, 100))).do("arrange", degrees=90)
    driver.key("escape")
    assert (colour_at(driver, (960, 780)), colour_at(driver, (1100, 600))) == (
        (200, 30, 30),
        LIGHT.paper,
    )
    driver.stroke((930, 750), (990, 750), force="ink", pressure=1)
    assert driver.workspace.document.ink()[0].owner == "picture-1"
    assert colour_at(driver, (960, 750)) == pytest.approx(LIGHT.inks["black"], abs=8)
    driver.stroke((1010, 800), (1110, 1200), force="command")
    assert starts(driver) == [(950, 1100)]


def test_cropping_keeps_the_picture_and_its_ink_in_place_and_can_be_let_out_again():
    driver = with_object().stroke(*loops()).wait(4).tap((800, 700))
    before = colour_at(driver, (1100, 700))
    driver.press("Crop").stroke((760, 450), (860, 500)).stroke((1160, 600), (1130, 640))
    assert (driver.rect("a"), starts(driver)) == ((860, 500, 270, 250), [MIDDLE])
    assert (colour_at(driver, (1100, 700)), colour_at(driver, (800, 700))) == (before, LIGHT.paper)
    assert driver.stroke((860, 600), (300, 600)).rect("a") == (760, 500, 370, 250)
    assert driver.tap((300, 300)).do("crop").rect("a") == PICTURE
    assert (driver.ink, starts(driver)) == (1, [MIDDLE])


def test_a_clip_is_pasted_into_another_document_whole():
    source, clips = mixed(), []
    source.workspace.on_copy = clips.append
    source.key("ctrl+c")
    target = with_object().send(Do(0, Paste(clips[0]))).key("ctrl+v")
    assert (len(target.result["objects"]), target.ink) == (3, 2)
    assert math.dist(*starts(target)) == pytest.approx(math.dist(*starts(source)), abs=1)


def test_copies_that_are_pasted_again_do_not_hide_each_other():
    driver = Driver().stroke(*loops()).key("ctrl+a").key("ctrl+c").key("ctrl+v").key("ctrl+v")
    assert len(set(starts(driver.key("ctrl+v")))) == 4


def test_the_part_eraser_cuts_a_stroke_in_two_and_keeps_its_pressure():
    driver = Driver().down((300, 300), pressure=0.8).move((700, 300)).up()
    driver.press("Eraser").press("Eraser").press("Parts").stroke((500, 200), (500, 400))
    left, right = sorted(driver.workspace.document.ink(), key=lambda ink: ink.origin)
    assert (left.points[-1, 0], right.origin[0]) == pytest.approx((489, 511), abs=2)
    assert set(left.pressures + right.pressures) == {204}
    assert driver.undo().ink == 1


def test_ink_on_a_picture_keeps_its_colour_in_the_dark():
    driver = with_object().stroke((900, 600), (1000, 600), force="ink", pressure=1)
    driver.stroke((200, 600), (300, 600), pressure=1).theme("dark")
    assert colour_at(driver, (950, 600)) == LIGHT.inks["black"]
    assert colour_at(driver, (250, 600)) == DARK.inks["black"]


@pytest.mark.parametrize(
    ("colour", "shown"), [("white", (255, 255, 255)), ("#1A80c0", (26, 128, 192))]
)
def test_ink_can_be_any_colour(colour, shown):
    driver = Driver().do("use", colour=colour, width_mm=3).stroke((200, 600), (300, 600))
    assert colour_at(driver, (250, 600)) == shown


def test_paper_has_a_pattern_that_can_be_undone():
    driver = Driver().press("Add").press("Squared")
    assert (colour_at(driver, (400, 405)), colour_at(driver, (405, 405))) == (
        LIGHT.line,
        LIGHT.paper,
    )
    assert colour_at(driver.undo(), (400, 405)) == LIGHT.paper


def test_redoing_a_lists_drag_keeps_a_later_scroll():
    driver = with_object("list").stroke(MIDDLE, (1060, 600), force="command").undo()
    driver.do("wheel", at=MIDDLE, dx=0, dy=-70).redo()
    assert (driver.rect("a").x, driver.result["objects"][0]["scroll"]) == (860, 70)
    assert (driver.undo().rect("a").x, driver.result["objects"][0]["scroll"]) == (760, 70)


def test_an_object_may_be_named_like_a_card():
    driver = Driver(objects=[{"id": "card:Camera", "kind": "picture", "rect": PICTURE}])
    driver.stroke(*loops()).key("2")
    assert list(driver.workspace.catalog.surfaces()) == []
    assert driver.undo().result["page"] == "canvas"


@pytest.mark.parametrize("act", [lambda d: d.do("arrange", dx=4), lambda d: d.key("ctrl+d")])
def test_each_stroke_of_a_selection_stays_with_what_it_is_on(act):
    driver = with_object().stroke(*loops(1070, 600)).stroke(*loops(1230, 600)).key("l")
    act(driver.stroke((1030, 520), (1340, 520), (1340, 640), (1030, 640)))
    assert [ink.owner for ink in driver.workspace.canvas.selection.ink] in (["", "a"], ["a", ""])


@pytest.mark.parametrize("degrees", [0, 5])
@pytest.mark.parametrize("start_x", [400, 700])
def test_ink_across_a_pictures_edge_shows_on_both_sides_in_the_dark(start_x, degrees):
    driver = Driver(objects=[{"id": "a", "kind": "picture", "rect": PICTURE, "degrees": degrees}])
    driver.theme("dark").do("use", width_mm=2).stroke((start_x, 600), (1000, 600), force="ink")
    assert colour_at(driver, (730, 600)) == DARK.inks["black"]
    assert colour_at(driver, (900, 600)) == LIGHT.inks["black"]


def test_a_frame_that_is_moved_around_a_list_does_not_join_it():
    frame = [(560, 250), (1360, 250), (1360, 950), (560, 950), (560, 250)]
    driver = with_object("list").stroke(*frame)
    driver.workspace.canvas.select(
        Selection.of(driver.workspace.document, driver.workspace.document.ink())
    )
    assert driver.do("arrange", dx=5).workspace.document.ink()[0].owner == ""


def test_what_the_part_eraser_leaves_stays_under_later_ink():
    driver = Driver().do("use", width_mm=3).stroke((300, 300), (700, 300))
    driver.do("use", colour="white").stroke((400, 250), (400, 350))
    driver.do("use", tool="eraser", erase="part").stroke((600, 200), (600, 400))
    assert (driver.ink, colour_at(driver, (400, 300))) == (3, (255, 255, 255))


def test_the_highlighter_keeps_a_colour_of_its_own():
    driver = Driver().do("use", colour="red").key("m").do("use", colour="green").stroke(*loops())
    driver.key("p").stroke(*loops()).key("m").stroke(*loops())
    assert [ink.nib.colour for ink in driver.workspace.document.ink()] == ["green", "red", "green"]
