"""Feeding a script's events to a workspace, up to a time."""

import math
from collections.abc import Iterable

from .events import Event, Tick
from .workspace import Workspace


class Playback:
    """Plays a script's events into a workspace, in steps of time."""

    def __init__(self, workspace: Workspace, events: Iterable[Event]) -> None:
        self.workspace = workspace
        self._events = iter(events)
        self._next = next(self._events, None)
        self.start_s = self._next.t if self._next else 0.0

    @property
    def finished(self) -> bool:
        return self._next is None

    @property
    def now(self) -> float:
        return max(self.workspace.state.now, self.start_s)

    def run_to(self, t: float = math.inf) -> None:
        """Handles the events up to time `t`. Nothing more happens after the script's end."""
        event, handle = self._next, self.workspace.handle
        if event is None:
            return
        while event is not None and event.t <= t:
            handle(event)
            event = next(self._events, None)
        self._next = event
        if event is None:
            self.workspace.finish()
        else:
            handle(Tick(t))
