"""How simulated people differ in hand and eye."""

from __future__ import annotations

from dataclasses import dataclass

from numpy.random import Generator

LOOK_AHEAD_SHARE = 0.1
"""The share of people who mostly look to the end of the line that they are drawing."""


@dataclass(frozen=True)
class Person:
    """A simulated person. By default, one who always behaves as Çığ & Sezgin (2015) describe.

    `pace`, `wobble` and `haste` describe the hand, and `eye_lead_s`, `reaction_s` and `fixation_s`
    the timing of the eyes. `pursuit`, `looks_ahead`, `watches_pen`, `glances` and `roams` are the
    chances of habits of the eyes, for each stroke.
    """

    pace: float = 1.0
    """The factor on the duration of every stroke."""
    wobble: float = 0.015
    """How far a stroke strays from the straight line, as a share of its length."""
    haste: float = 0.6
    """How sharp commands are, from 0 for recorded finger drags to 1 for recorded mouse drags."""
    eye_lead_s: float = 0.15
    """How far the eyes run ahead of the pen while they follow it."""
    reaction_s: float = 0.15
    """The time from pen-down until the eyes leave for a command's goal. It may be negative."""
    fixation_s: float = 0.25
    pursuit: float = 0.5
    """The chance of following the pen smoothly, not in steps."""
    looks_ahead: float = 0.0
    """The chance of looking to the end of a line while drawing it."""
    watches_pen: float = 0.0
    """The chance of following the pen during a command."""
    glances: float = 0.0
    """The chance of glancing away during a stroke of ink. A command leaves less time for it."""
    roams: float = 0.0
    """The chance that the eyes skip a command's start, and look about near its goal."""

    @classmethod
    def sample(cls, rng: Generator) -> Person:
        """Draws a random person with the generator `rng`."""
        looks_ahead = rng.random() < LOOK_AHEAD_SHARE
        return cls(
            pace=rng.lognormal(0, 0.2),
            wobble=rng.uniform(0.005, 0.025),
            haste=rng.uniform(0, 1),
            # The range that is reported for tracing, where it is steady within a person.
            eye_lead_s=rng.uniform(-0.05, 0.4),
            reaction_s=rng.uniform(-0.05, 0.3),
            fixation_s=rng.uniform(0.18, 0.35),
            pursuit=rng.beta(1, 1),
            looks_ahead=rng.uniform(0.5, 0.9) if looks_ahead else rng.uniform(0, 0.04),
            watches_pen=rng.uniform(0, 0.1),
            glances=rng.uniform(0, 0.3),
            roams=rng.uniform(0, 0.2),
        )
