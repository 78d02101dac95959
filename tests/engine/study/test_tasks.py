import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.intent.stroke import Intent
from gazepen.engine.screen import Screen
from gazepen.engine.study.tasks import Stage, longest_path_mm

SCREENS = st.builds(Screen, st.integers(1000, 4000), st.integers(640, 2400), st.floats(3, 6))


@given(SCREENS, st.sampled_from([210, 105, 52.5]))
def test_the_five_tasks_share_their_ends_and_fit_the_screen(screen, asked_mm):
    path_mm = min(asked_mm, longest_path_mm(screen))
    tasks = [Stage(screen, path_mm).task(intent) for intent in Intent]
    ((start, end),) = {(task.start, task.end) for task in tasks}
    assert math.dist(start, end) == pytest.approx(path_mm * screen.px_per_mm)
    for task in tasks:
        for item in (*task.objects, task.goal):
            if item.id != "chain":
                assert all(screen.rect.contains(corner) for corner in item.rect.corners)
