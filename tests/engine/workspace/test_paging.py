"""Reading a PDF: the open view, scrolling, and going to a page."""

from types import SimpleNamespace

import pytest
from pikepdf import Name

from gazepen.demo import Driver
from gazepen.demo.ui.theme import LIGHT
from gazepen.engine.errors import InputError
from support.canvas import colour_at
from support.media import pdf_file
from support.pages import WINDOW, in_view, linked_pdf, marks, on_board, reading

RED = (255, 0, 0)


def top(driver):
    return in_view(driver)[1].y


def predicted_scroll(driver):
    """The eyes go ahead, so that the predictor has no doubt."""
    driver.wait(3).look((500, 480), 0.5).down((500, 480)).look((500, 180))
    driver.move((500, 180), 0.5).wait(0.1).up().look(None)
    assert driver.outcomes[-1] == "scroll"
    return driver


def test_a_pdf_by_itself_fills_the_window_and_stays_put(tmp_path):
    (path := tmp_path / "paper.pdf").write_bytes(data := pdf_file())
    driver = Driver.opening(path, window=WINDOW)
    page = in_view(driver)[1]
    assert (page.width, page.centre[0]) == pytest.approx((880, 550), abs=1)
    assert 0 <= page.y < 20
    driver.stroke((400, 300), (700, 320)).wait(4).down((300, 400)).wait(1).move(
        (600, 420), 0.5
    ).up()
    driver.wait(4).stroke(page[:2], (400, 100)).key("ctrl+a").key("delete")
    for _ in range(6):
        driver.undo()
    assert (in_view(driver), driver.ink, path.read_bytes()) == ({1: page}, 0, data)


def test_a_pdf_on_a_board_opens_with_a_double_tap_and_goes_back_as_it_was():
    driver = on_board().do("add", kind="picture", at=(900, 650)).key("escape")
    before = driver.result
    assert driver.double_tap("p").result["reading"] == "p"
    assert driver.do("zoom", factor=0.1).key("ctrl+a").result["selected"] is None
    after = driver.do("go", page=1).press("Show the board").result
    assert (after["objects"], after["view"]) == (before["objects"], before["view"])
    assert driver.do("read", object="p").undo().result["reading"] is None


def test_zooming_keeps_the_words_under_the_pointer():
    driver = reading().do("go", page=2)
    before, after = in_view(driver)[2], in_view(driver.do("zoom", factor=2, at=(300, 400)))[2]
    assert after == pytest.approx(before.scaled(2, (300, 400)), abs=1)


def test_two_fingers_zoom_an_open_pdf_about_their_middle():
    driver = reading().do("go", page=2)
    before = in_view(driver)[2]
    after = in_view(driver.touch([(400, 400), (300, 350)], [(600, 400), (700, 350)]))[2]
    assert after == pytest.approx(before.scaled(2, (500, 400)).moved(0, -50), abs=2)


def test_pages_are_reached_by_number_and_by_key():
    driver = reading(30)
    assert list(in_view(driver.do("go", page=17))) == [17]
    page = in_view(driver)[17]
    assert in_view(driver.key("page down"))[17].y == pytest.approx(page.y - 630)
    assert in_view(driver.key("page up"))[17] == pytest.approx(page)
    whole = in_view(driver.press("Fit page"))[17]
    assert 0 <= whole.y < whole.bottom <= 700 < whole.height + 40
    assert in_view(driver.press("Next page"))[18] == pytest.approx(whole)
    assert list(in_view(driver.key("end").press("Fit width"))) == [30]
    assert list(in_view(on_board().do("go", page=3))) == [3]
    with pytest.raises(InputError, match="no PDF"):
        Driver().do("go", page=2)


def test_the_pen_alone_reaches_a_page_by_keypad_thumbnail_and_heading():
    driver = reading(data=linked_pdf(30)).do("add-page", after=0)
    assert list(in_view(driver.press("Go to page").press("2").press("7").press("Go"))) == [27]
    assert list(in_view(driver.press("Go to page").press("Page 28"))) == [28]
    page = in_view(driver.press("Go to page").press("Outline").press("Apparatus"))[5]
    assert page.centre[1] == pytest.approx(0, abs=20)
    assert list(in_view(driver.press("Back").press("Back"))) == [27]


def test_a_tap_follows_a_link_within_the_file_and_no_other():
    driver = reading(data=linked_pdf())
    page = in_view(driver)[1]
    local, remote, script = (
        (page.x + page.width * x / 6, page.y + page.height / 10) for x in (1, 3, 5)
    )
    assert in_view(driver.tap(local))[4].centre[1] == pytest.approx(0, abs=20)
    assert (in_view(driver.key("alt+left")), driver.ink) == ({1: page}, 0)
    driver.tap(remote).wait(4).tap(script).wait(4).stroke(local, (local[0] + 90, local[1]))
    assert in_view(driver.tap(local)) == {1: page}


