import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.pen.commands import TASKS
from gazepen.engine.screen import Screen
from gazepen.engine.study.goals.pen_task import PathLayout, longest_path_mm
from support.studies import NO_PRACTICE, Scripted, attempts, edited, only

SCREENS = st.builds(Screen, st.integers(1000, 4000), st.integers(640, 2400), st.floats(3, 6))


@given(SCREENS, st.sampled_from([210, 105, 52.5]))
def test_the_five_tasks_share_their_ends_and_fit_the_screen(screen, asked_mm):
    path_mm = min(asked_mm, longest_path_mm(screen))
    tasks = [PathLayout(screen, path_mm).task(intent) for intent in TASKS]
    ((start, end),) = {(task.start, task.end) for task in tasks}
    assert math.dist(start, end) == pytest.approx(path_mm * screen.px_per_mm)
    for task in tasks:
        for item in (*task.objects, *task.wanted):
            if item.id != "chain":
                assert all(screen.rect.contains(corner) for corner in item.rect.corners)


@pytest.mark.parametrize(
    ("beyond_mm", "aside_mm", "verdict"),
    [(0, 0, "done"), (5, -25, "done"), (-14, 0, "missed"), (20, 0, "missed"), (0, 60, "missed")],
)
def test_only_the_red_link_tells_how_far_to_pull_the_chain(tmp_path, beyond_mm, aside_mm, verdict):
    paths = "medium = 105\nsmall = 52.5", ""
    file = edited(tmp_path, "pen-tasks", only("scroll"), NO_PRACTICE, paths)
    with Scripted(tmp_path, file, tracker=None) as person:
        person.read()
        task = person.showing.task
        person.stroke(task.start, (task.end[0] + 3.8 * beyond_mm, task.end[1] + 3.8 * aside_mm))
        person.wait(1)
    assert [item.id for item in task.objects] == ["chain", "wall"]
    assert [attempt.verdict for attempt in attempts(tmp_path)] == [verdict]
