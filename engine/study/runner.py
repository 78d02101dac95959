"""Takes one participant through a protocol. People, simulations and tests all come this way."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..catalog.layout import CatalogLayout
from ..events import Do, Event, Key, Pen
from ..events.actions import Resize
from ..screen import Screen
from .browsing_trial import BrowsingTrial
from .folder import Store
from .journal import Answers, Verdict
from .plan import Step
from .protocol import CatalogTasks, Compare, Item, Message, PenTasks
from .protocol_file import ProtocolFile
from .questionnaires import SCALES
from .task_trials import SingleStroke, UsabilityTrial
from .tasks import longest_path_mm
from .trial import NewWorkspace, Trial, TrialContext

PROCEED_KEYS = ("space", "return", "enter")
LEAST_BRIEFING_S = 0.15
"""An earlier touch is a bounce of the one before."""

_RETRY_MESSAGES = {"missed": "missed", "gaze-lost": "posture"}


class Briefing(NamedTuple):
    """Words that stay until a tap or a key. They never share the screen with a task."""

    name: str
    """The message's name in the protocol."""
    message: Message


class Form(NamedTuple):
    message: Message
    items: tuple[Item, ...]
    scale: range


class Runner:
    """Give it every event. `showing` is what to draw, and None once all is done."""

    def __init__(
        self, file: ProtocolFile, store: Store, new_workspace: NewWorkspace, now: float
    ) -> None:
        self.file = file
        self.store = store
        self.screen = store.sitting.screen
        self.showing: Briefing | Form | Trial | None = None
        self._new_workspace = new_workspace
        self._origin_s = self._now = self._shown_s = now
        self._touched = False
        self._previous: Step | None = None
        self._waiting: deque[str] = deque()
        self._prepare("welcome")

    @property
    def step(self) -> Step | None:
        return self.store.progress.step

    def handle(self, event: Event) -> None:
        if event.t > self._now:
            self._now = event.t
        if type(event) is Do and isinstance(event.action, Resize):
            if event.action.screen != self.screen:
                self.interrupt()
                self.screen = event.action.screen
        elif isinstance(self.showing, Trial):
            if verdict := self.showing.handle(event):
                self._conclude(self.showing, verdict)
        elif isinstance(self.showing, Briefing) and self._dismisses(event):
            self._advance()

    def submit(self, answers: Sequence[int]) -> None:
        """Takes an answer on the form's scale for each of its items."""
        form, step = self.showing, self.step
        if not (isinstance(form, Form) and step):
            raise ValueError("no form is showing")
        if len(answers) != len(form.items) or any(each not in form.scale for each in answers):
            raise ValueError(f"the form takes {len(form.items)} answers in {form.scale}")
        self.store.add(Answers(step=step, values=tuple(answers)))
        self._prepare()

    def interrupt(self) -> None:
        """Sets aside any trial that is under way. It will be made again, at no cost in attempts."""
        if isinstance(self.showing, Trial):
            self._conclude(self.showing, "interrupted")

    def _dismisses(self, event: Event) -> bool:
        if type(event) is Pen:
            if event.phase == "down":
                self._touched = event.t >= self._shown_s + LEAST_BRIEFING_S
            return event.phase == "up" and self._touched
        return type(event) is Key and event.key in PROCEED_KEYS

    def _conclude(self, trial: Trial, verdict: Verdict) -> None:
        self.showing = None
        attempt = trial.close(verdict)
        self.store.add(replace(attempt, start_s=trial.start_s - self._origin_s))
        again = verdict == "gaze-lost" or self.step == trial.step
        self._prepare(_RETRY_MESSAGES.get(verdict) if again else None)

    def _prepare(self, opening: str | None = None) -> None:
        """Lines up the messages that lead to the next step, and shows the first."""
        step, previous = self.step, self._previous
        names = [opening]
        if step is None:
            names = ["goodbye"]
        elif step.task not in SCALES:
            if step.condition != (previous and previous.condition):
                names.append(step.condition)
            if previous and previous.practice and not step.practice:
                names.append("start")
            names.append(step.task)
        self._previous = step
        self._waiting = deque(filter(None, names))
        self._advance()

    def _advance(self) -> None:
        self._touched, self._shown_s = False, self._now
        if self._waiting:
            name = self._waiting.popleft()
            self.showing = Briefing(name, self.file.protocol.messages.named(name))
        else:
            self.showing = self._begin(self.step) if self.step else None

    def _begin(self, step: Step) -> Form | Trial:
        protocol = self.file.protocol
        context = TrialContext(self.store, step, self.screen, self._now, self._new_workspace)
        if isinstance(protocol, PenTasks):
            return SingleStroke(protocol, context)
        if isinstance(protocol, CatalogTasks):
            return BrowsingTrial(protocol, self.file.catalog, context)
        if step.task in SCALES:
            items = protocol.questionnaire(step.task)
            return Form(protocol.messages.questions, items, SCALES[step.task])
        return UsabilityTrial(protocol, context)


def shortfalls(file: ProtocolFile, screen: Screen) -> list[str]:
    """What the protocol asks for that does not fit this screen."""
    if isinstance(file.protocol, PenTasks | Compare):
        longest_mm = longest_path_mm(screen)
        return [
            f"The screen is too small for the {scale} path: it will be {longest_mm:.0f} mm long, "
            f"not {length_mm:g} mm."
            for scale, length_mm in file.protocol.paths_mm.items()
            if length_mm > longest_mm
        ]
    if CatalogLayout(file.catalog, screen, panel=False).max_scroll > 0:
        return ["The screen is too small for all the products: the lowest will be cut off."]
    return []
