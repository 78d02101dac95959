"""A study as a BIDS data set: events and eye-tracking recordings, one run for each sitting."""

import csv
import gzip
import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from ..numeric.samples import NO_SAMPLES, Samples
from ..screen import Screen
from .folder import Session, label_of
from .journal import Attempt, Calibration, Journal, Sitting
from .recordings import read_recording
from .tidy import Row, participant_rows, plain, trial_row

BIDS_VERSION = "1.11.1"

_MISSING = "n/a"
_GAP_PERIODS = 1.5
_SIMULATED = "All participants are simulated. No person was recorded."
_COLUMNS = {
    "source": "simulated, or recorded from a person",
    "protocol": "The kind of gazepen protocol",
    "seed": "Shuffles the trials",
    "order": "The row of the Latin square that counterbalances conditions and products",
    "sittings": "How often the study was started or resumed",
    "finished": "1 if the protocol was completed",
    "trials": "Trials that count",
    "set_aside": "Attempts that do not count, practice apart",
    "valid_share": "The share of the time with valid gaze, from 0 to 1",
    "gaze_hz": "The tracker's sampling rate",
    "accuracy_deg": "The mean offset of gaze in validation",
    "precision_deg": "The root mean square step between samples in validation",
    "recording": "The file that `gazepen replay` plays",
    "step": "The trial's place in the participant's plan, from 1",
    "condition": "How the meaning of a stroke was settled: button, prediction or overlay",
    "trial_type": "The pen task or the browsing state that was asked for",
    "scale": "The name of the path's length",
    "repeat": "From 1, or 0 for practice",
    "verdict": "done, timed-out, missed, gaze-lost or interrupted",
    "counts": "1 if evaluation uses this attempt",
    "path_mm": "From the start point to the end point, as shown",
    "errors": "Strokes that did something other than the task",
    "false_commands": "Errors that moved, resized or scrolled something",
    "corrections": "Taps on chips, and undos",
    "mode_switches": "Changes of the mode button",
    "choice": "The product that was picked",
}


def write_bids(sessions: Sequence[Session], root: Path, advance: Callable[[], object]) -> None:
    """`advance` is called once for each session."""
    root.mkdir()
    _describe(sessions[0].first, root)
    people = [
        {"participant_id": label_of(session.id), "source": session.first.source, **row}
        for session in sessions
        for row in participant_rows(session)
    ]
    _write_table(root / "participants", people, {})
    for session in sessions:
        folder = root / label_of(session.id) / "beh"
        for number, (journal, attempts) in enumerate(_runs(session), 1):
            folder.mkdir(parents=True, exist_ok=True)
            name = f"{label_of(session.id)}_task-{_task(journal.sitting)}_run-{number}"
            _write_events(folder / f"{name}_events", journal.sitting, attempts)
            gaze = _gaze_of(session, attempts)
            if len(np.unique(gaze[:, 0])) > 1:
                _write_gaze(folder / f"{name}_recording-eye1_physio", journal, gaze)
        advance()


def evenly_sampled(gaze: Samples) -> Samples:
    """With lost samples filling each gap, since BIDS takes a recording to be continuous."""
    times = gaze[:, 0]
    steps = np.diff(times)
    usual_s = np.median(steps[steps > 0])
    period_s = steps[steps < _GAP_PERIODS * usual_s].mean()
    slots = np.where(steps < _GAP_PERIODS * usual_s, 1, np.rint(steps / period_s))
    places = np.concatenate([[0], np.cumsum(slots)]).astype(int)
    even = np.full((places[-1] + 1, 3), np.nan)
    even[:, 0] = np.interp(np.arange(len(even)), places, times)
    even[places] = gaze
    return even


def _runs(session: Session) -> Iterator[tuple[Journal, list[Attempt]]]:
    """A run has one screen, so resizing the window starts another."""
    for journal in session.journals:
        for _, attempts in groupby(journal.attempts, lambda attempt: attempt.screen):
            yield journal, list(attempts)


def _task(sitting: Sitting) -> str:
    return sitting.protocol.kind.replace("-", "")


