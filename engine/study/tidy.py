"""A study as tidy CSV tables. They hold everything: practice and set-aside attempts too."""

import csv
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from .dataset import participant_of
from .folder import Session, label_of
from .journal import Attempt, Calibration
from .protocol import Compare
from .questionnaires import score
from .recordings import read_recording

Row = dict[str, Any]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_DECIMALS = 6


def write_tables(sessions: Sequence[Session], folder: Path, advance: Callable[[], object]) -> None:
    """A table with no rows is not written. `advance` is called once for each session."""
    tables = {
        "participants": participant_rows,
        "calibrations": _calibration_rows,
        "trials": _trial_rows,
        "strokes": _stroke_rows,
        "answers": _answer_rows,
        "scores": _score_rows,
    }
    for name, rows_of in tables.items():
        rows = [{**_owner(session), **row} for session in sessions for row in rows_of(session)]
        if rows:
            cells = ([plain(value) for value in row.values()] for row in rows)
            _write(folder / f"{name}.csv", list(rows[0]), cells)
    columns = [*_owner(sessions[0]), "recording", "stream", "phase", "t_s", "x_px", "y_px"]
    _write(folder / "samples.csv", columns, _sample_cells(sessions, advance))


def plain(value: object) -> object:
    """A cell that every spreadsheet reads as it is meant."""
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, float):
        return round(value, _DECIMALS)
    if isinstance(value, str) and value.startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value


def participant_rows(session: Session) -> Iterator[Row]:
    first, participant = session.first, participant_of(session)
    yield {
        "protocol": first.protocol.kind,
        "seed": first.seed,
        "order": first.order,
        "sittings": len(session.journals),
        "finished": participant.finished,
        "trials": participant.trials,
        "set_aside": participant.repeated,
        "valid_share": participant.valid_share,
        "gaze_hz": participant.gaze_hz,
        "accuracy_deg": participant.accuracy_deg,
        "precision_deg": participant.precision_deg,
    }


def trial_row(attempt: Attempt) -> Row:
    step = attempt.step
    return {
        "recording": attempt.recording,
        "step": step.number,
        "condition": step.condition,
        "task": step.task,
        "scale": step.scale or None,
        "repeat": step.repeat,
        "verdict": attempt.verdict,
        "counts": attempt.counts,
        "path_mm": attempt.path_mm,
        "valid_share": attempt.valid_share,
        "errors": attempt.errors,
        "false_commands": attempt.false_commands,
        "corrections": attempt.corrections,
        "mode_switches": attempt.mode_switches,
        "choice": attempt.choice,
    }


def _owner(session: Session) -> Row:
    return {"source": session.first.source, "participant": label_of(session.id)}


def _calibration_rows(session: Session) -> Iterator[Row]:
    for number, journal in enumerate(session.journals, 1):
        for entry in journal.entries:
            if isinstance(entry, Calibration):
                yield {"sitting": number, **asdict(entry)}


def _trial_rows(session: Session) -> Iterator[Row]:
    for number, journal in enumerate(session.journals, 1):
        sitting = journal.sitting
        for attempt in journal.attempts:
            yield {
                **trial_row(attempt),
                "sitting": number,
                "start_s": attempt.start_s,
                "duration_s": attempt.duration_s,
                **vars(attempt.screen),
                "tracker": sitting.tracker,
                "software": sitting.software,
                "model": f"sha256:{sitting.model}",
            }


def _stroke_rows(session: Session) -> Iterator[Row]:
    for attempt in session.attempts:
        for number, stroke in enumerate(attempt.strokes, 1):
            yield {
                "recording": attempt.recording,
                "stroke": number,
                "start_s": stroke.start_s,
                "end_s": stroke.end_s,
                "task": attempt.step.task,
                "outcome": stroke.outcome.value,
                "final": stroke.final.value if stroke.final else "undone",
            }


def _answer_rows(session: Session) -> Iterator[Row]:
    protocol = session.first.protocol
    if not isinstance(protocol, Compare):
        return
    for answers in session.answers:
        items = protocol.questionnaire(answers.step.task)
        for number, (item, value) in enumerate(zip(items, answers.values, strict=False), 1):
            yield {
                "condition": answers.step.condition,
                "questionnaire": answers.step.task,
                "item": number,
                "question": item.text,
                "answer": value,
            }


def _score_rows(session: Session) -> Iterator[Row]:
    for answers in session.answers:
        yield {
            "condition": answers.step.condition,
            "questionnaire": answers.step.task,
            "score": score(answers.step.task, answers.values),
        }


def _sample_cells(
    sessions: Sequence[Session], advance: Callable[[], object]
) -> Iterator[Sequence[object]]:
    for session in sessions:
        owner = _owner(session).values()
        for attempt in session.attempts:
            if recording := read_recording(session.recording(attempt)):
                streams = (
                    ("pen", recording.phases, recording.pen),
                    ("gaze", repeat(None), recording.gaze),
                )
                for stream, phases, samples in streams:
                    for phase, (t, x, y) in zip(phases, samples.tolist(), strict=False):
                        point = (None, None) if math.isnan(x) else (x, y)
                        yield *owner, attempt.recording, stream, phase, t, *point
        advance()


def _write(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    # The byte order mark tells spreadsheets that this is UTF-8.
    with path.open("x", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows(rows)
