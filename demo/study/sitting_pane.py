"""A sitting in the window: it passes events to the runner and draws what that is showing."""

import math
from collections.abc import Mapping, Sequence

from ...engine.eyes.gaze.cleaning import clean_point
from ...engine.eyes.gaze.validation import Quality
from ...engine.numeric.geometry import Point, Rect
from ...engine.numeric.samples import SampleBuffer
from ...engine.pen.commands import Intent
from ...engine.study.attempt import Step
from ...engine.study.journal import Validation
from ...engine.study.questionnaires import Answer
from ...engine.study.runner import Briefing, ClosingValidation, Form, Runner
from ...engine.study.trial import CONFIRM_KEYS, Trial, valid_share
from ...engine.workspace.events import Do, Event, Gaze, Key, Pen, Tick, Touch
from ...engine.workspace.events.actions import Action
from ..devices.markers import Markers
from ..devices.tracking import Tracking
from ..panes.calibration import CalibrationPane
from ..ui.dialog import Button, dialog
from ..ui.field import TextField
from ..ui.theme import BODY, STRONG, Style
from ..ui.widgets import Ui
from ..views.catalog import CatalogView
from ..views.workspace import WorkspaceView
from ..window.pane import Pane
from ..window.stack import PaneStack
from . import task_controls
from .form import FormView
from .speaker import Speaker

POSTURE_S = 1.0

WIDTH_PT = 760
INSTRUCTION = Style(24)

_COUNTDOWN_S = 0.2


