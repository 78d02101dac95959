"""The reader, as a program in another toolkit calls it."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gazepen.demo import Driver
from gazepen.engine import Intent, StrokeReader, Target
from gazepen.engine.files.models import decode_parts, encode_parts
from gazepen.engine.files.shipped import load_parts
from gazepen.engine.workspace.events import Gaze, Pen
from support.canvas import MIDDLE, PICTURE, loops, pull, trace, with_object

FAR = (1400, 700)


class Always:
    def __init__(self, intent):
        self.intent = intent

    def predict(self, stroke):
        return {self.intent: 1.0}


def fed(reader, events, *, previewing=False):
    for event in events:
        if isinstance(event, Gaze):
            reader.look(event.t, event.point)
        elif isinstance(event, Pen) and event.phase == "down":
            reader.down(event.t, (event.x, event.y), Target(PICTURE))
        elif isinstance(event, Pen):
            getattr(reader, event.phase)(event.t, (event.x, event.y))
        if previewing:
            assert sum(reader.preview().values()) == pytest.approx(1)
    return reader.readings


@pytest.mark.parametrize("make", [pull, trace, lambda driver, *_: driver.stroke(*loops())])
@pytest.mark.parametrize("previewing", [False, True])
def test_it_gives_what_replay_gives(make, previewing):
    driver = make(with_object(), MIDDLE, FAR)
    (reading,), (stroke,) = (
        fed(StrokeReader(), driver.events, previewing=previewing),
        driver.result["strokes"],
    )
    assert (reading.outcome, list(reading.offered)) == (stroke["outcome"], stroke["offered"])
    assert reading.p == pytest.approx(stroke["p"])


def test_a_reading_says_where_its_target_goes_and_never_changes():
    reader = StrokeReader()
    (reading,) = fed(reader, pull(with_object(), MIDDLE, FAR).events)
    assert (f"{reading.outcome}", reading.rect) == ("drag", (1200, 550, 400, 300))
    assert reader.correct(reading, "draw").rect == PICTURE
    assert reading.meaning == "drag"
    with pytest.raises(AttributeError):
        reading.outcome = "draw"


def test_a_bounce_withdraws_the_reading_and_the_stroke_goes_on():
    reader = StrokeReader()
    reader.down(0, (0, 0))
    first = reader.up(0.2, (50, 0))
    assert reader.down(0.205, (51, 0)) is first
    assert len(reader.up(0.4, (100, 0)).ink) == 4
    assert len(reader.readings) == 1


def test_a_lift_with_no_stroke_reads_nothing_and_a_stroke_with_no_lift_is_ink():
    reader = StrokeReader(predictor=Always(Intent.DRAG))
    assert reader.up(0, MIDDLE) is None
    reader.down(1, MIDDLE, Target(PICTURE))
    reader.move(1.5, FAR)
    reader.down(3, MIDDLE)
    assert [reading.outcome for reading in reader.readings] == ["draw"]


def test_a_sample_that_is_no_number_is_refused():
    with pytest.raises(ValueError, match="finite"):
        StrokeReader().down(0, (float("nan"), 0))


def test_any_predictor_or_model_can_be_given(tmp_path):
    scribble = with_object().stroke(*loops()).events
    assert fed(StrokeReader(predictor=Always(Intent.DRAG)), scribble)[0].outcome == "drag"
    assert with_object(predictor=Always(Intent.DRAG)).send(*scribble).outcomes == ["drag"]
    (tmp_path / "a.npz").write_bytes(encode_parts({"intent": load_parts()["intent"]}))
    assert fed(StrokeReader(model=tmp_path / "a.npz"), scribble)[0].outcome == "draw"
    assert list(decode_parts(Driver(model=tmp_path / "a.npz").header.model)) == ["intent"]


@settings(max_examples=8)
@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["draw", "drag"])), max_size=5))
def test_only_the_last_word_on_each_stroke_is_learned(corrections):
    def learned(words):
        reader = StrokeReader(learn=True)
        readings = fed(reader, three_pulls)
        for number, intent in words:
            reader.correct(readings[number], "drag")
            reader.correct(readings[number], intent)
        return reader.profile

    driver = with_object()
    for end in (FAR, (300, 500), (900, 100)):
        pull(driver, MIDDLE, end).undo()
    three_pulls, last = driver.events, {}
    for number, intent in corrections:
        last.pop(number, None)
        last[number] = intent
    assert learned(corrections) == learned(last.items())


def test_the_first_reading_needs_no_toolkit_and_no_compiler():
    program = """
import sys
from gazepen.engine import StrokeReader, Target
reader = StrokeReader()
reader.down(0, (100, 100), Target((0, 0, 400, 300)))
for step in range(1, 90):
    reader.look(step / 60, (367, 100))
    reader.move(step / 60, (100 + 3 * step, 100))
outcome = reader.up(1.5, (367, 100)).outcome
print(outcome, sorted({"pygame", "gazepen.demo", "numba", "scipy", "sklearn"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "drag []\n"
