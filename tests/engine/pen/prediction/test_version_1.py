"""Profiles and models that the first release made, for a simulated person."""

import shutil
from pathlib import Path

import numpy as np

from gazepen.demo.storage.profiles import load_profile
from gazepen.engine import Intent
from gazepen.engine.files.shipped import load_parts
from gazepen.engine.pen.prediction.default import DefaultPredictor
from gazepen.engine.simulation.people import Person
from support.intent import (
    error_rate,
    line,
    on_picture,
    p_command,
    played,
    pull,
    simulated,
    steady_line,
)

SAMPLES = Path(__file__).parents[3] / "samples"
LOOKING_AHEAD = simulated(Person(looks_ahead=1), 30, seed=1)


def released_profile(home, name):
    (home / "profiles").mkdir()
    shutil.copy(SAMPLES / f"profile-1-{name}.json", home / "profiles" / "old.json")
    return load_profile("old")


def test_a_profile_still_helps_someone_who_looks_ahead_while_drawing(home):
    profile = released_profile(home, "looks-ahead")
    assert error_rate(LOOKING_AHEAD, profile=profile) < error_rate(LOOKING_AHEAD) / 2


def test_a_profile_of_quick_lines_and_slow_drags_still_helps_and_spares_scrolling(home):
    profile = released_profile(home, "quick-lines")
    assert played(line(seconds=0.55), profile=profile).outcomes == ["draw"]
    assert played(line(seconds=1.6), profile=profile).outcomes == ["drag"]
    assert played(pull((0, -250)), kind="list", profile=profile).outcomes == ["scroll"]


def test_a_trained_model_keeps_its_gaze_and_gets_the_shipped_pen():
    trained = DefaultPredictor.from_arrays(load_parts(SAMPLES / "model-1.npz")["intent"])
    ink = [stroke for stroke, intent in LOOKING_AHEAD if intent is Intent.DRAW]
    assert np.mean([p_command(stroke) > 0.8 for stroke in ink]) > 0.8
    assert np.mean([p_command(stroke, trained) > 0.8 for stroke in ink]) < 0.3
    blind = on_picture(steady_line())
    assert p_command(blind, trained) == p_command(blind)
