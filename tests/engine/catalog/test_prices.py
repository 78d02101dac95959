import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.catalog.prices import price_value

PRICES = {
    "$3": 3,
    "$.99": 0.99,
    "32,50 €": 32.5,
    "0.999": 0.999,
    "1,299.00": 1299,
    "1.299,50 €": 1299.5,
    "1\u202f299 kr": 1299,
    "₹1,29,900": 129_900,
    "CHF 1'299.–": 1299,
    "2 for $10": 10,
    "2 for 10": 10,
    "3/$5": 5,
    "Pack of 6: 4,20 EUR": 4.2,
    "20% off: £8": 8,
    "12 €/100 g": 12,
    "Was $20, now $15": 15,
    "$15, buy now": 15,
    "$5 - $9": 5,
    "5–9 €": 5,
    "Free": 0,
    "６．５０": 6.5,
    "1.232E+03": 1232,
    "#DIV/0!": None,
    "on request": None,
    "": None,
}


@pytest.mark.parametrize(("text", "value"), PRICES.items())
def test_the_amount_is_what_the_buyer_pays(text, value):
    assert price_value(text) == value


@given(st.text("0123456789.,' $€-forx٣²"))
def test_any_text_gives_an_amount_or_none(text):
    assert (price_value(text) or 0) >= 0
