"""The textbook reach: the movement from rest to rest that has the least jerk.

Scripts drag with it. Fingers draw lines that are nearly the same, so a network that is shown such
reaches as commands comes to run lines on any smooth device. They are matched here, and narrowly.
"""

import numpy as np

from ...numeric.geometry import ramp
from ...numeric.samples import Floats
from .movement import MILESTONES, Movement

BRISK_S = (0.25, 0.35)
SLOW_S = (0.78, 0.92)
REACH_MM = (10.0, 18.0)
STOPPED = (0.92, 0.97)
"""The share of the reach's duration that must have passed before the pen lifts."""

# How far the timing strays from the reach's, as a share of its duration, and the log-odds for that.
MISFITS = (0.001, 0.0025, 0.0055, 0.012, 0.016)
LOG_ODDS = (8.0, 5.0, -1.5, -2.0, -9.0)


def minimum_jerk(phase: Floats) -> Floats:
    """The share of a reach that is done at each phase: 0 up to phase 0, and 1 from phase 1."""
    phase = np.clip(phase, 0, 1)
    return phase**3 * (10 - 15 * phase + 6 * phase**2)


_FINE = np.linspace(0, 1, 1001)
_TERMS = np.vander(np.interp(MILESTONES[1:-1], minimum_jerk(_FINE), _FINE), 2)
_FIT = np.linalg.pinv(_TERMS)


def reach_log_odds(movement: Movement) -> float:
    """For a command, if the stroke is a brisk textbook reach. Otherwise the least of `LOG_ODDS`."""
    span, start = fit = _FIT @ movement.timing
    duration_s = span * movement.duration_s
    suits = ramp(duration_s, *BRISK_S) * (1 - ramp(duration_s, *SLOW_S))
    suits *= ramp(movement.reach_mm, *REACH_MM) * ramp(movement.directness, 0.9, 0.95)
    if suits == 0:
        return LOG_ODDS[-1]
    suits *= ramp((1 - start) / span, *STOPPED)
    misfit = np.std(movement.timing - _TERMS @ fit) / span
    return float(LOG_ODDS[-1] + suits * (np.interp(misfit, MISFITS, LOG_ODDS) - LOG_ODDS[-1]))
