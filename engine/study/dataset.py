"""A study's folder, read into what evaluation and training need."""

from __future__ import annotations

import logging
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast

from ..catalog.products import Catalog, Region
from ..intent.stroke import Intent, Stroke
from ..numeric.samples import Samples
from ..screen import Screen
from .folder import Session, read_sessions
from .journal import Attempt, Calibration
from .protocol import CatalogTasks, Condition, Kind
from .questionnaires import score
from .recordings import Recording, read_recording

if TYPE_CHECKING:
    from ..browsing.states import State

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Participant:
    """Who took part, and how good their data is. What was not measured is None."""

    id: str
    screen: Screen
    finished: bool
    trials: int
    """Those that count: no practice, and one attempt each."""
    repeated: int
    """Attempts that were set aside, practice apart."""
    valid_share: float | None
    """Over all attempts, so that repeating the bad ones does not flatter it."""
    gaze_hz: float | None
    accuracy_deg: float | None
    precision_deg: float | None
    final_accuracy_deg: float | None = None
    """The worst of the validations that closed their sittings."""
    order: tuple[str, ...] = ()
    """Their conditions, in the order planned for them."""


class Variable(NamedTuple):
    """How a measure or a rating is named in a report, and the range that it can take."""

    title: str
    bounds: tuple[float, float] | None = None


_VARIABLES = {
    "time_s": Variable("Time, s"),
    "completed": Variable("Completed", (0, 1)),
    "errors": Variable("Errors"),
    "false_commands": Variable("False commands"),
    "corrections": Variable("Corrections"),
    "sus": Variable("SUS", (0, 100)),
    "tlx": Variable("Raw NASA-TLX", (0, 100)),
}


@dataclass(frozen=True)
class TrialResult:
    """One trial that counts."""

    person: str
    condition: str | None
    task: str
    position: int
    """The place of its condition in this person's order, from 1; 0 if it has none."""
    measures: dict[str, float]


@dataclass(frozen=True)
class Reply:
    """The answer to a question that takes a choice or text."""

    person: str
    condition: str | None
    name: str
    text: str
    free: bool = False
    """It was typed, not chosen."""


@dataclass(frozen=True, eq=False)
class LabelledStroke:
    """A stroke whose intent is known, because the task set it."""

    person: str
    intent: Intent
    stroke: Stroke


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


@dataclass(frozen=True)
class CompareTrial:
    person: str
    condition: Condition
    completed: bool
    time_s: float
    errors: int
    false_commands: int
    corrections: int


@dataclass(frozen=True)
class Rating:
    person: str
    condition: Condition
    name: str
    value: float
    position: int = 0

    @property
    def questionnaire(self) -> str:
        return self.name

    @property
    def score(self) -> float:
        return self.value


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
    compare_trials: list[CompareTrial] = field(default_factory=list)
    ratings: list[Rating] = field(default_factory=list)
    conditions: tuple[str, ...] = ()
    trials: list[TrialResult] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    labelled_strokes: list[LabelledStroke] = field(default_factory=list)
    variables: dict[str, Variable] = field(default_factory=dict)

    def without(self, people: Collection[str]) -> Study:
        """The study as it would be had these participants never come."""
        lists = "pen_trials catalog_trials compare_trials ratings trials replies labelled_strokes"
        kept: dict[str, Any] = {
            name: [each for each in getattr(self, name) if each.person not in people]
            for name in lists.split()
        }
        return replace(
            self, participants=[p for p in self.participants if p.id not in people], **kept
        )

    @property
    def source(self) -> Literal["simulated", "recorded"]:
        return "simulated" if self.simulated else "recorded"

    @property
    def trial_count(self) -> int:
        return len(self.pen_trials) + len(self.catalog_trials) + len(self.compare_trials)


