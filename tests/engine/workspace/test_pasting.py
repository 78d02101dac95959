import pytest

from gazepen.demo import Driver
from gazepen.demo.ui.pictures import fitted_image
from gazepen.engine.document.clip import Clip
from gazepen.engine.document.objects import Picture
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.workspace.events import Do
from gazepen.engine.workspace.events.actions import Paste
from support.media import photograph, svg, where

RED, GREEN = (255, 0, 0), (0, 255, 0)
HALVES = svg('<path d="M0 0h50v99H0" fill="red"/><path d="M50 0h50v99H50" fill="lime"/>')


def pasted(picture):
    driver = Driver()
    driver.send(Do(0, Paste(Clip((picture,)))))
    return driver, driver.workspace.document.stacked[0]


@pytest.mark.parametrize("caption", ["", "A caption"])
@pytest.mark.parametrize("data", [photograph(size=(80, 80)), HALVES], ids=["jpeg", "svg"])
def test_another_document_gets_nothing_that_was_cropped_off(data, caption):
    whole = Picture("a", Rect(0, 0, 200, 200), picture=data, text=caption)
    _, copy = pasted(whole.cropped(Rect(0, 0, 90, 200)))
    image = fitted_image(copy.picture, (80, 80))
    assert (copy.rect[2:], bool(where(image, RED)), where(image, GREEN)) == ((90, 200), True, None)


def test_within_its_document_a_copy_can_still_be_uncropped():
    driver, whole = pasted(Picture("a", Rect(0, 0, 80, 40), picture=photograph()))
    cropped = whole.cropped(Rect(0, 0, 30, 40))
    driver.workspace.document.apply([(whole, cropped)])
    driver.do("edit", verb="cut").do("paste")
    (copy,) = driver.workspace.document.stacked
    assert (copy.picture, copy.whole) == (whole.picture, cropped.whole)
