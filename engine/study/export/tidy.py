"""A study's journals as tidy CSV tables, with practice and set-aside attempts too."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from ...files.tables import write_table
from ..amendments import Amendment, amendments_of
from ..attempt import MEASURES, Attempt, Step
from ..dataset import participant_of
from ..folder import ParticipantFolder, label_of
from ..plan import conditions_for
from ..questionnaires import NumberQuestion, TextQuestion
from .anonymity import personal

Row = dict[str, Any]

_ALWAYS_MEASURED = ("errors", "false_commands", "corrections", "mode_switches")
OWNER = ("source", "participant")
ATTEMPT = ("recording", "condition", "task", "counts")


def write_journal_tables(people: Sequence[ParticipantFolder], folder: Path) -> None:
    """Writes each table that has any rows."""
    sittings = [(person.id, each.sitting) for person in people for each in person.journals]
    tables: dict[str, Callable[[ParticipantFolder], Iterator[Row]]] = {
        "participants": participant_rows,
        "calibrations": _validation_rows,
        "trials": _trial_rows,
        "strokes": _stroke_rows,
        "goals": _goal_rows,
        "answers": _answer_rows,
        "scores": _score_rows,
        "amendments": partial(_amendment_rows, amendments_of(sittings)),
    }
    for name, rows_of in tables.items():
        if rows := [owner_of(person) | row for person in people for row in rows_of(person)]:
            columns = list(dict.fromkeys(column for row in rows for column in row))
            write_table(folder / f"{name}.csv", columns, (map(row.get, columns) for row in rows))


def participant_rows(person: ParticipantFolder) -> Iterator[Row]:
    """Yields a participant's one row of the table of participants."""
    first, participant = person.first, participant_of(person)
    yield {
        "protocol": first.protocol.name,
        "seed": personal(first.seed, person),
        "order": personal(first.order, person),
        "sittings": len(person.journals),
        "finished": participant.finished,
        "trials": participant.trials,
        "set_aside": participant.repeated,
        "valid_share": participant.valid_share,
        "gaze_hz": participant.gaze_hz,
        "accuracy_deg": participant.accuracy_deg,
        "precision_deg": participant.precision_deg,
        "final_accuracy_deg": participant.final_accuracy_deg,
        "conditions": " ".join(participant.order) or None,
        "seen_again": participant.seen_again,
        "devices": " ".join(participant.devices) or None,
        "shown_scale": participant.shown_scale,
    }


def trial_rows(attempts: Sequence[Attempt]) -> Iterator[Row]:
    """A row for each attempt, with every measure that any of them has."""
    found = {name for attempt in attempts for name in attempt.measures}.union(_ALWAYS_MEASURED)
    names = [name for name in MEASURES if name in found] + sorted(found - MEASURES.keys())
    for attempt in attempts:
        step = attempt.step
        yield {
            "recording": attempt.recording,
            "step": step.number,
            "block": step.block + 1,
            "condition": step.condition,
            "task": step.task,
            "scale": step.scale or None,
            "repeat": step.repeat,
            "verdict": attempt.verdict,
            "counts": attempt.counts,
            "path_mm": attempt.path_mm,
            "valid_share": attempt.valid_share,
            **{name: _whole(attempt.measures.get(name)) for name in names},
            "choice": attempt.choice,
            "exposure": attempt.exposure,
            "devices": " ".join(attempt.devices) or None,
            "shown_scale": attempt.shown_scale,
            "simulated_model": attempt.simulated_model,
        }


def _whole(value: float | None) -> float | None:
    """The value as an int if it is whole, so that a count is written without a decimal point."""
    return int(value) if value is not None and float(value).is_integer() else value


def owner_of(person: ParticipantFolder) -> Row:
    """The cells that say which participant a row is about, and whether they are simulated."""
    return dict(zip(OWNER, (person.first.source, label_of(person.id)), strict=True))


