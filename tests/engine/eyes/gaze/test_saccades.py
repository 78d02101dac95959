import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.eyes.gaze import saccades as detector
from gazepen.engine.eyes.gaze.cleaning import clean_samples
from gazepen.engine.eyes.gaze.saccades import SCALES, find_saccades
from gazepen.engine.numeric.samples import NO_SAMPLES
from gazepen.engine.screen import Screen

SCREEN = Screen()


def track(knots, rate_hz=500, noise_deg=0.02, seed=0, uneven=False):
    """Gaze along one line, through pairs of seconds and degrees."""
    rng = np.random.default_rng(seed)
    times = np.arange(0, knots[-1][0], 1 / rate_hz)
    if uneven:
        times = np.sort(times + rng.uniform(0, 0.9 / rate_hz, len(times)))
    points = rng.normal(5, noise_deg, (len(times), 2))
    points[:, 0] += np.interp(times, *np.transpose(knots))
    return np.column_stack([times, points * SCREEN.px_per_deg])


def jumps(*places_deg):
    """Half a second at each place."""
    return [(n / 2 + dt, deg) for n, deg in enumerate(places_deg) for dt in (0.03, 0.5)]


def lose(gaze, start_s, end_s):
    gaze[(gaze[:, 0] > start_s) & (gaze[:, 0] < end_s), 1:] = np.nan
    return gaze


@pytest.mark.parametrize("uneven", [False, True])
@pytest.mark.parametrize("noise_deg", [0, 0.03, 0.2])
@pytest.mark.parametrize("rate_hz", [30, 60, 120, 250, 1200])
def test_the_same_saccades_are_found_at_any_rate_and_noise(rate_hz, noise_deg, uneven):
    gaze = track(jumps(0, 3, 15, 12, 2), rate_hz, noise_deg, uneven=uneven)
    fixations, _, saccades = find_saccades(gaze, SCREEN)
    assert saccades.mean(axis=1) == pytest.approx([0.515, 1.015, 1.515, 2.015], abs=0.035)
    assert fixations[:, 2] / SCREEN.px_per_deg - 5 == pytest.approx([0, 3, 15, 12, 2], abs=0.3)


@pytest.mark.parametrize("rate_hz", [60, 120, 1200])
def test_noise_is_hardly_ever_a_saccade(rate_hz):
    gaze = track([(0, 0), (60, 0)], rate_hz, noise_deg=0.25)
    assert len(find_saccades(gaze, SCREEN).saccades) <= 3


@pytest.mark.parametrize("rate_hz", [60, 120])
def test_most_saccades_that_noise_hides_from_step_to_step_are_found(rate_hz):
    saccades = find_saccades(track(jumps(*[0, 0.85] * 50), rate_hz, 0.2), SCREEN).saccades
    on_time = np.abs((saccades.mean(axis=1) + 0.25) % 0.5 - 0.265) < 0.03
    assert on_time.sum() >= 90
    assert on_time.mean() > 0.93


def test_a_long_sweep_is_no_saccade():
    fixations, _, saccades = find_saccades(track([(1, 0), (1.3, 25), (2, 25)]), SCREEN)
    assert (len(fixations), len(saccades)) == (2, 0)


def test_a_movement_under_way_at_the_start_is_no_saccade():
    assert len(find_saccades(track([(0, 8), (0.03, 0), (1, 0)]), SCREEN).saccades) == 0


def test_longer_saccades_last_to_coarser_scales():
    scales = find_saccades(track(jumps(0, 1.8, 5, 13, 33)), SCREEN).scales
    assert scales.tolist() == [SCALES - 1, 0, 1, 2, 3]


def test_saccades_close_in_time_become_one_at_a_coarse_scale():
    gaze = track([(0.5, 0), (0.55, 20), (0.68, 20), (0.72, 5), (1.2, 5)])
    assert find_saccades(gaze, SCREEN).scales[1:].tolist() == [3, 2]


