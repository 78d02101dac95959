"""What a recording keeps: each event, and beside it what the models decided."""

from msgspec.structs import replace

from ..pen.strokes.judging import judgement_of
from .events import Adapted, Decided, Do, Event
from .events.catalog_actions import OpenCatalog
from .workspace import Workspace


class Transcript:
    """Passes events to a workspace, and returns the lines to record for each."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._adapted: list[Event] = []
        workspace.catalog.browsing.listeners.append(
            lambda change: self._adapted.append(Adapted(workspace.state.now, change))
        )

    def handle(self, event: Event) -> list[Event]:
        """Passes the event on, and gives what to record for it, in order."""
        workspace, readings = self._workspace, self._workspace.readings
        count = len(readings)
        workspace.handle(event)
        if type(event) is Do and isinstance(event.action, OpenCatalog):
            products = tuple(workspace.catalog.catalog.products.values())
            event = Do(event.t, replace(event.action, products=products))
        lines, self._adapted = [event, *self._adapted], []
        if len(readings) > count and readings[-1].outcome != "tap":
            lines.insert(0, Decided(event.t, judgement_of(readings[-1])))
        return lines
