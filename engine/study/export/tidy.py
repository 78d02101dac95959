"""A study's journals as tidy CSV tables, with practice and set-aside attempts too."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from ...files.tables import write_table
from ..attempt import MEASURES, Attempt, Step
from ..dataset import participant_of
from ..folder import ParticipantFolder, label_of

Row = dict[str, Any]

_ALWAYS_MEASURED = ("errors", "false_commands", "corrections", "mode_switches")
OWNER = ("source", "participant")


def write_journal_tables(people: Sequence[ParticipantFolder], folder: Path) -> None:
    """A table with no rows is not written."""
    tables = {
        "participants": participant_rows,
        "calibrations": _validation_rows,
        "trials": _trial_rows,
        "strokes": _stroke_rows,
        "answers": _answer_rows,
        "scores": _score_rows,
    }
    for name, rows_of in tables.items():
        if rows := [owner_of(person) | row for person in people for row in rows_of(person)]:
            columns = list(dict.fromkeys(column for row in rows for column in row))
            write_table(folder / f"{name}.csv", columns, (map(row.get, columns) for row in rows))


def participant_rows(person: ParticipantFolder) -> Iterator[Row]:
    first, participant = person.first, participant_of(person)
    yield {
        "protocol": first.protocol.name,
        "seed": first.seed,
        "order": first.order,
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
    }


def trial_rows(attempts: Sequence[Attempt]) -> Iterator[Row]:
    """Each has every measure that any of them has."""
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
        }


def _whole(value: float | None) -> float | None:
    """A count is written without a decimal point."""
    return int(value) if value is not None and float(value).is_integer() else value


def owner_of(person: ParticipantFolder) -> Row:
    return dict(zip(OWNER, (person.first.source, label_of(person.id)), strict=True))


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
                "tracker": sitting.tracker,
                "software": sitting.software,
                "model": f"sha256:{sitting.files.get(named or '', sitting.model)}",
            }


def _stroke_rows(person: ParticipantFolder) -> Iterator[Row]:
    for attempt in person.attempts:
        for number, stroke in enumerate(attempt.strokes, 1):
            yield {
                "recording": attempt.recording,
                "stroke": number,
                "start_s": stroke.start_s,
                "end_s": stroke.end_s,
                "task": attempt.step.task,
                "outcome": stroke.outcome.value,
                "final": stroke.final.value if stroke.final else "undone",
                "asked": attempt.intent and attempt.intent.value,
            }


def _answer_rows(person: ParticipantFolder) -> Iterator[Row]:
    for answers in person.answers:
        questionnaire = person.first.protocol.questionnaires[answers.step.task]
        for item, question, answer in questionnaire.items(answers.values):
            yield _form_row(answers.step, item=item, question=question.text, answer=answer)


def _score_rows(person: ParticipantFolder) -> Iterator[Row]:
    for answers in person.answers:
        score = person.first.protocol.questionnaires[answers.step.task].scored(answers.values)
        if score is not None:
            yield _form_row(answers.step, score=score)


def _form_row(step: Step, **cells: object) -> Row:
    return {
        "condition": step.condition,
        "questionnaire": step.task,
        **cells,
        "step": step.number,
        "after_task": step.about,
        "counts": not step.practice,
    }
