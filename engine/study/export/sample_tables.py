"""The tables that come from a study's recordings: samples, gaze measures and browsing."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...eyes.browsing.hover import PenRests
from ...eyes.browsing.states import StateChange
from ...eyes.gaze.measures import COLUMNS, measure
from ...files.tables import write_table
from ...numeric.geometry import Point
from ...numeric.samples import Samples
from ..attempt import Attempt
from ..folder import ParticipantFolder
from ..samples import TrialSamples
from ..scenes.canvas import layout_of
from .numbers import lines_of
from .tidy import ATTEMPT, OWNER, attempt_of, owner_of

_EYE = ("x_px", "y_px", "valid", "pupil_mm")
_EYES = tuple(f"{eye}_{name}" for eye in ("left", "right") for name in _EYE)
_SAMPLE = ("recording", "stream", "phase", "t_s", "x_px", "y_px", "pressure", *_EYES)
_MEASURED = COLUMNS | {"browsing": ("t_s", "change", "state", "suggestion", "products", "reason")}
_BASIS = ("exposure", "measured_by")


class SampleTables:
    """Writes the sample tables one participant at a time, to keep memory small."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._rows: dict[str, list[Sequence[object]]] = {name: [] for name in _MEASURED}
        write_table(folder / "samples.csv", OWNER + _SAMPLE, [])

    def add(self, person: ParticipantFolder, recordings: Mapping[str, TrialSamples]) -> None:
        """Writes a participant's samples, and keeps their measures for `finish`."""
        owner = tuple(owner_of(person).values())
        with (self._folder / "samples.csv").open("a", encoding="utf-8", newline="") as file:
            for attempt in person.attempts:
                if samples := recordings.get(attempt.recording):
                    file.writelines(_sample_lines(",".join((*owner, attempt.recording)), samples))
                    key = *owner, *attempt_of(attempt).values()
                    basis = attempt.exposure, "gaze" if len(samples.gaze) else "hover"
                    for name, rows in _measured(attempt, samples).items():
                        self._rows[name].extend((*key, *row, *basis) for row in rows)

    def finish(self) -> None:
        """Writes the tables of measures."""
        for name, rows in self._rows.items():
            if not rows and name not in COLUMNS:
                continue
            write_table(
                self._folder / f"{name}.csv", OWNER + ATTEMPT + _MEASURED[name] + _BASIS, rows
            )


def _sample_lines(key: str, samples: TrialSamples) -> Iterator[str]:
    pen = [np.array(samples.phases), *samples.pen.T, samples.pressures]
    no_eyes = "," * len(_EYES) + "\r\n"
    yield lines_of(pen, separator=",", missing="", start=f"{key},pen,", end=no_eyes)
    gaze = [*samples.gaze.T, np.full(len(samples.gaze), None)]
    for x, y, pupil_mm in () if samples.eyes is None else samples.eyes.transpose(1, 2, 0):
        gaze += [x, y, np.isfinite(x).astype(int), pupil_mm]
    end = no_eyes if samples.eyes is None else "\r\n"
    yield lines_of(gaze, separator=",", missing="", start=f"{key},gaze,,", end=end)


def _measured(attempt: Attempt, samples: TrialSamples) -> dict[str, list[Any]]:
    """An attempt's rows of each table. With no gaze, regions are measured from the hovering pen."""
    rows: dict[str, list[Any]] = {"browsing": list(_browsing_rows(samples))}
    # Version 1 stored no layouts of the canvas, so there the scene is taken as it began.
    layouts = attempt.layouts or [(0.0, layout_of(samples.header.objects))]
    if len(samples.gaze):
        return rows | measure(samples.gaze, attempt.screen, layouts)._asdict()
    if len(rests := _pen_rests(attempt, samples)):
        rows["regions"] = measure(rests, attempt.screen, layouts).regions
    return rows


def _pen_rests(attempt: Attempt, samples: TrialSamples) -> Samples:
    """The places where the hovering pen rested, as the catalog page takes them for gaze."""
    rests, found = PenRests(), list[tuple[float, Point]]()
    for (t, x, y), phase in zip(samples.pen.tolist(), samples.phases, strict=True):
        if phase == "hover":
            found += rests.samples_before(t)
            rests.move(t, (x, y), attempt.screen.px_per_deg)
    found += rests.samples_before(attempt.duration_s)
    return np.array([(t, *point) for t, point in found])


def _browsing_rows(samples: TrialSamples) -> Iterator[tuple[object, ...]]:
    """A row for each change, with the state and the suggestion in force from then on."""
    state, suggestion = None, ("none", "", "")
    for change in samples.changes:
        if isinstance(change, StateChange):
            state = change.state
        else:
            suggestion = change.kind, "; ".join(change.items), change.reason
        yield (
            change.t,
            "state" if isinstance(change, StateChange) else "suggestion",
            state,
            *suggestion,
        )
