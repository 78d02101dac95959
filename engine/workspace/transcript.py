"""What a recording keeps: each event, and beside it what the models decided."""

from ..events import Decided, Event
from ..strokes.judging import verdict_of
from .workspace import Workspace


class Transcript:
    """Stands between the events and a workspace that is being recorded."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def handle(self, event: Event) -> list[Event]:
        """Passes the event on, and gives what to record for it, in order."""
        readings = self._workspace.readings
        count = len(readings)
        self._workspace.handle(event)
        if len(readings) > count and readings[-1].outcome != "tap":
            return [Decided(event.t, verdict_of(readings[-1])), event]
        return [event]
