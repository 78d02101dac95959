from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.errors import InputError
from gazepen.engine.eyes.gaze.cleaning import clean_samples
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.numeric.samples import bounds_of
from gazepen.engine.pen.commands import TASKS, Intent
from gazepen.engine.pen.commands.base import Hit
from gazepen.engine.pen.prediction.decision import decide
from gazepen.engine.pen.prediction.default import DefaultPredictor, first_part
from gazepen.engine.pen.prediction.stroke import PastStroke, Stroke
from gazepen.engine.simulation.eyes import GLANCES, glancing, look
from gazepen.engine.simulation.people import Person
from gazepen.engine.simulation.tracker import Tracker
from support.intent import (
    BOX,
    MIDDLE,
    PREDICTOR,
    SCREEN,
    error_rate,
    eyes_ahead,
    line,
    on_picture,
    p_command,
    played,
    pull,
    simulated,
    steady_line,
)


def loops(turns):
    phase = np.linspace(0, 1, 150)
    curls = 40 * np.exp(2j * np.pi * turns * phase) + 120 * phase - 40
    return np.column_stack([1.5 * phase, MIDDLE[0] + curls.real, MIDDLE[1] + curls.imag])


@pytest.mark.parametrize("rate_hz", [60, 133, 240])
@pytest.mark.parametrize("px_per_mm", [3.8, 5.5, 9])
@pytest.mark.parametrize("shift_mm", [(55, 0), (0, 55), (-45, -30)])
def test_a_brisk_pull_drags_at_any_rate_and_density(rate_hz, px_per_mm, shift_mm):
    pen = pull(np.multiply(shift_mm, px_per_mm), rate_hz=rate_hz)
    pen[:, 1:] = pen[:, 1:].round()
    assert played(pen, px_per_mm=px_per_mm).outcomes == ["drag"]


@pytest.mark.parametrize(("jitter_s", "least"), [(0.002, 0.9), (0.004, 0.8), (0.006, 0.6)])
def test_a_brisk_pull_drags_though_the_window_mistimes_its_samples(jitter_s, least):
    rng, outcomes = np.random.default_rng(0), []
    for shift in [(80, -180), (250, 0), (0, 250), (-200, 120)] * 10:
        pen = pull(shift, 0.45, rate_hz=75)
        times = np.sort(rng.normal(pen[:, 0], jitter_s))
        outcomes += played(np.column_stack([times, pen[:, 1:].round()])).outcomes
    assert outcomes.count("drag") >= least * len(outcomes)


def test_a_slow_line_is_settled_by_the_eyes_or_by_a_chip():
    pen = line()
    assert played(pen, eyes_ahead(pen)).outcomes == ["drag"]
    for driver in played(pen), played(pen, gaze=pen):
        assert (driver.outcomes, driver.chips) == (["draw"], ["drag"])


@pytest.mark.parametrize("seconds", [0.2, 0.35, 0.5, 0.7, 1.5])
@pytest.mark.parametrize("shift", [(300, 0), (0, 150), (-200, 160)])
def test_a_line_that_is_lifted_on_the_move_is_ink(seconds, shift):
    assert played(steady_line(shift, seconds)).outcomes == ["draw"]


def test_a_quick_line_raises_no_chip_and_a_first_slow_one_does():
    assert played(steady_line((200, 0), 0.3)).chips == []
    for seconds in 1, 2, 4:
        assert played(line((200, 0), seconds)).chips == ["drag"]


def test_a_pull_with_too_few_samples_to_judge_is_offered():
    pen = np.array([(1, 960, 600), (1.02, 968, 603), (1.6, 1200, 640)])
    assert played(pen).chips == ["drag"]


@pytest.mark.parametrize("rests_s", [(0.45, 0), (3, 0), (0, 0.6), (0, 5), (1, 1)])
@pytest.mark.parametrize("pen", [line(), steady_line(), steady_line((0, 90), 0.25)])
def test_a_pause_or_a_hold_is_no_evidence_for_a_command(pen, rests_s):
    before_s, after_s = rests_s
    rested = np.vstack([pen[0] - (before_s, 0, 0), pen, pen[-1] + (after_s, 0, 0)])
    assert p_command(on_picture(rested)) < 0.5
    assert played(rested, holds=False).outcomes == ["draw"]


@pytest.mark.parametrize("at", GLANCES)
@pytest.mark.parametrize("room_px", [(0, 0), (900, 900)])
def test_a_glance_away_makes_no_command_of_a_slow_line(at, room_px):
    rng = np.random.default_rng(0)
    for _ in range(12):
        pen = line(rng.uniform(-1, 1, 2) * 250 - (0, 350), rng.uniform(1, 2.5))
        gaze = glancing(look(Person(), Intent.DRAW, pen, SCREEN, rng), at, pen, SCREEN, rng)
        gaze = Tracker().record(gaze, SCREEN, rng)
        assert played(pen, gaze).outcomes == ["draw"]
        # A list's rows would make a scroll of it, so content with no text is described directly.
        stroke = on_picture(pen, gaze)
        stroke = replace(stroke, hit=replace(stroke.hit, scroll_room_px=room_px))
        assert decide(PREDICTOR.predict(stroke)).intent is Intent.DRAW