class SittingPane(Pane):
    """The pane that runs a sitting after its consent and first calibration."""

    opaque = True

    def __init__(
        self,
        stack: PaneStack,
        runner: Runner,
        tracking: Tracking | None,
        speaker: Speaker,
        notices: Mapping[str, Sequence[str]],
        markers: Markers | None = None,
    ) -> None:
        """Takes `notices` to show under messages, keyed by a message's name, such as "welcome"."""
        self.runner = runner
        self.draws_cursor = runner.protocol.pen_cursor
        self._words = runner.file.words
        self._stack = stack
        self._tracking = tracking
        self._speaker = speaker
        self._notices = notices
        self._markers = StudyMarkers(markers, runner) if markers else None
        self._gaze = SampleBuffer()
        self._pointer: Point | None = None
        self._paused = self._fault is not None
        self._pausing = False
        """Whether Escape has asked for a pause, which starts when the current trial ends."""
        self._shown: object = None
        self._view: WorkspaceView | FormView | None = None
        self._follow()

    def handle(self, event: Event) -> None:
        if type(event) is Gaze:
            point = clean_point(event.point, self.runner.screen.rect)
            self._gaze.append(event.t, *(point or (math.nan, math.nan)))
            self._gaze.forget_before(event.t - 2 * POSTURE_S)
        elif type(event) is Pen and event.phase != "cancel":
            self._pointer = event.x, event.y
        elif type(event) is Tick and self._fault and not self._paused:
            self._pause()
        if type(event) is Key and event.key == "escape":
            self._escape(event)
        elif type(event) is Key and self._field:
            self._field.key(event.key)
        elif not (self._paused and isinstance(event, Pen | Touch | Key)):
            self.runner.handle(event)
        self._follow()

    def typed(self, text: str) -> None:
        if self._field:
            self._field.type(text)

    def draw(self, ui: Ui, now: float) -> None:
        showing, words, tracked = self.runner.showing, self._words, self._tracking is not None
        if isinstance(showing, Trial) and isinstance(self._view, WorkspaceView):
            self._view.draw(ui, now - showing.start_s)
            task_controls.draw_buttons(ui, words, showing, self._send, self._confirm)
            task_controls.draw_pen_guides(ui, showing, now - showing.start_s)
            if self._pausing:
                task_controls.draw_pausing_sign(ui, words)
        else:
            ui.box(ui.bounds, ui.theme.paper)
        if isinstance(showing, Briefing):
            draw_briefing(ui, self.runner, showing, self._notices_for(showing))
        elif isinstance(self._view, FormView):
            self._view.draw(ui)
        self.takes_text = self._field is not None
        task_controls.draw_recording_sign(ui, words, tracked=tracked, sharing=bool(self._markers))
        if tracked:
            seen_share = valid_share(self._gaze.samples, now - POSTURE_S, now)
            task_controls.draw_posture(ui, words, seen_share)
            ui.animate(POSTURE_S / 4)
        if self._paused:
            self._draw_pause(ui)
        if self.draws_cursor and (tip := ui.controls.pointer or self._pointer):
            task_controls.draw_pen_cursor(ui, tip)

    def close(self) -> None:
        self._speaker.say(None)
        self.runner.interrupt()
        if self._markers:
            self._markers.follow()

    @property
    def _field(self) -> TextField | None:
        return self._view.field if isinstance(self._view, FormView) and not self._paused else None

    def _follow(self) -> None:
        """Switches the view and the audio when the runner shows something new."""
        if self._markers:
            self._markers.follow()
        showing = self.runner.showing
        if showing is self._shown:
            return
        self._shown, self._view, audio = showing, None, None
        if self._pausing and not isinstance(showing, Trial):
            self._pausing = False
            self._paused |= self.runner.step is not None
        self._stack.frame_due_s = -math.inf
        match showing:
            case Briefing():
                audio = showing.instruction.audio
            case Trial():
                self._view = self._view_of(showing)
            case Form():
                audio = showing.questionnaire.audio
                self._view = FormView(showing.questionnaire, self._words, self._submit)
            case ClosingValidation():
                self._calibrate()
            case None:
                self.finish()
        self._speaker.say(audio)

    def _view_of(self, trial: Trial) -> WorkspaceView:
        labels = {intent: getattr(self._words.chips, intent.value) for intent in Intent}
        on_choose = (lambda name: self._confirm()) if trial.confirms_opened else None
        catalog = CatalogView(self._send, self._words.catalog, switch=False, on_choose=on_choose)
        return WorkspaceView(trial.workspace, self._send, labels=labels, catalog=catalog)

    def _send(self, action: Action) -> None:
        self.handle(Do(self._stack.now, action))

    def _confirm(self) -> None:
        self.handle(Key(self._stack.now, CONFIRM_KEYS[0]))

    def _submit(self, answers: list[Answer]) -> None:
        if isinstance(self.runner.showing, Form):
            self.runner.submit(answers)
            self._follow()

    def _notices_for(self, briefing: Briefing) -> list[str]:
        if briefing.of_trial:
            return []
        notices = list(self._notices.get(briefing.name, ()))
        if briefing.name == "welcome" and self._tracking and self.runner.store.validation is None:
            notices.append(self._words.notice_not_validated)
        return notices

    @property
    def _fault(self) -> str | None:
        """The tracker's fault, if any. The study pauses for it, so that no trial is wasted."""
        if self._tracking is None or self.runner.step is None:
            return None
        if not (status := self._tracking.status).connected:
            return status.text
        return None if self.runner.store.accurate_enough else self._words.not_validated

    def _draw_pause(self, ui: Ui) -> None:
        words = self._words
        buttons: list[Button] = [(words.stop, self.finish)]
        if self._tracking:
            buttons.append((words.calibrate, self._calibrate))
        buttons.append((words.go_on, None if self._fault else self._resume))
        ui.controls.shown.clear()
        text = "\n\n".join(filter(None, (self._fault, words.paused_text)))
        dialog(ui, words.paused_title, text, buttons)

    def _escape(self, key: Key) -> None:
        """Handles Escape: resumes, closes a product's card, or pauses after the current trial."""
        trial = self.runner.showing
        if self._paused:
            self._resume()
        elif not isinstance(trial, Trial):
            self._pause()
        elif trial.page.opens and trial.workspace.catalog.opened:
            self.runner.handle(key)
        else:
            self._pausing = not self._pausing
            self._stack.frame_due_s = -math.inf

    def _pause(self) -> None:
        self._paused = True
        self._stack.frame_due_s = -math.inf
        self.runner.interrupt()

    def _resume(self) -> None:
        self._paused = self._fault is not None

    def _calibrate(self) -> None:
        if self._tracking is not None:
            self._stack.open(calibration_pane(self._tracking, self.runner))


