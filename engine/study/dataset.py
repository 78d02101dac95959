"""A study's folder, read into what evaluation, training and a researcher's own code need."""

from __future__ import annotations

import logging
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Any, Literal, NamedTuple

from ..catalog.products import Catalog, Region
from ..eyes.browsing.states import State
from ..numeric.samples import Samples
from ..pen.commands import Intent
from ..pen.prediction.stroke import Device, Stroke
from ..screen import Screen
from .amendments import Amendment, amendments_of
from .attempt import MEASURES, Attempt, Variable
from .folder import ParticipantFolder
from .membership import read_study
from .plan import conditions_for
from .protocol import Protocol
from .questionnaires import ScaleQuestion
from .samples import TrialSamples, read_samples

log = logging.getLogger(__name__)

ShowProgress = Callable[[Collection[Any], str], Iterable[Any]]
"""A progress display: takes some items and a title, and yields the items one by one."""


def no_progress(steps: Collection[Any], title: str) -> Iterable[Any]:
    """The `ShowProgress` that shows nothing."""
    return steps


@dataclass(frozen=True)
class Participant:
    """A participant and the quality of their data. A figure that was not measured is None."""

    id: str
    screen: Screen
    finished: bool
    trials: int
    """The number of trials that count, without practice or repeated attempts."""
    repeated: int
    """The number of attempts that were set aside, not counting practice."""
    valid_share: float | None
    """The share of time with valid gaze, averaged over attempts, including those set aside."""
    gaze_hz: float | None
    accuracy_deg: float | None
    """The mean accuracy of the validations that were followed by a trial."""
    precision_deg: float | None
    final_accuracy_deg: float | None = None
    """The accuracy in the validation after the last trial."""
    order: tuple[str, ...] = ()
    """The participant's conditions, in the planned order."""
    seen_again: int = 0
    """The number of counted trials that were not a first exposure."""
    devices: tuple[Device, ...] = ()
    """The input devices that touched the screen, if the system reported them."""
    shown_scale: float | None = None
    """The smallest that a scene was shown, as a share of the size that the protocol asks."""
    simulated_model: bool = False
    """Whether strokes were read by a model that was fitted to simulated people."""


class Factor(NamedTuple):
    """An independent variable of a study, with its levels."""

    levels: tuple[str, ...]
    between: bool = False
    """Each person meets one of the levels, and not all."""


@dataclass(frozen=True)
class TrialResult:
    """The result of one counted trial: who did which task, in which condition, and the measures."""

    person: str
    condition: str | None
    task: str
    position: int
    """The place of the trial's condition in the person's order, from 1; 0 if it has none."""
    measures: dict[str, float]
    scale: str = ""
    repeat: int = 1
    choice: str | None = None
    recording: Path | None = None
    exposure: int = 1
    """How often the person had been shown this trial, including attempts that were set aside."""

    def samples(self) -> TrialSamples | None:
        """Reads the trial's pen and gaze, or warns and gives None if the recording is gone."""
        return read_samples(self.recording) if self.recording else None


@dataclass(frozen=True)
class Rating:
    """A questionnaire's score, an answer on a scale, or the answer to a number question."""

    person: str
    condition: str | None
    name: str
    value: float
    position: int = 0


@dataclass(frozen=True)
class Reply:
    """The answer to a question that takes a choice or text."""

    person: str
    condition: str | None
    name: str
    text: str
    free: bool = False
    """The answer was typed, not chosen."""


@dataclass(frozen=True)
class Ranking:
    """The answer to a question that puts choices in order."""

    person: str
    condition: str | None
    name: str
    order: tuple[str, ...]
    """The choices, first place first."""


@dataclass(frozen=True, eq=False)
class PenTrial:
    """One of the five tasks of Çığ & Sezgin (2015), done in one stroke."""

    person: str
    task: Intent
    scale: str
    stroke: Stroke
    """The stroke's `gaze` has no rows if there was no tracker."""


@dataclass(frozen=True, eq=False)
class LabelledStroke:
    """A stroke outside the pen tasks, whose intent is known because the trial's goal set it."""

    person: str
    intent: Intent
    stroke: Stroke


@dataclass(frozen=True, eq=False)
class CatalogTrial:
    """The gaze on a still catalog page, labelled with the instructed browsing state."""

    person: str
    state: State
    gaze: Samples
    screen: Screen
    catalog: Catalog
    regions: list[Region]
    choice: str | None
    """The product that was picked, in a decision trial."""