def test_eyes_that_stay_where_the_pen_came_down_speak_only_for_a_scroll():
    pen = line((10, -300))
    rng, outcomes = np.random.default_rng(0), []
    for _ in range(10):
        gaze = Tracker().record(look(Person(), Intent.SCROLL, pen, SCREEN, rng), SCREEN, rng)
        outcomes += played(pen, gaze, "list").outcomes
        assert p_command(on_picture(pen, gaze)) < 0.5
    assert outcomes.count("scroll") >= 9


def test_gaze_alone_makes_no_command_of_handwriting():
    pen = loops(4)
    assert played(pen, eyes_ahead(pen)).outcomes == ["draw"]


def test_simulated_people_are_read_rightly_at_the_end_and_halfway():
    trials = simulated(Person(), 40)
    assert error_rate(trials) <= 0.05
    right = [(p_command(first_part(s, 0.5)) > 0.5) == (i is Intent.DRAG) for s, i in trials]
    assert np.mean(right) >= 0.9


def test_gaze_counts_less_as_more_of_it_is_lost():
    pen = line()
    chances = []
    for seen in (1, 0.6, 0.3, 0):
        gaze = eyes_ahead(pen)
        gaze[: round(len(gaze) * (1 - seen)), 1:] = np.nan
        chances.append(p_command(on_picture(pen, gaze)))
    assert chances == sorted(set(chances), reverse=True)
    assert chances[-1] == p_command(on_picture(pen))


@pytest.mark.parametrize("spoil", [(0, np.nan, np.nan), (0, 300, 300), (5, 0, 0)])
def test_gaze_that_is_far_off_or_very_late_changes_nothing(spoil):
    pen = line()
    assert p_command(on_picture(pen, eyes_ahead(pen) + spoil)) == p_command(on_picture(pen))


@pytest.mark.parametrize(
    "fault",
    [
        {"latency_s": 0.4},
        {"latency_s": np.inf},
        {"offset_deg": (2, -2)},
        {"drift_deg_per_s": (1, 1)},
        {"loss": 0.7},
        {"noise_deg": 3},
    ],
)
def test_a_faulty_tracker_is_no_worse_than_none(fault):
    trials = simulated(Person(), 20, tracker=Tracker(**fault))
    blind = [(on_picture(stroke.pen), intent) for stroke, intent in trials]
    assert error_rate(trials) <= error_rate(blind)


@pytest.mark.parametrize(
    ("kind", "start", "shift", "outcome"),
    [
        ("picture", BOX.corners[2], (240, 120), "maximize"),
        ("picture", BOX.corners[0], (160, 160), "minimize"),
        ("picture", BOX.corners[0], (180, -240), "drag"),
        ("list", MIDDLE, (60, -250), "scroll"),
        ("list", MIDDLE, (-250, -60), "drag"),
        ("picture", MIDDLE, (0, -250), "drag"),
    ],
)
def test_the_scene_and_the_direction_choose_the_command(kind, start, shift, outcome):
    assert played(pull(shift, start=start), kind=kind).outcomes == [outcome]


def test_a_page_with_nothing_to_drag_scrolls_only_up_and_down():
    page = Hit(scroll_room_px=(500, 500))
    up, across = (replace(on_picture(pull(shift)), hit=page) for shift in ((9, -300), (300, -9)))
    assert PREDICTOR.predict(up)[Intent.SCROLL] > 0.9
    assert p_command(across) < 0.01


def test_a_stroke_across_a_wide_document_is_likelier_an_underline_than_a_drag():
    page = Rect.around(MIDDLE, 900, 800)

    def across(reach_px, **hit):
        stroke = on_picture(line((reach_px, 0)))
        return p_command(replace(stroke, hit=Hit(page, **hit)))

    assert across(300, scroll_room_px=(900, 0)) < across(300) / 10
    assert across(500, scroll_room_px=(900, 0)) == across(500)


def test_selection_speaks_for_a_command_and_fresh_ink_nearby_against():
    stroke = on_picture(line())

    def after_ink(seconds_ago, bounds=BOX):
        past = PastStroke(-seconds_ago, bounds, bounds.centre, Intent.DRAW)
        return p_command(replace(stroke, recent=(past,)))

    plain = p_command(stroke)
    assert p_command(replace(stroke, hit=Hit(BOX, selected=True))) > 0.85
    assert after_ink(0.5) < after_ink(3) < plain
    assert after_ink(60) == after_ink(0.5, BOX.moved(900, 0)) == plain


