"""The public reader, as another program would use it."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from gazepen.demo import Driver
from gazepen.engine import BrowsingReader
from gazepen.engine.eyes.browsing.looks import Display, visits_in
from gazepen.engine.eyes.browsing.recent import RecentLooks
from gazepen.engine.eyes.gaze.saccades import find_saccades
from gazepen.engine.simulation.browsing import Shopper, browse
from gazepen.engine.simulation.stream import events_of
from gazepen.engine.simulation.tracker import Tracker
from support.browsing import CATALOG, REGIONS, SCREEN, gaze_over, region

SCAN = "ABCDEFGHIJKLMNOP"
DESCRIBED = [
    {**each._asdict(), "category": CATALOG.products[each.item].category} for each in REGIONS
]


def looking(reader, letters, start_s=0, seconds=0.3):
    tracker = Tracker(60, blinks_per_min=0, loss=0)
    for t, x, y in gaze_over(letters, np.random.default_rng(0), seconds, tracker).tolist():
        reader.look(start_s + t, (x, y))
    return reader


def test_it_starts_with_no_state_and_ranks_every_item_once_one_is_looked_at():
    reader = BrowsingReader(DESCRIBED, px_per_mm=3.8)
    reader.look(0.01, None)
    assert (reader.state, reader.candidates, reader.adaptation) == (None, [], None)
    looking(reader, "F", start_s=1)
    assert reader.candidates[0] == "F"
    assert sorted(reader.candidates) == list(SCAN)


def test_it_gives_what_a_replay_gives_however_often_it_is_asked():
    driver, rng = Driver(page="catalog"), np.random.default_rng(3)
    reader, page = BrowsingReader(driver.result["catalog"]["regions"]), driver.workspace.catalog
    gaze = browse(Shopper(), "decision", page.catalog, page.regions(), SCREEN, 10, rng).gaze
    for number, event in enumerate(events_of(Tracker(60).record(gaze, SCREEN, rng))):
        driver.send(event)
        reader.look(event.t, event.point)
        if number % 7 == 0:
            assert set(reader.chances) <= set(reader.candidates)
    result = driver.result["catalog"]
    assert result["adaptations"][-1]["kind"] == "compare"
    assert to_builtins(reader.states) == result["states"]
    assert reader.adaptations == page.browsing.adaptations
    assert reader.candidates[: len(result["candidates"])] == result["candidates"]


def test_items_that_scroll_into_view_are_read_too():
    reader = looking(BrowsingReader(DESCRIBED), "AB")
    reader.show(1, [{**each, "item": each["item"] * 2} for each in DESCRIBED])
    assert set(looking(reader, "AF" * 8, start_s=1).adaptation.items) == {"AA", "FF"}


@pytest.mark.parametrize("lost", [None, (0, 0), (-1, -1), (float("nan"), 5), (1e9, 1e9)])
def test_lost_gaze_is_no_look_at_what_lies_in_the_corner(lost):
    reader = BrowsingReader([{"item": "Mug", "category": "Home", "rect": (0, 0, 280, 230)}])
    for sample in range(60):
        reader.look(sample / 60, lost)
    assert reader.candidates == []


@pytest.mark.parametrize(
    ("described", "cause"),
    [
        ({"item": "Mug"}, "a rect"),
        ({"item": "Mug", "rect": (0, 0, 5)}, "a rect"),
        ({"item": 7, "rect": (0, 0, 5, 5)}, "text"),
        ({"item": "Mug", "rect": (0, 0, -5, 5)}, "negative"),
        ({"item": "Mug", "rect": (0, 0, 5, 5), "part": "handle"}, "part"),
    ],
)
def test_a_bad_region_is_refused_with_its_cause(described, cause):
    with pytest.raises(ValueError, match=cause):
        BrowsingReader([described])


def test_an_unknown_answer_is_refused_and_leaves_the_pin():
    reader = looking(BrowsingReader(DESCRIBED), "AF" * 8)
    reader.respond(5, "pin")
    with pytest.raises(ValueError, match="dismiss"):
        reader.respond(6, "close")
    assert reader.pinned


@pytest.mark.parametrize("stray", [(np.nan, (5, 5)), (np.inf, (5, 5)), (0.1, (np.nan, 5))])
def test_a_hover_that_is_not_finite_changes_nothing(stray):
    clean, disturbed = BrowsingReader(DESCRIBED), BrowsingReader(DESCRIBED)
    for reader in clean, disturbed:
        reader.hover(0, region("F").rect.centre)
    disturbed.hover(*stray)
    for reader in clean, disturbed:
        reader.advance(2)
    assert disturbed.chances == clean.chances != {}


def test_a_version_1_model_still_tells_a_survey():
    model = Path(__file__).parents[3] / "samples" / "states-1.npz"
    own, shipped = (looking(BrowsingReader(DESCRIBED, model=m), SCAN) for m in (model, None))
    assert own.state == shipped.state == "input"
    assert own.states != shipped.states


def test_following_takes_the_given_changes_and_makes_none():
    first, second = BrowsingReader(DESCRIBED), BrowsingReader(DESCRIBED)
    second.following = True
    first.listeners.append(second.follow)
    looking(second, "BG" * 8)
    assert second.states == second.adaptations == []
    looking(first, "AF" * 8)
    assert (second.state, set(second.adaptation.items)) == ("decision", {"A", "F"})


def test_a_short_script_loads_no_heavy_library():
    program = """
