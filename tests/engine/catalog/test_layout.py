from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.demo.models import shipped_catalog
from gazepen.engine.catalog.layout import MARGIN_PT, CatalogLayout, fixed_regions
from gazepen.engine.catalog.products import Catalog, Product
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.screen import RAIL_PT, Screen

screens = st.builds(
    Screen, st.integers(1280, 5120), st.integers(720, 2880), st.floats(2, 12, allow_nan=False)
)
category_sizes = st.lists(st.integers(1, 60), min_size=1, max_size=7)


def catalog_of(sizes):
    return Catalog(
        Product(f"{group}.{index}", f"Group {group}", "$1", attributes=(("Colour", "Red"),))
        for group, size in enumerate(sizes)
        for index in range(size)
    )


def fixed(*rects):
    return Catalog(Product(str(at), "Snacks", rect=Rect(*rect)) for at, rect in enumerate(rects))


def all_cards(layout, scroll=0):
    return [layout.card(name, scroll) for name in layout.catalog.products]


def inside(rect, bounds):
    return all(map(bounds.grown(1e-6).contains, rect.corners))


@pytest.mark.parametrize("screen", [Screen(), Screen(1280, 720), Screen(2560, 1440, 7.6)])
def test_the_first_screen_shows_sixteen_whole_products_of_every_category(screen):
    layout = CatalogLayout(shipped_catalog(), screen)
    whole = [card.product for card in layout.visible_cards(0) if inside(card.rect, layout.viewport)]
    assert len(whole) >= 16
    assert len({product.category for product in whole}) == 4
    assert {"Camera", "Radio"} <= {product.name for product in whole}
    assert layout.max_scroll > 0


@pytest.mark.parametrize("screen", [Screen(), Screen(1280, 720), Screen(2560, 1440, 7.6)])
def test_a_look_at_the_middle_of_any_part_survives_half_a_degree_of_error(screen):
    for card in all_cards(CatalogLayout(shipped_catalog(), screen)):
        for rect in card.parts.values():
            assert min(rect.width, rect.height) / 2 >= 0.5 * screen.px_per_deg


@given(screens, st.booleans())
def test_a_study_s_sixteen_products_never_scroll(screen, panel):
    panel = panel and screen.width_px >= screen.height_px
    assert CatalogLayout(catalog_of([4] * 4), screen, panel=panel).max_scroll == 0


@given(screens, st.booleans())
def test_the_toolbar_cards_and_panel_keep_apart(screen, left_handed):
    layout = CatalogLayout(shipped_catalog(), screen, left_handed)
    rail_px = round(RAIL_PT * screen.px_per_pt)
    rail = Rect(screen.width_px - rail_px if left_handed else 0, 0, rail_px, screen.height_px)
    areas = [rail, layout.viewport, layout.adaptation, layout.shortlist, layout.to_canvas]
    assert not any(a.overlaps(b) for a, b in combinations(areas, 2))
    assert all(inside(area, screen.rect) for area in areas)
    assert all(inside(area, layout.panel) for area in areas[2:])
    assert inside(layout.details, layout.viewport)


@pytest.mark.parametrize("left_handed", [False, True])
def test_a_hidden_panel_gives_its_room_to_the_cards(left_handed):
    layout = CatalogLayout(shipped_catalog(), Screen(), left_handed, panel=False)
    assert layout.viewport.width == 1920 - RAIL_PT
    assert not layout.panel.overlaps(Screen().rect)


@given(category_sizes, screens, st.floats(0, 1))
def test_regions_are_the_parts_that_show_and_never_overlap(sizes, screen, share):
    layout = CatalogLayout(catalog_of(sizes), screen)
    scroll = round(share * layout.max_scroll)
    window = layout.viewport
    moved = all_cards(layout, scroll)
    assert set(layout.visible_cards(scroll)) == {c for c in moved if c.rect.overlaps(window)}

    regions = layout.regions(scroll)
    assert {c.product.name for c in moved if inside(c.rect, window)} <= {r.item for r in regions}
    for region in regions:
        assert inside(region.rect, window)
        assert layout.card_at(region.rect.centre, scroll).product.name == region.item
    shrunk = [region.rect.grown(-1e-6) for region in regions]
    assert not any(a.overlaps(b) for a, b in combinations(shrunk, 2))


@given(category_sizes, screens)
def test_every_card_can_be_reached_and_lies_under_its_own_heading(sizes, screen):
    layout = CatalogLayout(catalog_of(sizes), screen)
    view = layout.viewport
    headings = {
        category: rect.moved(0, scroll)
        for scroll in range(0, int(layout.height), 500)
        for category, _, rect in layout.visible_headings(scroll)
    }
    assert len(layout.shown) == sum(sizes)
    for card in all_cards(layout):
        assert inside(card.rect, view._replace(height=layout.max_scroll + view.height))
        column = Rect(card.rect.x, 0, card.rect.width, card.rect.y)
        above = {name: rect.y for name, rect in headings.items() if rect.overlaps(column)}
        assert max(above, key=above.get) == card.product.category
        assert sum(part.width * part.height for part in card.parts.values()) == pytest.approx(
            card.rect.width * card.rect.height
        )


def test_long_categories_take_the_whole_width():
    layout = CatalogLayout(catalog_of([50] * 4), Screen())
    assert {card.product.category for card in layout.visible_cards(0)} == {"Group 0"}


def test_a_narrow_window_gets_two_columns():
    layout = CatalogLayout(shipped_catalog(), Screen(800, 1280))
    assert len({card.rect.x for card in all_cards(layout)}) == 2


def test_an_opened_card_is_all_that_can_be_looked_at():
    layout = CatalogLayout(shipped_catalog(), Screen())
    regions = layout.regions(0, opened="Radio")
    assert {region.part for region in regions} == {"image", "caption", "price", "attributes"}
    assert all(item == "Radio" and inside(rect, layout.details) for item, _, rect in regions)


def test_a_fixed_layout_keeps_its_window_pixels():
    rects = [(100, 80, 200, 130), (700, 500, 300, 400)]
    assert [region.rect for region in fixed_regions(fixed(*rects))] == rects
    assert [card.rect for card in CatalogLayout(fixed(*rects), Screen()).visible_cards(0)] == rects
    assert fixed_regions(shipped_catalog()) == []


def test_a_fixed_layout_that_is_too_wide_shrinks_as_a_whole():
    layout = CatalogLayout(fixed((-50, -20, 400, 200), (2350, -20, 400, 200)), Screen())
    first, second = (card.rect for card in layout.visible_cards(0))
    room = layout.viewport.grown(-MARGIN_PT)
    assert (first.x, second.right) == pytest.approx((room.x, room.right))
    assert first.y == 0
    assert first.width / first.height == pytest.approx(2)


def test_an_empty_catalog_has_nothing_to_scroll_or_look_at():
    layout = CatalogLayout(Catalog([]), Screen())
    assert (layout.max_scroll, layout.regions(0)) == (0, [])