def test_the_wobble_after_a_saccade_is_not_another():
    gaze = track([(0.5, 0), (0.54, 11), (0.575, 11), (0.587, 10), (1, 10)])
    assert len(find_saccades(gaze, SCREEN).saccades) == 1


def test_a_blink_does_not_part_a_fixation():
    scanpath = find_saccades(lose(track(jumps(0, 0)), 0.4, 0.6), SCREEN)
    assert (len(scanpath.fixations), len(scanpath.saccades)) == (1, 0)


def test_a_shift_during_a_blink_parts_fixations_but_is_no_saccade():
    scanpath = find_saccades(lose(track(jumps(0, 8)), 0.4, 0.6), SCREEN)
    assert scanpath.fixations[:, :2].ravel() == pytest.approx([0, 0.4, 0.6, 1], abs=0.02)
    assert len(scanpath.saccades) == 0


@pytest.mark.parametrize("lost_s", [0.3, 0.535, 0.55, 0.57])
def test_no_fixation_spans_a_long_absence(lost_s):
    fixations = find_saccades(lose(track(jumps(0, *[8] * 9)), lost_s, 4), SCREEN).fixations
    assert (fixations[:, 1] - fixations[:, 0]).max() < 1.1


def test_a_slow_glide_parts_fixations_but_is_no_saccade():
    fixations, _, saccades = find_saccades(track([(1, 0), (1.6, 9), (2.6, 9)], 120), SCREEN)
    assert fixations[[0, -1], 2] / SCREEN.px_per_deg - 5 == pytest.approx([0, 9], abs=0.5)
    assert len(saccades) == 0


@pytest.mark.parametrize("rate_hz", [2, 5, 10])
def test_gaze_too_sparse_to_show_saccades_still_gives_fixations(rate_hz):
    gaze = track(jumps(0, 12, 0, 12, 0, 0), 100)[10 :: 100 // rate_hz]
    fixations, _, saccades = find_saccades(gaze, SCREEN)
    assert fixations[:, 2] / SCREEN.px_per_deg - 5 == pytest.approx([0, 12, 0, 12, 0], abs=0.2)
    assert len(saccades) == 0


def test_no_samples_give_nothing():
    assert [len(each) for each in find_saccades(NO_SAMPLES, SCREEN)] == [0, 0, 0]


@given(
    st.lists(
        st.tuples(
            st.sampled_from([0, 0.001, 0.008, 0.016, 0.1, 1e4]),
            st.floats(0, 2000) | st.floats(),
            st.floats(0, 1200),
        ),
        max_size=80,
    )
)
def test_any_samples_give_finite_intervals_in_order(rows):
    gaze = np.array(rows).reshape(-1, 3)
    gaze[:, 0] = gaze[:, 0].cumsum()
    fixations, scales, saccades = find_saccades(clean_samples(gaze), SCREEN)
    assert np.isfinite(fixations).all()
    assert (np.diff(fixations[:, :2].ravel()) >= 0).all()
    assert (np.diff(saccades.ravel()) >= 0).all()
    assert len(scales) == len(fixations)


@pytest.mark.parametrize(("rate_hz", "noise_deg"), [(30, 0), (120, 0.2), (1200, 0.1)])
def test_plain_python_and_compiled_code_agree(rate_hz, noise_deg):
    gaze = lose(track(jumps(0, 3, 3.8, 15, 15, 2), rate_hz, noise_deg, uneven=True), 1.9, 2.1)
    arguments = gaze, SCREEN.px_per_deg, detector.DEFAULT_LIMITS
    kernel = detector._KERNEL
    with np.errstate(all="ignore"):
        for plain, compiled in zip(
            kernel.plain(*arguments), kernel.compiled(*arguments), strict=True
        ):
            np.testing.assert_allclose(plain, compiled)


def test_a_short_recording_needs_no_compiler():
    code = (
        "import sys, numpy; from gazepen.engine.eyes.gaze.saccades import Screen, find_saccades;"
        "find_saccades(numpy.arange(900).reshape(-1, 3) / 99, Screen());"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
