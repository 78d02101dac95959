from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.eyes.browsing.states import STATES
from gazepen.engine.simulation.browsing import Shopper, browse
from support.browsing import CATALOG, REGIONS, SCREEN


def products_seen(gaze):
    return [each.item for _, *point in gaze[::2] for each in REGIONS if each.rect.contains(point)]


@given(st.integers(0, 2**32), st.sampled_from(STATES), st.floats(0.01, 8), st.integers(4, 32))
def test_anyone_browses_any_page_for_the_time_given(seed, state, duration_s, regions):
    def run():
        rng = np.random.default_rng(seed)
        shopper = Shopper.sample(rng)
        return browse(shopper, state, CATALOG, REGIONS[:regions], SCREEN, duration_s, rng)

    gaze, choice = run()
    assert gaze[[0, -1], 0] == pytest.approx([0, duration_s])
    assert (np.diff(gaze[:, 0]) >= 0).all()
    assert (choice is not None) == (state == "decision")
    assert (run().gaze == gaze).all()


def test_a_survey_covers_the_page_and_a_decision_keeps_to_its_choice():
    rng = np.random.default_rng(0)
    survey, decision = (
        browse(Shopper(), state, CATALOG, REGIONS, SCREEN, 20, rng) for state in STATES[:2]
    )
    assert len(set(products_seen(survey.gaze))) >= 15
    assert decision.choice in dict(Counter(products_seen(decision.gaze)).most_common(4))
