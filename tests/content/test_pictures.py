import pygame
import pytest

from gazepen import content
from gazepen.demo.models import shipped_catalog


def coverage(path):
    return pygame.surfarray.array_alpha(pygame.image.load_sized_svg(path, (96, 96))) / 255


def test_every_product_is_complete_and_has_a_picture_of_its_own():
    catalog = shipped_catalog()
    products = catalog.products.values()
    assert [len(group) for group in catalog.categories.values()] == [8] * 4
    assert all(product.caption and product.price and product.attributes for product in products)
    pictures = sorted(map(str, content.CATALOG.parent.glob("*.svg")))
    assert sorted(product.image for product in products) == pictures


@pytest.mark.parametrize("folder", [content.ICONS, content.CATALOG.parent])
def test_drawings_render_and_stay_clear_of_their_edges(folder):
    for path in folder.glob("*.svg"):
        drawn = coverage(path)
        assert drawn.mean() > 0.01, path.name
        assert max(drawn[[0, -1]].max(), drawn[:, [0, -1]].max()) < 0.5, path.name
