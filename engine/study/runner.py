"""Takes one participant through a protocol, whether real, simulated or scripted."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..workspace.events import Do, Event, Key, Pen, Touch
from ..workspace.events.actions import Resize
from .attempt import Attempt, Step, Verdict
from .folder import SittingStore
from .journal import Answers, Shown, Validation
from .plan import row_for
from .protocol_file import ProtocolFile, fitted_to_simulated, read_model
from .questionnaires import Answer, Questionnaire
from .scenes.base import SceneContext
from .schema import Instruction, Wording, instruction_of
from .trial import CONFIRM_KEYS, NewWorkspace, Trial, TrialContext

PROCEED_KEYS = ("space", *CONFIRM_KEYS)
LEAST_BRIEFING_S = 0.15
"""The time after a briefing appears in which a touch is ignored, as a bounce."""

_RETRY_MESSAGES = {"missed": "missed", "gaze-lost": "posture"}


class Briefing(NamedTuple):
    """An instruction that is shown by itself, until a tap or a key dismisses it."""

    name: str
    """The name of the message, the level or the trial; "block" for a block."""
    instruction: Instruction
    of_trial: bool = False
    step: Step | None = None
    """The step in the plan, if the instruction is a block by itself."""
    least_s: float = 0.0
    """How long a break must last."""


class Form(NamedTuple):
    """A questionnaire that waits for its answers."""

    step: Step
    questionnaire: Questionnaire


class ClosingValidation:
    """A request to validate the tracker after the last trial, to see if its accuracy lasted."""


class Runner:
    """The state machine of a sitting.

    Pass it every event. `showing` is what to draw, and is None once the protocol is finished.
    """

    def __init__(
        self,
        file: ProtocolFile,
        store: SittingStore,
        new_workspace: NewWorkspace,
        now: float,
        model: bytes | None = None,
    ) -> None:
        """`model` predicts wherever the protocol names none."""
        self.file = file
        self.store = store
        self.protocol = store.sitting.protocol
        self.screen = store.sitting.screen
        self.showing: Briefing | Form | Trial | ClosingValidation | None = None
        self.latest_attempt: Attempt | None = None
        self._new_workspace = new_workspace
        self._model = model
        self._origin_s = self._now = self._shown_s = now
        self._touched = False
        self._finger = FingerAsPen()
        self._previous: Step | None = None
        self._waiting: deque[Briefing | ClosingValidation] = deque()
        self._prepare("welcome")

    @property
    def step(self) -> Step | None:
        return self.store.progress.step

    @property
    def wait_s(self) -> float:
        """The time that is left of the break that is showing, or 0."""
        least_s = self.showing.least_s if isinstance(self.showing, Briefing) else 0
        return max(self._shown_s + least_s - self._now, 0)

    @property
    def shortfalls(self) -> list[str]:
        """A sentence about each trial that does not fit the screen."""
        protocol = self.protocol
        steps = {(step.task, step.scale): step for step in self.store.progress.steps}
        found = (
            trial.goal.shortfall(protocol.scene_of(trial), self._scene_context(step))
            for step in steps.values()
            if (trial := protocol.trials.get(step.task))
        )
        return list(dict.fromkeys(filter(None, found)))

    def handle(self, event: Event) -> None:
        """Takes an event, and passes it to the briefing or the trial that is showing."""
        if event.t > self._now:
            self._now = event.t
        if type(event) is Do and isinstance(event.action, Resize):
            if event.action.screen != self.screen:
                self.interrupt()
                self.screen = event.action.screen
        elif isinstance(event, Pen | Touch) and not self._page_takes_fingers:
            for pen in self._finger.pens_for(event):
                self._pass(pen)
        else:
            self._pass(event)

    def submit(self, answers: Sequence[Answer]) -> None:
        """Takes an answer to each question of the form that is showing."""
        form = self.showing
        if not (isinstance(form, Form) and form.questionnaire.accepts(answers)):
            raise ValueError("these are not answers to a form that is showing")
        self.store.add(Answers(step=form.step, values=tuple(answers)))
        self._prepare()

    def validated(self, result: Validation | None) -> None:
        """Stores a validation of the tracker, at any time. None means that it was abandoned."""
        closing = isinstance(self.showing, ClosingValidation)
        if result is not None:
            self.store.add(replace(result, closing=closing))
        if closing:
            self._advance()

    def interrupt(self) -> None:
        """Sets aside any trial that is under way. It will be made again, as a second exposure."""
        if isinstance(trial := self.showing, Trial):
            self._conclude(trial, trial.verdict_if_stopped())

    @property
    def _page_takes_fingers(self) -> bool:
        return isinstance(self.showing, Trial) and self.showing.page.takes_fingers

    def _pass(self, event: Event) -> None:
        if isinstance(self.showing, Trial):
            if verdict := self.showing.handle(event):
                self._conclude(self.showing, verdict)
        elif isinstance(self.showing, Briefing) and self._dismisses(event):
            if step := self.showing.step:
                self.store.add(Shown(step=step, duration_s=self._now - self._shown_s))
                self._prepare()
            else:
                self._advance()

    def _dismisses(self, event: Event) -> bool:
        if self.wait_s:
            return False
        if type(event) is Pen:
            if event.phase == "down":
                self._touched = event.t >= self._shown_s + LEAST_BRIEFING_S
            return event.phase == "up" and self._touched
        return type(event) is Key and event.key in PROCEED_KEYS

    def _conclude(self, trial: Trial, verdict: Verdict) -> None:
        self.showing = None
        attempt = self.latest_attempt = trial.close(verdict)
        self.store.add(replace(attempt, start_s=trial.start_s - self._origin_s))
        again = verdict == "gaze-lost" or self.step == trial.step
        self._prepare(_RETRY_MESSAGES.get(verdict) if again else None)

    def _prepare(self, opening: str | None = None) -> None:
        """Queues the briefings that lead to the next step, and shows the first."""
        step, messages = self.step, self.protocol.messages
        if step is None:
            self._waiting = deque([ClosingValidation()] if self.store.sitting.tracker else [])
            self._line_up("goodbye", messages.goodbye)
        else:
            if opening:
                self._line_up(opening, getattr(messages, opening))
            self._introduce(step, self._previous)
        self._previous = step
        self._advance()

    def _introduce(self, step: Step, previous: Step | None) -> None:
        protocol = self.protocol
        before = previous.condition if previous else None
        for factor, level in protocol.levels_of(step.condition).items():
            name = protocol.levels[step.condition or ""][factor]
            if name != protocol.levels.get(before or "", {}).get(factor):
                self._line_up(name, level.instruction)
        if step.task and not (
            previous and (previous.block, before) == (step.block, step.condition)
        ):
            self._line_up("block", protocol.blocks[step.block].instruction)
        if trial := protocol.trials.get(step.task):
            self._line_up(step.task, trial.instruction, of_trial=True)

    def _line_up(self, name: str, wording: Wording | None, *, of_trial: bool = False) -> None:
        if wording:
            self._waiting.append(Briefing(name, instruction_of(wording), of_trial))

    def _advance(self) -> None:
        self._touched, self._shown_s = False, self._now
        if self._waiting:
            self.showing = self._waiting.popleft()
        else:
            self.showing = self._begin(self.step) if self.step else None

    def _begin(self, step: Step) -> Briefing | Form | Trial:
        protocol, sitting = self.protocol, self.store.sitting
        if (block := protocol.blocks[step.block]).is_text and block.instruction:
            said = instruction_of(block.instruction)
            return Briefing("block", said, step=step, least_s=block.break_s or 0)
        if step.task in protocol.questionnaires:
            return Form(step, protocol.questionnaires[step.task])
        trial, settings = protocol.trials[step.task], protocol.settings_for(step)
        model = self.file.assets.read(settings.model, read_model) if settings.model else self._model
        scene, shown = protocol.scene_of(trial), self._scene_context(step)
        context = TrialContext(
            **vars(shown),
            settings=settings,
            start_s=self._now,
            tracked=sitting.tracker is not None,
            recording=self.store.new_recording(step),
            header={
                "simulated": sitting.simulated,
                "study": {"participant": sitting.participant, "step": step},
                "model": model,
            },
            new_workspace=self._new_workspace,
            shown_scale=trial.goal.shown_scale(scene, shown),
            simulated_model=model is not None and fitted_to_simulated(model),
        )
        return trial.goal.begin(scene, context)

    def _scene_context(self, step: Step) -> SceneContext:
        path_mm = self.protocol.paths_mm.get(step.scale)
        row = row_for(self.protocol, self.store.sitting.order)
        return SceneContext(self.file.assets, self.screen, step, path_mm, row)


class FingerAsPen:
    """Turns one finger's touches into pen samples, until a real pen is detected."""

    def __init__(self) -> None:
        self._has_pen = False
        self._touching: Touch | None = None

    def pens_for(self, event: Pen | Touch) -> list[Pen]:
        """The pen samples that an event stands for.

        A real pen's sample is passed on, after cancelling any touch, which was a resting hand.
        """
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