import sys
from gazepen.demo import Driver
driver = Driver(page="catalog")
for name in ["Camera", "Radio"] * 8:
    driver.look(name, 0.5)
print(driver.result["catalog"]["adaptations"][-1]["kind"])
print(*{"numba", "scipy", "sklearn", "pygame"} & set(sys.modules))
"""
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout
    assert output.split() == [b"compare"]


@given(st.integers(0, 2**32), st.sampled_from([0.3, 2.5]))
@settings(max_examples=6)
def test_looks_found_bit_by_bit_are_those_of_the_whole_recording(seed, seconds):
    gaze = gaze_over("AFCKP", np.random.default_rng(seed), seconds)
    recent = RecentLooks()
    recent.display.show(0, REGIONS)
    for number, (t, x, y) in enumerate(gaze.tolist()):
        recent.add(t, (x, y))
        if number % 50 == 0:
            recent.update(t, SCREEN)
    whole = visits_in(Display(REGIONS).looks(find_saccades(gaze, SCREEN), SCREEN))
    pieced = visits_in(recent.peek(SCREEN))
    assert [visit.item for visit in pieced] == list("AFCKP")
    assert np.allclose([v[1:4] for v in pieced], [v[1:4] for v in whole], atol=0.03)


@given(st.integers(2, 40))
@settings(max_examples=3)
def test_results_do_not_depend_on_how_often_time_is_told(ticks):
    def run(ticks):
        reader = BrowsingReader(DESCRIBED)
        for n, letter in enumerate("ABCD" + "AF" * 7):
            reader.hover(0.7 * n, region(letter).rect.centre)
            for tick in range(1, ticks):
                reader.advance(0.7 * (n + tick / ticks))
        reader.advance(30)
        return reader.states, reader.adaptations

    states, adaptations = run(1)
    assert run(ticks) == (states, adaptations)
    assert adaptations[-1].kind == "compare"


def test_memory_does_not_grow_with_looking_or_scrolling():
    reader, sizes = BrowsingReader(DESCRIBED), []
    lap = gaze_over(SCAN, np.random.default_rng(0), tracker=Tracker(30, loss=0))
    for n in range(45):
        reader.show(5 * n, [each._replace(rect=each.rect.moved(0, n % 2)) for each in REGIONS])
        for t, x, y in lap.tolist():
            reader.look(5 * n + t, (x, y))
        sizes.append(len(pickle.dumps(reader)))
    assert max(sizes[30:]) < 1.05 * max(sizes[:30])
