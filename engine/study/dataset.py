"""A study's folder, read into what evaluation and training need."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Literal, cast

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
    questionnaire: str
    score: float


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
    study = Study(first.protocol.kind, first.simulated, [], _scales(sessions))
    for session in sessions:
        before = study.trial_count
        if study.kind == "pen-tasks":
            study.pen_trials.extend(_pen_trials(session))
        elif study.kind == "catalog":
            study.catalog_trials.extend(_catalog_trials(session))
        else:
            study.compare_trials.extend(_compare_trials(session))
            study.ratings.extend(_ratings(session))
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
    )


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
            yield Rating(session.id, condition, questionnaire, score(questionnaire, answers.values))
