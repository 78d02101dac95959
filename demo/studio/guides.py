"""Opens the panes that guide the user. Each is imported on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.workspace.events.actions import Adopt, Drift
from ...engine.workspace.playback import Playback
from ..models import new_workspace
from .editor import Editor

if TYPE_CHECKING:
    from ..devices.tracking import Tracking


def calibrate_pen(editor: Editor) -> None:
    from ..panes.pen_calibration import PenCalibrationPane

    editor.stack.open(PenCalibrationPane(editor.workspace, lambda p: editor.do(Adopt(p))))


def check_pen(editor: Editor) -> None:
    from ..panes.pen_check import PenCheckPane

    editor.stack.open(PenCheckPane(editor.stack))


def watch_tour(editor: Editor) -> None:
    from ..panes.player import PlayerPane
    from ..panes.replay import ReplayRenderer
    from ..tour import tour

    header, events = tour()
    playback = Playback(new_workspace(header), events)
    editor.stack.open(PlayerPane(ReplayRenderer(playback, editor.stack.theme, live=True)))


def calibrate(editor: Editor, tracking: Tracking) -> None:
    """Opens the eye tracker's calibration."""
    from ..panes.calibration import CalibrationPane

    def done(_: object) -> None:
        if pane.recalibrated:
            editor.do(Drift((0, 0)))

    pane = CalibrationPane(tracking, editor.stack.screen, done)
    editor.stack.open(pane)


def correct_drift(editor: Editor, tracking: Tracking) -> None:
    from ..panes.calibration import DriftPane

    editor.stack.open(DriftPane(tracking, editor.stack.screen, editor.do))


def measure(editor: Editor) -> None:
    """Opens the ruler with which the user measures the screen."""
    from ..panes.ruler import RulerPane

    def keep(px_per_mm: float) -> None:
        editor.settings.px_per_mm = px_per_mm
        editor.window.remeasure()

    editor.stack.open(RulerPane(editor.stack.screen.px_per_mm, keep))
