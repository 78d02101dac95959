import math

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from gazepen.demo import Driver
from gazepen.demo.models import shipped_catalog
from gazepen.demo.ui.painter import Painter, snapped
from gazepen.demo.ui.pictures import Pictures
from gazepen.demo.ui.theme import LIGHT
from gazepen.demo.ui.widgets import Ui
from gazepen.demo.views.catalog import CatalogView
from gazepen.engine.catalog.products import Product
from gazepen.engine.catalog.words import ENGLISH
from gazepen.engine.eyes.browsing.adaptation import FADE_IN_S
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.simulation.browsing import Shopper, browse
from gazepen.engine.simulation.tracker import Tracker
from gazepen.engine.workspace.events import Gaze
from gazepen.engine.workspace.events.actions import MAX_COORDINATE_PX

NAMES = list(shipped_catalog().products)
MANY = [Product(f"Thing {number}", "Things") for number in range(1000)]


def shop(**header):
    return Driver(**{"page": "catalog", "window": (1280, 720), **header})


def words(driver):
    """The text that the next frame draws. A card's is drawn only when it comes into view."""
    lines = []
    draw = Painter.text

    def noting(painter, line, *rest):
        lines.append(line)
        draw(painter, line, *rest)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Painter, "text", noting)
        driver.screenshot()
    return " ".join(lines)


def pixels(driver, rect):
    return pygame.surfarray.array3d(driver.screenshot().subsurface(snapped(rect))).astype(int)


def adaptation(driver):
    return driver.workspace.catalog.browsing.adaptation


def look_until(driver, kind, names, seconds):
    for name in names:
        driver.look(name)
        for _ in range(round(seconds / 0.05)):
            if adaptation(driver.wait(0.05)) and adaptation(driver).kind == kind:
                return driver.look(None)
    pytest.fail(f"no {kind} appeared")


def comparing(driver, names=("Camera", "Radio")):
    return look_until(driver, "compare", [*names] * 12, 0.5)


def surveying(driver):
    groups = shipped_catalog().categories.values()
    names = [product.name for group in groups for product in group[:4]]
    return look_until(driver, "overview", [name for name in names if name != "Rocket"] * 3, 0.6)


def test_the_page_opens_with_its_products_and_says_how_to_use_it():
    shown = words(shop(window=(1920, 1200)))
    assert "Home electronics 8" in shown
    assert "Camera A bright lens and real dials Material Aluminium" in shown
    assert ENGLISH.invitation in shown
    assert "Drag it to the shortlist" in shown


def test_the_note_about_the_pen_goes_once_a_tracker_sees_the_eyes():
    driver = shop().hover("Camera", 0.5)
    assert ENGLISH.pen_stands_in in words(driver)
    assert ENGLISH.pen_stands_in not in words(driver.look("Camera", 0.5))


def test_a_comparison_says_why_it_came_and_marks_differences_with_a_sign():
    driver = comparing(shop()).wait(FADE_IN_S)
    shown = words(driver)
    assert adaptation(driver).reason in shown
    assert "Price $349 $89 ≠" in shown or "Price $89 $349 ≠" in shown
    assert "Warranty: 2 years for both" in shown


def test_a_comparison_fades_in_and_changes_nothing_among_the_cards():
    driver = shop()
    layout = driver.workspace.catalog.layout
    cards = pixels(driver, layout.viewport)
    at_first = pixels(comparing(driver), layout.adaptation)
    halfway = pixels(driver.wait(FADE_IN_S / 2), layout.adaptation)
    at_last = pixels(driver.wait(FADE_IN_S), layout.adaptation)
    assert at_first.mean() > halfway.mean() > at_last.mean()
    assert (pixels(driver, layout.viewport) == cards).all()


def test_the_overview_sums_up_categories_and_marks_only_what_was_not_looked_at():
    driver = shop()
    before = {name: pixels(driver, driver.rect(name)) for name in ("Watch", "Rocket")}
    surveying(driver).wait(FADE_IN_S)
    assert "Accessories $35 to $148 4 of 8 seen" in words(driver)
    assert (pixels(driver, driver.rect("Watch")) == before["Watch"]).all()
    assert (pixels(driver, driver.rect("Rocket")) != before["Rocket"]).any()


def test_discoveries_open_with_a_tap():
    driver = shop()
    page, rng = driver.workspace.catalog, np.random.default_rng(0)
    seen_by = page.catalog, page.regions(), page.state.screen
    gaze = browse(Shopper.sample(rng), "free-viewing", *seen_by, 60, rng).gaze
    for t, x, y in Tracker().record(gaze, page.state.screen, rng).tolist():
        driver.send(Gaze(t, None if math.isnan(x) else (x, y)))
        if adaptation(driver) and adaptation(driver).kind == "discover":
            break
    suggested = adaptation(driver).items
    shown = words(driver).partition("More like these")[2]
    assert all(name in shown for name in suggested)
    assert driver.press(suggested[0]).workspace.catalog.opened == suggested[0]


def test_a_pinned_comparison_stays_until_it_is_dismissed():
    driver = comparing(shop()).press("Pin")
    for name in ["Mug", "Lamp"] * 12:
        driver.look(name, 0.5)
    assert "Radio" in words(driver).partition("Side by side")[2]
    assert ENGLISH.invitation in words(driver.press("Unpin").press("Dismiss"))


def test_the_switch_turns_suggestions_off_and_on():
    driver = comparing(shop()).press("Suggestions")
    assert adaptation(driver) is None
    assert ENGLISH.switched_off in words(driver)
    assert driver.press("Suggestions").workspace.state.adapt


