"""The catalog for someone with no tracker: what they handle, and where they leave the pen."""

import pytest

from gazepen.demo import Driver
from gazepen.engine import BrowsingReader
from gazepen.engine.workspace.events import Pen
from support.visitor import Visitor


def open_with_a_finger(driver, name):
    driver.touch([name], seconds=0.08).wait(3).do("shop", verb="close").wait(1)


def write_on(driver, name):
    x, y = driver.rect(name).centre
    driver.stroke((x, y), (x + 20, y + 8), (x + 30, y - 10), force="ink")


def shortlist(driver, name):
    driver.wait(1).do("shop", verb="shortlist", product=name)


def type_a_note(driver, name):
    driver.wait(1).do("annotate", product=name, text="For Ada")


@pytest.mark.parametrize("act", [open_with_a_finger, write_on, shortlist, type_a_note])
def test_handling_two_products_compares_them(act):
    visitor = Visitor()
    act(visitor.driver, "Camera")
    assert (visitor.shown, visitor.driver.result["catalog"]["candidates"]) == (None, ["Camera"])
    act(visitor.driver, "Teapot")
    assert visitor.shown == ("compare", {"Camera", "Teapot"})
    assert visitor.browsing.state == "decision"


def test_the_shortlist_outranks_what_was_only_opened_until_it_is_undone():
    visitor = Visitor()
    shortlist(visitor.driver, "Robot")
    for name in "Camera", "Teapot", "Watch":
        open_with_a_finger(visitor.driver, name)
    assert visitor.shown == ("compare", {"Robot", "Teapot", "Watch"})
    visitor.driver.undo()
    assert visitor.shown == ("compare", {"Camera", "Teapot", "Watch"})


def test_with_a_tracker_the_eyes_alone_decide():
    visitor = Visitor()
    visitor.driver.look("Mug", 0.5)
    for name in "Camera", "Teapot":
        shortlist(visitor.driver, name)
    assert visitor.shown is None


def test_a_recording_replays_the_comparison_that_handling_brought(tmp_path):
    driver = Driver(page="catalog")
    for name in "Camera", "Teapot":
        open_with_a_finger(driver, name)
    driver.save_script(tmp_path / "run.jsonl")
    replayed = Driver.replaying(tmp_path / "run.jsonl").result["catalog"]["adaptations"]
    assert replayed == driver.result["catalog"]["adaptations"] != []


@pytest.mark.parametrize("tremor_px", [0, 2])
@pytest.mark.parametrize("on_the_way", [[], ["Robot", "Mug", "Radio", "Kite"]])
def test_a_pen_left_on_a_card_does_not_replace_the_comparison(tremor_px, on_the_way):
    visitor = Visitor()
    driver = visitor.driver
    for name in [*["Camera", "Teapot"] * 8, *on_the_way, "Watch"]:
        driver.hover(name, 0.5)
    x, y = driver.rect("Watch").centre
    for step in range(400 * bool(tremor_px)):
        driver.send(Pen(driver.now + 0.1, "hover", x + tremor_px * (step % 2), y))
    driver.wait(40)
    assert visitor.shown == ("compare", {"Camera", "Teapot"})


def test_a_host_is_told_of_an_unknown_item_or_act():
    reader = BrowsingReader([{"item": "Mug", "category": "Home", "rect": (0, 0, 280, 230)}])
    with pytest.raises(ValueError, match="Jug"):
        reader.handle(0, "Jug", "opened")
    with pytest.raises(ValueError, match="shortlisted"):
        reader.handle(0, "Mug", "bought")
