import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.numeric.paths import positions
from gazepen.engine.pen.commands import TASKS, Intent
from gazepen.engine.pen.prediction.stroke import GAZE_LEAD_IN_S
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.eyes import GLANCE_S, GLANCES, glancing, pen_at
from gazepen.engine.simulation.hand import move
from gazepen.engine.simulation.people import Person
from gazepen.engine.simulation.tasks import perform
from gazepen.engine.simulation.tracker import Tracker

SCREEN = Screen()
START, END = (300, 300), (940, 780)
PERFECT = Tracker(noise_deg=0, offset_deg=(0, 0), blinks_per_min=0, loss=0)


def distance_at(share, intent, person):
    """From gaze to pen, as a share of the path, averaged over some strokes."""
    rng, distances = np.random.default_rng(0), []
    for _ in range(10):
        pen, gaze = perform(person, PERFECT, intent, START, END, SCREEN, rng)
        at = pen[round(share * (len(pen) - 1))]
        distances.append(np.hypot(*(gaze[np.abs(gaze[:, 0] - at[0]).argmin(), 1:] - at[1:])))
    return np.mean(distances) / 800


@given(st.integers(0, 2**32), st.sampled_from(TASKS), st.tuples(*[st.floats(0, 2000)] * 2))
def test_anyone_goes_from_the_start_to_the_end_the_same_way_for_a_seed(seed, intent, end):
    def once():
        rng = np.random.default_rng(seed)
        return perform(Person.sample(rng), Tracker.sample(rng), intent, START, end, SCREEN, rng, 7)

    pen, gaze = once()
    assert pen[[0, -1], 1:] == pytest.approx(np.array([START, end]), abs=1.5)
    assert (pen[0, 0], gaze[0, 0]) == pytest.approx((7, 7 - GAZE_LEAD_IN_S), abs=0.02)
    assert (np.diff(pen[:, 0]) > 0).all()
    assert np.array_equal(gaze, once()[1], equal_nan=True)


def test_eyes_follow_ink_run_ahead_of_a_drag_and_stay_behind_a_scroll():
    assert distance_at(0.25, Intent.DRAW, Person()) < 0.15
    assert distance_at(0.25, Intent.DRAG, Person()) > 0.5
    assert distance_at(1, Intent.DRAG, Person()) < 0.05
    assert distance_at(1, Intent.SCROLL, Person()) > 0.9


def test_some_people_do_the_opposite():
    assert distance_at(0.25, Intent.DRAW, Person(looks_ahead=1)) > 0.5
    assert distance_at(0.25, Intent.DRAG, Person(watches_pen=1, eye_lead_s=0)) < 0.15


@pytest.mark.parametrize("at", GLANCES)
def test_a_glance_leaves_the_pen_for_a_moment_and_changes_nothing_else(at):
    rng = np.random.default_rng(0)
    pen = move(Person(pace=2), Intent.DRAW, START, END, SCREEN, rng)
    gaze = glancing(pen, at, pen, SCREEN, rng)
    away_s = gaze[np.abs(positions(gaze) - pen_at(pen, gaze[:, 0])) > 1, 0]
    assert GLANCE_S[0] - 0.05 < np.ptp(away_s) < GLANCE_S[1]
    assert (np.diff(gaze[:, 0]) > 0).all()


def record(tracker, end=(500, 500)):
    gaze = np.array([(0, 500, 500), (600, *end)], float)
    return tracker.record(gaze, SCREEN, np.random.default_rng(0))


def test_a_tracker_has_the_rate_noise_offset_and_loss_that_it_states():
    gaze = record(Tracker(60, noise_deg=0.3, offset_deg=(0.5, 0), blinks_per_min=0, loss=0.1))
    degrees = (gaze[:, 1:] - 500) / SCREEN.px_per_deg
    steps = np.hypot(*np.diff(degrees, axis=0).T)
    assert len(gaze) == 600 * 60
    assert np.sqrt(np.nanmean(steps**2)) == pytest.approx(0.3, rel=0.02)
    assert np.nanmean(degrees, axis=0) == pytest.approx((0.5, 0), abs=0.01)
    assert np.isnan(gaze[:, 1]).mean() == pytest.approx(0.1, abs=0.015)


def test_a_late_tracker_reports_where_the_eyes_were():
    late = Tracker(noise_deg=0, offset_deg=(0, 0), blinks_per_min=0, loss=0, latency_s=2)
    t, x, _ = record(late, end=(1100, 500))[1000]
    assert x == pytest.approx(500 + t - 2)
