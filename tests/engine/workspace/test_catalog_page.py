import pytest

from gazepen.demo import Driver
from support.canvas import loops, pull


@pytest.fixture
def driver():
    return Driver(page="catalog")


def test_the_pen_scrolls_the_page_and_undo_takes_it_back(driver):
    before = driver.rect("Camera")
    pull(driver, (600, 1000), (600, 700))
    assert (driver.outcomes, driver.rect("Camera")) == (["scroll"], before.moved(0, -300))
    assert driver.undo().rect("Camera") == before


def test_a_corner_opens_a_card_and_closes_it(driver):
    x, y = driver.rect("Camera").corners[2]
    assert pull(driver, (x, y), (x + 300, y + 180)).result["catalog"]["opened"] == "Camera"
    assert {region["item"] for region in driver.result["catalog"]["regions"]} == {"Camera"}
    x, y = driver.rect("Camera").corners[2]
    assert pull(driver, (x, y), (x - 300, y - 180)).result["catalog"]["opened"] is None


def test_a_product_is_dragged_to_the_shortlist_or_the_canvas(driver):
    layout = driver.workspace.catalog.layout
    pull(driver, "Robot", layout.shortlist.centre)
    pull(driver, "Camera", layout.to_canvas.centre)
    assert driver.result["catalog"]["shortlist"] == ["Robot"]
    (placed,) = driver.workspace.document.stacked
    assert placed.text.startswith("Camera")


def test_ink_stays_on_its_product_when_the_layout_changes(driver):
    def place():
        ((owner, frame, *_),) = driver.workspace.catalog.surfaces()
        return frame.point(driver.workspace.document.ink_of(owner)[0].origin)

    driver.stroke(*loops(*driver.rect("Radio").centre)).do("pan", dx=0, dy=-100)
    assert place() == pytest.approx(driver.rect("Radio").centre)
    driver.do("resize", window=(1280, 720), px_per_mm=3.8, distance_mm=650)
    assert driver.rect("Radio").contains(place())


@pytest.mark.parametrize("start_s", [0, 120])
def test_looking_back_and_forth_brings_up_the_comparison(driver, start_s):
    driver.wait(start_s)
    for product in ["Camera", "Robot"] * 8:
        driver.look(product, 0.45)
    latest = driver.result["catalog"]["adaptations"][-1]
    assert (latest["kind"], set(latest["items"])) == ("compare", {"Camera", "Robot"})


def test_gaze_on_the_canvas_is_not_read_as_browsing(driver):
    points = [driver.rect(product).centre for product in ["Camera", "Robot"] * 8]
    driver.look("Watch", 0.3).press("Canvas")
    for point in points:
        driver.look(point, 0.45)
    assert driver.result["catalog"]["adaptations"] == []


def test_in_a_study_a_product_can_only_be_dropped_on_the_shortlist():
    driver = Driver(page="catalog", study={})
    result = driver.stroke("Robot", driver.workspace.catalog.layout.to_canvas.centre).result
    assert (result["catalog"]["shortlist"], result["objects"]) == (["Robot"], [])