def load_study(folder: Path) -> Study:
    """Practice, and attempts that were set aside, are left out."""
    sessions = read_sessions(folder)
    first = sessions[0].first
    conditions = getattr(first.protocol, "conditions", ())
    study = Study(
        first.protocol.kind,
        first.simulated,
        [],
        _scales(sessions),
        conditions=conditions,
        variables=_VARIABLES,
    )
    for session in sessions:
        before = study.trial_count
        if study.kind == "pen-tasks":
            study.pen_trials.extend(_pen_trials(session))
        elif study.kind == "catalog":
            study.catalog_trials.extend(_catalog_trials(session))
        else:
            study.compare_trials.extend(_compare_trials(session))
            study.ratings.extend(_ratings(session))
        study.trials.extend(_results(session))
        # A trial whose recording is lost is still in the journal.
        trials = study.trial_count - before
        study.participants.append(replace(participant_of(session), trials=trials))
    return study


def participant_of(session: Session) -> Participant:
    attempts = [attempt for attempt in session.attempts if not attempt.step.practice]
    calibrations = [entry for entry in session.entries if isinstance(entry, Calibration)]
    return Participant(
        id=session.id,
        screen=attempts[-1].screen if attempts else session.first.screen,
        finished=session.finished,
        trials=sum(attempt.settled for attempt in attempts),
        repeated=sum(not attempt.settled for attempt in attempts),
        valid_share=_mean([attempt.valid_share for attempt in attempts]),
        gaze_hz=_mean([attempt.gaze_hz for attempt in attempts]),
        accuracy_deg=_mean([calibration.accuracy_deg for calibration in calibrations]),
        precision_deg=_mean([calibration.precision_deg for calibration in calibrations]),
        order=_order(session),
    )


def _order(session: Session) -> tuple[str, ...]:
    return tuple(dict.fromkeys(step.condition for step in session.first.steps if step.condition))


def _results(session: Session) -> Iterator[TrialResult]:
    order = _order(session)
    for attempt in session.attempts:
        if attempt.counts:
            step, done = attempt.step, attempt.verdict == "done"
            counts = "errors", "false_commands", "corrections"
            measures = {"time_s": attempt.duration_s} if done else {}
            measures |= {"completed": done} | {name: getattr(attempt, name) for name in counts}
            position = order.index(step.condition) + 1 if step.condition else 0
            yield TrialResult(session.id, step.condition, step.task, position, measures)


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _scales(sessions: Sequence[Session]) -> tuple[str, ...]:
    paths_mm: dict[str, float] = {}
    for session in sessions:
        if not isinstance(protocol := session.first.protocol, CatalogTasks):
            paths_mm.update(protocol.paths_mm)
    return tuple(sorted(paths_mm, key=paths_mm.__getitem__, reverse=True))


def _recorded(session: Session) -> Iterator[tuple[Attempt, Recording]]:
    for attempt in session.attempts:
        if attempt.counts and (recording := read_recording(session.recording(attempt))):
            yield attempt, recording


def _pen_trials(session: Session) -> Iterator[PenTrial]:
    for attempt, recording in _recorded(session):
        stroke = recording.whole_stroke(attempt.strokes[0]) if attempt.strokes else None
        if stroke is None:
            log.warning("%s: ends before its stroke does; left out", session.recording(attempt))
        else:
            yield PenTrial(session.id, Intent(attempt.step.task), attempt.step.scale, stroke)


def _catalog_trials(session: Session) -> Iterator[CatalogTrial]:
    for attempt, recording in _recorded(session):
        yield CatalogTrial(
            person=session.id,
            state=cast("State", attempt.step.task),
            gaze=recording.gaze,
            screen=attempt.screen,
            catalog=Catalog(recording.header.catalog or ()),
            regions=list(attempt.regions),
            choice=attempt.choice,
        )


def _compare_trials(session: Session) -> Iterator[CompareTrial]:
    for attempt in session.attempts:
        if attempt.counts and attempt.step.condition:
            yield CompareTrial(
                person=session.id,
                condition=attempt.step.condition,
                completed=attempt.verdict == "done",
                time_s=attempt.duration_s,
                errors=attempt.errors,
                false_commands=attempt.false_commands,
                corrections=attempt.corrections,
            )


def _ratings(session: Session) -> Iterator[Rating]:
    for answers in session.answers:
        if condition := answers.step.condition:
            questionnaire = answers.step.task
            value, position = score(questionnaire, answers.values), _order(session).index(condition)
            yield Rating(session.id, condition, questionnaire, value, position + 1)
