"""What the lines of text under a stroke say about it.

A hand moves alike in a scroll and in a bar beside a paragraph, but nobody rules a line down through
the words, and a line along them underlines them or strikes them out.
"""

import math

import numpy as np

from ...numeric.geometry import Rect, ramp
from ...numeric.paths import Points, box_of, evenly_spaced, length_of, positions
from ...numeric.samples import Floats, thinned
from ..commands import Intent
from .stroke import Stroke

SCROLLING = 4.5
"""The least log-odds for a command, for a pull across the text. It makes the scroll certain."""
MARKING = (-2.5, -0.5)
"""The range of the cap on the log-odds of a marginal bar or an underline.

At its top, the stroke is still ink, but with a chip.
"""
INSISTENT = (4.0, 10.0)
"""The range of other log-odds over which `MARKING` goes from its first value to its second."""

SHORTEST_MM = 5.0
LETTER_MM = (15.0, 21.0)
"""The range of sizes over which a stroke on text ceases to count as a letter or a tick."""
PULL_MM = (26.0, 34.0)
"""The range of lengths over which an upright stroke ceases to count as a tall letter."""
PULL_SLOPE = (1.2, 2.0)
PULL_SPREAD = (0.16, 0.26)
"""How far a pull strays sideways, as a share of its length. Of recorded scrolls, 99% stray less."""
PULL_DIRECTNESS, RETURN_S = (0.6, 0.35), (0.5, 0.9)
"""The least directness of a quick pull and of a slow one, and the durations of the two.

In a slow pull, a hand that has scrolled too far has time to come back. Directness counts in full
from `DIRECTNESS_MARGIN` above the least.
"""
DIRECTNESS_MARGIN = 0.15
DEPTH_MM = (1.5, 4.5)
"""How far inside a line's ends a stroke must pass to cross it, since a bar may graze them."""
LINES_CROSSED = (0.4, 1.6)
CROSSED_SHARE = (0.3, 0.55)
"""The share of nearby lines that must be crossed, since a wavering bar cuts into a few."""
COLUMN_SHARE = (0.1, 0.2)
"""The share of a page's text that must lie above or below a path for it to be in a column."""
AMONG_SHARE = (0.3, 0.6)
"""The share of a path in a column that must have some of the column's text near its height."""
CLEARANCE, SKIRTING_SHARE = 1.5, (0.2, 0.45)
"""How near line ends, in line heights, and for what share, a path in a column is a bar."""
BESIDE_MM = (12.0, 25.0)
"""The range of distances from the text over which a stroke ceases to be beside it."""
MARGIN_SHARE = 0.1
"""The largest share of a page's lines, such as its running head, that reach into a margin."""
FEWEST_LINES = 3
"""The fewest lines from which a page's margins are judged."""
LEVEL_SLOPE = (0.3, 0.6)
ALONG_SHARE = (0.1, 0.3)
"""The least share of a bar or an underline that has text next to it."""
OVERSHOOT_MM = 5.0
WRITING_S, WRITING_MM = (2.0, 4.0), (10.0, 25.0)
WRITING_HEIGHT = (0.25, 0.4)
"""How tall recent writing must be, as a share of a stroke, for the stroke to be part of it."""

_POINTS = 24


def given_text(stroke: Stroke, log_odds: float) -> float:
    """The log-odds for a command, given the text as well as all that `log_odds` came from."""
    find_lines, px_per_mm = stroke.layout.text_lines, stroke.screen.px_per_mm
    if find_lines is None or stroke.hit.anchor is not None:
        return log_odds
    factor, shift = stroke.layout.turn.inverse
    path = evenly_spaced(positions(thinned(stroke.pen, 8 * _POINTS)) * factor + shift, _POINTS)
    box = box_of(path)
    if max(box.width, box.height) < SHORTEST_MM * px_per_mm:
        return log_odds
    lines = find_lines(box, stroke.finished) / px_per_mm
    if not len(lines):
        return log_odds
    path, scrolling = path / px_per_mm, 0.0
    if box.height > box.width:
        across = max(_across(path, lines), _in_column(path, lines))
        marking = (1 - across) * _beside(path, lines)
        if across and Intent.SCROLL in stroke.possible:
            scrolling = across * _pull(path, stroke) * (1 - _part_of_writing(stroke))
    else:
        marking = _along(path, lines)
    small = 1 - ramp(math.hypot(box.width, box.height) / px_per_mm, *LETTER_MM)
    marking = 0 if _handles_target(stroke) else max(marking, small)
    ceiling = float(np.interp(log_odds, INSISTENT, MARKING))
    raised = log_odds + scrolling * max(SCROLLING - log_odds, 0)
    return raised - marking * max(raised - ceiling, 0)


def _across(path: Points, lines: Floats) -> float:
    """From 0 to 1: how surely an upright path goes through lines. Lengths are millimetres."""
    box, (_, tops, _, heights) = box_of(path), lines.T
    depths = _depths(path, lines)
    level = _overlaps(tops, heights, box.y, box.bottom) / np.minimum(heights, box.height)
    passed = level * np.interp(depths, DEPTH_MM, (0, 1))
    if not (crossed := passed.sum()):
        return 0.0
    skirted = (level - passed)[depths > -BESIDE_MM[0]].sum()
    surely = crossed * ramp(crossed / (crossed + skirted), *CROSSED_SHARE)
    return ramp(max(surely, passed[depths > BESIDE_MM[0]].sum()), *LINES_CROSSED)


