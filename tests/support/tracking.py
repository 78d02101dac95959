"""A setting for tests of live gaze: displays, a window, and someone who looks at targets."""

import argparse
import time
from types import SimpleNamespace

import pygame
import pytest
import screeninfo

from gazepen.demo.devices import display, tracking
from gazepen.demo.devices.gaze import link
from gazepen.demo.devices.gaze import tobii as tobii_source
from gazepen.demo.ui.theme import LIGHT
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.screen import Screen
from gazepen.engine.workspace.events import Tick

from .tobii import HEAD

FULL_HD = screeninfo.Monitor(0, 0, 1920, 1080, 480, 270)
FRAME_S = 0.125


def window_at(x=0, y=0, size=(1920, 1080), scale=1):
    surface = SimpleNamespace(width=size[0] * scale)
    return SimpleNamespace(position=(x, y), size=size, get_surface=lambda: surface)


def options(*words):
    parser = argparse.ArgumentParser()
    tracking.add_options(parser)
    return parser.parse_args(words)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)


@pytest.fixture
def monitors(monkeypatch):
    """The list of displays that the system reports. Change it before the first poll."""
    found = [FULL_HD]
    pygame.display.init()
    monkeypatch.setattr(screeninfo, "get_monitors", lambda: found)
    display._monitors.cache_clear()
    yield found
    display._monitors.cache_clear()


@pytest.fixture
def connect(tobii, monitors, monkeypatch):
    """Connects to the Tobii stand-in with these options, and closes it afterwards."""
    monkeypatch.setattr(tobii_source, "SILENCE_S", 600)
    monkeypatch.setattr(link, "SILENCE_S", 600)
    monkeypatch.setattr(link, "RETRY_S", 0.01)
    opened = []

    def with_options(*words):
        opened.append(tracking.connect(options("--gaze", "tobii", *words)))
        wait_until(lambda: HEAD in tobii.subscribers)
        return opened[-1]

    yield with_options
    for each in opened:
        each.close()


class Sitting:
    """A person at a pane, in a window that lies off-centre on the display."""

    CORNER = 400, 100

    def __init__(self, tobii, live, theme=LIGHT, screen=None):
        self.tobii, self.tracking = tobii, live
        self.screen = screen or Screen(1280, 720, 4.0)
        self.stack = PaneStack(self.screen, theme)
        self.window = window_at(*self.CORNER, (self.screen.width_px, self.screen.height_px))
        self.surface = pygame.Surface(self.window.size, depth=32)
        self.tracker_answers = True

    def open(self, pane):
        self.tracking.poll(self.window)
        self.stack.open(pane)

    def follow(self, errors=lambda target: [(0, 0), (0, 0)], until=lambda: False):
        """Looks at each target until they end. `errors` gives each eye's in pixels, or None."""
        procedure = self.stack.panes[-1]._procedure
        while procedure.running and not until():
            if target := procedure.target:
                self.tobii.look(*(self._on_display(target, error) for error in errors(target)))
            self.tracking.poll(self.window)
            self.stack.handle(Tick(self.stack.now + FRAME_S))
            self.stack.draw(self.surface)
            if self.tracker_answers:
                self.wait_for_calls()

    def wait_for_calls(self):
        self.tracking.link.submit(lambda: None).result()

    def buttons(self):
        self.stack.draw(self.surface)
        return [each.name for each in self.stack.controls.shown if each.name and each.on_press]

    def _on_display(self, target, error):
        if error is None:
            return None
        x, y = (sum(parts) for parts in zip(self.CORNER, target, error, strict=True))
        return x / FULL_HD.width, y / FULL_HD.height


@pytest.fixture
def sitting(tobii, connect):
    seated = Sitting(tobii, connect())
    yield seated
    seated.stack.close()
