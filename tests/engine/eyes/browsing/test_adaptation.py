"""Adaptation, through the workspace and on the shipped catalog."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple

from gazepen.demo import Driver
from gazepen.engine.eyes.browsing.adaptation import DISMISSED_FOR_S
from gazepen.engine.simulation.browsing import Shopper, browse, look_at
from gazepen.engine.simulation.tracker import Tracker
from gazepen.engine.workspace.events import Gaze, Pen
from support.browsing import SCREEN

PAIR = ["Camera", "Teapot"]
seeds = st.integers(0, 2**32)


class Visitor:
    def __init__(self, seed=1):
        self.rng = np.random.default_rng(seed)
        self.tracker = Tracker.sample(self.rng)
        self.driver = Driver(page="catalog")
        self.page = self.driver.workspace.catalog
        self.browsing = self.page.browsing

    @property
    def on_screen(self):
        return [each.item for each in self.page.regions() if each.part == "image"]

    @property
    def shown(self):
        adaptation = self.browsing.adaptation
        return adaptation and (adaptation.kind, set(adaptation.items))

    @property
    def kinds(self):
        return [adaptation.kind for adaptation in self.browsing.adaptations]

    def look(self, targets, seconds=0.3):
        points = [self.driver.rect(t).centre if isinstance(t, str) else t for t in targets]
        return self._send(look_at(points, [seconds] * len(points), SCREEN))

    def browse(self, state, seconds):
        return self._send(self.habit(state, seconds))

    def habit(self, state, seconds):
        catalog, regions = self.page.catalog, self.page.regions()
        return browse(Shopper(), state, catalog, regions, SCREEN, seconds, self.rng).gaze

    def _send(self, true_gaze):
        start_s = self.driver.now
        for t, x, y in self.tracker.record(true_gaze, SCREEN, self.rng).tolist():
            self.driver.send(Gaze(start_s + t, None if np.isnan(x) else (x, y)))
        return self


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


def test_gaze_is_read_against_the_page_as_scrolled():
    visitor = Visitor()
    points = [visitor.driver.rect(name).centre for name in PAIR]
    visitor.driver.do("pan", dx=0, dy=-400)
    now_there = {visitor.page.layout.card_at(p, visitor.page.scroll).product.name for p in points}
    assert not now_there & set(PAIR)
    assert visitor.look(points * 8).shown == ("compare", now_there)


def test_a_pinned_adaptation_stays_until_it_is_unpinned():
    visitor = Visitor().look(PAIR * 8)
    visitor.driver.do("respond", verb="pin")
    assert visitor.look(["Watch", "Robot"] * 8).shown == ("compare", set(PAIR))
    visitor.driver.do("respond", verb="unpin")
    assert visitor.look(["Watch", "Robot"] * 2).shown == ("compare", {"Watch", "Robot"})


def test_a_dismissed_kind_stays_away_for_a_while():
    visitor = Visitor().look(PAIR * 8)
    visitor.driver.do("respond", verb="dismiss")
    assert visitor.look(PAIR * 8).kinds == ["compare", "none"]
    visitor.driver.wait(DISMISSED_FOR_S)
    assert visitor.look(PAIR * 8).shown == ("compare", set(PAIR))


def test_switching_off_withdraws_it_but_states_are_still_followed():
    visitor = Visitor().look(PAIR * 8)
    visitor.driver.do("respond", verb="pin").do("use", adapt=False)
    assert visitor.browse("input", 25).kinds == ["compare", "none"]
    assert (visitor.browsing.states[-1].state, visitor.browsing.pinned) == ("input", False)


def test_nothing_changes_under_a_pen_in_the_panel():
    visitor = Visitor().look(PAIR * 8)
    for _ in range(8):
        visitor.driver.hover(visitor.page.layout.panel.centre)
        visitor.look(["Watch", "Robot"])
    assert visitor.shown == ("compare", set(PAIR))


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


@pytest.mark.parametrize(("state", "kind"), [("input", "overview"), ("free-viewing", "discover")])
def test_an_unhurried_pen_reaches_the_other_adaptations(state, kind):
    visitor = Visitor()
    for point in visitor.habit(state, 15)[::2, 1:].tolist():
        visitor.driver.hover(point, 1.5)
    assert kind in visitor.kinds


def test_the_pen_counts_only_while_the_tracker_sees_no_eyes():
    visitor = Visitor()
    for eyes, shown in ("Mug", None), (None, ("compare", set(PAIR))):
        visitor.driver.look(eyes)
        for name in PAIR * 10:
            visitor.driver.hover(name, 0.5)
        assert (visitor.shown, visitor.browsing.by_pen) == (shown, eyes is None)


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
