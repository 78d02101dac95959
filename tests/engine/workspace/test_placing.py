import pytest

from gazepen.demo import Driver
from gazepen.engine.numeric.geometry import Rect


@pytest.mark.parametrize("kind", ["note", "list", "text"])
@pytest.mark.parametrize("rows", [range(300, 400, 30), range(10, 640, 30)])
def test_a_new_object_for_typing_is_in_view_and_never_under_ink(kind, rows):
    driver = Driver(window=(1000, 640))
    for y in rows:
        driver.stroke((450 if len(rows) < 5 else 0, y), (990, y), seconds=0.05)
    rect = Rect(*driver.do("add", kind=kind).result["objects"][0]["rect"])
    assert not any(rect.overlaps(Rect(*ink).grown(1)) for ink in driver.result["ink_rects"])
    assert driver.header.screen.rect.contains(driver.rect(f"{kind}-1").centre)
