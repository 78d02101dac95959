"""Search, sort, filters, the shortlist and other catalogs, as a script asks for them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gazepen.demo import Driver
from gazepen.engine.errors import InputError
from gazepen.engine.workspace.events import Do
from gazepen.engine.workspace.events.catalog_actions import Jump, ProductAction
from support.canvas import loops, pull


@pytest.fixture
def driver():
    return Driver(page="catalog", window=(1280, 720))


def on_screen(driver):
    return list(dict.fromkeys(region["item"] for region in driver.result["catalog"]["regions"]))


def test_search_filters_and_order_combine(driver):
    driver.do("filter", max_price=100, attributes={"Colour": "Red"}).do("sort", by="price")
    assert on_screen(driver) == ["Plant pot", "Train", "Scarf", "Radio"]
    assert on_screen(driver.do("search", text="warm")) == ["Scarf", "Radio"]
    assert driver.do("search").do("filter").result["catalog"]["shown"] == 32


def test_gaze_is_read_against_what_a_search_shows(driver):
    points = [driver.rect(name).centre for name in ("Watch", "Camera")]
    driver.do("search", text="red")
    for point in points * 8:
        driver.look(point, 0.3)
    assert set(driver.result["catalog"]["adaptations"][-1]["items"]) == {"Handbag", "Radio"}
    with pytest.raises(InputError, match="'Watch' is not among"):
        driver.rect("Watch")


def test_a_jump_reaches_a_category_whatever_was_hiding_it():
    products = [{"name": f"Thing {n}", "category": f"Shelf {n // 100}"} for n in range(300)]
    driver = Driver(page="catalog", catalog=products).do("sort", by="name", descending=True)
    assert on_screen(driver.do("jump", category="Shelf 1"))[0] == "Thing 100"
    driver.do("search", text="299").do("jump", category="Shelf 0")
    assert on_screen(driver)[0] == "Thing 0"


def test_the_drop_targets_are_in_the_result(driver):
    x, y, width, height = driver.result["catalog"]["targets"]["shortlist"]
    pull(driver, "Robot", (x + width / 2, y + height / 2))
    assert driver.result["catalog"]["shortlist"] == ["Robot"]


def test_the_shortlist_stands_side_by_side_with_its_ink_and_gives_the_page_back(driver):
    driver.stroke(*loops(*driver.rect("Radio").centre), force="ink").do("pan", dx=0, dy=-200)
    for name in "Robot", "Radio":
        driver.do("shop", verb="shortlist", product=name)
    assert on_screen(driver.do("shop", verb="compare")) == ["Robot", "Radio"]
    (surface,) = driver.workspace.catalog.surfaces()
    assert surface.frame[1:] == driver.rect("Radio")[:2]
    assert on_screen(driver.undo()) == ["Robot"]
    assert driver.do("shop", verb="browse").result["catalog"]["scroll"] == 200


def test_a_typed_note_outlasts_changes_to_the_shortlist_and_can_be_undone(driver):
    driver.do("annotate", product="Mug", text="For Ada").do("shop", verb="shortlist", product="Mug")
    assert driver.result["catalog"]["notes"] == {"Mug": "For Ada"}
    assert driver.undo().undo().result["catalog"]["notes"] == {}


def test_another_catalog_is_remembered_and_costs_the_first_nothing(driver, tmp_path):
    path = tmp_path / "tea.csv"
    path.write_text("name,category\nSencha,Tea\nAssam,Tea\n", encoding="utf-8")
    driver.do("shop", verb="shortlist", product="Mug")
    for name in ["Camera", "Radio"] * 8:
        driver.look(name, 0.3)
    result = driver.do("catalog", file=str(path)).look("Assam", 1).result["catalog"]
    assert (result["file"], result["candidates"]) == (str(path), ["Assam"])
    assert result["adaptations"][-1]["kind"] == "none"
    page = driver.do("catalog").workspace.catalog
    assert [product.name for product in page.shortlist] == ["Mug"]


STEPS = [
    lambda d: d.do("search", text="re"),
    lambda d: d.do("search", text="no such thing"),
    lambda d: d.do("filter", min_price=100),
    lambda d: d.do("sort", by="price"),
    lambda d: d.send(Do(d.now, Jump("Toys"))),
    lambda d: d.do("shop", verb="compare"),
    lambda d: d.do("shop", verb="browse"),
    lambda d: d.do("shop", verb="shortlist", product="Mug"),
    lambda d: d.send(Do(d.now, ProductAction("open", "Kite"))),
    lambda d: d.do("catalog", products=[{"name": "Mug", "category": "Cups"}]),
    lambda d: d.do("catalog"),
    lambda d: d.stroke((300, 500), (300, 200), force="command"),
    lambda d: d.stroke((200, 100), (260, 140), force="ink"),
    lambda d: d.look((200, 120), 0.6),
    lambda d: d.undo(),
    lambda d: d.redo(),
]


@given(st.lists(st.sampled_from(STEPS), min_size=4, max_size=14))
@settings(max_examples=20)
def test_any_shopping_shows_only_the_catalog_s_products_and_replays_alike(tmp_path_factory, steps):
    driver = Driver(page="catalog", window=(1280, 720))
    for step in steps:
        assert set(on_screen(step(driver))) <= set(driver.workspace.catalog.catalog.products)
    path = tmp_path_factory.mktemp("scripts") / "shopping.jsonl"
    driver.save_script(path)
    assert Driver.replaying(path).result == driver.result
