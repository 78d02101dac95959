import math

import numpy as np
import pytest
from pygame.surfarray import array3d

from gazepen.demo import Driver
from gazepen.demo.panes.workspace import WorkspacePane
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.workspace.events import Key, Pen


def writing(points, key="p"):
    workspace = Driver(window=(1000, 640)).workspace
    stack = PaneStack(workspace.state.screen)
    stack.open(WorkspacePane(stack, workspace, workspace.handle))
    stack.handle(Key(0, key))
    stack.handle(Pen(0, "down", *points[0], pressure=0.7))
    frame = stack.draw()
    for step, point in enumerate(points[1:], 1):
        before = array3d(frame)
        stack.handle(Pen(step / 200, "move", *point, pressure=0.7))
        area = stack.controls.extend_ink()
        yield stack, frame, before, area


@pytest.mark.parametrize("key", ["p", "m"])
def test_ink_that_grows_between_frames_looks_as_the_next_frame_does(key):
    loop = [(400 + 40 * math.cos(step / 3), 300 + 40 * math.sin(step / 3)) for step in range(22)]
    for stack, frame, before, area in writing(loop, key):  # noqa: B007
        changed = (array3d(frame) != before).any(axis=2)
        changed[area.left : area.right, area.top : area.bottom] = False
        assert not changed.any()
    quick, whole = (array3d(each).astype(int) for each in (frame, stack.draw()))
    ink = np.abs(whole - whole[500, 500])[300:500, 200:400].sum()
    assert np.abs(quick - whole).sum() < 0.15 * ink


def test_it_never_runs_over_a_toolbar():
    *_, (stack, frame, before, area) = writing([(200, 300), (150, 300), (30, 300)])
    assert stack.controls.at((30, 300))
    assert area is None
    assert (array3d(frame) == before).all()