@pytest.mark.parametrize("scene", [on_board, reading])
def test_undo_passes_over_moving_about(scene):
    driver = scene().stroke((300, 300), (400, 300), force="ink")
    driver.do("wheel", at=(500, 400), dx=0, dy=-50).touch([(500, 450), (500, 350)])
    driver.stroke((500, 450), (500, 400), force="command")
    place = in_view(driver)
    assert (driver.undo().ink, in_view(driver)) == (0, place)
    assert (driver.key("page down").redo().ink, marks(driver)[0] != []) == (1, True)


@pytest.mark.parametrize("scene", [on_board, reading])
def test_undo_mends_a_scroll_only_while_it_has_just_been_predicted(scene):
    driver = scene().stroke((300, 300), (400, 300), force="ink")
    start = top(driver)
    assert (top(predicted_scroll(driver).undo()), driver.ink) == (start, 1)
    assert driver.choose("draw").ink == 2
    predicted_scroll(driver).wait(10).undo()
    assert (top(driver), driver.ink) == (pytest.approx(start - 300), 1)


def test_a_certain_scroll_follows_the_pen_and_glides_on_after_a_flick():
    driver = reading(predictor=SimpleNamespace(predict=lambda _: {"scroll": 0.99, "draw": 0.01}))
    page = in_view(driver)[1]
    square = page.x + page.width / 4, page.y + page.height * 3 / 16
    assert colour_at(driver, square) == RED
    driver.down((700, 600))
    for y in range(590, 390, -10):
        driver.move((700, y))
    assert top(driver) == pytest.approx(page.y - 200)
    assert colour_at(driver, (square[0], square[1] - 200)) == RED != colour_at(driver, square)
    assert top(driver.up().wait(2)) < page.y - 500
    assert top(driver.undo()) == pytest.approx(page.y)


def test_a_tap_stops_a_glide_and_leaves_no_dot():
    driver = reading().down((700, 600), "command")
    for y in range(590, 390, -10):
        driver.move((700, y))
    lifted = top(driver.up())
    stopped = top(driver.tap((500, 300)))
    assert (top(driver.wait(2)), driver.ink) == (stopped, 0)
    assert stopped < lifted - 100


@pytest.mark.parametrize("scene", [on_board, reading])
def test_a_finger_pans_a_page_and_never_drags_it(scene):
    driver = scene()
    page, rect = in_view(driver)[1], driver.result["objects"][0]["rect"]
    driver.touch([(400, 400), (500, 400)]).touch([(400, 450), (400, 300)])
    assert in_view(driver)[1] == pytest.approx(page.moved(100, -150))
    assert (driver.result["objects"][0]["rect"], driver.ink) == (rect, 0)


@pytest.mark.parametrize("setting", ["pinned", "locked", "ink"])
def test_the_scroll_bar_works_when_pinned_or_locked(setting):
    item = {"id": "p", "kind": "pdf", "rect": (100, 100, 600, 400), "pdf": pdf_file()}
    fixed = {} if setting == "ink" else {setting: True}
    driver = Driver(objects=[item | fixed], mode="ink" if setting == "ink" else "predict")
    driver.stroke((200, 400), (300, 400), force="ink").stroke((692, 150), (692, 600))
    assert (list(in_view(driver)), driver.ink) == ([3], 1)


def test_an_open_pdfs_scroll_bar_works_with_the_lock_on():
    assert list(in_view(reading(101, mode="ink").press("Scroll bar")))[-1] == 51


def test_a_tap_shows_someone_elses_comment_and_the_next_puts_it_away():
    note = {"/Subtype": Name.Text, "/Rect": [290, 690, 310, 710], "/T": "R2", "/Contents": "Why?"}
    driver = reading(data=pdf_file(Annots=[note]))
    page = in_view(driver)[1]
    x, y = page.centre[0], page.y + page.height / 8
    assert driver.tap((x, y)).workspace.paging.comment[0] == "R2\nWhy?"
    assert colour_at(driver, (x + 100, y + 50)) == LIGHT.note
    assert (driver.tap((300, 500)).workspace.paging.comment, driver.ink) == (None, 0)


def test_a_doubtful_scroll_is_only_outlined():
    driver = reading(predictor=SimpleNamespace(predict=lambda _: {"scroll": 0.5, "draw": 0.5}))
    page, before = in_view(driver), driver.screenshot()
    after = driver.down((700, 600)).move((700, 300), 0.3).screenshot()
    assert in_view(driver) == page
    assert any(before.get_at((x, 200)) != after.get_at((x, 200)) for x in range(66, 120))
