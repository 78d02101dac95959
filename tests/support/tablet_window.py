"""A real `Window` in the test's own process, which keeps the events that reach its pane."""

import os
import time
from contextlib import contextmanager
from unittest import mock

import pygame

from gazepen.demo.storage.settings import Settings
from gazepen.demo.window.desktop import has_display
from gazepen.demo.window.pane import Pane
from gazepen.demo.window.window import Window
from gazepen.engine.workspace.events import Pen, Tick


class Listener(Pane):
    def __init__(self, window):
        self.window = window
        self.events = []

    def handle(self, event):
        if type(event) is not Tick:
            self.events.append(event)

    def draw(self, ui, now):
        pass

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def heard(self, count=0, *, hovers=False):
        """What has come since the last call. It waits for `count` events, and a moment more."""
        deadline = time.monotonic() + 10
        while len(self._kept(hovers)) < count and time.monotonic() < deadline:
            self.window.turn()
            self.window.input.adapter.wait(0.005)
        self.window.turn()
        events, self.events = self._kept(hovers), []
        return events

    def _kept(self, hovers):
        def idle(event):
            return type(event) is Pen and event.phase == "hover"

        return [event for event in self.events if hovers or not idle(event)]


@contextmanager
def listening(settings=None, **environment):
    pygame.display.quit()
    with mock.patch.dict(os.environ, environment):
        if not has_display():
            pygame.display.init()
        window = Window(settings or Settings(), None, fullscreen=False)
        try:
            window.stack.open(listener := Listener(window))
            listener.heard()
            yield listener
        finally:
            window.close()


def phases(events):
    return [event.phase for event in events]
