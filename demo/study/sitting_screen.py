"""A sitting in the window: it passes events to the runner and draws what that is showing."""

import math
from collections.abc import Sequence
from functools import partial

from ...engine.events import Do, Event, Gaze, Key, Pen, Tick
from ...engine.events.actions import Action
from ...engine.gaze.validation import Quality
from ...engine.numeric.geometry import Point
from ...engine.numeric.samples import SampleBuffer
from ...engine.screen import Screen
from ...engine.study.folder import Store
from ...engine.study.journal import Calibration
from ...engine.study.protocol import CatalogTasks
from ...engine.study.runner import Briefing, Form, Runner, shortfalls
from ...engine.study.task_trials import UsabilityTrial
from ...engine.study.trial import Trial, valid_share
from ..devices.tracking import Tracking
from ..screens.calibration import CalibrationScreen
from ..ui.dialog import Button, dialog
from ..ui.widgets import Ui
from ..views.workspace import WorkspaceView
from ..window.pane import Pane
from ..window.stack import PaneStack
from . import task_controls
from .briefing import draw_briefing
from .form import FormView
from .speaker import Speaker

POSTURE_S = 1.0


class SittingScreen(Pane):
    opaque = True

    def __init__(
        self,
        stack: PaneStack,
        runner: Runner,
        tracking: Tracking | None,
        speaker: Speaker,
        notices: Sequence[str],
    ) -> None:
        """`notices` go under the welcome."""
        protocol = runner.file.protocol
        self.runner = runner
        self.draws_cursor = not isinstance(protocol, CatalogTasks) and protocol.pen_cursor
        self._stack = stack
        self._tracking = tracking
        self._speaker = speaker
        self._notices = notices
        self._gaze = SampleBuffer()
        self._pointer: Point | None = None
        self._paused = False
        self._shown: object = None
        self._view: WorkspaceView | FormView | None = None
        self._follow()

    def handle(self, event: Event) -> None:
        if type(event) is Gaze:
            self._gaze.append(event.t, *(event.point or (math.nan, math.nan)))
            self._gaze.forget_before(event.t - 2 * POSTURE_S)
        elif type(event) is Pen and event.phase != "cancel":
            self._pointer = event.x, event.y
        elif type(event) is Tick and self._fault and not self._paused:
            self._pause()
        if type(event) is Key and event.key == "escape":
            (self._resume if self._paused else self._pause)()
        elif not (self._paused and isinstance(event, Pen | Key)):
            self.runner.handle(event)
        self._follow()

    def draw(self, ui: Ui, now: float) -> None:
        showing, tracked = self.runner.showing, self._tracking is not None
        if isinstance(showing, Trial) and isinstance(self._view, WorkspaceView):
            self._view.draw(ui, now - showing.start_s)
        else:
            ui.box(ui.bounds, ui.theme.paper)
        if isinstance(showing, UsabilityTrial):
            task_controls.draw_buttons(ui, showing, self._send)
        elif isinstance(showing, Briefing):
            draw_briefing(ui, self.runner, showing, self._notices_for(showing))
        elif isinstance(self._view, FormView):
            self._view.draw(ui)
        task_controls.draw_recording_sign(ui, tracked)
        if tracked:
            task_controls.draw_posture(ui, valid_share(self._gaze.samples, now - POSTURE_S, now))
            ui.animate(POSTURE_S / 4)
        if self._paused:
            self._draw_pause(ui)
        if self.draws_cursor and (tip := ui.controls.pointer or self._pointer):
            task_controls.draw_pen_cursor(ui, tip)

    def close(self) -> None:
        self._speaker.say(None)
        self.runner.interrupt()

    def _follow(self) -> None:
        """Starts what belongs to the runner's screen, if that has changed."""
        showing = self.runner.showing
        if showing is self._shown:
            return
        self._shown, self._view = showing, None
        self._stack.frame_due_s = -math.inf
        self._speaker.say(showing.message.audio if isinstance(showing, Briefing | Form) else None)
        if isinstance(showing, Trial):
            self._view = WorkspaceView(showing.workspace, self._send)
        elif isinstance(showing, Form):
            self._view = FormView(showing, self._submit)
        elif showing is None:
            self.finish()

    def _send(self, action: Action) -> None:
        self.handle(Do(self._stack.now, action))

    def _submit(self, answers: list[int]) -> None:
        if isinstance(self.runner.showing, Form):
            self.runner.submit(answers)
            self._follow()

    def _notices_for(self, briefing: Briefing) -> list[str]:
        if briefing.name != "welcome":
            return []
        return [*self._notices, *shortfalls(self.runner.file, self.runner.screen)]

    @property
    def _fault(self) -> str | None:
        """What is wrong with the tracker. The study waits for it, so as not to waste trials."""
        status = self._tracking.status if self._tracking else None
        return status.text if status and not status.connected else None

    def _draw_pause(self, ui: Ui) -> None:
        words = (
            "All that is finished is saved. If you stop, the same command will resume from here."
        )
        buttons: list[Button] = [("Stop", self.finish)]
        if self._tracking:
            buttons.append(("Calibrate", partial(self._calibrate, self._tracking)))
        buttons.append(("Continue", None if self._fault else self._resume))
        ui.controls.shown.clear()
        dialog(ui, "Paused", "\n\n".join(filter(None, (self._fault, words))), buttons)

    def _pause(self) -> None:
        self._paused = True
        self._stack.frame_due_s = -math.inf
        self.runner.interrupt()

    def _resume(self) -> None:
        self._paused = False

    def _calibrate(self, tracking: Tracking) -> None:
        self._stack.open(calibration_screen(tracking, self._stack.screen, self.runner.store))


def calibration_screen(tracking: Tracking, screen: Screen, store: Store) -> Pane:
    """Its result is stored with the participant's data."""

    def keep(quality: Quality | None) -> None:
        if quality is not None:
            store.add(Calibration(*quality))

    return CalibrationScreen(tracking, screen, keep)