@dataclass(frozen=True, eq=False)
class Study:
    """A study's results, as `load_study` returns them.

    `participants`, `trials`, `ratings`, `replies` and `rankings` hold the results. `pen_trials`,
    `labelled_strokes` and `catalog_trials` hold the labelled examples that models are fitted to.
    """

    kind: str
    """The protocol's name."""
    simulated: bool
    participants: list[Participant]
    scales: tuple[str, ...] = ()
    """The names of the path lengths, longest first."""
    conditions: tuple[str, ...] = ()
    variables: dict[str, Variable] = field(default_factory=dict)
    """Each measure, rating and reply by its name, in a report's order."""
    trials: list[TrialResult] = field(default_factory=list)
    ratings: list[Rating] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    pen_trials: list[PenTrial] = field(default_factory=list)
    labelled_strokes: list[LabelledStroke] = field(default_factory=list)
    catalog_trials: list[CatalogTrial] = field(default_factory=list)
    worst_validation_deg: float | None = None
    """The worst validation accuracy that was accepted. Version 1 had no limit."""
    version: int = 3
    """The version of the folder format with which the study began."""
    protocol: Protocol | None = None
    factors: dict[str, Factor] = field(default_factory=dict)
    levels: dict[str, dict[str, str]] = field(default_factory=dict)
    """Every condition's level of each factor."""
    subscales: list[Rating] = field(default_factory=list)
    """The answers on the scales that make up scores, as they were given."""
    rankings: list[Ranking] = field(default_factory=list)
    exposures: list[tuple[str, Attempt]] = field(default_factory=list)
    """Every attempt with its participant's ID, whether or not it counts."""
    amendments: list[Amendment] = field(default_factory=list)

    @property
    def identical_orders(self) -> bool:
        """Whether several people took part, and all met the same conditions in the same order."""
        orders = {each.order for each in self.participants}
        return len(self.conditions) > 1 and len(self.participants) > 1 and len(orders) == 1

    @property
    def source(self) -> Literal["simulated", "recorded"]:
        """Whether the data comes from simulated people or was recorded from real ones."""
        return "simulated" if self.simulated else "recorded"

    @property
    def trial_count(self) -> int:
        """The number of trials that count."""
        return len(self.trials)

    def without(self, people: Collection[str]) -> Study:
        """A copy of the study without the participants whose IDs are in `people`."""
        lists = "trials", "ratings", "replies", "pen_trials", "labelled_strokes", "catalog_trials"
        kept: dict[str, Any] = {
            name: [each for each in getattr(self, name) if each.person not in people]
            for name in (*lists, "subscales", "rankings")
        }
        kept["exposures"] = [each for each in self.exposures if each[0] not in people]
        participants = [each for each in self.participants if each.id not in people]
        return replace(self, participants=participants, **kept)


def load_study(
    folder: str | PathLike[str], *more: str | PathLike[str], progress: ShowProgress = no_progress
) -> Study:
    """Reads what `gazepen study` or `simulate` wrote, less practice and set-aside attempts.

    `folder` is a study's folder or a participant's returned file, and any `more` are pooled
    with it. A duplicate, or a protocol that differs in more than wording, is an `InputError`.
    `progress`, such as `tqdm`, is given the participants and a title while they are read.
    """
    people = read_study(*map(Path, (folder, *more)))
    protocol, version = people[0].first.protocol, min(person.first.version for person in people)
    study = Study(
        kind=protocol.name,
        simulated=people[0].first.simulated,
        participants=[],
        scales=tuple(sorted(protocol.paths_mm, key=protocol.paths_mm.__getitem__, reverse=True)),
        conditions=tuple(protocol.levels),
        worst_validation_deg=protocol.validation_limit_deg if version > 1 else None,
        version=version,
        protocol=protocol,
        factors={
            name: Factor(tuple(factor.levels), between=factor.design == "between")
            for name, factor in protocol.all_factors.items()
        },
        levels=protocol.levels,
        exposures=[(person.id, attempt) for person in people for attempt in person.attempts],
        amendments=amendments_of((p.id, each.sitting) for p in people for each in p.journals),
    )
    for person in progress(people, "Reading"):
        _add_participant(study, person)
    measured = dict.fromkeys(name for trial in study.trials for name in trial.measures)
    study.variables.update({name: MEASURES[name] for name in MEASURES if name in measured})
    study.variables.update({name: Variable(name) for name in measured if name not in MEASURES})
    for name, questionnaire in protocol.questionnaires.items():
        if ("questionnaires", name) not in protocol.unused():
            study.variables.update(questionnaire.variables(name))
    return study


