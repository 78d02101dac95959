"""Turns a stroke's final estimate into a judgement, which can be stored, and then a reading."""

from dataclasses import replace

import numpy as np

from ..commands import COMMANDS, MANIPULATIONS, TASKS, Intent
from ..prediction.decision import decide
from ..prediction.stroke import certainly
from . import holds
from .figures import continues_figure
from .judgement import Basis, Judgement, StoredShape
from .live import Estimate, LiveStroke
from .reading import Reading
from .shapes import Shape, nearest_shape

FIGURE_INK = 0.7
"""The least probability of ink at which a stroke can take back the command before it."""


def judged(live: LiveStroke, estimate: Estimate, before: Reading | None) -> Judgement:
    """What pen-up makes of the final estimate, given the reading just `before` it."""
    given, contact = live.given, live.contact
    outcome, offered = decide(estimate.p, given.eagerness)
    if estimate.doubt:
        doubted = decide(estimate.doubt, given.eagerness)
        offered = tuple(each for each in (doubted.intent, *doubted.offered) if each in COMMANDS)
    if estimate.shape:
        offered = (*offered, Intent.DRAW)
    if given.target.drop_zones:
        # Outside the drop zones, a drag would do nothing.
        offered = tuple(each for each in offered if each is not Intent.DRAG)
    if estimate.dropped or given.target.handle or not given.chips:
        offered = ()
    halfway = estimate
    if estimate.predicted:
        halfway = live.estimate(live.until((contact.start_s + contact.end_s) / 2))
    basis: Basis = "prediction" if estimate.predicted else "rule"
    takes_back = before is not None and _takes_back(live, estimate, before)
    shape = _stored(estimate.shape)
    return Judgement(outcome, offered, estimate.p, halfway.p, basis, shape, takes_back=takes_back)


def _takes_back(live: LiveStroke, estimate: Estimate, before: Reading) -> bool:
    """Whether a stroke of ink shows that the predicted command before it was a figure's line."""
    guessed = before.predicted and before.meaning in MANIPULATIONS and before.corrected is None
    return (
        guessed
        and estimate.p[Intent.DRAW] > FIGURE_INK
        and continues_figure(before.stroke.pen, live.contact.pen.samples, before.pull.px_per_mm)
    )


def following(reading: Reading, judgement: Judgement) -> Reading:
    """The reading with the judgement's outcome, chips, probabilities and shape."""
    sure = certainly(judgement.outcome)
    none = dict.fromkeys(TASKS, 0.0)
    return replace(
        reading,
        outcome=judgement.outcome,
        offered=judgement.offered,
        p=none | (judgement.p or sure),
        p_halfway=none | (judgement.p_halfway or sure),
        predicted=judgement.basis == "prediction",
        shape=_shape(reading, judgement),
    )


def judgement_of(reading: Reading) -> Judgement:
    """The judgement to store of a reading that is no tap, from which `following` restores it."""
    basis: Basis = "prediction" if reading.predicted else "rule"
    outcome, shape = Intent(reading.outcome), _stored(reading.shape)
    takes_back = reading.takes_back is not None
    return Judgement(
        outcome, reading.offered, reading.p, reading.p_halfway, basis, shape, takes_back=takes_back
    )


def _stored(shape: Shape | None) -> StoredShape | None:
    if shape is None:
        return None
    corners = [(z.real, z.imag) for z in shape.corners.tolist()]
    return StoredShape(shape.name, corners, shape.route, shape.bands)


def _shape(reading: Reading, judgement: Judgement) -> Shape | None:
    if stored := judgement.shape:
        corners = np.array([complex(*at) for at in stored.corners])
        return Shape(stored.name, corners, stored.route, stored.bands)
    pen, px_per_mm = reading.stroke.pen, reading.pull.px_per_mm
    arrived = holds.arrival(pen, px_per_mm) if judgement.tidied else None
    return None if arrived is None else nearest_shape(pen[: arrived + 1], px_per_mm, basic=True)