def test_an_opened_card_shows_every_attribute_and_can_be_kept():
    driver = shop().tap("Camera")
    shown = words(driver)
    attributes = shipped_catalog().products["Camera"].attributes
    assert all(f"{name} {value}" in shown for name, value in attributes)

    document = driver.workspace.document
    driver.press("Shortlist")
    assert document.shortlist.names == ("Camera",)
    driver.press("Shortlisted").press("To canvas")
    assert (document.shortlist.names, len(document.objects)) == ((), 1)
    assert driver.press("Close").workspace.catalog.opened is None


@pytest.mark.parametrize("zone", ["shortlist", "to_canvas"])
def test_a_drop_zone_lights_up_under_a_carried_card(zone):
    driver = shop(overlay=False)
    rect = getattr(driver.workspace.catalog.layout, zone)
    edge = Rect(rect.x + 20, rect.bottom - 3, 20, 2)
    before = pixels(driver, edge)
    driver.down("Camera").move((rect.centre[0], rect.y + 5), 1)
    assert (pixels(driver, edge) != before).any()


def test_all_of_a_long_shortlist_can_be_reached():
    driver = shop(shortlist=NAMES[:12]).press("More of the shortlist").press(NAMES[11])
    assert driver.workspace.catalog.opened == NAMES[11]
    driver.press("More of the shortlist").press(NAMES[0])
    assert driver.workspace.catalog.opened == NAMES[0]


@pytest.mark.parametrize("left_handed", [False, True])
def test_the_scroll_bar_moves_the_page_without_leaving_ink(left_handed):
    driver = shop(left_handed=left_handed, catalog=MANY).press("Scroll bar")
    page = driver.workspace.catalog
    assert page.scroll == pytest.approx(page.layout.max_scroll / 2, abs=1)
    assert driver.ink == 0


def test_a_jump_down_the_longest_page_can_be_replayed(tmp_path):
    towers = [Product(str(y), "Toys", rect=Rect(100, y, 800, 999_000)) for y in (-999_000, 999_000)]
    driver = shop(catalog=towers).press("Scroll bar").save_script(tmp_path / "jump.jsonl")
    page = Driver.replaying(tmp_path / "jump.jsonl").workspace.catalog
    assert page.scroll == driver.workspace.catalog.scroll > MAX_COORDINATE_PX


def test_taking_hold_of_the_scroll_bar_s_thumb_moves_nothing():
    driver = shop().press("Scroll bar")
    assert driver.workspace.catalog.scroll == 0


def test_a_study_s_page_has_no_panel():
    shown = words(shop(panel=False))
    assert "Suggestions" not in shown
    assert "Camera" in shown


def test_long_texts_are_shortened_and_stay_on_their_card():
    camera, radio = (shipped_catalog().products[name] for name in ("Camera", "Radio"))
    long = "Très longue description 製品 " * 40
    wordy = structs.replace(camera, name=long, caption=long, price=long, attributes=((long, long),))
    for window in [(1280, 720), (1920, 1200)]:
        plain, driver = (shop(catalog=[first, radio], window=window) for first in (camera, wordy))
        assert "…" in words(driver)
        area, card = driver.workspace.catalog.layout.viewport, snapped(plain.rect("Camera"))
        changed = pixels(driver, area) != pixels(plain, area)
        changed[card.left - area.x : card.right - area.x, card.top : card.bottom] = False
        assert not changed.any()


def test_frames_that_run_out_of_time_ask_for_more_and_end_in_the_same_picture():
    workspace, pictures = shop().workspace, Pictures()

    def frame(view, deadline):
        ui = Ui(pygame.Surface((1280, 720), depth=32), pictures, LIGHT, 1)
        view.draw(ui, workspace, deadline)
        return pygame.image.tobytes(ui.surface, "RGB"), ui.next_frame_s

    complete, hurried = frame(CatalogView(print), math.inf), CatalogView(print)
    first, *_, last = (frame(hurried, 0) for _ in range(6))
    assert first[0] != complete[0]
    assert first[1] == 0
    assert last == complete


def test_a_fixed_layout_may_have_a_card_of_any_height():
    tower = Product("Tower", "Toys", rect=Rect(100, 0, 800, 900_000))
    assert "Tower" in words(shop(catalog=[tower]).do("pan", dx=0, dy=-900_000))


@settings(max_examples=15)
@given(st.integers(16, 1400), st.integers(16, 900), st.booleans())
def test_a_comparison_and_an_opened_card_survive_any_window(width, height, left_handed):
    driver = comparing(shop(shortlist=NAMES, left_handed=left_handed)).wait(FADE_IN_S)
    driver.do("resize", window=(width, height), px_per_mm=3.8, distance_mm=650)
    assert driver.screenshot().size == (width, height)
    assert driver.do("shop", verb="open", product="Radio").screenshot().size == (width, height)


def test_a_catalog_that_has_moved_is_named_and_the_shortlist_is_kept():
    driver = shop(catalog=[], catalog_file="/shops/tea.csv", shortlist=["Sencha"])
    assert "tea.csv is not where it was" in words(driver)
    assert driver.result["catalog"]["shortlist"] == ["Sencha"]


def test_the_shortlist_side_by_side_marks_differences_and_shows_notes():
    driver = shop(shortlist=["Camera", "Radio"]).do("annotate", product="Radio", text="For Ada")
    shown = words(driver.do("shop", verb="compare"))
    assert "Note For Ada Price ≠ $89" in shown
    assert "Warranty 2 years" in shown