def participant_of(person: ParticipantFolder) -> Participant:
    """Summarises a participant's folder as counts of trials and measures of gaze quality."""
    attempts = [attempt for attempt in person.attempts if not attempt.step.practice]
    validations = [each for journal in person.journals for each in journal.validations_in_force]
    closing = [each for journal in person.journals for each in journal.validations if each.closing]
    return Participant(
        id=person.id,
        screen=attempts[-1].screen if attempts else person.first.screen,
        finished=person.finished,
        trials=sum(attempt.settled for attempt in attempts),
        repeated=sum(not attempt.settled for attempt in attempts),
        valid_share=_mean([attempt.valid_share for attempt in attempts]),
        gaze_hz=_mean([attempt.gaze_hz for attempt in attempts]),
        accuracy_deg=_mean([each.accuracy_deg for each in validations]),
        precision_deg=_mean([each.precision_deg for each in validations]),
        final_accuracy_deg=closing[-1].accuracy_deg if closing else None,
        order=tuple(conditions_for(person.first.protocol, person.first.order)),
        seen_again=sum(attempt.settled and attempt.exposure > 1 for attempt in attempts),
        devices=tuple(sorted({device for attempt in attempts for device in attempt.devices})),
        shown_scale=min(filter(None, (_scale_of(each, person) for each in attempts)), default=None),
        simulated_model=any(attempt.simulated_model for attempt in attempts),
    )


def _scale_of(attempt: Attempt, person: ParticipantFolder) -> float | None:
    """The share of its true size at which a trial was shown. Version 2 stored only `path_mm`."""
    asked_mm = person.first.protocol.paths_mm.get(attempt.step.scale)
    return attempt.path_mm / asked_mm if attempt.path_mm and asked_mm else attempt.shown_scale


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _add_participant(study: Study, person: ParticipantFolder) -> None:
    participant, before = participant_of(person), len(study.trials)
    positions = {name: place for place, name in enumerate(participant.order, 1)}
    for attempt in person.attempts:
        if attempt.counts and _add_examples(study, person, attempt):
            step = attempt.step
            result = TrialResult(
                person=person.id,
                condition=step.condition,
                task=step.task,
                position=positions.get(step.condition or "", 0),
                measures=attempt.measures,
                scale=step.scale,
                repeat=step.repeat,
                choice=attempt.choice,
                recording=person.recording(attempt),
                exposure=attempt.exposure,
            )
            study.trials.append(result)
    _add_answers(study, person, positions)
    study.participants.append(replace(participant, trials=len(study.trials) - before))


def _add_examples(study: Study, person: ParticipantFolder, attempt: Attempt) -> bool:
    """Adds an attempt's training examples. Returns False if they were lost with its recording."""
    step, path = attempt.step, person.recording(attempt)
    settings = person.first.protocol.settings_for(step)
    given = settings.mode == "given" and bool(attempt.intent or attempt.goals)
    if not (given or attempt.state):
        return True
    if (samples := read_samples(path)) is None:
        return False
    if attempt.state:
        page = attempt.screen, Catalog(samples.header.catalog or ()), list(attempt.regions)
        study.catalog_trials.append(
            CatalogTrial(person.id, attempt.state, samples.gaze, *page, attempt.choice)
        )
    strokes = list(samples.strokes(attempt.strokes))
    if len(strokes) < len(attempt.strokes):
        log.warning("%s: ends before its strokes do; left out", path)
        return False
    if given and attempt.intent and step.scale and settings.one_stroke:
        task = attempt.intent
        study.pen_trials.extend(PenTrial(person.id, task, step.scale, s) for _, s in strokes)
    elif given:
        study.labelled_strokes.extend(
            LabelledStroke(person.id, record.outcome, stroke)
            for record, stroke in strokes
            if record.outcome is (record.asked or attempt.intent)
        )
    return True


def _add_answers(study: Study, person: ParticipantFolder, positions: dict[str, int]) -> None:
    for answers in person.answers:
        step = answers.step
        if step.practice:
            continue
        questionnaire = person.first.protocol.questionnaires[step.task]
        who, position = (person.id, step.condition), positions.get(step.condition or "", 0)
        if (score := questionnaire.scored(answers.values)) is not None:
            study.ratings.append(Rating(*who, step.task, score, position))
        for item, question, answer in questionnaire.items(answers.values):
            name = f"{step.task}.{item}"
            if isinstance(answer, str):
                study.replies.append(Reply(*who, name, answer, free=not question.answers))
            elif isinstance(answer, tuple):
                study.rankings.append(Ranking(*who, name, answer))
            elif answer is not None:
                in_score = score is not None and isinstance(question, ScaleQuestion)
                ratings = study.subscales if in_score else study.ratings
                ratings.append(Rating(*who, name, answer, position))
