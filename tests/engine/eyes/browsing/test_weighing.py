"""The fixed rule for going back and forth on purpose, which recorded choosers hardly do."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gazepen.engine.workspace.events import Pen
from support.visitor import Visitor

PAIR = ["Camera", "Teapot"]
seeds = st.integers(0, 2**32)


PRELUDES = {
    "at once": lambda visitor: None,
    "silence": lambda visitor: visitor.driver.wait(120),
    "lost eyes": lambda visitor: visitor.look(["Mug"]).driver.look(None, 120),
    "other looking": lambda visitor: visitor.look(visitor.on_screen * 2),
}


@pytest.mark.parametrize("prelude", PRELUDES)
@settings(max_examples=4)
@given(seed=seeds, seconds=st.floats(0.25, 0.9))
def test_looking_back_and_forth_compares_and_one_scan_does_not(prelude, seed, seconds):
    weighing, scanning = Visitor(seed), Visitor(seed)
    for visitor in weighing, scanning:
        PRELUDES[prelude](visitor)
    pair = weighing.rng.choice(weighing.on_screen[:16], 2, replace=False).tolist()
    assert weighing.look(pair * 8, seconds).shown == ("compare", set(pair))
    assert "compare" not in scanning.look(scanning.on_screen, seconds).kinds


def test_a_few_returns_are_not_enough():
    assert Visitor().look(PAIR * 3, 0.6).kinds == []


def test_the_comparison_follows_the_products_that_are_weighed():
    visitor = Visitor().look([*PAIR, "Robot"] * 6)
    assert visitor.shown == ("compare", {*PAIR, "Robot"})
    assert visitor.look(["Watch", "Robot"] * 8).shown == ("compare", {"Watch", "Robot"})


def test_the_comparison_puts_the_likelier_choice_first_and_says_why():
    visitor = Visitor().look(["Camera", "Teapot", "Teapot", "Teapot"] * 8)
    assert visitor.browsing.adaptation.items == ("Teapot", "Camera")
    assert visitor.browsing.adaptation.reason == "You seem to be weighing Teapot and Camera."


@pytest.mark.parametrize("rest_s", [0, 0.3, 2.5])
def test_the_pen_stands_in_without_counting_what_it_crosses(rest_s):
    visitor = Visitor()
    driver = visitor.driver
    ends = [np.array(driver.rect(name).centre) for name in ("Watch", "Teapot")]
    for start, end in [ends, ends[::-1]] * 8:
        for point in np.linspace(start, end, 50).tolist():
            driver.send(Pen(driver.now + 1 / 60, "hover", *point))
        driver.wait(rest_s)
    assert visitor.shown == ("compare", {"Watch", "Teapot"})
    assert visitor.browsing.by_pen


def test_the_pen_counts_only_while_the_tracker_sees_no_eyes():
    visitor = Visitor()
    for eyes, shown in ("Mug", None), (None, ("compare", set(PAIR))):
        visitor.driver.look(eyes)
        for name in PAIR * 10:
            visitor.driver.hover(name, 0.5)
        assert (visitor.shown, visitor.browsing.by_pen) == (shown, eyes is None)
