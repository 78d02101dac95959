"""What pen-up does with the probabilities: the choice of least expected cost."""

from typing import NamedTuple

from ..commands import Intent
from .stroke import Probabilities

DEFAULT_EAGERNESS = 0.5

CAUTIOUS_COST = 16.0
EAGER_COST = 1.0
"""The cost of a wrong command at either end of the eagerness setting, in missed commands."""

WRONG_KIND_COST = 1.0
"""The cost of running one command for another, which loses no ink and is mended by a tap."""

DOUBT = 0.1
"""The least probability of a command at which a stroke of ink raises chips.

A chip costs a glance. A command that is neither run nor offered costs an undo and a second stroke,
which is taken as nine times as much.
"""
PLAUSIBLE = 0.01
"""The least probability of a command that gets a chip, once there are any chips."""


class Decision(NamedTuple):
    """What to do with a stroke, and what else to offer."""

    intent: Intent
    offered: tuple[Intent, ...]
    """The chips to show: ink first after a command, then the likeliest first."""


def wrong_command_cost(eagerness: float) -> float:
    """The cost of a wrong command, which falls geometrically as eagerness goes from 0 to 1."""
    return CAUTIOUS_COST * (EAGER_COST / CAUTIOUS_COST) ** eagerness


def decide(p: Probabilities, eagerness: float = DEFAULT_EAGERNESS) -> Decision:
    """Chooses the intent of least expected cost, and the other intents to offer as chips."""
    commands: list[Intent] = [intent for intent in p if intent is not Intent.DRAW]
    commands.sort(key=p.__getitem__, reverse=True)
    best, *others = commands
    cost_of_ink = 1 - p[Intent.DRAW]
    cost_of_best = wrong_command_cost(eagerness) * p[Intent.DRAW]
    cost_of_best += WRONG_KIND_COST * (cost_of_ink - p[best])
    if cost_of_best < cost_of_ink:
        return Decision(best, (Intent.DRAW, *_plausible(others, p)))
    return Decision(Intent.DRAW, _plausible(commands, p) if cost_of_ink >= DOUBT else ())


def _plausible(commands: list[Intent], p: Probabilities) -> tuple[Intent, ...]:
    return tuple(intent for intent in commands if p[intent] >= PLAUSIBLE)
