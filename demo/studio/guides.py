"""Opening the sheets that guide the user. Each is imported when it is first wanted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.actions import Adopt, Drift
from ...engine.workspace.playback import Playback
from .. import warmup
from ..models import new_workspace
from ..window.prompts import Waiting

if TYPE_CHECKING:
    from ..devices.tracking import Tracking
    from .studio import Studio


def teach(studio: Studio) -> None:
    from ..window.lesson import LessonSheet

    studio.window.shell.open(LessonSheet(studio.workspace, lambda p: studio.do(Adopt(p))))


def watch_tour(studio: Studio) -> None:
    from ..tour import tour
    from ..window.film import Film
    from ..window.player import Player

    def play() -> None:
        header, events = tour()
        playback = Playback(new_workspace(header), events)
        shell.open(Player(Film(playback, shell.theme, live=True)))

    shell = studio.window.shell
    shell.open(Waiting(lambda: warmup.ready(warmup.gaze) and warmup.ready(warmup.browsing), play))


def calibrate(studio: Studio, tracking: Tracking) -> None:
    from ..window.calibration import CalibrationSheet

    def done(_: object) -> None:
        if sheet.recalibrated:
            studio.do(Drift((0, 0)))

    sheet = CalibrationSheet(tracking, studio.window.shell.screen, done)
    studio.window.shell.open(sheet)


def correct_drift(studio: Studio, tracking: Tracking) -> None:
    from ..window.drift import DriftSheet

    studio.window.shell.open(DriftSheet(tracking, studio.window.shell.screen, studio.do))


def measure(studio: Studio) -> None:
    from ..window.ruler import RulerSheet

    def keep(px_per_mm: float) -> None:
        studio.settings.px_per_mm = px_per_mm
        studio.window.remeasure()

    studio.window.shell.open(RulerSheet(studio.window.shell.screen.px_per_mm, keep))
