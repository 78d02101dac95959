"""The tables that come from a study's recordings: samples, fixations, saccades and regions."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...eyes.gaze.measures import COLUMNS, measure
from ...files.tables import write_table
from ..attempt import Attempt
from ..folder import ParticipantFolder
from ..samples import TrialSamples
from ..scenes.canvas import layout_of
from .numbers import lines_of
from .tidy import OWNER, owner_of

_EYE = ("x_px", "y_px", "valid", "pupil_mm")
_EYES = tuple(f"{eye}_{name}" for eye in ("left", "right") for name in _EYE)
_SAMPLE = ("recording", "stream", "phase", "t_s", "x_px", "y_px", "pressure", *_EYES)
_TRIAL = ("recording", "condition", "task", "counts")


class SampleTables:
    """Takes one participant's recordings at a time, so that a study need not fit in memory."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._gaze_rows: dict[str, list[Sequence[object]]] = {name: [] for name in COLUMNS}
        write_table(folder / "samples.csv", OWNER + _SAMPLE, [])

    def add(self, person: ParticipantFolder, recordings: Mapping[str, TrialSamples]) -> None:
        owner = tuple(owner_of(person).values())
        with (self._folder / "samples.csv").open("a", encoding="utf-8", newline="") as file:
            for attempt in person.attempts:
                if samples := recordings.get(attempt.recording):
                    file.writelines(_sample_lines(",".join((*owner, attempt.recording)), samples))
                    step = attempt.step
                    key = *owner, attempt.recording, step.condition, step.task, attempt.counts
                    for name, rows in _gaze_measures(attempt, samples).items():
                        self._gaze_rows[name].extend((*key, *row) for row in rows)

    def finish(self) -> None:
        for name, rows in self._gaze_rows.items():
            write_table(self._folder / f"{name}.csv", OWNER + _TRIAL + COLUMNS[name], rows)


def _sample_lines(key: str, samples: TrialSamples) -> Iterator[str]:
    pen = [np.array(samples.phases), *samples.pen.T, samples.pressures]
    no_eyes = "," * len(_EYES) + "\r\n"
    yield lines_of(pen, separator=",", missing="", start=f"{key},pen,", end=no_eyes)
    gaze = [*samples.gaze.T, np.full(len(samples.gaze), None)]
    for x, y, pupil_mm in () if samples.eyes is None else samples.eyes.transpose(1, 2, 0):
        gaze += [x, y, np.isfinite(x).astype(int), pupil_mm]
    end = no_eyes if samples.eyes is None else "\r\n"
    yield lines_of(gaze, separator=",", missing="", start=f"{key},gaze,,", end=end)


def _gaze_measures(attempt: Attempt, samples: TrialSamples) -> dict[str, list[Any]]:
    """Version 1 stored no layouts of the canvas, so there the scene is taken as it began."""
    if not len(samples.gaze):
        return {}
    layouts = attempt.layouts or [(0.0, layout_of(samples.header.objects))]
    return measure(samples.gaze, attempt.screen, layouts)._asdict()