def attempt_of(attempt: Attempt) -> Row:
    """The cells that say which attempt a row is about."""
    values = attempt.recording, attempt.step.condition, attempt.step.task, attempt.counts
    return dict(zip(ATTEMPT, values, strict=True))


def _validation_rows(person: ParticipantFolder) -> Iterator[Row]:
    for number, journal in enumerate(person.journals, 1):
        limit_deg = journal.sitting.protocol.validation_limit_deg
        for each in journal.validations:
            yield {"sitting": number, **asdict(each), "passed": each.passes(limit_deg)}


def _trial_rows(person: ParticipantFolder) -> Iterator[Row]:
    rows = trial_rows(person.attempts)
    for number, journal in enumerate(person.journals, 1):
        sitting = journal.sitting
        for attempt in journal.attempts:
            named = sitting.protocol.settings_for(attempt.step).model
            yield {
                **next(rows),
                "sitting": number,
                "start_s": attempt.start_s,
                "duration_s": attempt.duration_s,
                **vars(attempt.screen),
                "tracker": personal(sitting.tracker, person),
                "software": sitting.software,
                "model": f"sha256:{sitting.files.get(named or '', sitting.model)}",
                **_design_of(attempt.step, person),
            }


def _stroke_rows(person: ParticipantFolder) -> Iterator[Row]:
    for attempt in person.attempts:
        for number, stroke in enumerate(attempt.strokes, 1):
            asked = stroke.asked or attempt.intent
            yield {
                "recording": attempt.recording,
                "stroke": number,
                "start_s": stroke.start_s,
                "end_s": stroke.end_s,
                "task": attempt.step.task,
                "outcome": stroke.outcome.value,
                "final": stroke.final.value if stroke.final else "undone",
                "asked": asked and asked.value,
                "exposure": attempt.exposure,
            }


def _goal_rows(person: ParticipantFolder) -> Iterator[Row]:
    for attempt in person.attempts:
        for number, goal in enumerate(attempt.goals, 1):
            yield {
                **attempt_of(attempt),
                "goal": number,
                **asdict(goal),
                "exposure": attempt.exposure,
            }


def _answer_rows(person: ParticipantFolder) -> Iterator[Row]:
    for answers in person.answers:
        questionnaire = person.first.protocol.questionnaires[answers.step.task]
        for item, question, answer in questionnaire.items(answers.values):
            row = partial(_form_row, answers.step, person, item=item, question=question.text)
            if isinstance(answer, tuple):
                yield from (row(answer=rank, ranked=each) for rank, each in enumerate(answer, 1))
            elif isinstance(question, TextQuestion | NumberQuestion):
                yield row(answer=personal(answer, person))
            else:
                yield row(answer=answer)


def _score_rows(person: ParticipantFolder) -> Iterator[Row]:
    for answers in person.answers:
        score = person.first.protocol.questionnaires[answers.step.task].scored(answers.values)
        if score is not None:
            yield _form_row(answers.step, person, score=score)


def _form_row(step: Step, person: ParticipantFolder, **cells: object) -> Row:
    return {
        "condition": step.condition,
        "questionnaire": step.task,
        **cells,
        "step": step.number,
        "after_task": step.about,
        "counts": not step.practice,
        **_design_of(step, person),
    }


def _design_of(step: Step, person: ParticipantFolder) -> Row:
    """A step's place in the person's order of conditions and, with several factors, its levels."""
    protocol = person.first.protocol
    order = conditions_for(protocol, person.first.order)
    row: Row = {"place": order.index(step.condition) + 1 if step.condition in order else None}
    if len(protocol.all_factors) > 1:
        levels = protocol.levels.get(step.condition or "", {})
        row |= {f"factor_{name}": levels.get(name) for name in protocol.all_factors}
    return row


def _amendment_rows(amendments: Sequence[Amendment], person: ParticipantFolder) -> Iterator[Row]:
    for setting, before, after, people in amendments:
        if person.id in people:
            yield {
                "setting": setting,
                "before": personal(before, person),
                "after": personal(after, person),
            }
