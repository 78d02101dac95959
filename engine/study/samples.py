"""A trial's recording as arrays of samples."""

import logging
import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..eyes.browsing.adaptation import Adaptation
from ..eyes.browsing.states import StateChange
from ..eyes.gaze.cleaning import clean_samples
from ..numeric.samples import Floats, Samples, between, bounds_of
from ..pen.prediction.stroke import GAZE_LEAD_IN_S, PastStroke, Stroke
from ..pen.strokes.memory import RECENT_STROKES
from ..workspace.events import Adapted, Eye, Gaze, Pen, Phase
from ..workspace.script.files import read_script
from ..workspace.script.header import Header
from .attempt import StrokeRecord

_LOST = (math.nan, math.nan)
_NO_EYES = (math.nan,) * 6

log = logging.getLogger(__name__)


class TrialSamples(NamedTuple):
    """The pen and the gaze of one attempt, in seconds from its start and in window pixels."""

    header: Header
    pen: Samples
    """Rows of time, x and y."""
    phases: list[Phase]
    """The phase of each row of `pen`."""
    pressures: Floats
    """The pressure of each row of `pen`, from 0 to 1, or NaN if the pen reports none."""
    gaze: Samples
    """Rows of time, x and y, with NaN where the eyes were lost."""
    eyes: Floats | None
    """For each row of `gaze`, the left eye's and the right's x, y and pupil diameter in mm, or NaN.

    It is None if the tracker did not tell the eyes apart.
    """
    changes: list[StateChange | Adaptation]
    """Each browsing state that a catalog page estimated, and each suggestion that it made."""

    @property
    def contact(self) -> list[bool]:
        """For each row of `pen`, whether it was touching the page."""
        return [phase in ("down", "move", "up") for phase in self.phases]

    def strokes(self, records: Iterable[StrokeRecord]) -> Iterator[tuple[StrokeRecord, Stroke]]:
        """Yields each record with its `Stroke`, as the predictor saw it.

        It stops early if the recording was cut short.
        """
        touching = self.pen[self.contact]
        recent: list[PastStroke] = []
        for record in records:
            pen = between(touching, record.start_s, record.end_s)
            if len(pen) == 0 or pen[-1, 0] < record.end_s:
                return
            gaze = between(self.gaze, record.start_s - GAZE_LEAD_IN_S, record.end_s)
            earlier = tuple(recent[-RECENT_STROKES:])
            yield record, Stroke(pen, gaze, record.hit, self.header.screen, earlier)
            if record.final is not None:
                end = float(pen[-1, 1]), float(pen[-1, 2])
                recent.append(PastStroke(record.end_s, bounds_of(pen), end, record.final, pen))


def read_samples(path: Path) -> TrialSamples | None:
    """Reads a recording. Warns and returns None if it is missing or cut short in its header."""
    try:
        header, events = read_script(path)
    except (FileNotFoundError, InputError):
        if path.exists() and b"\n" in path.read_bytes():
            raise
        log.warning("%s: missing or cut short; left out", path)
        return None
    pens: list[Pen] = []
    looks: list[Gaze] = []
    changes: list[StateChange | Adaptation] = []
    for event in events:
        if type(event) is Gaze:
            looks.append(event)
        elif type(event) is Pen:
            pens.append(event)
        elif type(event) is Adapted:
            changes.append(event.change)
    window = header.screen.rect
    return TrialSamples(
        header=header,
        pen=_in_order([(pen.t, pen.x, pen.y) for pen in pens]),
        phases=[pen.phase for pen in pens],
        pressures=np.array([pen.pressure for pen in pens], dtype=float),
        gaze=clean_samples(_in_order([(g.t, *(g.point or _LOST)) for g in looks]), window),
        eyes=_eyes(looks, header) if any(gaze.eyes for gaze in looks) else None,
        changes=changes,
    )


def _eyes(looks: list[Gaze], header: Header) -> Floats:
    def row(left: Eye, right: Eye) -> tuple[float | None, ...]:
        return *(left.point or _LOST), left.pupil_mm, *(right.point or _LOST), right.pupil_mm

    rows = [row(*gaze.eyes) if gaze.eyes else _NO_EYES for gaze in looks]
    eyes = np.array(rows, dtype=float).reshape(-1, 3)
    eyes[:, :2] = clean_samples(eyes[:, :2], header.screen.rect)
    return eyes.reshape(-1, 2, 3)


def _in_order(rows: list[tuple[float, float, float]]) -> Samples:
    samples = np.array(rows, dtype=float).reshape(-1, 3)
    samples[:, 0] = np.maximum.accumulate(samples[:, 0])
    return samples
