"""Samples as the events that a pen and a tracker would have sent."""

import math
from collections.abc import Iterable
from operator import attrgetter

from ..numeric.samples import Samples
from ..workspace.events import Event, Gaze, Pen


def events_of(gaze: Samples, strokes: Iterable[Samples] = ()) -> list[Event]:
    """The events for gaze and strokes, in order of time, with gaze first at a tie.

    Each stroke needs at least two samples.
    """
    events: list[Event] = [Gaze(t, None if math.isnan(x) else (x, y)) for t, x, y in gaze.tolist()]
    for pen in strokes:
        first, *middle, last = pen.tolist()
        events.append(Pen(first[0], "down", first[1], first[2]))
        events.extend(Pen(t, "move", x, y) for t, x, y in middle)
        events.append(Pen(last[0], "up", last[1], last[2]))
    return sorted(events, key=attrgetter("t"))
