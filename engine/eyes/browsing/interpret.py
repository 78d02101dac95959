"""The catalog analysis, applied to a whole recording."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import Struct

from ...catalog.products import Catalog, Region
from ...files.models import Arrays, Parts
from ...numeric.geometry import Rect
from ...numeric.samples import Floats, Samples
from ...screen import Screen
from ..gaze.saccades import Scanpath, find_saccades
from .arrays import checked_arrays
from .graph import ContentGraph
from .intervals import Interval, labelled_intervals
from .looks import Display, Visit, visits_in
from .states import StateChange, StateModel, states_over
from .visit_features import VISIT_FEATURES, ChoiceFeatures, visit_features

FEATURES = 2 * VISIT_FEATURES
FEWEST_SHOWN, USUALLY_SHOWN, MOST_SHOWN = 9, 16, 36
"""The fewest, the usual and the most products on screen in the recordings of choosers."""


class Interpretation(Struct, frozen=True):
    """What a whole recording of gaze shows. Times count from the first sample."""

    saccades: list[list[float]]
    """The start and end of each saccade, at the finest scale."""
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
    """Analyses a whole recording of cleaned gaze.

    `regions` are on screen at the start, and `changes` holds each later time and its regions.
    """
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


def choice_features(visits: Sequence[Visit], area: Rect, shown: int) -> tuple[list[str], Floats]:
    """The visited products, and for each its features, both plain and scaled by crowding."""
    items, rows = visit_features(visits, area)
    crowding = np.log(np.clip(shown, FEWEST_SHOWN, MOST_SHOWN) / USUALLY_SHOWN)
    return items, np.hstack([rows, crowding * rows])


@dataclass(frozen=True, eq=False)
class ChoiceModel:
    """A conditional logit over the products of a finished recording: the model part "choice"."""

    weights: Floats

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> ChoiceModel:
        weights = arrays.get("weights", np.empty(0))
        if weights.shape == (len(ChoiceFeatures._fields),):  # Versions 1 and 2 had no others.
            arrays = {"weights": np.pad(weights, (0, FEATURES - len(weights)))}
        return cls(**checked_arrays(arrays, {"weights": (FEATURES,)}, "choice"))

    def to_arrays(self) -> Arrays:
        return {"weights": self.weights}

    def ranked(self, visits: Sequence[Visit], area: Rect, shown: int) -> list[str]:
        """The visited products, likeliest first. `shown` is how many products `area` holds."""
        if not visits:
            return []
        items, features = choice_features(visits, area, shown)
        return [items[i] for i in np.argsort(-features @ self.weights, kind="stable")]
