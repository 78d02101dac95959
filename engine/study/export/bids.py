"""A study as a BIDS data set: events, and recordings of eyes and pen, one run for each sitting."""

import csv
import gzip
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np

from ...files.tables import cell
from ...numeric.samples import Floats
from ...screen import Screen
from ..attempt import MEASURES, Attempt
from ..folder import ParticipantFolder, label_of
from ..journal import Journal, Sitting
from ..samples import TrialSamples
from ..schema import instruction_of
from .anonymity import personal
from .numbers import flags, lines_of
from .tidy import Row, participant_rows, trial_rows

BIDS_VERSION = "1.11.1"

_MISSING = "n/a"
_GAP_PERIODS = 1.5
_SHORTEST_PERIOD_S = 1 / 2000
"""The period of the fastest devices. A pen's samples may come in bursts that seem faster."""
_SIMULATED = "All participants are simulated. No person was recorded."
_ANONYMISED = "Participants have random codes, and typed answers are left out."
_COLUMNS = {
    "source": "simulated, or recorded from a person",
    "protocol": "The name of the gazepen protocol",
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
    "final_accuracy_deg": "The mean offset of gaze in the validation after the last trial",
    "conditions": "The conditions that were met, in order",
    "recording": "The file that `gazepen replay` plays",
    "step": "The trial's place in the participant's plan, from 1",
    "block": "The place of the trial's block in the protocol, from 1",
    "condition": "The name of the protocol's condition",
    "trial_type": "The name of the protocol's trial",
    "scale": "The name of the path's length",
    "repeat": "From 1, or 0 for practice",
    "verdict": "done, timed-out, missed, gaze-lost, interrupted, or cut-short by a crash",
    "counts": "1 if this attempt stands as the trial's result, and is no practice",
    "path_mm": "From the start point to the end point, as shown",
    "choice": "What was picked",
    "exposure": "1 the first time that this step was shown, 2 the second, and so on",
    "seen_again": "Trials that count although they were not a first exposure",
    "devices": "What touched the screen, where the system said: pen, finger or mouse",
    "shown_scale": "The scene's size as a share of the protocol's; for a person, the least",
    "simulated_model": "1 if a model file that was fitted to simulated people read the strokes",
    **{name: measure.description for name, measure in MEASURES.items()},
}
_FLAGS = ("valid", "contact")
_TIME = {"Description": "Time of the sample", "Units": "s", "Origin": "Sitting start"}
_GAZE = {
    "timestamp": _TIME,
    "x_coordinate": {"Description": "Gaze from the left edge", "Units": "pixel"},
    "y_coordinate": {"Description": "Gaze from the top edge", "Units": "pixel"},
}
_EYE = {
    **_GAZE,
    "pupil_size": {"Description": "Pupil diameter", "Units": "mm"},
    "valid": {"Description": "1 if the tracker saw this eye, 0 if it did not"},
}
_PEN = {
    "timestamp": _TIME,
    "x": {"Description": "The pen's tip from the left edge", "Units": "pixel"},
    "y": {"Description": "The pen's tip from the top edge", "Units": "pixel"},
    "contact": {"Description": "1 while the pen touches the page, 0 while it hovers"},
    "pressure": {"Description": "From 0 to 1, if the pen reports it"},
}


def write_description(people: Sequence[ParticipantFolder], root: Path) -> None:
    """Creates a data set's folder, with its description and its table of participants."""
    root.mkdir()
    _describe(people[0], root)
    rows = [
        {"participant_id": label_of(person.id), "source": person.first.source, **row}
        for person in people
        for row in participant_rows(person)
    ]
    _write_table(root / "participants", rows, {})


