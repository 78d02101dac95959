"""Fingers press buttons in any pane, and palms never do."""

import pytest

from gazepen.demo.window.stack import PaneStack
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.screen import Screen
from gazepen.engine.workspace.events import Pen, Touch
from support.tablet_window import Listener, phases

BUTTON, PAPER = (50, 30), (300, 300)


class WithButton(Listener):
    presses = 0

    def draw(self, ui, now):
        ui.button(Rect(0, 0, 100, 60), "Press", self._press)

    def _press(self):
        self.presses += 1


def played(*events):
    stack = PaneStack(Screen(640, 480))
    stack.open(pane := WithButton(None))
    stack.draw()
    for event in events:
        stack.handle(event)
    return stack, pane


def pen(t, phase, at=PAPER):
    return Pen(t, phase, *at, device="pen")


def finger(t, phase, at=BUTTON, id=1, palm=False):
    return Touch(t, phase, id, *at, palm)


def test_a_finger_presses_and_the_pane_hears_nothing_of_it():
    stack, pane = played(finger(1, "down"), finger(1.05, "move"), finger(1.1, "up"))
    assert (pane.presses, pane.events, stack.controls.pointer) == (1, [], None)


@pytest.mark.parametrize(
    "events",
    [
        [finger(1, "down"), pen(1.1, "hover"), finger(1.2, "up")],
        [pen(1, "down"), finger(3, "down"), finger(3.1, "up")],
        [pen(1, "down"), pen(2, "up"), finger(2.2, "down"), finger(2.3, "up")],
        [finger(1, "down", palm=True), finger(1.1, "up")],
        [finger(1, "down"), finger(1.1, "move", palm=True), finger(1.2, "up")],
        [finger(1, "down"), finger(1.01, "down", PAPER, 2), finger(1.1, "up")],
        [finger(1, "down", PAPER, 2), finger(1.01, "down"), finger(1.1, "up")],
        [finger(1, "down"), finger(4, "up")],
        [finger(1, "down"), finger(1.1, "up", PAPER)],
    ],
)
def test_a_palm_or_a_finger_that_slid_off_presses_nothing(events):
    stack, pane = played(*events)
    assert (pane.presses, stack.controls.held) == (0, None)


def test_a_palm_does_not_keep_the_pen_from_pressing():
    _, pane = played(
        finger(1, "down"),
        pen(1.1, "down", BUTTON),
        finger(1.2, "down", PAPER, 2),
        finger(1.3, "up"),
        pen(1.4, "up", BUTTON),
    )
    assert (pane.presses, pane.events) == (1, [])


def test_a_touch_stays_with_the_pane_that_it_landed_on():
    stack, pane = played(finger(1, "down", PAPER))
    stack.open(above := Listener(None))
    stack.handle(finger(1.1, "up"))
    assert (phases(pane.events), above.events, pane.presses) == (["down", "up"], [], 0)


def test_a_pane_that_fails_to_close_does_not_keep_those_beneath_from_saving():
    stack, pane = played()
    pane.close = lambda: pane.events.append("closed")
    stack.open(above := Listener(None))
    above.close = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        stack.close()
    assert pane.events == ["closed"]
