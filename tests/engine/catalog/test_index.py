import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.catalog.index import CatalogIndex
from gazepen.engine.catalog.prices import price_value
from gazepen.engine.catalog.products import Catalog, Product
from gazepen.engine.catalog.query import Query

SHOP = [
    Product("Mug 10", "Home", "$12", "Holds tea", attributes=(("Colour", "Red"), ("Size", "L"))),
    Product("Kite", "Toys", "on request", attributes=(("colour", "red"),)),
    Product("Théière", "Home", "1.299,00 €", attributes=(("Colour", "Blue"), ("Size", "L"))),
    Product("mug 9", "Home", "$9", attributes=(("Colour", "Tan"),)),
]
INDEX = CatalogIndex(Catalog(SHOP))


def found(**fields):
    return [SHOP[place].name for place in INDEX.found(Query(**fields))]


@pytest.mark.parametrize(
    ("fields", "names"),
    [
        ({}, ["Mug 10", "Théière", "mug 9", "Kite"]),
        ({"text": " THEIERE "}, ["Théière"]),
        ({"text": "tea mug"}, ["Mug 10"]),
        ({"text": "toys red"}, ["Kite"]),
        ({"text": ".*"}, []),
        ({"min_price": 9, "max_price": 12}, ["Mug 10", "mug 9"]),
        ({"attributes": (("COLOUR", "RED"), ("Colour", "Tan"))}, ["Mug 10", "mug 9", "Kite"]),
        ({"attributes": (("Colour", "Red"), ("Size", "L"))}, ["Mug 10"]),
        ({"attributes": (("Smell", "Sweet"),)}, []),
        ({"order": "price"}, ["mug 9", "Mug 10", "Théière", "Kite"]),
        ({"order": "price", "descending": True}, ["Théière", "Mug 10", "mug 9", "Kite"]),
        ({"order": "name"}, ["Kite", "mug 9", "Mug 10", "Théière"]),
    ],
)
def test_a_query_finds_what_a_shopper_would_expect(fields, names):
    assert found(**fields) == names


@given(st.floats(0, 2000), st.floats(0, 2000))
def test_a_price_filter_keeps_just_the_prices_within_it(low, high):
    within = {p.name for p in SHOP if low <= (price_value(p.price) or -1) <= high}
    assert set(found(min_price=low, max_price=high)) == within


def test_values_are_counted_without_regard_to_case_and_prices_are_given_as_written():
    assert INDEX.value_counts("Colour", INDEX.found(Query())) == {"Red": 2, "Blue": 1, "Tan": 1}
    assert (INDEX.price_limits("Home"), INDEX.price_limits("Toys")) == (("$9", "1.299,00 €"), ())


def test_related_products_share_a_category_before_an_attribute():
    assert INDEX.related(["Mug 10"], 4) == ["Théière", "mug 9", "Kite"]
    assert INDEX.related(["mug 9"], 4, last=["Mug 10"]) == ["Théière", "Mug 10"]


def test_each_member_of_a_list_is_a_value_of_its_own():
    colours = {"Tee": "Red, Blue", "Hat": "red, Red", "Bag": "Blue", "Tin": "1,5"}
    index = CatalogIndex(
        Catalog(Product(name, "", attributes=(("Colour", each),)) for name, each in colours.items())
    )

    def having(value):
        return index.found(Query(attributes=(("Colour", value),))).tolist()

    assert [having(value) for value in ("Red", "Blue", "Red, Blue")] == [[0, 1], [0, 2], [0]]
    assert index.value_counts("Colour", index.found(Query())) == {"Red": 2, "Blue": 2, "1,5": 1}