def write_runs(
    person: ParticipantFolder, recordings: Mapping[str, TrialSamples], root: Path
) -> None:
    """Writes a participant's events and recordings, as one BIDS run after another."""
    folder = root / label_of(person.id) / "beh"
    for number, (journal, attempts) in enumerate(_runs(person), 1):
        folder.mkdir(parents=True, exist_ok=True)
        stem = folder / f"{label_of(person.id)}_task-{_task(journal.sitting)}_run-{number}"
        _write_events(Path(f"{stem}_events"), journal.sitting, attempts)
        found = (each for each in attempts if each.recording in recordings)
        _write_recordings(
            stem, journal, [(each.start_s, recordings[each.recording]) for each in found]
        )


def evenly_sampled(rows: Floats) -> Floats:
    """The rows, whose first column is time, with rows of NaN filling each gap.

    BIDS takes a recording to be continuous.
    """
    times = rows[:, 0]
    steps = np.diff(times)
    usual_s = max(np.median(steps[steps > 0]), _SHORTEST_PERIOD_S)
    period_s = max(steps[steps < _GAP_PERIODS * usual_s].mean(), _SHORTEST_PERIOD_S)
    slots = np.where(steps < _GAP_PERIODS * usual_s, 1, np.rint(steps / period_s))
    places = np.concatenate([[0], np.cumsum(slots)]).astype(int)
    even = np.full((places[-1] + 1, rows.shape[1]), np.nan)
    even[:, 0] = np.interp(np.arange(len(even)), places, times)
    even[places] = rows
    return even


def _runs(person: ParticipantFolder) -> Iterator[tuple[Journal, list[Attempt]]]:
    """Groups attempts into runs, split where the screen changes or a crash restarts the clock."""
    for journal in person.journals:
        for _, attempts in groupby(
            journal.attempts, lambda a: (a.screen, a.verdict == "cut-short")
        ):
            yield journal, list(attempts)


def _task(sitting: Sitting) -> str:
    return re.sub("[^A-Za-z0-9]", "", sitting.protocol.name) or "study"


def _describe(person: ParticipantFolder, root: Path) -> None:
    sitting = person.first
    name = f"gazepen {sitting.protocol.name} study, {sitting.source}"
    description = {
        "Name": name,
        "BIDSVersion": BIDS_VERSION,
        "DatasetType": "raw",
        "GeneratedBy": [{"Name": "gazepen", "Version": sitting.software}],
    }
    _write_json(root / "dataset_description", description)
    consent = personal(f"Consent was to this: {sitting.protocol.purpose}", person) or _ANONYMISED
    about = _SIMULATED if sitting.simulated else consent
    layout = (
        "Each run is one sitting, with times from its start. Gaze and the pen are stored during "
        "trials only, and are n/a between them and where they were lost. The screen is the "
        "study's window."
    )
    (root / "README").write_text(f"{name}\n\n{about}\n\n{layout}\n", encoding="utf-8")


def _write_events(stem: Path, sitting: Sitting, attempts: Sequence[Attempt]) -> None:
    events = []
    for attempt, row in zip(attempts, trial_rows(attempts), strict=True):
        timing = {"onset": attempt.start_s, "duration": attempt.duration_s}
        events.append({**timing, "trial_type": row.pop("task"), "source": sitting.source, **row})
    tasks = sorted({attempt.step.task for attempt in attempts})
    said = {task: instruction_of(sitting.protocol.trials[task].instruction) for task in tasks}
    metadata = {
        "TaskName": _task(sitting),
        "Instructions": " ".join(f"{task}: {said[task].text}" for task in tasks),
        "StimulusPresentation": _presentation(attempts[0].screen, sitting.software),
    }
    _write_table(stem, events, metadata)


def _presentation(screen: Screen, software: str) -> Row:
    size_px = [screen.width_px, screen.height_px]
    return {
        "ScreenDistance": screen.distance_mm / 1000,
        "ScreenOrigin": ["top", "left"],
        "ScreenResolution": size_px,
        "ScreenSize": [cell(pixels / screen.px_per_mm / 1000) for pixels in size_px],
        "SoftwareName": "gazepen",
        "SoftwareVersion": software,
    }


