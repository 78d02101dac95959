from dataclasses import replace

import pytest

from gazepen.engine.pen.commands import Intent
from gazepen.engine.pen.commands.base import Hit
from gazepen.engine.pen.prediction.profile import MAX_EXAMPLES, Profile
from gazepen.engine.simulation.people import Person
from gazepen.engine.workspace.calibration.outcome import conclude
from support.intent import BOX, PREDICTOR, error_rate, line, on_picture, played, pull, simulated

LOOKS_AHEAD = Person(looks_ahead=1)


@pytest.mark.parametrize("person", [LOOKS_AHEAD, Person(watches_pen=1, haste=0.2)])
def test_the_calibration_halves_the_errors_of_people_who_break_the_assumptions(person):
    outcome = conclude(PREDICTOR, Profile(), simulated(person, 22))
    later = simulated(person, 40, seed=1)
    assert outcome.errors_after < outcome.errors_before / 2
    assert error_rate(later, profile=outcome.profile) < error_rate(later) / 2


def test_the_calibration_helps_without_a_tracker():
    def blind(seed, count):
        trials = simulated(Person(haste=0.1), count, seed)
        return [(on_picture(stroke.pen), intent) for stroke, intent in trials]

    profile = conclude(PREDICTOR, Profile(), blind(0, 24)).profile
    later = blind(1, 60)
    assert error_rate(later, profile=profile) < error_rate(later) / 2


def test_a_calibration_with_nothing_in_it_to_learn_is_not_kept():
    """Each stroke is given both meanings, so only a fit that saw the answer could gain."""
    strokes = [stroke for stroke, _ in simulated(Person(), 12)]
    trials = [(stroke, intent) for stroke in strokes for intent in (Intent.DRAW, Intent.DRAG)]
    assert conclude(PREDICTOR, Profile(), trials).profile is None


@pytest.mark.parametrize("count", [0, 6])
def test_too_few_strokes_decide_nothing(count):
    outcome = conclude(PREDICTOR, Profile(), simulated(LOOKS_AHEAD, count))
    assert (outcome.conclusive, outcome.profile) == (False, None)


def test_a_frozen_profile_takes_no_calibration():
    assert conclude(PREDICTOR, Profile(frozen=True), simulated(LOOKS_AHEAD, 22)).profile is None


def test_much_writing_crowds_out_no_drag():
    trials = simulated(LOOKS_AHEAD, 22)
    calibration = conclude(PREDICTOR, Profile(), trials + trials[::2] * 5).profile.lesson
    assert len(calibration) <= MAX_EXAMPLES
    assert sum(each.command for each in calibration) == 11


def paced(intent, seconds, count):
    """Lines or commands that differ in their pace alone, but for brisk scrolls, which are aimed."""
    hit = Hit(BOX, scroll_room_px=(900, 900) if intent is Intent.SCROLL else (0, 0))
    made = pull if intent is Intent.SCROLL and seconds < 1 else line
    pens = [made((20, -200 - 15 * n), seconds * (0.9 + 0.02 * n)) for n in range(count)]
    return [(replace(on_picture(pen), hit=hit), intent) for pen in pens]


QUICK_LINES_AND_SLOW_DRAGS = paced(Intent.DRAW, 0.55, 12) + paced(Intent.DRAG, 1.6, 12)


@pytest.mark.parametrize("scrolls", [0, 4])
def test_quick_lines_and_slow_drags_leave_brisk_scrolling_and_resizing_alone(scrolls):
    trials = QUICK_LINES_AND_SLOW_DRAGS + paced(Intent.SCROLL, 0.6, scrolls)
    outcome = conclude(PREDICTOR, Profile(), trials)
    assert Intent.DRAG in outcome.learned

    def read(pen, kind="picture"):
        return played(pen, kind=kind, profile=outcome.profile).outcomes[0]

    assert (read(line((20, -260), 0.55)), read(line((20, -260), 1.6))) == ("draw", "drag")
    assert read(pull((20, -260)), "list") == "scroll"
    assert read(pull((240, 180), start=BOX.corners[2])) == "maximize"


def test_a_later_calibration_keeps_what_it_does_not_improve():
    first = conclude(PREDICTOR, Profile(), QUICK_LINES_AND_SLOW_DRAGS).profile
    slow_scrolls = paced(Intent.DRAW, 0.55, 12) + paced(Intent.SCROLL, 1.6, 4)
    second = conclude(PREDICTOR, first, slow_scrolls).profile
    assert set(first.lesson) < set(second.lesson)
    assert played(line((0, -260)), kind="list", profile=second).outcomes == ["scroll"]