def calibration_pane(tracking: Tracking, runner: Runner) -> Pane:
    """A calibration whose result is stored. After the last trial, it only validates."""

    def keep(quality: Quality | None) -> None:
        runner.validated(quality and Validation.of(quality))

    if runner.step is None:
        return CalibrationPane(tracking, runner.screen, keep, check_only=True)
    limit_deg = runner.protocol.validation_limit_deg
    return CalibrationPane(tracking, runner.screen, keep, worst_deg=limit_deg)


def draw_briefing(ui: Ui, runner: Runner, briefing: Briefing, notices: Sequence[str]) -> None:
    """Draws a briefing's text, with any `notices` in a box beneath it."""
    pt, theme, step, words = ui.pt, ui.theme, runner.step, runner.file.words
    width = min(WIDTH_PT * pt, ui.bounds.width - 64 * pt)
    text, notice = briefing.instruction.text, "\n".join(notices)
    heights = ui.height_of(text, width, INSTRUCTION), ui.height_of(notice, width) if notice else 0
    body = Rect.around(ui.bounds.centre, width, heights[0]).moved(0, -heights[1] / 2)
    line = body._replace(height=24 * pt)
    if step and briefing.of_trial:
        number, count = _place_of(step, runner)
        caption = words.practice_count if step.practice else words.task_count
        above = line.moved(0, -72 * pt)
        ui.label(caption.format(number=number, count=count), above, STRONG, theme.muted, "centre")
        ui.bar(Rect.around(line.moved(0, -48 * pt).centre, 180 * pt, 4 * pt), number / count)
    ui.paragraph(text, body, INSTRUCTION, align="centre")
    hint = line._replace(y=body.bottom + 28 * pt)
    how = words.go_on_hint if step else words.close_hint
    if left_s := math.ceil(runner.wait_s):
        how = words.break_left.format(time=f"{left_s // 60}:{left_s % 60:02}")
        ui.animate(_COUNTDOWN_S)
    ui.label(how, hint, BODY, theme.muted, "centre")
    if notice:
        below = Rect(body.x, hint.bottom + 36 * pt, width, heights[1])
        ui.box(below.grown(14 * pt), theme.note, 10 * pt)
        ui.paragraph(notice, below, align="centre")


def _place_of(step: Step, runner: Runner) -> tuple[int, int]:
    """A trial's number within its block, and the number of trials in that block."""
    block = [
        each.number
        for each in runner.store.progress.steps
        if (each.condition, each.block) == (step.condition, step.block)
        and each.task in runner.protocol.trials
    ]
    return block.index(step.number) + 1, len(block)


class StudyMarkers:
    """Publishes a runner's trials, so that other instruments' recordings can be cut by them."""

    def __init__(self, markers: Markers, runner: Runner) -> None:
        self._markers = markers
        self._runner = runner
        self._trial: Trial | None = None

    def follow(self) -> None:
        """Publishes what is new since the last call."""
        trial, showing = self._trial, self._runner.showing
        if trial is not None:
            self._markers.follow(trial.workspace, trial.start_s)
        if showing is trial:
            return
        if trial is not None and (attempt := self._runner.latest_attempt):
            end_s = trial.start_s + attempt.duration_s
            self._publish("trial-end", end_s, trial, verdict=attempt.verdict, choice=attempt.choice)
        self._trial = showing if isinstance(showing, Trial) else None
        if self._trial is not None:
            self._publish("trial-start", self._trial.start_s, self._trial)

    def _publish(self, event: str, t: float, trial: Trial, **fields: object) -> None:
        step = trial.step
        about = {"step": step.number, "condition": step.condition, "task": step.task}
        self._markers.publish(event, t, **about, practice=step.practice, **fields)
