"""Opening the panes that guide the user. Each is imported when it is first wanted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.events.actions import Adopt, Drift
from ...engine.workspace.playback import Playback
from .. import warmup
from ..dialogs.message import WaitingDialog
from ..models import new_workspace

if TYPE_CHECKING:
    from ..devices.tracking import Tracking
    from .studio import Studio


def teach(studio: Studio) -> None:
    from ..screens.lesson import LessonScreen

    studio.window.stack.open(LessonScreen(studio.workspace, lambda p: studio.do(Adopt(p))))


def watch_tour(studio: Studio) -> None:
    from ..screens.player import PlayerScreen
    from ..screens.replay import ReplayRenderer
    from ..tour import tour

    def play() -> None:
        header, events = tour()
        playback = Playback(new_workspace(header), events)
        stack.open(PlayerScreen(ReplayRenderer(playback, stack.theme, live=True)))

    stack = studio.window.stack
    stack.open(
        WaitingDialog(lambda: warmup.ready(warmup.gaze) and warmup.ready(warmup.browsing), play)
    )


def calibrate(studio: Studio, tracking: Tracking) -> None:
    from ..screens.calibration import CalibrationScreen

    def done(_: object) -> None:
        if pane.recalibrated:
            studio.do(Drift((0, 0)))

    pane = CalibrationScreen(tracking, studio.window.stack.screen, done)
    studio.window.stack.open(pane)


def correct_drift(studio: Studio, tracking: Tracking) -> None:
    from ..screens.drift import DriftScreen

    studio.window.stack.open(DriftScreen(tracking, studio.window.stack.screen, studio.do))


def measure(studio: Studio) -> None:
    from ..screens.ruler import RulerScreen

    def keep(px_per_mm: float) -> None:
        studio.settings.px_per_mm = px_per_mm
        studio.window.remeasure()

    studio.window.stack.open(RulerScreen(studio.window.stack.screen.px_per_mm, keep))
