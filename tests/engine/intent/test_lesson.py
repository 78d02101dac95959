import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.intent.lesson import PROMPTS, conclude, prompt_at
from gazepen.engine.intent.profile import MAX_EXAMPLES, Profile
from gazepen.engine.intent.stroke import Intent
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.simulation.people import Person
from support.intent import PREDICTOR, error_rate, on_picture, simulated

LOOKS_AHEAD = Person(looks_ahead=1)


@pytest.mark.parametrize("person", [LOOKS_AHEAD, Person(watches_pen=1, haste=0.2)])
def test_the_lesson_halves_the_errors_of_people_who_break_the_assumptions(person):
    outcome = conclude(PREDICTOR, Profile(), simulated(person, 22))
    later = simulated(person, 40, seed=1)
    assert outcome.after.errors < outcome.before.errors / 2
    assert error_rate(later, profile=outcome.profile) < error_rate(later) / 2


def test_the_lesson_helps_without_a_tracker():
    def blind(seed):
        trials = simulated(Person(haste=0.1), 22, seed)
        return [(on_picture(stroke.pen), intent) for stroke, intent in trials]

    profile = conclude(PREDICTOR, Profile(), blind(0)).profile
    assert error_rate(blind(1), profile=profile) < error_rate(blind(1)) / 2


def test_a_lesson_with_nothing_in_it_to_learn_is_not_kept():
    """Each stroke is given both meanings, so only a fit that saw the answer could gain."""
    strokes = [stroke for stroke, _ in simulated(Person(), 12)]
    trials = [(stroke, intent) for stroke in strokes for intent in (Intent.DRAW, Intent.DRAG)]
    assert conclude(PREDICTOR, Profile(), trials).profile is None


@pytest.mark.parametrize("count", [0, 6])
def test_too_few_strokes_decide_nothing(count):
    outcome = conclude(PREDICTOR, Profile(), simulated(LOOKS_AHEAD, count))
    assert (outcome.conclusive, outcome.profile) == (False, None)


def test_a_frozen_profile_takes_no_lesson():
    assert conclude(PREDICTOR, Profile(frozen=True), simulated(LOOKS_AHEAD, 22)).profile is None


def test_much_writing_crowds_out_no_drag():
    trials = simulated(LOOKS_AHEAD, 22)
    lesson = conclude(PREDICTOR, Profile(), trials + trials[::2] * 5).profile.lesson
    assert (len(lesson), sum(each.command for each in lesson)) == (MAX_EXAMPLES, 11)


@given(st.integers(0, PROMPTS), st.floats(50, 4000), st.floats(50, 4000), st.floats(1, 15))
def test_prompts_fit_the_room(index, width, height, px_per_mm):
    room = Rect(10, 20, width, height)
    _, start, end = prompt_at(index, room, px_per_mm)
    assert room.grown(1e-6).contains(start)
    assert room.grown(1e-6).contains(end)
    assert np.hypot(*np.subtract(end, start)) >= 29
