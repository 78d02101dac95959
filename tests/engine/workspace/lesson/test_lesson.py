from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.demo.driver import Driver
from gazepen.engine.pen.commands import TASKS
from gazepen.engine.screen import Screen
from gazepen.engine.workspace.events import Pen, Tick, Touch
from gazepen.engine.workspace.lesson.lesson import MAX_LESSON_S, WRITING_PAUSE_S, Lesson
from gazepen.engine.workspace.lesson.outcome import MIN_OF_EACH
from gazepen.engine.workspace.lesson.prompts import EXERCISES, prompt_at
from support.intent import events_of, line


def lesson_of(**header):
    return Lesson(Driver(**header).workspace, 0)


def asked_for(lesson, down_s):
    _, start, end, *_ = lesson.prompt
    return events_of(np.add(line(np.subtract(end, start), 0.6, start, 30), (down_s, 0, 0)))


def send(lesson, events):
    for event in [*events, Tick(events[-1].t + WRITING_PAUSE_S + 0.01)]:
        lesson.handle(event)


@pytest.mark.parametrize("window", [(1280, 720), (700, 1200)])
def test_every_prompt_can_be_met_though_the_pen_bounces(window):
    lesson, intents = lesson_of(window=window), set()
    while lesson.outcome is None:
        index = lesson.index
        intents.add(lesson.prompt.intent)
        events = asked_for(lesson, 3 * index)
        for at in 9, 1:
            t, x, y = events[at].t, events[at].x, events[at].y
            events[at : at + 1] = Pen(t, "up", x, y), Pen(t + 0.005, "down", x, y)
        send(lesson, events)
        assert lesson.index > index
    assert intents == set(TASKS)


@pytest.mark.parametrize(("lines", "stops_early"), [("steered", True), ("aimed", False)])
def test_it_stops_once_it_reads_every_stroke_rightly(lines, stops_early):
    lesson, hand = lesson_of(), Driver(seed=1, mode="ink")
    while lesson.outcome is None:
        exercise, start, end, *_ = lesson.prompt
        hand.events.clear()
        hand.stroke(start, end, manner=lines if exercise in ("line", "write") else "aimed")
        send(lesson, hand.events)
        hand.wait(WRITING_PAUSE_S)
    assert (lesson.outcome.strokes <= 20, lesson.outcome.flawless) == (stops_early, stops_early)


def test_a_finger_can_take_it_until_a_pen_is_seen():
    lesson = lesson_of()
    send(lesson, [Touch(pen.t, pen.phase, 1, pen.x, pen.y) for pen in asked_for(lesson, 1)])
    assert lesson.index == 1
    lesson.handle(Pen(4, "hover", 9, 9, device="pen"))
    send(lesson, [Touch(pen.t, pen.phase, 2, pen.x, pen.y) for pen in asked_for(lesson, 5)])
    assert lesson.index == 1


@pytest.mark.parametrize("miss", ["short", "off the picture"])
def test_a_stroke_that_misses_is_asked_for_again(miss):
    lesson = lesson_of()
    first = lesson.prompt
    shift = np.subtract(first.end, first.start)
    pen = line(shift / 3, start=first.start) if miss == "short" else line(shift, start=(5, 5))
    send(lesson, events_of(pen))
    assert (lesson.prompt, lesson.workspace.document.objects["picture"]) == (first, first.subject)
    send(lesson, asked_for(lesson, 5))
    assert lesson.index == 1


def test_it_ends_when_its_time_is_up():
    lesson = lesson_of()
    send(lesson, asked_for(lesson, 1))
    lesson.advance(MAX_LESSON_S)
    assert (lesson.outcome.strokes, lesson.outcome.profile) == (1, None)


def test_someone_who_takes_five_seconds_a_prompt_still_gives_enough_of_each():
    asked = Counter(EXERCISES[: int(MAX_LESSON_S / 5)])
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
