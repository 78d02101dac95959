from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.demo.driver import Driver
from gazepen.engine.pen.commands import TASKS
from gazepen.engine.screen import Screen
from gazepen.engine.workspace.calibration.outcome import MIN_OF_EACH
from gazepen.engine.workspace.calibration.pen import (
    MAX_CALIBRATION_S,
    WRITING_PAUSE_S,
    PenCalibration,
)
from gazepen.engine.workspace.calibration.prompts import EXERCISES, prompt_at
from gazepen.engine.workspace.events import Pen, Tick, Touch
from support.intent import events_of, line


def calibration_of(**header):
    return PenCalibration(Driver(**header).workspace, 0)


def asked_for(calibration, down_s):
    _, start, end, *_ = calibration.prompt
    return events_of(np.add(line(np.subtract(end, start), 0.6, start, 30), (down_s, 0, 0)))


def send(calibration, events):
    for event in [*events, Tick(events[-1].t + WRITING_PAUSE_S + 0.01)]:
        calibration.handle(event)


@pytest.mark.parametrize("window", [(1280, 720), (700, 1200)])
def test_every_prompt_can_be_met_though_the_pen_bounces(window):
    calibration, intents = calibration_of(window=window), set()
    while calibration.outcome is None:
        index = calibration.index
        intents.add(calibration.prompt.intent)
        events = asked_for(calibration, 3 * index)
        for at in 9, 1:
            t, x, y = events[at].t, events[at].x, events[at].y
            events[at : at + 1] = Pen(t, "up", x, y), Pen(t + 0.005, "down", x, y)
        send(calibration, events)
        assert calibration.index > index
    assert intents == set(TASKS)


@pytest.mark.parametrize(("lines", "stops_early"), [("steered", True), ("aimed", False)])
def test_it_stops_once_it_reads_every_stroke_rightly(lines, stops_early):
    calibration, hand = calibration_of(), Driver(seed=1, mode="ink")
    while calibration.outcome is None:
        exercise, start, end, *_ = calibration.prompt
        hand.events.clear()
        hand.stroke(start, end, manner=lines if exercise in ("line", "write") else "aimed")
        send(calibration, hand.events)
        hand.wait(WRITING_PAUSE_S)
    assert (calibration.outcome.strokes <= 20, calibration.outcome.flawless) == (
        stops_early,
        stops_early,
    )


def test_a_finger_can_take_it_until_a_pen_is_seen():
    calibration = calibration_of()
    send(
        calibration, [Touch(pen.t, pen.phase, 1, pen.x, pen.y) for pen in asked_for(calibration, 1)]
    )
    assert calibration.index == 1
    calibration.handle(Pen(4, "hover", 9, 9, device="pen"))
    send(
        calibration, [Touch(pen.t, pen.phase, 2, pen.x, pen.y) for pen in asked_for(calibration, 5)]
    )
    assert calibration.index == 1


@pytest.mark.parametrize("miss", ["short", "off the picture"])
def test_a_stroke_that_misses_is_asked_for_again(miss):
    calibration = calibration_of()
    first = calibration.prompt
    shift = np.subtract(first.end, first.start)
    pen = line(shift / 3, start=first.start) if miss == "short" else line(shift, start=(5, 5))
    send(calibration, events_of(pen))
    assert (calibration.prompt, calibration.workspace.document.objects["picture"]) == (
        first,
        first.subject,
    )
    send(calibration, asked_for(calibration, 5))
    assert calibration.index == 1


def test_it_ends_when_its_time_is_up():
    calibration = calibration_of()
    send(calibration, asked_for(calibration, 1))
    calibration.advance(MAX_CALIBRATION_S)
    assert (calibration.outcome.strokes, calibration.outcome.profile) == (1, None)


def test_someone_who_takes_five_seconds_a_prompt_still_gives_enough_of_each():
    asked = Counter(EXERCISES[: int(MAX_CALIBRATION_S / 5)])
    assert min(asked[each] for each in set(EXERCISES) - {"write"}) >= MIN_OF_EACH


@given(
    st.integers(0, len(EXERCISES) - 1),
    st.builds(Screen, st.integers(480, 4000), st.integers(480, 4000), st.floats(2, 12)),
)
def test_prompts_fit_the_window(index, screen):
    prompt = prompt_at(index, screen)
    assert screen.rect.contains(prompt.start)
    assert screen.rect.contains(prompt.end)
    assert np.hypot(*np.subtract(prompt.end, prompt.start)) >= 50
