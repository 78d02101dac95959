from dataclasses import replace

import msgspec
import pytest

from gazepen.engine.pen.commands import Intent
from gazepen.engine.pen.commands.base import Hit
from gazepen.engine.pen.prediction.profile import MAX_EXAMPLES, Profile
from gazepen.engine.simulation.people import Person
from support.intent import (
    PREDICTOR,
    error_rate,
    line,
    on_picture,
    p_command,
    played,
    pull,
    simulated,
)


def taught(trials):
    profile = Profile()
    for stroke, intent in trials:
        profile = PREDICTOR.taught(profile, stroke, intent)
    return profile


def test_a_chip_choice_makes_that_reading_likelier():
    profile = played(line(), learn=True).choose("drag").workspace.profile
    stroke = on_picture(line())
    assert p_command(stroke, PREDICTOR.personalised(profile)) > p_command(stroke)


def test_corrections_alone_come_to_serve_someone_who_looks_ahead_while_drawing():
    person, profile = Person(looks_ahead=1), Profile()
    for stroke, intent in simulated(person, 100):
        driver = played(stroke.pen, stroke.gaze, learn=True, profile=profile)
        if driver.outcomes != [intent]:
            profile = driver.choose(intent).workspace.profile
    later = simulated(person, 30, seed=1)
    assert error_rate(later, profile=profile) < error_rate(later) / 2


@pytest.mark.parametrize("mistaken_for", [Intent.DRAW, Intent.DRAG])
def test_a_few_mistaken_corrections_do_no_harm(mistaken_for):
    slips = [(s, mistaken_for) for s, intent in simulated(Person(), 10) if intent != mistaken_for]
    later = simulated(Person(), 40, seed=1)
    assert error_rate(later, profile=taught(slips)) <= error_rate(later) + 0.05


def test_a_correction_of_one_command_leaves_the_others_alone():
    upwards = on_picture(line((0, -250), 0.6))
    page = replace(upwards, hit=Hit(scroll_room_px=(500, 500)))
    for corrected, other in (upwards, page), (page, upwards):
        personal = PREDICTOR.personalised(taught([(corrected, Intent.DRAW)] * 20))
        assert p_command(corrected, personal) < p_command(corrected)
        assert p_command(other, personal) == p_command(other)


def test_a_frozen_profile_learns_nothing():
    frozen = Profile(frozen=True)
    driver = played(line(), learn=True, profile=frozen).choose("drag")
    assert driver.workspace.profile == frozen


def test_a_profile_stays_small_and_survives_json():
    profile = taught([(on_picture(line()), Intent.DRAG)] * (MAX_EXAMPLES + 5))
    assert len(profile.corrections) == MAX_EXAMPLES
    assert msgspec.json.decode(msgspec.json.encode(profile), type=Profile) == profile


def test_undos_that_a_released_profile_learned_cost_little_and_are_all_kept():
    drag = on_picture(pull())
    examples = taught([(drag, Intent.DRAW)] * 37).corrections
    stored = [msgspec.to_builtins(each)[:5] for each in examples]
    released = msgspec.convert({"corrections": stored}, Profile)
    assert len(released.corrections) == 37
    assert played(drag.pen, profile=released).outcomes == ["drag"]
    assert played(drag.pen, profile=Profile(corrections=examples)).outcomes == ["draw"]
