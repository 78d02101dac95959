import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.eyes.gaze.validation import Quality, overall, quality_at
from gazepen.engine.screen import Screen

DISPLAY = Screen(2000, 1000, px_per_mm=4, distance_mm=600)
LOST = (math.nan, math.nan)


def at(degrees):
    return 1000 + 2400 * math.tan(math.radians(degrees)), 500


@given(st.floats(-20, 20), st.floats(0, 3), st.floats(0, 1))
def test_angles_hold_anywhere_on_the_display(target, offset, tremor):
    points = np.array([at(target + offset + tremor), at(target + offset - tremor)] * 5)
    assert quality_at(at(target), points, DISPLAY) == pytest.approx(
        (offset, 2 * tremor, 0), abs=1e-6
    )


def test_a_step_across_a_gap_is_not_noise():
    points = np.array([at(1), at(1), LOST, at(-1), at(-1)])
    assert quality_at(at(0), points, DISPLAY) == pytest.approx((0, 0, 0.2))


@pytest.mark.parametrize("points", [np.empty((0, 2)), np.array([LOST])])
def test_an_unseen_target_is_bad_and_counts_only_as_loss(points):
    unseen = quality_at(at(0), points, DISPLAY)
    assert not unseen.is_good
    assert overall([unseen, Quality(1, 0.1, 0)]) == (1, 0.1, 0.5)
