"""From the last estimate of a stroke to its reading, by way of a judgement that can be stored."""

from dataclasses import replace

from ..commands import COMMANDS, TASKS, Intent
from ..prediction.decision import decide
from ..prediction.stroke import certainly
from . import holds
from .judgement import Basis, Judgement
from .live import Estimate, LiveStroke
from .reading import Reading
from .shapes import nearest_shape


def judged(live: LiveStroke, estimate: Estimate) -> Judgement:
    """What pen-up makes of the final estimate."""
    given, contact = live.given, live.contact
    outcome, offered = decide(estimate.p, given.eagerness)
    if estimate.doubt:
        doubted = decide(estimate.doubt, given.eagerness)
        offered = tuple(each for each in (doubted.intent, *doubted.offered) if each in COMMANDS)
    if estimate.shape:
        offered = (*offered, Intent.DRAW)
    if given.target.drop_zones:
        # Outside them, a drag would do nothing.
        offered = tuple(each for each in offered if each is not Intent.DRAG)
    if given.target.handle or not given.chips:
        offered = ()
    halfway = estimate
    if estimate.predicted:
        halfway = live.estimate(live.until((contact.start_s + contact.end_s) / 2))
    basis: Basis = "prediction" if estimate.predicted else "rule"
    return Judgement(outcome, offered, estimate.p, halfway.p, basis, estimate.shape is not None)


def following(reading: Reading, judgement: Judgement) -> Reading:
    """The reading, as the judgement has it."""
    pen, px_per_mm, sure = reading.stroke.pen, reading.pull.px_per_mm, certainly(judgement.outcome)
    arrived = holds.arrival(pen, px_per_mm) if judgement.tidied else None
    none = dict.fromkeys(TASKS, 0.0)
    return replace(
        reading,
        outcome=judgement.outcome,
        offered=judgement.offered,
        p=none | (judgement.p or sure),
        p_halfway=none | (judgement.p_halfway or sure),
        predicted=judgement.basis == "prediction",
        shape=None if arrived is None else nearest_shape(pen[: arrived + 1], px_per_mm),
    )


def judgement_of(reading: Reading) -> Judgement:
    """What to keep of a reading that is no tap, for `following` to arrive at it again."""
    basis: Basis = "prediction" if reading.predicted else "rule"
    outcome, tidied = Intent(reading.outcome), reading.shape is not None
    return Judgement(outcome, reading.offered, reading.p, reading.p_halfway, basis, tidied)
