"""Corrects a steady offset in gaze from one look at a dot. It works with any source."""

from collections.abc import Callable

from ...engine.events.actions import Drift
from ...engine.screen import Screen
from ..devices.procedures import DriftCheck
from ..devices.tracking import Tracking
from ..ui.dialog import dialog
from ..ui.widgets import Ui
from .targets import TargetScreen


class DriftScreen(TargetScreen):
    def __init__(
        self, tracking: Tracking, screen: Screen, on_done: Callable[[Drift], object]
    ) -> None:
        """`on_done` is called only if an offset was found."""
        self._check = DriftCheck(tracking, screen)
        self._on_done = on_done
        super().__init__(self._check)

    def draw_at_rest(self, ui: Ui) -> None:
        check = self._check
        if check.offset is not None:
            self.finish()
            self._on_done(Drift(check.offset))
        elif check.failure:
            buttons = [("Close", self.finish), ("Try again", check.start)]
            dialog(ui, "Nothing was changed", check.failure, buttons)
        else:
            words = "A dot will appear in the middle for two seconds. Look at its centre."
            dialog(ui, "Correct drift", words, [("Cancel", self.finish), ("Start", check.start)])

    def close(self) -> None:
        self._check.stop()
