"""Opening the screens that guide the user. Each is imported when it is first wanted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.workspace.events.actions import Adopt, Drift
from ...engine.workspace.playback import Playback
from ..models import new_workspace
from .editor import Editor

if TYPE_CHECKING:
    from ..devices.tracking import Tracking


def teach(editor: Editor) -> None:
    from ..screens.lesson import LessonScreen

    editor.stack.open(LessonScreen(editor.workspace, lambda p: editor.do(Adopt(p))))


def check_pen(editor: Editor) -> None:
    from ..screens.pen_check import PenCheckScreen

    editor.stack.open(PenCheckScreen(editor.stack))


def watch_tour(editor: Editor) -> None:
    from ..screens.player import PlayerScreen
    from ..screens.replay import ReplayRenderer
    from ..tour import tour

    header, events = tour()
    playback = Playback(new_workspace(header), events)
    editor.stack.open(PlayerScreen(ReplayRenderer(playback, editor.stack.theme, live=True)))


def calibrate(editor: Editor, tracking: Tracking) -> None:
    from ..screens.calibration import CalibrationScreen

    def done(_: object) -> None:
        if pane.recalibrated:
            editor.do(Drift((0, 0)))

    pane = CalibrationScreen(tracking, editor.stack.screen, done)
    editor.stack.open(pane)


def correct_drift(editor: Editor, tracking: Tracking) -> None:
    from ..screens.drift import DriftScreen

    editor.stack.open(DriftScreen(tracking, editor.stack.screen, editor.do))


def measure(editor: Editor) -> None:
    from ..screens.ruler import RulerScreen

    def keep(px_per_mm: float) -> None:
        editor.settings.px_per_mm = px_per_mm
        editor.window.remeasure()

    editor.stack.open(RulerScreen(editor.stack.screen.px_per_mm, keep))
