import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.eyes.gaze.measures import measure
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.numeric.samples import NO_SAMPLES
from gazepen.engine.screen import Screen

SCREEN = Screen(1000, 800, px_per_mm=4, distance_mm=500)
LEFT, RIGHT, NOWHERE = (300, 400), (700, 400), (500, 700)
REGIONS = {"left": Rect(200, 300, 200, 200), "right": Rect(600, 300, 200, 200)}


def looking(*places, rate_hz=250):
    """Half a second at each place, of which the first 30 ms are on the way there."""
    knots = [(n / 2 + dt, *place) for n, place in enumerate(places) for dt in (0.03, 0.5)]
    knots_s, *axes = np.transpose(knots)
    times = np.arange(0, len(places) / 2, 1 / rate_hz)
    points = np.transpose([np.interp(times, knots_s, axis) for axis in axes])
    return np.column_stack([times, points + np.random.default_rng(0).normal(0, 1, points.shape)])


def during(gaze, start_s, end_s):
    return (gaze[:, 0] > start_s) & (gaze[:, 0] < end_s)


@pytest.mark.parametrize("rate_hz", [60, 250, 1200])
def test_fixations_and_saccades_are_where_the_eyes_were(rate_hz):
    fixations, saccades, _ = measure(looking(LEFT, RIGHT, rate_hz=rate_hz), SCREEN, [])
    np.testing.assert_allclose([each[:2] for each in fixations], [(0, 0.5), (0.53, 1)], atol=0.02)
    np.testing.assert_allclose([each[3:5] for each in fixations], [LEFT, RIGHT], atol=2)
    (saccade,) = saccades
    assert saccade.amplitude_deg == pytest.approx(2 * np.degrees(np.arctan(50 / 500)), abs=0.2)
    assert (saccade.start_x_px, saccade.end_x_px) == pytest.approx((300, 700), abs=5)


def test_regions_get_their_dwell_visits_and_first_look():
    gaze = looking(NOWHERE, LEFT, (350, 450), NOWHERE, LEFT)
    fixations, _, (left, right) = measure(gaze, SCREEN, [(0, REGIONS)])
    assert [each.region for each in fixations] == [None, "left", "left", None, "left"]
    assert left[:5] == ("left", 200, 300, 200, 200)
    assert left[5:] == pytest.approx((3 * 0.465, 3, 2, 0.535), abs=0.03)
    assert right[5:] == (0, 0, 0, None)


def test_a_fixation_is_read_against_the_topmost_region_at_its_time():
    moved = {"left": REGIONS["right"], "note": Rect(250, 350, 100, 100)}
    layouts = [(0.6, REGIONS), (1.1, REGIONS | moved), (1.6, moved)]
    fixations, _, regions = measure(looking(LEFT, RIGHT, LEFT, RIGHT), SCREEN, layouts)
    assert [each.region for each in fixations] == [None, "right", "note", "left"]
    assert regions[0][:3] == ("left", 200, 300)


@pytest.mark.parametrize(("lost_s", "count"), [(0.04, 1), (0.2, 2)])
def test_a_blink_parts_a_fixation_but_a_dropout_does_not(lost_s, count):
    gaze = looking(LEFT, LEFT)
    gaze[during(gaze, 0.4, 0.4 + lost_s), 1:] = np.nan
    fixations, _, (left, _) = measure(gaze, SCREEN, [(0, REGIONS)])
    assert (len(fixations), left.visits) == (count, 1)
    assert left.dwell_s == pytest.approx(1 if count == 1 else 0.8, abs=0.02)


def test_the_lid_opening_is_no_fixation():
    gaze = looking(LEFT, LEFT, RIGHT)
    gaze[during(gaze, 0.6, 0.8), 1:] = np.nan
    opening = during(gaze, 0.799, 1)
    gaze[opening, 2] += np.linspace(90, 0, opening.sum())
    fixations = measure(gaze, SCREEN, []).fixations
    assert [each.start_s for each in fixations] == pytest.approx([0, 1.03], abs=0.02)


def test_no_gaze_still_lists_the_regions():
    fixations, saccades, regions = measure(NO_SAMPLES, SCREEN, [(0, REGIONS)])
    assert (fixations, saccades, len(regions)) == ([], [], 2)


STEPS = st.sampled_from([0, 0.004, 0.03, 0.1, 2])
PLACES = st.sampled_from([LEFT, LEFT, (310, 400), RIGHT, (np.nan, np.nan)])


@given(st.lists(st.tuples(STEPS, PLACES), max_size=60))
def test_any_gaze_gives_finite_fixations_in_order(samples):
    gaze = np.array([(step, *place) for step, place in samples], float).reshape(-1, 3)
    gaze[:, 0] = gaze[:, 0].cumsum()
    fixations, saccades, _ = measure(gaze, SCREEN, [(0, REGIONS)])
    assert np.isfinite([each[:5] for each in fixations]).all()
    assert np.isfinite(saccades).all()
    assert (np.diff([t for each in fixations for t in each[:2]]) >= 0).all()
