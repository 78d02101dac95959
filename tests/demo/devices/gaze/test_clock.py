import numpy as np
import pytest

from gazepen.demo.devices.gaze.clock import ClockFollower


def errors_s(taken, stamps, arrivals):
    clock = ClockFollower()
    pairs = zip(stamps.tolist(), arrivals.tolist(), strict=True)
    return np.array([clock.corrected(*pair) for pair in pairs]) - taken


def arrivals_of(taken):
    delays = 0.004 + np.random.default_rng(0).exponential(0.01, len(taken))
    return np.maximum.accumulate(taken + delays)


@pytest.mark.parametrize("offset_s", [0, 3, -3, 1.7e9, -1e5])
@pytest.mark.parametrize("ppm", [100, -100])
def test_a_drifting_clock_is_followed_for_an_hour(offset_s, ppm):
    taken = np.arange(0, 3600, 0.2)
    errors = errors_s(taken, taken * (1 + ppm / 1e6) + offset_s, arrivals_of(taken))
    assert np.abs(errors[taken > 5]).max() < 0.02


def test_true_stamps_are_left_exactly_as_they_are():
    taken = np.arange(0, 60, 1 / 60)
    assert np.abs(errors_s(taken, taken, arrivals_of(taken))).max() < 1e-9


@pytest.mark.parametrize("offset_s", [0, 1000])
def test_the_backlog_after_a_stall_keeps_its_times(offset_s):
    taken = np.arange(0, 30, 1 / 60)
    arrivals = np.where(taken > 10, np.maximum(arrivals_of(taken), 18), arrivals_of(taken))
    assert np.abs(errors_s(taken, taken + offset_s, arrivals)[taken > 1]).max() < 0.01


@pytest.mark.parametrize("step_s", [500, -500])
def test_a_clock_that_is_reset_is_caught_up_with(step_s):
    taken = np.arange(0, 20, 1 / 60)
    errors = errors_s(taken, taken + step_s * (taken > 10), arrivals_of(taken))
    assert np.abs(errors[taken > 13]).max() < 0.02
