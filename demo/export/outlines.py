"""Ink as polygons for SVG and PDF, worked out for many strokes at once.

The line is the one that `ui.ink_kernels.trace` gives the screen. That loop is quick only once it is
compiled, and loading the compiler takes longer than outlining 10,000 strokes here does.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...engine.document.ink import Ink
from ..ui import ink_kernels as line

Indices = NDArray[np.intp]
Points = NDArray[np.complex64]
"""Points as x + iy, in millimetres of the screen from their stroke's origin."""

_CLOSEST_MM = 0.2
_STEP_MM = 1.0
_ARC_STEP = np.pi / 8
_HALF_TURN = np.float32(np.pi + 1e-4)
"""Slightly more than pi, so that the half turn at a stroke's end goes round the outside."""


class Discs(NamedTuple):
    """Strokes as chains of at least two discs each, one stroke after another."""

    centres: Points
    radii: NDArray[np.float32]
    counts: Indices


def outlines_of(strokes: Sequence[Ink]) -> tuple[Points, Indices]:
    """The corners of each stroke's outline polygon, and the number of corners in each.

    An outline runs along one edge of the stroke's discs and back along the other, and is filled by
    the nonzero rule.
    """
    centres, radii, counts = discs_of(strokes)
    sides = counts - 1
    step, side = _places(2 * sides), sides.repeat(2 * sides)
    back = step >= side
    disc = _starts(counts).repeat(2 * sides) + side - abs(side - step)
    leaving = np.angle(np.diff(centres)).take(disc - back) + back * np.float32(np.pi)
    arriving, starts = np.roll(leaving, 1), _starts(2 * sides)
    arriving[starts] = leaving[starts + 2 * sides - 1]
    turn = leaving - arriving
    turn -= np.ceil((turn - _HALF_TURN) / (2 * np.pi)) * (2 * np.pi)

    # A gentle turn takes one corner. The outside of a sharp one takes an arc, and its inside dips
    # to the centre, so that it cuts no hole.
    sharp = np.flatnonzero(abs(turn) > _ARC_STEP)
    many = np.where(turn[sharp] < 0, 3, turn[sharp] / _ARC_STEP + 2).astype(np.intp)
    corners = np.ones(len(turn), np.intp)
    corners[sharp] = many
    angle, disc = (arriving + turn / 2).repeat(corners), disc.repeat(corners)
    reach, nth, at = radii.take(disc), _places(many), sharp.repeat(many)
    arcs = (sharp + _starts(many - 1)).repeat(many) + nth
    angle[arcs] = arriving[at] + turn[at] * nth / (many.repeat(many) - 1)
    reach[arcs[(turn[at] < 0) & (nth == 1)]] = 0
    points = centres.take(disc)
    points.real += reach * np.sin(angle)
    points.imag -= reach * np.cos(angle)
    return points, np.add.reduceat(corners, starts)


def discs_of(strokes: Sequence[Ink]) -> Discs:
    """The strokes as they are shown: smoothed, and as wide as pressure or speed makes them."""
    # A dot's sample is doubled, to give it two ends.
    doubled = [1 + (ink.sample_count == 1) for ink in strokes]
    packed = [ink.rows * times for ink, times in zip(strokes, doubled, strict=True)]
    rows = np.frombuffer(b"".join(packed), "<f4").reshape(-1, 3)
    counts = np.array([len(each) for each in packed]) // rows[0].nbytes
    points = np.ascontiguousarray(rows[:, 1:]).view(np.complex64)[:, 0]
    points = points * _each([1 / ink.units_per_mm for ink in strokes], counts)

    index, starts = np.arange(len(rows)), _starts(counts)
    first = np.maximum(index - line.NEIGHBOURS, starts.repeat(counts))
    last = np.minimum(index + line.NEIGHBOURS, (starts + counts - 1).repeat(counts))
    reach = np.minimum(index - first, last - index).astype(np.float32)
    chord = points.take(last) - points.take(first)
    travel = abs(chord) + 1e-9

    times = np.ascontiguousarray(rows[:, 0])
    share = line.share_by_speed(travel, times.take(last) - times.take(first))
    if any(ink.pressures for ink in strokes):
        levels = (
            ink.pressures * times or bytes(ink.sample_count * times)
            for ink, times in zip(strokes, doubled, strict=True)
        )
        level = np.frombuffer(b"".join(levels), np.uint8).astype(np.float32)
        pressed = line.share_by_pressure(level.take(first), level, level.take(last))
        share = np.where(_each([bool(ink.pressures) for ink in strokes], counts), pressed, share)
    share[np.repeat([ink.nib.highlighter for ink in strokes], counts)] = 1
    radii = share * _each([ink.nib.width_mm / 2 for ink in strokes], counts)

    points = _smoothed(points, chord * (1 / travel), reach)
    passed = np.floor(abs(np.diff(points, prepend=points[:1])).cumsum(dtype=float) / _CLOSEST_MM)
    kept = (np.diff(passed, prepend=0) > 0) | (reach == 0)
    return _curved(Discs(points[kept], radii[kept], np.add.reduceat(kept, starts, dtype=np.intp)))


def _smoothed(points: Points, heading: Points, reach: NDArray[np.float32]) -> Points:
    """Moves each point sideways, towards as many of its neighbours as it has on both sides."""
    pull, twice = np.zeros_like(points), points + points
    for gap in range(1, min(line.NEIGHBOURS, (len(points) - 1) // 2) + 1):
        middle = slice(gap, -gap)
        weight = np.maximum(reach[middle] + (1 - gap), 0)
        pull[middle] += (points[2 * gap :] + points[: -2 * gap] - twice[middle]) * weight
    aside = (pull * heading.conj()).imag / (reach + 1) ** 2
    return points + 1j * heading * aside.clip(-line.SMOOTHING_MM, line.SMOOTHING_MM)


def _curved(discs: Discs) -> Discs:
    """Fills the long gaps between discs along a Hermite spline."""
    centres, radii, counts = discs
    starts = _starts(counts)
    lengths = np.append(abs(np.diff(centres, prepend=centres[:1])) + 1e-9, np.float32(0))
    lengths[starts] = 0
    long = np.flatnonzero(lengths[:-1] > np.maximum(radii, _STEP_MM))
    if not len(long):
        return discs
    steps = np.minimum(lengths[long] / np.maximum(radii[long], _STEP_MM) + 1, line.MOST_STEPS)
    added = steps.astype(np.intp) - 1
    end = long.repeat(added)
    share = (_places(added) + 1) / (added.repeat(added) + 1)
    tangent = np.minimum(lengths[end], line.LONGEST_TANGENT_MM)
    leaving, arriving = (tangent / (lengths[end] + lengths[end + side]) for side in (-1, 1))
    knots = end - 1 - (lengths[end - 1] > 0), end - 1, end, end + (lengths[end + 1] > 0)

    def filled(values: NDArray) -> NDArray:
        around = tuple(values[each] for each in knots)
        return np.insert(values, end, line.spline(share, around, leaving, arriving))

    owners = np.searchsorted(starts, end, "right") - 1
    return Discs(filled(centres), filled(radii), counts + np.bincount(owners, None, len(counts)))


def _each(values: Sequence[float], counts: Indices) -> NDArray[np.float32]:
    return np.array(values, np.float32).repeat(counts)


def _starts(counts: Indices) -> Indices:
    return counts.cumsum() - counts


def _places(counts: Indices) -> Indices:
    """Each member's index within its run, for consecutive runs of `counts` members."""
    return np.arange(counts.sum()) - _starts(counts).repeat(counts)
