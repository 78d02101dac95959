"""Taking what was decided out of a recording's events, or putting it in from elsewhere."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from ...pen.commands import Intent
from ...pen.strokes.judgement import Judgement
from ..events import Adapted, Choose, Decided, Event, Pen

CHIP_TAP_PX = 12
"""The furthest that a contact strays in the tap on a chip that corrected a stroke."""


class KnownStroke(Protocol):
    """A stroke as a study's journal has it."""

    @property
    def end_s(self) -> float: ...

    @property
    def outcome(self) -> Intent: ...

    @property
    def final(self) -> Intent | None:
        """The stroke's intent after any correction, or None if it was undone."""


def without_outcomes(events: Iterable[Event]) -> Iterator[Event]:
    """The events without the recorded decisions, so that today's models decide afresh."""
    return (event for event in events if not isinstance(event, Decided | Adapted))


def with_outcomes(events: Iterable[Event], strokes: Sequence[KnownStroke]) -> Iterator[Event]:
    """The events with each known stroke's outcome put in as a `Decided`.

    Chips may lie elsewhere now, so the tap that corrected a stroke becomes a `Choose`.
    """
    known = {stroke.end_s: stroke for stroke in strokes}
    correction: Intent | None = None
    tap: list[Pen] = []
    for event in events:
        if type(event) is not Pen or event.phase == "hover":
            correction = None if type(event) is Choose else correction
        elif correction and (tap or event.phase == "down"):
            tap.append(event)
            if math.dist((tap[0].x, tap[0].y), (event.x, event.y)) > CHIP_TAP_PX:
                yield from tap[:-1]
            elif event.phase == "up":
                event = Choose(event.t, correction)
            else:
                continue
            correction, tap = None, []
        if type(event) is Pen and event.phase == "up" and (stroke := known.get(event.t)):
            correction = None if stroke.final is stroke.outcome else stroke.final
            yield Decided(event.t, Judgement(stroke.outcome, (correction,) if correction else ()))
        yield event
    yield from tap
