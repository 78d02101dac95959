import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import gaussian_filter1d

from gazepen.engine.numeric.samples import NO_SAMPLES
from gazepen.engine.pen.features.distance import (
    MAX_STEPS,
    distance_curve,
    normalise_time,
    normalised_curve,
    smooth,
)

curves = st.lists(st.floats(0, 1000), min_size=1, max_size=40).map(np.array)


def uneven_stream(count, rng):
    times = np.r_[2, np.sort(rng.uniform(2, 3.5, count - 2)), 3.5]
    return np.column_stack([times, rng.uniform(0, 500, (count, 2))])


def test_uneven_streams_with_gaps_agree_with_numpy():
    rng = np.random.default_rng(0)
    pen, gaze = uneven_stream(300, rng), uneven_stream(90, rng)
    gaze[:4, 1:] = gaze[30:45, 1:] = gaze[-2:, 1:] = np.nan

    times, seen = np.linspace(2, 3.5, 181), gaze[~np.isnan(gaze[:, 1])]
    dx, dy = (
        np.interp(times, seen[:, 0], seen[:, axis]) - np.interp(times, pen[:, 0], pen[:, axis])
        for axis in (1, 2)
    )
    np.testing.assert_allclose(distance_curve(pen, gaze), np.hypot(dx, dy))


@pytest.mark.parametrize("gaze", [NO_SAMPLES, [[0.5, np.nan, np.nan]], [[-1, 5, 5], [2, 5, 5]]])
def test_there_is_no_curve_without_gaze_during_the_stroke(gaze):
    assert len(normalised_curve(np.array([[0.0, 0, 0], [1, 9, 9]]), np.array(gaze, float))) == 0


def test_a_stroke_with_one_timestamp_has_a_level_curve():
    curve = normalised_curve(np.array([[1.0, 9, 9], [1, 0, 0]]), np.array([[1.0, 3, 4]]))
    assert curve == pytest.approx([5] * 100)


def test_a_leap_in_time_costs_no_more_than_a_long_stroke():
    pen = np.array([[0.0, 0, 0], [1e12, 9, 9]])
    assert len(distance_curve(pen, pen)) == MAX_STEPS + 1


@given(curves)
def test_smoothing_agrees_with_scipy(curve):
    expected = gaussian_filter1d(curve, sigma=5, radius=5, mode="nearest")
    assert smooth(curve) == pytest.approx(expected)


@given(curves, st.integers(2, 150))
def test_time_normalisation_agrees_with_numpy(curve, length):
    expected = np.interp(np.linspace(0, len(curve) - 1, length), range(len(curve)), curve)
    assert normalise_time(curve, length) == pytest.approx(expected, abs=1e-9)