def _write_recordings(
    stem: Path, journal: Journal, trials: Sequence[tuple[float, TrialSamples]]
) -> None:
    """Writes a run's pen and gaze. Each trial comes with its start on the sitting's clock."""

    def joined(rows_of: Callable[[TrialSamples], Floats], columns: Row) -> Floats:
        pieces = [np.empty((0, len(columns)))]
        for start_s, samples in trials:
            pieces.append(rows_of(samples).copy())
            pieces[-1][:, 0] += start_s
        return np.concatenate(pieces)

    sitting = journal.sitting
    about = {"TaskName": _task(sitting)}
    tracking: Row = about | {"PhysioType": "eyetrack", "SampleCoordinateSystem": "gaze-on-screen"}
    measured = [each.accuracy_deg for each in journal.validations_in_force]
    if errors := [error for error in measured if error is not None]:
        tracking |= {"CalibrationCount": len(errors), "AverageCalibrationError": np.mean(errors)}
    combined = tracking | {"RecordedEye": "cyclopean"}
    streams: dict[str, tuple[Callable[[TrialSamples], Floats], Row, str, Row]] = {
        "eye1": (attrgetter("gaze"), _GAZE, "Both eyes combined", combined),
        "pen": (_pen_rows, _PEN, "The pen", about),
    }
    if any(samples.eyes is not None for _, samples in trials):
        for side, eye in enumerate(("left", "right")):
            fields = tracking | {"RecordedEye": eye}
            streams[f"eye{side + 2}"] = partial(_eye_rows, side), _EYE, f"The {eye} eye", fields
    for label, (rows_of, columns, what, fields) in streams.items():
        rows = joined(rows_of, columns)
        if len(np.unique(rows[:, 0])) > 1:
            sidecar = {"Description": f"{what}, {sitting.source}", **fields}
            _write_physio(Path(f"{stem}_recording-{label}_physio"), rows, columns, sidecar)


def _pen_rows(samples: TrialSamples) -> Floats:
    rows = np.column_stack([samples.pen, samples.contact, samples.pressures])
    return rows[[phase != "cancel" for phase in samples.phases]]


def _eye_rows(side: int, samples: TrialSamples) -> Floats:
    eye = np.full((len(samples.gaze), 3), np.nan) if samples.eyes is None else samples.eyes[:, side]
    return np.column_stack([samples.gaze[:, 0], eye, np.isfinite(eye[:, 0])])


def _write_physio(stem: Path, rows: Floats, columns: Row, sidecar: Row) -> None:
    even = evenly_sampled(rows)
    timing = {
        "SamplingFrequency": cell((len(even) - 1) / np.ptp(even[:, 0])),
        "StartTime": cell(even[0, 0]),
    }
    _write_json(stem, {**sidecar, **timing, "Columns": list(columns), **columns})
    named = zip(columns, even.T, strict=True)
    cells = [flags(values) if name in _FLAGS else values for name, values in named]
    text = lines_of(cells, separator="\t", missing=_MISSING)
    # A time in the archive's header would say when the data was handled.
    stem.with_suffix(".tsv.gz").write_bytes(gzip.compress(text.encode(), 4, mtime=0))


def _write_table(stem: Path, rows: Sequence[Row], metadata: Row) -> None:
    """Writes a table, and a sidecar that describes its columns."""
    columns = {name: {"Description": _COLUMNS[name]} for name in rows[0] if name in _COLUMNS}
    _write_json(stem, {**metadata, **columns})
    with stem.with_suffix(".tsv").open("x", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(rows[0])
        writer.writerows(_cells(row.values()) for row in rows)


def _cells(values: Iterable[Any]) -> list[object]:
    return [_MISSING if value is None else cell(value) for value in values]


def _write_json(stem: Path, fields: Row) -> None:
    stem.with_suffix(".json").write_text(json.dumps(fields, indent=2) + "\n", encoding="utf-8")
