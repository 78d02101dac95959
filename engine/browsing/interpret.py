"""The catalog analysis, applied to a whole recording of a page that did not change."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct

from ..catalog.products import Catalog, Region
from ..gaze.saccades import find_saccades
from ..model_file import Parts
from ..samples import Floats, Samples
from ..screen import Screen
from .choice import ChoiceModel
from .graph import ContentGraph
from .intervals import Interval, labelled_intervals
from .looks import Display, Look, visits_in
from .states import HOP_S, MEMORY_S, StateChange, StateFollower, StateModel


class Interpretation(Struct, frozen=True):
    """Times count from the first sample."""

    saccades: list[list[float]]
    """Start and end of each, at the finest scale."""
    fixations: Floats
    """Rows of start, end, x and y."""
    intervals: list[Interval]
    states: list[StateChange]
    candidates: list[str]
    """All products, likeliest choice first; or none, if none was looked at."""


def interpret(
    gaze: Samples, screen: Screen, catalog: Catalog | None, regions: Sequence[Region], parts: Parts
) -> Interpretation:
    catalog = catalog or Catalog(())
    graph = ContentGraph(catalog)
    scanpath = find_saccades(gaze, screen)
    if len(gaze):
        scanpath.fixations[:, :2] -= gaze[0, 0]
        scanpath.saccades[:] -= gaze[0, 0]
    looks = Display(regions).looks(scanpath, screen)

    follower = StateFollower(StateModel.from_arrays(parts["states"]), graph)
    for t, recent in _sliding(looks) if regions else ():
        follower.update(t, recent, visits_in(recent))
    ranked = ChoiceModel.from_arrays(parts["choice"]).ranked(visits_in(looks), screen)
    return Interpretation(
        scanpath.saccades.tolist(),
        scanpath.fixations,
        labelled_intervals(looks, graph),
        follower.changes,
        list(dict.fromkeys([*ranked, *catalog.products])) if ranked else [],
    )


def _sliding(looks: Sequence[Look]) -> Iterator[tuple[float, Sequence[Look]]]:
    """Every `HOP_S` while the eyes are seen, the time and the looks of the last `MEMORY_S`."""
    ends_s = [look.end_s for look in looks]
    t = -np.inf
    for last, look in enumerate(looks):
        t = max(t, look.start_s)
        while t <= look.end_s:
            yield t, looks[bisect_right(ends_s, t - MEMORY_S, hi=last) : last + 1]
            t += HOP_S
