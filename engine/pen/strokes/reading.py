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
    """What was made of one stroke. It never changes: a correction gives a new one."""

    number: int
    """Its place in the reader's `readings`."""
    outcome: Outcome
    """What pen-up decided: "draw", "tap" or the name of a command."""
    offered: tuple[Intent, ...]
    """The other readings that are worth a chip."""
    p: Probabilities
    p_halfway: Probabilities
    """The live estimate at half the stroke's duration."""
    stroke: Stroke = field(repr=False)
    target: Target = field(repr=False)
    pull: Pull = field(repr=False)
    pressures: tuple[float, ...] = field(repr=False)
    """One for each of the stroke's samples, or none."""
    predicted: bool
    """The predictor decided it, and no button, handle, hold or drop zone."""
    shape: Shape | None = None
    """What a hold at its end tidied it into."""
    dots: tuple[int, ...] = ()
    """The numbers of the taps just before it. If it is ink, they were its first dots."""
    double_tap: bool = False
    corrected: Intent | Literal["undone"] | None = None
    """What it has become since."""
    takes_back: int | None = None
    """The number of a command just before it, which it has shown to be a line of its figure."""

    @property
    def t(self) -> float:
        """When it ended."""
        return float(self.stroke.pen[-1, 0])

    @property
    def meaning(self) -> Outcome | Literal["undone"]:
        """Its outcome, after any correction."""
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
        """What it does to the page. Ink and taps do nothing."""
        meaning = self.meaning
        is_command = isinstance(meaning, Intent) and meaning in COMMANDS
        return COMMANDS[Intent(meaning)].effect(self.pull) if is_command else Effect()

    @property
    def rect(self) -> Rect | None:
        """Where it leaves its target."""
        rect = self.pull.hit.target
        effect = self.effect
        return effect.transform.bounds(rect) if rect and effect.subject is None else rect
