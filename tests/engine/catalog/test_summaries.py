import pytest

from gazepen.engine.catalog.products import Product
from gazepen.engine.catalog.summaries import Trait, comparison


def test_a_comparison_gives_differences_first_and_what_all_share_last():
    kite = Product("Kite", "Toys", "$9", attributes=(("Colour", "Red"), ("Ages", "6")))
    robot = Product("Robot", "Toys", "$12", attributes=(("Colour", "red"),))
    assert [(row.name, row.differs, row.shared) for row in comparison([kite, robot])] == [
        ("Price", True, False),
        ("Ages", False, False),
        ("Colour", False, True),
    ]


@pytest.mark.parametrize(
    ("values", "marks"),
    [
        (("Red", "Red", "Blue"), "--x"),
        (("Red", "Blue"), "xx"),
        (("Red", "", "Blue"), "x-x"),
        (("Red", "", "RED"), "---"),
        (("$10", "$10.00", "$ 10"), "---"),
        (("1.000", "1"), "xx"),
        (("Red, Blue", "blue, red"), "--"),
        (("1,5 kg", "5,1 kg"), "xx"),
    ],
)
def test_only_values_that_differ_are_marked(values, marks):
    assert Trait("Any", values).marks == [mark == "x" for mark in marks]


def test_remarks_are_never_marked():
    assert Trait("Note", ("For Ada", "Too dear"), compared=False).marks == [False, False]
