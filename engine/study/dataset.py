"""A study's folder, read into what evaluation and training need."""

from dataclasses import dataclass, field
from typing import Literal

from ..catalog.products import Catalog, Region
from ..intent.stroke import Intent, Stroke
from ..samples import Samples
from ..screen import Screen

Kind = Literal["pen-tasks", "catalog", "compare"]
State = Literal["input", "decision", "free-viewing"]


@dataclass(frozen=True)
class Participant:
    """Who took part, and how good their data is. What was not measured is None."""

    id: str
    screen: Screen
    finished: bool
    trials: int
    """Those that count: no practice, and one attempt each."""
    repeated: int
    """Attempts that were set aside and made again."""
    valid_share: float | None
    gaze_hz: float | None
    accuracy_deg: float | None
    precision_deg: float | None


@dataclass(frozen=True, eq=False)
class PenTrial:
    person: str
    task: Intent
    scale: str
    stroke: Stroke
    """Its `gaze` has no rows if there was no tracker."""


@dataclass(frozen=True, eq=False)
class CatalogTrial:
    person: str
    state: State
    gaze: Samples
    screen: Screen
    catalog: Catalog
    regions: list[Region]
    """The page does not change during a trial."""
    choice: str | None
    """The product that was picked, in a decision trial."""


@dataclass(frozen=True, eq=False)
class Study:
    """Only the trials of its own kind are filled in."""

    kind: Kind
    simulated: bool
    participants: list[Participant]
    scales: tuple[str, ...] = ()
    """The names of the path lengths, longest first."""
    pen_trials: list[PenTrial] = field(default_factory=list)
    catalog_trials: list[CatalogTrial] = field(default_factory=list)

    @property
    def source(self) -> Literal["simulated", "recorded"]:
        return "simulated" if self.simulated else "recorded"
