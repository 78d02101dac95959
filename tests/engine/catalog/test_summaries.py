import pytest

from gazepen.engine.catalog.products import Product
from gazepen.engine.catalog.summaries import comparison, price_range


@pytest.mark.parametrize(
    ("prices", "expected"),
    [
        (["$129", "$9", "$35"], "$9 to $129"),
        (["$1,299.00", "$999.95"], "$999.95 to $1,299.00"),
        (["1.299,00 €", "12,5 €", "12,49 €"], "12,49 € to 1.299,00 €"),
        (["1 200 kr", "950 kr"], "950 kr to 1 200 kr"),
        (["₹1,00,000", "₹99,000"], "₹99,000 to ₹1,00,000"),
        (["0.125", "0.5"], "0.125 to 0.5"),
        (["$.99", "$2"], "$.99 to $2"),
        (["Rs.500", "Rs.20"], "Rs.20 to Rs.500"),
        (["$5", "on request", "", "$5"], "$5"),
        (["on request"], ""),
    ],
)
def test_prices_are_ranked_by_amount_and_shown_as_written(prices, expected):
    assert price_range(Product("Thing", "Things", price) for price in prices) == expected


def test_a_comparison_puts_differences_first_and_counts_a_missing_value_as_one():
    kite = Product("Kite", "Toys", attributes=(("Colour", "Red"), ("Ages", "6")))
    robot = Product("Robot", "Toys", attributes=(("Colour", "red"), ("Power", "Clockwork")))
    assert [(*row, row.differs) for row in comparison([kite, robot])] == [
        ("Ages", ("6", ""), True),
        ("Power", ("", "Clockwork"), True),
        ("Colour", ("Red", "red"), False),
    ]
