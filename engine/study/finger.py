"""A finger in place of the pen, for participants on a tablet that has none."""

from ..workspace.events import Pen, Touch


class FingerAsPen:
    """Turns one finger's touches into the pen's samples, until a real pen shows itself."""

    def __init__(self) -> None:
        self._has_pen = False
        self._touching: Touch | None = None

    def pens_for(self, event: Pen | Touch) -> list[Pen]:
        """A pen's own sample comes back, after the cancelling of what was only a resting hand."""
        touching = self._touching
        if isinstance(event, Pen):
            self._has_pen |= event.device == "pen"
            if touching is None or not self._has_pen:
                return [event]
            self._touching = None
            return [Pen(event.t, "cancel", touching.x, touching.y, device="finger"), event]
        begins = event.phase == "down" and not (touching or event.palm or self._has_pen)
        if not (begins or (touching and touching.id == event.id)):
            return []
        phase = "cancel" if event.palm else event.phase
        self._touching = event if phase in ("down", "move") else None
        return [Pen(event.t, phase, event.x, event.y, device="finger")]
