"""Corrects a steady offset in gaze from one look at a dot. It works with any source."""

from collections.abc import Callable

from ...engine.screen import Screen
from ...engine.workspace.events.actions import Drift
from ..devices.procedures import DriftCheck
from ..devices.tracking import Tracking
from ..ui.dialog import dialog
from ..ui.widgets import Ui
from .targets import TargetPane


class DriftPane(TargetPane):
    """Asks for one look at a dot, and gives the offset that puts gaze on it."""

    def __init__(
        self, tracking: Tracking, screen: Screen, on_done: Callable[[Drift], object]
    ) -> None:
        """`on_done` is called only if an offset was found."""
        self._check = DriftCheck(tracking, screen)
        self._on_done = on_done
        super().__init__(self._check)

    def draw_at_rest(self, ui: Ui) -> None:
        check, words = self._check, self._check.words
        if check.offset is not None:
            self.finish()
            self._on_done(Drift(check.offset))
        elif check.failure:
            buttons = [(words.close, self.finish), (words.try_again, check.start)]
            dialog(ui, words.drift_unchanged, check.failure, buttons)
        else:
            buttons = [(words.cancel, self.finish), (words.drift_start, check.start)]
            dialog(ui, words.drift_title, words.drift_text, buttons)