def test_joining_ink_and_going_on_with_a_sketch_speak_against_a_command():
    stroke = on_picture(line((300, 0)))

    def after(*starts, then=Intent.DRAW):
        """Upright lines that begin this far from the stroke's start, too long ago to be writing."""
        pens = [line((0, 200), start=np.add(MIDDLE, start)) for start in starts]
        past = [PastStroke(-7, bounds_of(pen), MIDDLE, Intent.DRAW, pen) for pen in pens]
        past[-1] = past[-1]._replace(intent=then)
        return p_command(replace(stroke, recent=tuple(past)))

    apart, at_start, at_end = (100, -100), (0, -100), (300, -100)
    assert after(at_start) == pytest.approx(after(at_end))
    assert after(at_start) < after(apart) == p_command(stroke)
    assert after(*[apart] * 10) < after(apart)
    assert after(*[at_start] * 10, then=Intent.DRAG) == p_command(stroke)


@pytest.mark.parametrize("times", [(0, 0), (1e-320, 0), (0, 0.6)])
def test_a_stroke_whose_samples_came_in_one_batch_is_ink(times):
    step_s, lift_s = times
    pen = line()
    pen[:, 0] = np.arange(len(pen)) * step_s
    pen[-1, 0] += lift_s
    assert p_command(on_picture(pen, eyes_ahead(line(seconds=0.6)))) < 0.02


def samples(coordinate, min_size):
    steps_s = st.sampled_from([0, 1e-9, 0.008, 0.1, 30])
    rows = st.lists(st.tuples(steps_s, coordinate, coordinate), min_size=min_size, max_size=30)

    def timed(rows):
        array = np.array(rows, float).reshape(-1, 3)
        array[:, 0] = array[:, 0].cumsum()
        return array

    return rows.map(timed)


@given(
    samples(st.floats(-1e6, 1e6), 1),
    samples(st.floats(0, 1200) | st.sampled_from([np.nan, 30_000]), 0),
    st.builds(
        Hit,
        st.sampled_from([None, BOX]),
        st.sampled_from([None, *BOX.corners]),
        st.sampled_from([(0, 0), (99, 0), (99, 99)]),
        st.booleans(),
    ),
    st.booleans(),
)
def test_any_stroke_gets_probabilities_for_what_is_possible(pen, gaze, hit, finished):
    past = PastStroke(0, bounds_of(pen), MIDDLE, Intent.DRAW, pen)
    stroke = Stroke(pen, clean_samples(gaze), hit, SCREEN, (past,), finished)
    given_pen = pen.copy()
    p = PREDICTOR.predict(stroke)
    assert sum(p.values()) == pytest.approx(1)
    assert all(0 <= p[intent] <= (intent in stroke.possible) for intent in TASKS)
    assert np.array_equal(pen, given_pen)


def test_study_trials_teach_the_gaze_part_and_nothing_else():
    odd = Person(looks_ahead=1)
    fitted = PREDICTOR.fitted_to(simulated(odd, 60))
    ink = [stroke for stroke, intent in simulated(odd, 20, seed=1) if intent is Intent.DRAW]
    assert np.mean([p_command(stroke) for stroke in ink]) > 0.9
    assert np.mean([p_command(stroke, fitted) for stroke in ink]) < 0.5
    assert p_command(on_picture(line()), fitted) == p_command(on_picture(line()))
    assert PREDICTOR.fitted_to([(on_picture(line()), Intent.DRAG)]).gaze is PREDICTOR.gaze


def test_a_study_of_free_strokes_teaches_the_pen_without_any_gaze():
    def blind(seed):
        return [(on_picture(s.pen), intent) for s, intent in simulated(Person(haste=0.2), 60, seed)]

    fitted = PREDICTOR.fitted_to(blind(0), pen=True)

    def errors(predictor):
        return sum((p_command(s, predictor) > 0.8) != (i is Intent.DRAG) for s, i in blind(1))

    assert errors(fitted) < errors(PREDICTOR) / 2
    assert fitted.gaze is PREDICTOR.gaze


def test_a_model_survives_its_arrays():
    stroke = on_picture(line(), eyes_ahead(line()))
    restored = DefaultPredictor.from_arrays(PREDICTOR.to_arrays())
    assert restored.predict(stroke) == PREDICTOR.predict(stroke)


@pytest.mark.parametrize(
    "damage", [lambda a: a[1:], np.ravel, lambda a: a * np.nan, lambda a: None]
)
def test_a_damaged_model_is_refused(damage):
    arrays = PREDICTOR.to_arrays()
    with pytest.raises(InputError, match="gaze network is damaged"):
        DefaultPredictor.from_arrays(arrays | {"gaze.1": damage(arrays["gaze.1"])})


@pytest.mark.parametrize("name", ["pen.splits", "pen.values"])
@pytest.mark.parametrize("damage", [lambda a: a[:, 1:], np.ravel, lambda a: a + np.inf])
def test_damaged_trees_are_refused(name, damage):
    arrays = PREDICTOR.to_arrays()
    with pytest.raises(InputError, match="trees are damaged"):
        DefaultPredictor.from_arrays(arrays | {name: damage(arrays[name])})
