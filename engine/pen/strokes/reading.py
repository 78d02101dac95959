"""What a reader makes of one stroke."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from ...numeric.geometry import Rect
from ...numeric.samples import Samples
from ..commands import COMMANDS, Intent
from ..commands.base import Effect, Pull
from ..prediction.stroke import Probabilities, Stroke
from .shapes import Shape
from .target import Target

Outcome = Intent | Literal["tap"]


@dataclass(frozen=True, eq=False)
class Reading:
    """The result of reading one stroke. It is immutable, and a correction gives a new one.

    `outcome` is what was decided, `offered` the intents to show as chips, and `p` each intent's
    probability. Draw `ink` if the stroke is ink, and otherwise apply `rect` or `effect`.
    """

    number: int
    """The reading's index in the reader's `readings`."""
    outcome: Outcome
    """What pen-up decided: "draw", "tap" or the name of a command."""
    offered: tuple[Intent, ...]
    """The other intents to offer as chips."""
    p: Probabilities
    p_halfway: Probabilities
    """The live estimate at half the stroke's duration."""
    stroke: Stroke = field(repr=False)
    target: Target = field(repr=False)
    pull: Pull = field(repr=False)
    pressures: tuple[float, ...] = field(repr=False)
    """The pressure of each of the stroke's samples, or none if the device has no pressure."""
    predicted: bool
    """Whether the predictor decided, rather than a button, handle, hold or drop zone."""
    shape: Shape | None = None
    """The shape that a closing hold tidied the stroke into, if any."""
    dots: tuple[int, ...] = ()
    """The numbers of the taps just before the stroke. If it is ink, they were its dots."""
    double_tap: bool = False
    corrected: Intent | Literal["undone"] | None = None
    """The intent that the user has since chosen, or "undone"."""
    takes_back: int | None = None
    """The number of the command just before, if this stroke showed it to be part of a figure."""

    @property
    def t(self) -> float:
        """The time at which the stroke ended."""
        return float(self.stroke.pen[-1, 0])

    @property
    def meaning(self) -> Outcome | Literal["undone"]:
        """The outcome after any correction, or "undone"."""
        return self.corrected or self.outcome

    @property
    def ink(self) -> Samples:
        """Rows of time, x and y to draw: the pen's own, or those of its tidied shape."""
        pen = self.stroke.pen
        if self.shape is None:
            return pen
        return self.shape.samples(self.pull.px_per_mm, pen[0, 0], pen[-1, 0])

    @property
    def effect(self) -> Effect:
        """What the stroke's command does to the page. Ink and taps have no effect."""
        meaning = self.meaning
        is_command = isinstance(meaning, Intent) and meaning in COMMANDS
        return COMMANDS[Intent(meaning)].effect(self.pull) if is_command else Effect()

    @property
    def rect(self) -> Rect | None:
        """The target's rectangle after the stroke's effect, or None if there is no target."""
        rect = self.pull.hit.target
        effect = self.effect
        return effect.transform.bounds(rect) if rect and effect.subject is None else rect
