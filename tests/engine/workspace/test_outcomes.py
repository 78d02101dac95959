"""A wrong reading can be mended, whatever came after it."""

import itertools

import pytest

from gazepen.demo import Driver
from gazepen.engine import Intent
from gazepen.engine.pen.prediction.profile import Profile
from support.canvas import MIDDLE, PICTURE, loops, pull, with_object

FAR = (1100, 700)


def ink_in_window(driver):
    """Where each stroke starts, oldest first."""
    document, view = driver.workspace.document, driver.workspace.canvas.view
    strokes = sorted(document.ink(), key=lambda ink: ink.id)
    starts = (view.point(document.placement_of(ink.owner).point(ink.origin)) for ink in strokes)
    return [(round(x), round(y)) for x, y in starts]


def arrow_misread():
    driver = pull(with_object(), MIDDLE, FAR)
    return (
        driver.wait(1).stroke(FAR, (1080, 670), force="ink").stroke(FAR, (1065, 700), force="ink")
    )


def test_a_chip_outlasts_later_strokes_and_their_ink_stays_where_it_was_drawn():
    driver = arrow_misread().wait(4)
    assert driver.rect("a") != PICTURE
    driver.tap(driver.workspace.outcomes.chips[-1].rects[Intent.DRAW].centre)
    assert (driver.rect("a"), ink_in_window(driver)) == (PICTURE, [MIDDLE, FAR, FAR])
    assert driver.choose("drag").ink == 2
    assert ink_in_window(driver) == [FAR, FAR]
    assert driver.undo().undo().undo().workspace.document == with_object().workspace.document


def test_a_later_command_is_kept_when_an_earlier_one_is_mended():
    driver = pull(with_object(), MIDDLE, FAR).stroke((1000, 600), (1000, 650), force="command")
    driver.tap("a").tap(driver.workspace.chips.rects[Intent.DRAW].centre)
    assert (driver.rect("a"), driver.ink) == ((760, 500, 400, 300), 1)


def test_undoing_a_command_offers_its_ink_however_late():
    driver = arrow_misread().wait(60).do("pan", dx=50, dy=0).undo().undo()
    assert driver.chips == []
    assert ink_in_window(driver.undo().choose("draw")) == [(1010, 600)]


def test_undoing_a_pull_on_a_handle_offers_nothing():
    driver = with_object().tap(MIDDLE)
    assert driver.stroke(driver.workspace.canvas.move_handle.centre, FAR).undo().chips == []


@pytest.mark.parametrize("end", [(1850, 1150), (100, 1100), (1000, 100), (700, 620)])
def test_chips_are_by_the_pen_however_large_the_picture(end):
    driver = Driver(objects=[{"id": "a", "kind": "picture", "rect": (0, 0, 1920, 1200)}])
    for row in range(4):
        driver.stroke(*loops(500, 520 + 60 * row))
    (chip,) = driver.stroke(MIDDLE, end, force="command").workspace.chips.rects.values()
    assert chip.distance_to(end) < 35 * 3.8


def test_one_row_shows_and_an_older_command_can_still_be_chosen():
    driver = with_object()
    for _ in range(3):
        driver.stroke("a", (1000, 620), force="command").stroke("a", MIDDLE, force="command")
    assert [row.number for row in driver.workspace.outcomes.chips] == [5]
    driver.wait(8).choose("draw")
    assert [stroke["corrected"] for stroke in driver.result["strokes"]] == [None] * 4 + [
        "draw",
        None,
    ]


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("scene", ["selected", "catalog", "opened"])
def test_chips_cover_no_button(scene, left_handed):
    for x, y in itertools.product((30, 930, 1260), (20, 700)):
        page = "canvas" if scene == "selected" else "catalog"
        note = {"id": "a", "kind": "note", "rect": (400, 250, 300, 200)}
        driver = Driver(objects=[note], page=page, window=(1280, 720), left_handed=left_handed)
        if scene != "catalog":
            driver.tap((560, 350))
        driver.stroke((560, 350), (x, y), force="command", seconds=0.05).screenshot()
        chips = [rect for row in driver.workspace.outcomes.chips for rect in row.rects.values()]
        covered = (
            each for each in driver._stack.controls.shown if any(map(each.rect.overlaps, chips))
        )
        assert [each.name for each in covered] == []


def test_a_study_can_do_without_chips():
    assert pull(with_object(chips=False), MIDDLE, FAR).undo().chips == []


def test_on_a_pinned_object_every_stroke_is_ink_until_it_is_unpinned():
    driver = with_object().tap(MIDDLE).press("Pin")
    pull(driver, MIDDLE, FAR).down(MIDDLE).wait(2).move(FAR, 1).up()
    pull(driver, (1160, 750), (1360, 900))
    assert (driver.rect("a"), driver.ink, driver.chips) == (PICTURE, 3, [])
    assert pull(driver.wait(4).tap(MIDDLE).press("Unpin"), MIDDLE, FAR).outcomes[-1] == "drag"


@pytest.mark.parametrize("seconds", [0.15, 1, 6])
@pytest.mark.parametrize("zone", ["shortlist", "to_canvas"])
def test_a_card_that_is_pulled_to_a_drop_zone_is_dropped_at_any_pace(seconds, zone):
    driver = Driver(page="catalog")
    driver.stroke("Robot", getattr(driver.workspace.catalog.layout, zone).centre, seconds=seconds)
    result = driver.result
    assert (len(result["catalog"]["shortlist"]) + len(result["objects"]), driver.ink) == (1, 0)
    assert driver.chips == []


@pytest.mark.parametrize("seconds", [0.15, 4])
def test_a_long_upright_stroke_scrolls_the_catalog_and_at_its_end_does_nothing(seconds):
    driver = Driver(page="catalog").stroke((600, 300), (620, 600), seconds=seconds)
    assert (driver.ink, driver.result["catalog"]["scroll"]) == (0, 0)
    driver.stroke((600, 600), (620, 300), seconds=seconds)
    assert (driver.ink, driver.result["catalog"]["scroll"]) == (0, 300)
    assert driver.choose("draw").ink == 1


def test_a_double_tap_reaches_whoever_listens():
    driver, heard = with_object("note"), []
    driver.workspace.on_double_tap = lambda: heard.append(driver.result["selected"])
    driver.tap(MIDDLE).wait(3).double_tap(MIDDLE)
    assert heard == ["a"]


def test_a_drag_snaps_to_an_edge_that_it_nearly_meets():
    def dragged(dy):
        other = {"id": "b", "kind": "note", "rect": (1300, 300, 200, 200)}
        driver = Driver(objects=[{"id": "a", "kind": "picture", "rect": PICTURE}, other])
        return driver.stroke(MIDDLE, (1050, 600 + dy), force="command").rect("a")[:2]

    assert (dragged(-147), dragged(-140)) == ((850, 300), (850, 310))


def test_an_undo_that_is_redone_teaches_nothing():
    driver = pull(with_object(learn=True), MIDDLE, FAR).undo().redo()
    assert (driver.workspace.profile, driver.result["strokes"][0]["corrected"]) == (Profile(), None)