def _describe(sitting: Sitting, root: Path) -> None:
    name = f"gazepen {sitting.protocol.kind} study, {sitting.source}"
    description = {
        "Name": name,
        "BIDSVersion": BIDS_VERSION,
        "DatasetType": "raw",
        "GeneratedBy": [{"Name": "gazepen", "Version": sitting.software}],
    }
    _write_json(root / "dataset_description", description)
    about = _SIMULATED if sitting.simulated else f"Consent was to this: {sitting.protocol.purpose}"
    layout = (
        "Each run is one sitting, with times from its start. Gaze is stored during trials only, "
        "and is n/a between them and where the eyes were lost. The screen is the study's window."
    )
    (root / "README").write_text(f"{name}\n\n{about}\n\n{layout}\n", encoding="utf-8")


def _write_events(stem: Path, sitting: Sitting, attempts: Sequence[Attempt]) -> None:
    events = []
    for attempt in attempts:
        row = trial_row(attempt)
        timing = {"onset": attempt.start_s, "duration": attempt.duration_s}
        events.append({**timing, "trial_type": row.pop("task"), "source": sitting.source, **row})
    messages = sitting.protocol.messages
    tasks = sorted({attempt.step.task for attempt in attempts})
    metadata = {
        "TaskName": _task(sitting),
        "Instructions": " ".join(f"{task}: {messages.named(task).text}" for task in tasks),
        "StimulusPresentation": _presentation(attempts[0].screen, sitting.software),
    }
    _write_table(stem, events, metadata)


def _presentation(screen: Screen, software: str) -> Row:
    size_px = [screen.width_px, screen.height_px]
    return {
        "ScreenDistance": screen.distance_mm / 1000,
        "ScreenOrigin": ["top", "left"],
        "ScreenResolution": size_px,
        "ScreenSize": [plain(pixels / screen.px_per_mm / 1000) for pixels in size_px],
        "SoftwareName": "gazepen",
        "SoftwareVersion": software,
    }


def _gaze_of(session: Session, attempts: Sequence[Attempt]) -> Samples:
    """On the sitting's clock."""
    pieces = [NO_SAMPLES]
    for attempt in attempts:
        if recording := read_recording(session.recording(attempt)):
            pieces.append(recording.gaze + np.array([attempt.start_s, 0, 0]))
    return np.concatenate(pieces)


def _write_gaze(stem: Path, journal: Journal, gaze: Samples) -> None:
    even = evenly_sampled(gaze)
    sidecar = {
        "Description": f"Gaze of both eyes combined, {journal.sitting.source}",
        "TaskName": _task(journal.sitting),
        "PhysioType": "eyetrack",
        "RecordedEye": "cyclopean",
        "SampleCoordinateSystem": "gaze-on-screen",
        "SamplingFrequency": plain((len(even) - 1) / np.ptp(even[:, 0])),
        "StartTime": plain(even[0, 0]),
        "Columns": ["timestamp", "x_coordinate", "y_coordinate"],
        "timestamp": {"Description": "Time of the sample", "Units": "s", "Origin": "Sitting start"},
        "x_coordinate": {"Description": "Gaze from the left edge", "Units": "pixel"},
        "y_coordinate": {"Description": "Gaze from the top edge", "Units": "pixel"},
    }
    calibrations = [entry for entry in journal.entries if isinstance(entry, Calibration)]
    if errors := [each.accuracy_deg for each in calibrations if each.accuracy_deg is not None]:
        sidecar.update(CalibrationCount=len(errors), AverageCalibrationError=np.mean(errors))
    _write_json(stem, sidecar)
    lines = (
        f"{t:.6f}\t{_MISSING}\t{_MISSING}\n" if math.isnan(x) else f"{t:.6f}\t{x}\t{y}\n"
        for t, x, y in even.tolist()
    )
    # A time in the archive's header would say when the data was handled.
    stem.with_suffix(".tsv.gz").write_bytes(gzip.compress("".join(lines).encode(), 6, mtime=0))


def _write_table(stem: Path, rows: Sequence[Row], metadata: Row) -> None:
    """With a sidecar that describes its columns."""
    columns = {name: {"Description": _COLUMNS[name]} for name in rows[0] if name in _COLUMNS}
    _write_json(stem, {**metadata, **columns})
    with stem.with_suffix(".tsv").open("x", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(rows[0])
        writer.writerows(_cells(row.values()) for row in rows)


def _cells(values: Iterable[Any]) -> list[object]:
    return [_MISSING if value is None else plain(value) for value in values]


def _write_json(stem: Path, fields: Row) -> None:
    stem.with_suffix(".json").write_text(json.dumps(fields, indent=2) + "\n", encoding="utf-8")
