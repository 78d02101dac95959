"""A step in a participant's plan, and what is stored of each attempt at it."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, field

from ..catalog.products import Region
from ..eyes.browsing.states import State
from ..numeric.geometry import Rect
from ..pen.commands import Intent
from ..pen.prediction.stroke import Device, Hit
from ..screen import Screen

Verdict = Literal["done", "timed-out", "missed", "gaze-lost", "interrupted", "cut-short"]
"""How an attempt ended. One that was `cut-short` by a crash left only its recording."""


class Variable(NamedTuple):
    """How a measure or a rating is named in a report, and the range that it can take."""

    title: str
    bounds: tuple[float, float] | None = None
    description: str = ""


MEASURES = {
    "time_s": Variable("Time, s", None, "From the task's appearing to its completion"),
    "switch_s": Variable(
        "Switch time, s", None, "From one goal to the first movement at the next, across a switch"
    ),
    "switch_cost_s": Variable(
        "Time lost per switch, s", None, "A goal after a switch, less a line that follows a line"
    ),
    "completed": Variable("Completed", (0, 1), "1 if the goal was reached in time"),
    "correct": Variable("Correct", (0, 1), "1 if the choice was the right answer"),
    "errors": Variable("Errors", None, "Strokes that did something other than the task"),
    "false_commands": Variable(
        "False commands", None, "Errors that moved, resized or scrolled something"
    ),
    "corrections": Variable("Corrections", None, "Taps on chips, and undos"),
    "mode_switches": Variable(
        "Mode switches", None, "Changes of the mode button, barrel presses or holds"
    ),
    "strokes": Variable("Strokes", None, "Strokes made in free work, taps apart"),
    "products_seen": Variable("Products seen", None, "Products that were looked at or opened"),
    "suggestions_shown": Variable("Suggestions shown", None, "Adaptations that appeared"),
    "suggestions_used": Variable(
        "Suggestions used", None, "Products that were opened or kept from a suggestion"
    ),
}
"""The known measures, in a report's order. Any other measure is shown under its own name."""


class Step(Struct, frozen=True, omit_defaults=True):
    """One trial, questionnaire or lone instruction in a participant's plan."""

    task: str
    """The name of the trial or the questionnaire, or nothing for a lone instruction."""
    repeat: int
    """The number of the repeat, from 1, or 0 for practice."""
    scale: str = ""
    """The name of the trial's path, if its goal has one."""
    condition: str | None = None
    number: int = 0
    """The step's place in the plan, from 1."""
    block: int = 0
    """The place of the step's block in the protocol, from 0."""
    about: str | None = None
    """The trial that a questionnaire follows, if it is asked after each."""

    @property
    def practice(self) -> bool:
        return self.repeat == 0


class StrokeRecord(Struct, frozen=True, omit_defaults=True):
    """One stroke of an attempt. Times count from the start of the trial."""

    start_s: float
    end_s: float
    outcome: Intent
    """How the stroke was read at pen-up."""
    final: Intent | None
    """The stroke's intent after any correction, or None if it was undone."""
    hit: Hit = field(name="scene")
    asked: Intent | None = None
    """The intent that the current goal asked for, in a trial with several goals."""


class GoalRecord(Struct, frozen=True):
    """One goal that was reached, in a trial of several. Times count from the start of the trial."""

    intent: Intent
    start_s: float
    """When the goal was set, which is when the one before it was reached."""
    moved_s: float
    """When the pen set off on the first stroke that did what the goal asked."""
    end_s: float
    switch: bool
    """The goal asks for ink after a command, or for a command after ink."""


class JournalLine(Struct, frozen=True, kw_only=True, tag_field="entry", tag=str.lower):
    """One line of a journal."""


class Attempt(JournalLine, frozen=True, omit_defaults=True):
    """One attempt at a trial, with its verdict and measures."""

    step: Step
    verdict: Verdict
    recording: Annotated[str, Meta(pattern=r"\A[\w-]+\.jsonl\Z")]
    screen: Screen
    start_s: float
    """The attempt's start, counted from the start of the sitting."""
    duration_s: float
    valid_share: float | None = None
    gaze_hz: float | None = None
    measures: dict[str, float] = {}
    strokes: tuple[StrokeRecord, ...] = ()
    layouts: tuple[tuple[float, dict[str, Rect]], ...] = ()
    """Pairs of a time and the rectangles on screen from then on. Later names lie on top."""
    intent: Intent | None = None
    """What the goal asked of the pen."""
    path_mm: float | None = None
    """The path's length as shown, which on a small screen is less than the protocol asks."""
    state: State | None = None
    """The browsing state that the instruction asked for, on a still catalog page."""
    regions: tuple[Region, ...] = ()
    """The regions of the still catalog page."""
    choice: str | None = None
    goals: tuple[GoalRecord, ...] = ()
    exposure: int = 1
    """How often the participant had been shown this step, this time included."""
    shown_scale: float | None = None
    """The scene's size as a share of the size that the protocol asks, if that is known."""
    devices: tuple[Device, ...] = ()
    """The input devices that touched the screen, if the system reported them."""
    simulated_model: bool = False
    """The strokes were read by a model file that was fitted to simulated people."""

    @property
    def settled(self) -> bool:
        """Whether the attempt stands as the trial's result."""
        return self.verdict in ("done", "timed-out")

    @property
    def counts(self) -> bool:
        """Whether the attempt is analysed, which it is if it is settled and not practice."""
        return self.settled and not self.step.practice


def timing_measures(verdict: Verdict, duration_s: float) -> dict[str, float]:
    """The measures of a trial that ends when its goal is reached."""
    return {"time_s": duration_s, "completed": 1} if verdict == "done" else {"completed": 0}


def error_measures(strokes: tuple[StrokeRecord, ...], intent: Intent) -> dict[str, float]:
    """Counts the strokes that were read as the wrong intent, and the commands among them."""
    wrong = [stroke.outcome for stroke in strokes if stroke.outcome != (stroke.asked or intent)]
    return {"errors": len(wrong), "false_commands": len(wrong) - wrong.count(Intent.DRAW)}
