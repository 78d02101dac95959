import pygame
import pytest

from gazepen.demo import Driver
from gazepen.demo.ui.theme import LIGHT
from gazepen.engine.document.store import read_document

PICTURE = {"id": "p", "kind": "picture", "rect": [200, 100, 400, 300]}


def canvas(*objects):
    return Driver(window=(1000, 640), objects=list(objects))


def texts(driver):
    return [each["text"] for each in driver.result["objects"] if each["kind"] == "text"]


def test_text_starts_where_it_was_asked_for_in_the_pens_colour_with_nothing_behind_it():
    driver = canvas().do("use", colour="red").type("Hill farm", at=(300, 200))
    rect, frame = driver.rect("text-1"), driver.screenshot()
    assert (rect.x, rect.centre[1]) == (294, 200)
    pixels = pygame.surfarray.array3d(frame.subsurface(rect)).reshape(-1, 3).tolist()
    assert pixels.count(list(LIGHT.inks["red"])) > 30
    assert pixels.count(list(LIGHT.paper)) > 0.8 * len(pixels)


def test_all_that_is_typed_is_one_step_to_undo_and_is_saved_replayed_found_and_exported(tmp_path):
    driver = canvas(PICTURE).double_tap("p").type("Café\nopen")
    assert (driver.ink, texts(driver.undo()), texts(driver.redo())) == (0, [], ["Café\nopen"])
    driver.save(tmp_path / "a.gazepen").save_script(tmp_path / "a.jsonl")
    assert read_document(tmp_path / "a.gazepen").document == driver.workspace.document
    assert Driver.replaying(tmp_path / "a.jsonl").result == driver.result
    assert driver.do("find", text="cafe").result["found"] == [{"object": "text-2", "page": None}]
    driver.export(tmp_path / "a.svg")
    assert ">Café<" in (tmp_path / "a.svg").read_text("utf-8")


def test_the_keys_on_the_screen_type_and_text_that_is_emptied_leaves_nothing():
    driver = canvas().press("Add").press("Add text").press("Keyboard").press("Shift").press("H")
    assert texts(driver.press("i")) == ["Hi"]
    driver.press("Delete").press("Delete").press("Done")
    assert (driver.result["objects"], driver.workspace.can_undo) == ([], False)


def test_text_on_a_picture_moves_with_it_but_not_when_it_is_cropped():
    driver = canvas(PICTURE).type("Lake", at=(400, 300))
    before = driver.rect("text-2")
    driver.do("select", objects=["p"]).do("arrange", dx=50, dy=20).do("crop", left=0.2, top=0.2)
    assert driver.rect("text-2") == pytest.approx(before.moved(50, 20))
    assert driver.undo().undo().rect("text-2") == pytest.approx(before)
    assert len(texts(driver.do("edit", verb="duplicate"))) == 2


def test_selected_text_takes_a_new_colour():
    driver = canvas().type("Lake", at=(400, 300)).tap("text-1").do("use", colour="green")
    assert driver.workspace.document.objects["text-1"].colour == "green"
