"""The catalog analysis, applied to a whole recording."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ...catalog.products import Catalog, Region
from ...files.models import Parts
from ...numeric.samples import Samples
from ...screen import Screen
from ..gaze.saccades import Scanpath, find_saccades
from .choice import ChoiceModel
from .graph import ContentGraph
from .intervals import Interval, labelled_intervals
from .looks import Display, visits_in
from .states import StateChange, StateModel, states_over


class Interpretation(Struct, frozen=True):
    """What a whole recording of gaze shows. Times count from the first sample."""

    saccades: list[list[float]]
    """Start and end of each, at the finest scale."""
    scanpath: Scanpath
    intervals: list[Interval]
    states: list[StateChange]
    candidates: list[str]
    """All products, likeliest choice first; or none, if none was looked at."""


def interpret(
    gaze: Samples,
    screen: Screen,
    catalog: Catalog | None,
    regions: Sequence[Region],
    parts: Parts,
    changes: Iterable[tuple[float, Sequence[Region]]] = (),
) -> Interpretation:
    """Reads cleaned gaze. `changes` are the regions shown later, each with its time."""
    catalog = catalog or Catalog(())
    graph = ContentGraph(catalog)
    scanpath = find_saccades(gaze, screen)
    if len(gaze):
        scanpath.fixations[:, :2] -= gaze[0, 0]
        scanpath.saccades[:] -= gaze[0, 0]
    display = Display(regions)
    for t, shown in changes:
        display.show(t, shown)
    looks = display.looks(scanpath, screen)

    model = ChoiceModel.from_arrays(parts["choice"])
    ranked = model.ranked(visits_in(looks), screen.rect, len(display.current.items))
    return Interpretation(
        scanpath.saccades.tolist(),
        scanpath,
        labelled_intervals(looks, graph),
        states_over(looks, graph, StateModel.from_arrays(parts["states"])),
        list(dict.fromkeys([*ranked, *catalog.products])) if ranked else [],
    )
