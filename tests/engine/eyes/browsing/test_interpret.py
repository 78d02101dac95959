import numpy as np
import pytest

from gazepen.engine.errors import InputError
from gazepen.engine.eyes.browsing.interpret import ChoiceModel, interpret
from gazepen.engine.eyes.browsing.states import STATES
from gazepen.engine.files.shipped import load_parts
from gazepen.engine.numeric.samples import NO_SAMPLES
from gazepen.engine.simulation.browsing import Shopper, browse
from gazepen.engine.simulation.tracker import Tracker
from support.browsing import CATALOG, REGIONS, SCREEN, gaze_over


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def analyse(gaze, parts=None):
    return interpret(gaze, SCREEN, CATALOG, REGIONS, {**load_parts(), **(parts or {})})


def test_times_count_from_the_first_sample(rng):
    result = analyse(gaze_over("AaF", rng) + np.array([1e6, 0, 0]))
    finest = [each for each in result.intervals if each.scale == 0]
    assert [each.label for each in finest] == ["A/image", "A/caption", "F/image"]
    assert [start for start, _ in result.saccades] == pytest.approx([0.3, 0.6], abs=0.02)
    assert [each.end for each in finest[:2]] == [start for start, _ in result.saccades]


@pytest.mark.parametrize("order", [STATES, STATES[::-1], (*STATES[1:], STATES[0])])
def test_states_are_followed_in_any_order_in_an_unseen_shop(order, rng):
    parts = [browse(Shopper(), state, CATALOG, REGIONS, SCREEN, 40, rng).gaze for state in order]
    gaze = np.concatenate([part + np.array([40 * n, 0, 0]) for n, part in enumerate(parts)])
    changes = analyse(Tracker().record(gaze, SCREEN, rng)).states
    assert {each.t // 40: each.state for each in changes} == dict(enumerate(order))
    assert len(changes) <= 5
    assert all(sum(each.p.values()) == pytest.approx(1) for each in changes)


def test_a_late_return_outranks_a_longer_early_look(rng):
    gaze = gaze_over("AFBCDHGEIJKLG", rng, [0.9, *[0.25] * 11, 0.5])
    candidates = analyse(gaze).candidates
    assert candidates[0] == "G"
    assert candidates[-4:] == list("MNOP")
    assert sorted(candidates) == list(CATALOG.products)


@pytest.mark.parametrize("gaze", [NO_SAMPLES, np.array([(0, np.nan, np.nan), (1, np.nan, np.nan)])])
def test_no_eyes_give_an_empty_result(gaze):
    result = analyse(gaze)
    assert result.saccades == result.intervals == result.states == result.candidates == []


def test_without_a_catalog_intervals_have_no_labels(rng):
    result = interpret(gaze_over("AF", rng), SCREEN, None, [], load_parts())
    assert len(result.saccades) == 1
    assert {each.label for each in result.intervals} == {None}


@pytest.mark.parametrize("part", ["states", "choice"])
@pytest.mark.parametrize("damage", [lambda a: a[1:], lambda a: a * np.nan, lambda a: a.astype(str)])
def test_a_damaged_model_is_refused(part, damage):
    arrays = load_parts()[part]
    with pytest.raises(InputError, match=f"{part} part is damaged"):
        analyse(NO_SAMPLES, {part: arrays | {"weights": damage(arrays["weights"])}})


def test_a_ranking_from_an_earlier_release_keeps_its_weights():
    earlier = np.arange(13.0)
    weights = ChoiceModel.from_arrays({"weights": earlier}).weights
    assert weights[:13].tolist() == earlier.tolist()
    assert not weights[13:].any()
