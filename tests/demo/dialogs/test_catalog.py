"""Shopping with only a pen."""

import pytest

from gazepen.demo import Driver
from gazepen.engine.catalog.products import Product
from gazepen.engine.catalog.query import Query

SHELVES = [
    Product(f"Thing {n}", f"Shelf {n // 5}", f"${n + 1}", attributes=(("Code", f"C{n}"),))
    for n in range(300)
]


def shop(*presses, **header):
    driver = Driver(page="catalog", window=(1280, 720), **header)
    for name in presses:
        driver.press(name)
    return driver


def shown(driver):
    return [card.product.name for card in driver.workspace.catalog.layout.visible_cards(0)]


def test_a_search_is_tapped_out_on_the_screen_and_cleared_with_one_tap():
    driver = shop("Search", "k", "i", "t", "x", "Delete", "e", "Done")
    assert shown(driver) == ["Kite"]
    assert driver.press("Clear the search").result["catalog"]["shown"] == 32


def test_a_search_that_finds_nothing_offers_the_way_back():
    driver = shop("Search", "q", "q", "Enter", "Show all products")
    assert driver.workspace.catalog.query == Query()


def test_sorting():
    assert shown(shop("Sort", "Highest price first"))[0] == "Television"


def test_filters_add_up_and_are_removed_together():
    driver = shop("Filter", "Colour", "Red", "Tan", "Price", "Up to")
    query = driver.workspace.catalog.query
    assert query.attributes == (("Colour", "Red"), ("Colour", "Tan"))
    assert 40 <= query.max_price <= 80
    assert "Scarf" in shown(driver)
    assert "Handbag" not in shown(driver)
    assert driver.press("Remove filters").workspace.catalog.query == Query()


def test_every_value_and_category_can_be_reached_however_many_there_are():
    assert shown(shop("Filter", "Code", "Back", "C299", catalog=SHELVES)) == ["Thing 299"]
    driver = shop("Categories", "More", "Shelf 20", catalog=SHELVES)
    assert 0 < driver.rect("Thing 100").y < 100


def test_a_catalog_with_nothing_to_filter_by_says_so():
    driver = shop("Filter", "Show 1 product", catalog=[Product("Mug", "Cups")])
    assert shown(driver) == ["Mug"]


def test_a_note_is_typed_on_an_opened_card_and_removed_there():
    driver = shop().tap("Camera")
    for name in "Type a note", "Keyboard", "o", "k", "Done":
        driver.press(name)
    assert driver.result["catalog"]["notes"] == {"Camera": "ok"}
    assert driver.press("Remove the note").result["catalog"]["notes"] == {}


@pytest.mark.parametrize("way_back", ["All products", "Compare the shortlist"])
def test_the_shortlist_is_compared_on_request(way_back):
    driver = shop("Compare the shortlist", shortlist=["Robot", "Mug"])
    assert shown(driver) == ["Robot", "Mug"]
    assert not driver.press(way_back).result["catalog"]["comparing"]