def _in_column(path: Points, lines: Floats) -> float:
    """From 0 to 1: how surely a path lies in a column, among headings, formulas or tables.

    A path that is far from them all is on a figure.
    """
    box, (lefts, tops, widths, heights) = box_of(path), lines.T
    spanning = np.abs(np.median(path.real) - lefts - widths / 2) < widths / 2 - DEPTH_MM[1]
    if not (inside := ramp(widths[spanning].sum() / widths.sum(), *COLUMN_SHARE)):
        return 0.0
    left, right = np.median([lefts[spanning], (lefts + widths)[spanning]], axis=1)
    own = _overlaps(lefts, widths, left, right) > 0
    near = np.abs(path.imag[:, None] - (tops + heights / 2)[own]) <= heights[own] / 2 + BESIDE_MM[0]
    depths, level = _depths(path, lines), _overlaps(tops, heights, box.y, box.bottom)
    clearance = max(CLEARANCE * float(np.median(heights)), BESIDE_MM[0])
    skirting = ramp(level[np.abs(depths) < clearance].sum() / box.height, *SKIRTING_SHARE)
    bar = skirting * (1 - ramp((level / heights)[depths > DEPTH_MM[0]].sum(), *LINES_CROSSED))
    return inside * ramp(near.any(axis=1).mean(), *AMONG_SHARE) * (1 - bar)


def _beside(path: Points, lines: Floats) -> float:
    """From 0 to 1: how surely a path that crosses no text is next to some, or in the margin."""
    box, (lefts, tops, widths, heights) = box_of(path), lines.T
    x = np.median(path.real)
    further_out = min((lefts < x).mean(), (lefts + widths > x).mean())
    if further_out <= MARGIN_SHARE and len(lines) >= FEWEST_LINES:
        return 1.0
    near = np.interp(np.abs(_depths(path, lines)), BESIDE_MM, (1, 0))
    covered = (near * _overlaps(tops, heights, box.y, box.bottom)).sum() / box.height
    return ramp(covered, *ALONG_SHARE)


def _along(path: Points, lines: Floats) -> float:
    """From 0 to 1: how surely a level path runs under or through a line of text."""
    box, (lefts, tops, widths, heights) = box_of(path), lines.T
    near = _overlaps(tops - heights, 3 * heights, box.y - 1, box.bottom + 1) > 0
    covered = _overlaps(lefts, widths, box.x, box.right)[near].sum() / box.width
    return ramp(covered, *ALONG_SHARE) * (1 - ramp(box.height / box.width, *LEVEL_SLOPE))


def _depths(path: Points, lines: Floats) -> Floats:
    """For each line, how far inside its ends the path is at its height. Negative outside them."""
    lefts, tops, widths, heights = lines.T
    order = path.imag.argsort()
    x = np.interp(tops + heights / 2, path.imag[order], path.real[order])
    return np.minimum(x - lefts, lefts + widths - x)


def _overlaps(starts: Floats, lengths: Floats, low: float, high: float) -> Floats:
    return (np.minimum(starts + lengths, high) - np.maximum(starts, low)).clip(0)


def _pull(path: Points, stroke: Stroke) -> float:
    """From 0 to 1: how long and straight the path is, and how upright on the page and screen."""
    offsets = path - path[0]
    furthest = offsets[np.abs(offsets).argmax()]
    headings = furthest, furthest * stroke.layout.turn.factor
    slope = min(abs(each.imag) / max(abs(each.real), 1e-9) for each in headings)
    least = float(np.interp(np.ptp(stroke.pen[:, 0]), RETURN_S, PULL_DIRECTNESS))
    return (
        ramp(abs(furthest), *PULL_MM)
        * ramp(slope, *PULL_SLOPE)
        * (1 - ramp(np.ptp((offsets / furthest).imag), *PULL_SPREAD))
        * ramp(abs(offsets[-1]) / length_of(path), least, least + DIRECTNESS_MARGIN)
    )


def _part_of_writing(stroke: Stroke) -> float:
    """From 0 to 1: how surely a stroke belongs to large writing, as a bracket to a formula."""
    px_per_mm, down_s = stroke.screen.px_per_mm, stroke.pen[0, 0]
    own, surest = box_of(positions(stroke.pen)), 0.0
    written: Rect | None = None
    for past in reversed(stroke.recent):
        lately = 1 - ramp(down_s - past.end_s, *WRITING_S)
        if past.intent is not Intent.DRAW or not lately:
            break
        # A letter that raised a chip is still writing, but a missed scroll is not.
        _, _, width, height = past.bounds
        if past.writing or height < max(LETTER_MM[1] * px_per_mm, PULL_SLOPE[0] * width):
            written = past.bounds.union(written or past.bounds)
            gaps = written.x - own.right, own.x - written.right
            gap_mm = max(*gaps, written.y - own.bottom, own.y - written.bottom) / px_per_mm
            tall = ramp(written.height / max(own.height, 1), *WRITING_HEIGHT)
            surest = max(surest, lately * tall * (1 - ramp(gap_mm, *WRITING_MM)))
    return surest


def _handles_target(stroke: Stroke) -> bool:
    """Whether the user has selected the object, or the pen has left it sideways, as in a drag."""
    target = stroke.hit.target
    if target is None:
        return False
    x, _ = stroke.layout.turn.inverse.point((stroke.pen[-1, 1], stroke.pen[-1, 2]))
    beyond_mm = max(target.x - x, x - target.right) / stroke.screen.px_per_mm
    return stroke.hit.selected or beyond_mm > OVERSHOOT_MM
