import pytest

from gazepen.demo import Driver
from support.canvas import MIDDLE, PICTURE, loops, png, pull, with_object

LASSO = [(150, 200), (450, 200), (450, 400), (150, 400), (150, 210)]


def ink_in_window(driver):
    workspace = driver.workspace
    (ink,) = workspace.document.ink()
    item = workspace.document.objects.get(ink.owner)
    return workspace.canvas.view.rect(item.frame.rect(ink.bounds) if item else ink.bounds)


def test_ink_on_an_object_moves_and_scales_with_it():
    driver = with_object().stroke(*loops())
    before = ink_in_window(driver)
    driver.stroke((800, 700), (900, 750), force="command")
    assert ink_in_window(driver) == pytest.approx(before.moved(100, 50))
    driver.stroke((1260, 800), (1660, 1100), force="command")
    assert ink_in_window(driver) == pytest.approx(before.moved(100, 50).scaled(2, (860, 500)))


def test_ink_on_a_list_scrolls_with_it():
    driver = with_object("list").stroke(*loops())
    before = ink_in_window(driver)
    driver.do("wheel", at=MIDDLE, dx=0, dy=-40).do("wheel", at=MIDDLE, dx=0, dy=-30)
    assert ink_in_window(driver) == pytest.approx(before.moved(0, -70))


def test_ink_that_an_object_would_hide_stays_loose():
    driver = with_object("list").stroke((900, 700), (910, 760), force="ink")
    assert driver.workspace.document.ink()[0].owner == ""


def test_lassoed_ink_is_dragged_and_resized_like_any_object():
    driver = Driver().stroke(*loops(250, 320))
    before = ink_in_window(driver)
    driver.press("Lasso").stroke(*LASSO)
    sketch = driver.result["selected"]
    x, y = driver.workspace.canvas.move_handle.centre
    driver.stroke((x, y), (x + 200, y))
    assert ink_in_window(driver) == pytest.approx(before.moved(200, 0))
    rect = driver.rect(sketch)
    driver.stroke(rect.corners[2], rect.scaled(2, rect.corners[0]).corners[2])
    assert ink_in_window(driver).width == pytest.approx(2 * before.width)


def test_lassoed_ink_that_is_put_down_is_like_loose_ink_again():
    driver = Driver().stroke(*loops(250, 320)).key("l").stroke(*LASSO).key("escape")
    before = ink_in_window(driver)
    assert driver.key("l").stroke(*LASSO).result["selected"] == "selection"
    assert (ink_in_window(driver), len(driver.result["objects"])) == (pytest.approx(before), 0)
    assert pull(driver.key("escape"), (290, 300), (700, 400)).outcomes == ["draw", "draw"]


def test_a_lasso_around_an_object_selects_it():
    driver = with_object().key("l").stroke((740, 430), (1180, 430), (1180, 770), (740, 770))
    assert driver.result["selected"] == "a"


def test_ink_that_starts_just_outside_an_object_still_stays_with_it():
    assert with_object().stroke(*loops(755, 600)).workspace.document.ink()[0].owner == "a"


def test_a_shortened_list_still_scrolls_to_its_ink():
    driver = with_object("list").do("wheel", at=MIDDLE, dx=0, dy=-900).stroke(*loops())
    driver.wait(4).tap((800, 700)).do("write", text="Short")
    assert driver.rect("a").contains(ink_in_window(driver).centre)


def test_scrolling_keeps_what_could_be_redone():
    driver = with_object("list").stroke(*loops()).undo().do("wheel", at=MIDDLE, dx=0, dy=-40)
    assert driver.redo().ink == 1


def test_undo_turns_to_the_page_that_it_changes():
    assert Driver().stroke(*loops()).key("2").undo().result["page"] == "canvas"


def test_the_lasso_leaves_what_is_mostly_outside_it():
    driver = Driver().stroke(*loops(430, 320)).press("Lasso").stroke(*LASSO)
    assert driver.result["selected"] is None


def test_one_sweep_of_the_eraser_takes_what_it_crosses_and_is_one_undo():
    driver = with_object().stroke(*loops()).stroke(*loops(1300, 600)).stroke(*loops(1300, 900))
    driver.press("Eraser").stroke((900, 580), (1500, 580), seconds=0.03)
    assert driver.ink == 1
    assert driver.undo().ink == 3


def test_the_selection_goes_with_its_last_stroke():
    driver = Driver().stroke(*loops(250, 320)).key("l").stroke(*LASSO)
    assert driver.key("e").stroke((200, 300), (400, 300)).result["selected"] is None


def test_duplicate_reorder_and_delete_can_all_be_undone():
    driver = with_object().stroke(*loops()).wait(4).tap((800, 700)).press("Duplicate")
    assert (driver.ink, [each["id"] for each in driver.result["objects"]]) == (
        2,
        ["a", "picture-2"],
    )
    assert driver.press("Send to back").result["objects"][0]["id"] == "picture-2"
    assert driver.press("Delete").ink == 1
    assert driver.undo().undo().undo().workspace.document == (
        with_object().stroke(*loops()).workspace.document
    )
    assert driver.redo().ink == 2


def test_pan_zoom_and_fit_need_only_the_pen():
    driver = with_object().press("Pan").stroke((200, 200), (300, 150))
    assert driver.rect("a") == (860, 400, 400, 300)
    assert driver.press("Zoom in").rect("a").width == 500
    assert driver.press("Fit to content").rect("a") == PICTURE
    assert driver.result["objects"][0]["rect"] == list(PICTURE)


def test_the_barrel_pans_on_empty_canvas():
    assert with_object().stroke((200, 200), (250, 200), force="command").rect("a").x == 810


def test_new_objects_keep_their_proportions_and_do_not_hide_each_other():
    driver = Driver().do("add", kind="picture", picture=png((300, 100))).do("add", kind="list")
    picture, rows = driver.rect("picture-1"), driver.rect("list-2")
    assert picture.width / picture.height == pytest.approx(3)
    assert picture.centre != rows.centre


def test_a_note_grows_to_hold_its_text():
    driver = Driver().do("add", kind="note", text="Short")
    height = driver.rect("note-1").height
    assert driver.do("write", text="line\n" * 12).rect("note-1").height > 2 * height


def test_a_long_lists_scroll_bar_goes_straight_to_any_place():
    rows = {"id": "a", "kind": "list", "rect": PICTURE, "text": "Title" + "\nRow" * 1000}
    driver = Driver(objects=[rows]).stroke((1152, 485), (1140, 485 + 276 * 0.45))
    assert (driver.result["objects"][0]["scroll"], driver.ink) == (
        pytest.approx((54 + 44_000 - 300) / 2),
        0,
    )
    assert driver.stroke((1152, 500), (1152, 510), seconds=0.2).ink == 1


def test_a_picture_that_has_just_arrived_is_written_on_like_any_other():
    added = Driver().do("add", kind="picture", picture=png((400, 300)))
    lines = (each.stroke(MIDDLE, (1100, 620), seconds=1.5) for each in (added, with_object()))
    first, second = (each.result["strokes"][0]["p"] for each in lines)
    assert first == second


def test_one_scroll_too_many_does_not_move_the_list():
    assert pull(with_object("list"), (960, 480), (970, 720)).rect("a") == PICTURE


def test_the_hand_scrolls_a_pinned_list():
    driver = with_object("list").tap(MIDDLE).press("Pin").press("Pan").stroke(MIDDLE, (960, 500))
    assert (driver.rect("a"), driver.result["objects"][0]["scroll"]) == (PICTURE, 100)
