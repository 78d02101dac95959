"""Adaptation on the shipped catalog, for simulated shoppers who look about as recorded ones do."""

from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import astuple

from gazepen.engine.eyes.browsing import weighing
from gazepen.engine.eyes.browsing.adaptation import DISMISSED_FOR_S
from gazepen.engine.simulation.browsing import Shopper, browse
from support.browsing import SCREEN
from support.visitor import Visitor


@pytest.fixture(autouse=True)
def fitted_models_alone(monkeypatch):
    """Switches off the rule for going back and forth, so that it can carry no test here."""
    monkeypatch.setattr(weighing, "PLAIN_VISITS", {})


def test_a_survey_brings_an_overview_of_what_has_not_been_seen():
    visitor = Visitor()
    kind, unseen = visitor.look(visitor.on_screen[:20], 0.5).shown
    assert kind == "overview"
    assert visitor.on_screen[-1] in unseen
    assert not unseen & set(visitor.on_screen[:3])


def test_wandering_brings_products_related_to_those_lingered_on():
    visitor = Visitor().browse("free-viewing", 25)
    _, kind, items, reason, favourites = astuple(visitor.browsing.adaptation)
    products = visitor.page.catalog.products
    assert reason == f"You lingered on {' and '.join(favourites)}."
    assert (kind, len(items)) == ("discover", 4)
    assert not set(items) & set(favourites)
    assert {products[name].category for name in items} <= {products[f].category for f in favourites}


@pytest.mark.parametrize(("state", "kind"), [("input", "overview"), ("free-viewing", "discover")])
def test_an_unhurried_pen_reaches_the_other_adaptations(state, kind):
    visitor = Visitor()
    for point in visitor.habit(state, 15)[::2, 1:].tolist():
        visitor.driver.hover(point, 1.5)
    assert kind in visitor.kinds


def test_a_survey_with_a_few_returns_brings_the_comparison_as_it_does_for_real_choosers():
    visitor = Visitor()
    names = dict(zip("ABCDEFGHIJKLMNOP", visitor.on_screen, strict=False))
    kind, items = visitor.look([names[letter] for letter in "ABFEIJKGFJNOKKJFF"]).shown
    assert (kind, len(items)) == ("compare", 3)
    assert names["F"] in items


def test_for_simulated_choosers_it_comes_late_changes_seldom_and_keeps_places():
    changes = []
    for seed in range(6):
        adaptations = Visitor(seed).browse("decision", 10).browsing.adaptations
        changes.append([each for each in adaptations if each.kind == "compare"])
    assert sum(map(bool, changes)) >= 4
    assert all(each[0].t > 2 for each in changes if each)
    assert sum(map(len, changes)) <= 6 * 10 / 3
    pairs = [(a.items, b.items) for each in changes for a, b in pairwise(each)]
    assert pairs
    assert all(a.index(item) == b.index(item) for a, b in pairs for item in set(a) & set(b))


def test_the_comparison_names_products_that_were_looked_at_and_holds_the_favourite_above_chance():
    held = []
    for seed in range(10):
        visitor = Visitor(seed)
        page = visitor.page
        done = browse(Shopper(), "decision", page.catalog, page.regions(), SCREEN, 9, visitor.rng)
        if shown := visitor.send(done.gaze).browsing.adaptation:
            assert set(shown.items) <= set(visitor.browsing.chances)
            assert all(item in shown.reason for item in shown.items)
            held.append(done.choice in shown.items)
    assert len(held) >= 6
    assert np.mean(held) >= 2 * 3 / len(visitor.on_screen)


def test_gaze_is_read_against_the_page_as_scrolled():
    visitor = Visitor()
    before = set(visitor.on_screen)
    visitor.driver.do("pan", dx=0, dy=-700)
    assert before - set(visitor.on_screen)
    kind, items = visitor.choose().shown
    assert kind == "compare"
    assert items <= set(visitor.on_screen)


def test_a_pinned_adaptation_stays_until_it_is_unpinned():
    visitor = Visitor().choose()
    pinned = visitor.shown
    visitor.driver.do("respond", verb="pin")
    assert visitor.browse("decision", 15).shown == pinned
    visitor.driver.do("respond", verb="unpin")
    assert visitor.browse("decision", 15).shown != pinned


def test_a_dismissed_kind_stays_away_for_a_while():
    visitor = Visitor().choose()
    visitor.driver.do("respond", verb="dismiss")
    count = len(visitor.kinds)
    assert "compare" not in visitor.choose().kinds[count:]
    visitor.driver.wait(DISMISSED_FOR_S)
    assert visitor.choose().shown[0] == "compare"


def test_switching_off_withdraws_it_but_states_are_still_followed():
    visitor = Visitor().choose()
    visitor.driver.do("respond", verb="pin").do("use", adapt=False)
    assert visitor.browse("input", 25).kinds[-2:] == ["compare", "none"]
    assert (visitor.browsing.states[-1].state, visitor.browsing.pinned) == ("input", False)


def test_nothing_changes_under_a_pen_in_the_panel():
    visitor = Visitor().choose()
    count = len(visitor.kinds)
    for _ in range(8):
        visitor.driver.hover(visitor.page.layout.panel.centre)
        visitor.browse("decision", 2)
    assert len(visitor.kinds) == count
    assert len(visitor.browse("decision", 15).kinds) > count
