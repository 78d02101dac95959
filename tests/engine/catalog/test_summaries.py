from gazepen.engine.catalog.products import Product
from gazepen.engine.catalog.summaries import comparison


def test_a_comparison_puts_differences_first_and_counts_a_missing_value_as_one():
    kite = Product("Kite", "Toys", attributes=(("Colour", "Red"), ("Ages", "6")))
    robot = Product("Robot", "Toys", attributes=(("Colour", "red"), ("Power", "Clockwork")))
    assert [(*row, row.differs) for row in comparison([kite, robot])] == [
        ("Ages", ("6", ""), True),
        ("Power", ("", "Clockwork"), True),
        ("Colour", ("Red", "red"), False),
    ]
