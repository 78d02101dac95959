"""Strokes which show that the line before them was part of a figure, and so no command."""

import cmath
import math

import numpy as np

from ...numeric.paths import Points, evenly_spaced, length_of, positions
from ...numeric.samples import Samples, thinned

AT_ONCE_S = 1.2
"""The longest time from one stroke's lift to the next one's landing."""
MEETING_MM = 5.0
"""How near a line's end the next part of its figure comes, unless `MEETING_SHARE` is more."""
MEETING_SHARE = 0.12
HEAD_SHARE = 0.8
"""The furthest that an arrowhead reaches back, as a share of its shaft."""
BARB_SHARE, BARB_MM = 0.6, 40.0
"""The longest single barb, as a share of its shaft and in millimetres.

A longer one could be a drag back towards the start.
"""
BARB_DEGREES = (12, 75)
CORNER_DEGREES = (65, 115)
SHORTEST_BARB_MM, SHORTEST_SIDE_MM = 2.0, 8.0

_POINTS = 32
_STRAIGHT = 0.9


def continues_figure(line: Samples, later: Samples, px_per_mm: float) -> bool:
    """Whether `later` follows at once, as an arrowhead on `line` or the next side of its box."""
    if later[0, 0] - line[-1, 0] > AT_ONCE_S:
        return False
    shaft, path = (
        evenly_spaced(positions(thinned(pen, 8 * _POINTS)), _POINTS) / px_per_mm
        for pen in (line, later)
    )
    length_mm = abs(shaft[-1] - shaft[0])
    meeting_mm = max(MEETING_MM, MEETING_SHARE * length_mm)
    if length_mm > 0 and _is_head(shaft, path, meeting_mm):
        return True
    ends = (shaft, shaft[::-1]) if _is_straight(shaft) else ()
    return any(_is_side(end, way, meeting_mm) for end in ends for way in (path, path[::-1]))


def _is_head(shaft: Points, path: Points, meeting_mm: float) -> bool:
    """Whether a path is one barb or two, which meet the shaft's tip and slant back from it."""
    apex = int(np.abs(path - shaft[-1]).argmin())
    offsets, back = path - path[apex], shaft[-_POINTS // 4] - shaft[-1]
    reach_mm = np.abs(offsets).max()
    if abs(path[apex] - shaft[-1]) > meeting_mm or back == 0:
        return False
    legs = offsets[: apex + 1], offsets[apex:]
    barbs = [leg[np.abs(leg).argmax()] for leg in legs if np.abs(leg).max() > reach_mm / 2]
    shaft_mm = abs(shaft[-1] - shaft[0])
    longest_mm = HEAD_SHARE * shaft_mm if len(barbs) > 1 else min(BARB_SHARE * shaft_mm, BARB_MM)
    plain = SHORTEST_BARB_MM <= reach_mm <= longest_mm and length_of(path) <= 4.5 * reach_mm
    return plain and all(_turns_by(barb, back, BARB_DEGREES) for barb in barbs)


def _is_side(shaft: Points, path: Points, meeting_mm: float) -> bool:
    """Whether a path sets off at a right angle from the shaft's end, as a box's next side."""
    if abs(path[0] - shaft[-1]) > meeting_mm:
        return False
    first = path if _is_straight(path) else path[: _POINTS // 5]
    side = first[-1] - first[0]
    square = _turns_by(side, shaft[-1] - shaft[0], CORNER_DEGREES)
    return bool(abs(side) >= SHORTEST_SIDE_MM and square and _is_straight(first))


def _is_straight(path: Points) -> bool:
    return bool(abs(path[-1] - path[0]) > _STRAIGHT * length_of(path))


def _turns_by(direction: complex, reference: complex, degrees: tuple[float, float]) -> bool:
    return degrees[0] <= abs(math.degrees(cmath.phase(direction / reference))) <= degrees[1]
