"""A calibration of the pen. Each prompt has a scratch workspace, and no gaze is stored."""

from msgspec import structs

from ...pen.commands import Intent
from ...pen.prediction.stroke import Stroke
from ...pen.strokes.contact import BOUNCE_S
from ..events import Do, Event, Gaze, Pen, Touch
from ..events.actions import Drift, Resize
from ..script.header import header_for
from ..workspace import Workspace
from .outcome import CalibrationOutcome, conclude
from .prompts import EXERCISES, FIRST_SPARE, Exercise, prompt_at

MAX_CALIBRATION_S = 120.0
PAUSE_S = 0.3
"""How long the pen is up before the next prompt comes."""
WRITING_PAUSE_S = 1.5
"""The pause before the next prompt after writing, which is longer since words have pauses."""
RIGHT_TO_SKIP = 2
"""The resizes or scrolls after which no more are asked for, if they and all ink read rightly."""


class PenCalibration:
    """Asks for strokes of all five intents, and fits the host's profile to them if that helps.

    It stops as soon as all of them are read rightly. It changes nothing in the host:
    the new profile is in `outcome`.
    """

    def __init__(self, host: Workspace, start_s: float) -> None:
        self.index = 0
        """How many prompts have been met or skipped."""
        self.outcome: CalibrationOutcome | None = None
        self._host = host
        self._screen = host.state.screen
        self._now = start_s
        self._ends_s = start_s + MAX_CALIBRATION_S
        self._pen_seen = False
        self._strokes: list[tuple[Stroke, Intent]] = []
        self._set_up()

    @property
    def next_s(self) -> float:
        """When `advance` will next have something to do."""
        if self.workspace.gesture is not None or not self.workspace.readings:
            return self._ends_s
        pause_s = WRITING_PAUSE_S if self.prompt.exercise == "write" else PAUSE_S
        return min(self.workspace.readings[-1].t + pause_s, self._ends_s)

    def handle(self, event: Event) -> None:
        self.advance(event.t)
        if self.outcome is not None:
            return
        match event:
            case Do(action=Resize() as resize):
                self._screen = resize.screen
                self._set_up()
            case Gaze():
                self.workspace.handle(event)
            case Pen():
                self._pen_seen |= event.device == "pen"
                self._pass_on(structs.replace(event, force=None))
            case Touch() if not self._pen_seen:
                self._pass_on(event)

    def advance(self, now: float) -> None:
        """Lets time pass. A prompt that was not met is given again."""
        self._now = max(self._now, now)
        if self.outcome is not None or self._now < self.next_s:
            return
        made = (reading.stroke for reading in self.workspace.readings)
        met = [(stroke, self.prompt.intent) for stroke in made if self.prompt.met_by(stroke)]
        self._strokes += met
        spare_drag = bool(met) and self.index >= FIRST_SPARE and self.prompt.exercise == "drag"
        self.index += bool(met)
        while self.index < len(EXERCISES) and self._is_known(EXERCISES[self.index]):
            self.index += 1
        over = self.index == len(EXERCISES) or self._now >= self._ends_s
        if over or spare_drag:
            outcome = self._concluded(self._strokes)
            self.outcome = outcome if over or outcome.flawless else None
        if self.outcome is None:
            self._set_up()

    def _is_known(self, exercise: Exercise) -> bool:
        """Whether this is a resize or a scroll that needs no calibrating."""
        if exercise in ("drag", "line", "write"):
            return False
        own = [each for each in self._strokes if each[1] is Intent(exercise)]
        ink = [each for each in self._strokes if each[1] is Intent.DRAW]
        return len(own) >= RIGHT_TO_SKIP and self._concluded(own + ink).errors_before == 0

    def _concluded(self, strokes: list[tuple[Stroke, Intent]]) -> CalibrationOutcome:
        reader = self._host.reader
        return conclude(reader.learner.general, reader.profile, strokes, self._host.state.eagerness)

    def _set_up(self) -> None:
        """Starts a clean workspace for the present prompt."""
        self.prompt = prompt_at(self.index, self._screen)
        objects = () if self.prompt.subject is None else (self.prompt.subject,)
        mode = "command" if objects else "ink"
        header = header_for(self._screen, mode=mode, objects=objects, holds=False, finger="draw")
        self.workspace = Workspace(header, self._host.parts)
        self.workspace.handle(Do(self._now, Drift(self._host.drift)))

    def _pass_on(self, sample: Pen | Touch) -> None:
        """Passes a sample on, unless it starts a second command or one that is off the object."""
        workspace = self.workspace
        if sample.phase == "down" and self.prompt.subject and workspace.gesture is None:
            if workspace.readings:
                if sample.t - workspace.readings[-1].t > BOUNCE_S:
                    return
            elif workspace.page.target((sample.x, sample.y)).rect is None:
                return
        workspace.handle(sample)
