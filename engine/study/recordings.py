"""A trial's recording as arrays of samples."""

import logging
import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..events import Gaze, Pen, Phase
from ..intent.stroke import GAZE_LEAD_IN_S, Stroke
from ..numeric.samples import Samples, between
from ..script.files import read_script
from ..script.header import Header
from .journal import StrokeRecord

_LOST = (math.nan, math.nan)

log = logging.getLogger(__name__)


class Recording(NamedTuple):
    header: Header
    pen: Samples
    phases: list[Phase]
    """One for each row of `pen`."""
    gaze: Samples

    def whole_stroke(self, record: StrokeRecord) -> Stroke | None:
        """None if the recording was cut short before the stroke's end."""
        touching = self.pen[[phase in ("down", "move", "up") for phase in self.phases]]
        pen = between(touching, record.start_s, record.end_s)
        if len(pen) == 0 or pen[-1, 0] < record.end_s:
            return None
        gaze = between(self.gaze, record.start_s - GAZE_LEAD_IN_S, record.end_s)
        return Stroke(pen, gaze, record.scene, self.header.screen)


def read_recording(path: Path) -> Recording | None:
    """None, with a warning, if the file is gone or was cut short within its header."""
    try:
        header, events = read_script(path)
    except (FileNotFoundError, InputError):
        if path.exists() and b"\n" in path.read_bytes():
            raise
        log.warning("%s: missing or cut short; left out", path)
        return None
    pen, phases, gaze = [], [], []
    for event in events:
        if type(event) is Gaze:
            gaze.append((event.t, *(event.point or _LOST)))
        elif type(event) is Pen:
            pen.append((event.t, event.x, event.y))
            phases.append(event.phase)
    return Recording(header, _samples(pen), phases, _samples(gaze))


def _samples(rows: list[tuple[float, float, float]]) -> Samples:
    samples = np.array(rows, dtype=float).reshape(-1, 3)
    samples[:, 0] = np.maximum.accumulate(samples[:, 0])
    return samples
