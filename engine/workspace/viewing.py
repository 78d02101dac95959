"""What a person was shown during a recording, and where they looked."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ..catalog.products import Catalog, Region
from ..eyes.gaze.cleaning import clean_point, clean_samples
from ..eyes.gaze.measures import Layout
from ..numeric.geometry import Rect
from ..numeric.samples import SampleBuffer, Samples
from ..screen import Screen
from .events import Event, Gaze
from .workspace import Workspace


class Viewing(NamedTuple):
    """Gaze, with the regions that were on screen as it went on."""

    gaze: Samples
    screen: Screen
    catalog: Catalog
    pages: list[tuple[float, list[Region]]]
    """Pairs of a time and the catalog's regions that were shown from then on."""
    layouts: list[Layout]
    """All regions by name: the catalog's, or the ids of the canvas's objects."""

    def owner_of(self, region: str) -> str:
        """The product that a region is a part of; or else the region itself."""
        product = region.rpartition("/")[0]
        return product if product in self.catalog.products else region

    def from_first_sample(self) -> "Viewing":
        """The viewing with every time counted from the first gaze sample."""
        start_s = float(self.gaze[0, 0])
        return self._replace(
            gaze=self.gaze - (start_s, 0, 0),
            pages=[(t - start_s, regions) for t, regions in self.pages],
            layouts=[(t - start_s, rects) for t, rects in self.layouts],
        )


def still_viewing(
    gaze: Samples, screen: Screen, catalog: Catalog, regions: list[Region]
) -> Viewing:
    """The viewing of a page that did not change."""
    pages, layout = [(-math.inf, regions)], (-math.inf, named_rects(regions))
    return Viewing(clean_samples(gaze, screen.rect), screen, catalog, pages, [layout])


def viewing_of(workspace: Workspace, events: Iterable[Event]) -> Viewing:
    """Plays a recording into a new workspace. Its gaze is cleaned and corrected for drift."""
    gaze = SampleBuffer()
    pages: list[tuple[float, list[Region]]] = []
    layouts: list[Layout] = []

    def note(t: float) -> None:
        regions = workspace.catalog.regions()
        rects = named_rects(regions) if regions else _object_rects(workspace)
        if not layouts or list(rects.items()) != list(layouts[-1][1].items()):
            pages.append((t, regions))
            layouts.append((t, rects))

    note(-math.inf)
    for event in events:
        workspace.handle(event)
        if isinstance(event, Gaze):
            x, y = clean_point(event.point, workspace.state.screen.rect) or (math.nan, math.nan)
            gaze.append(event.t, x + workspace.drift[0], y + workspace.drift[1])
        if not isinstance(event, Gaze) or workspace.gliding:
            note(workspace.state.now)
    return Viewing(gaze.samples, workspace.state.screen, workspace.catalog.catalog, pages, layouts)


def _object_rects(workspace: Workspace) -> dict[str, Rect]:
    if workspace.state.page != "canvas":
        return {}
    window, view = workspace.state.screen.rect, workspace.canvas.view
    rects = ((each.id, view.rect(each.bounds)) for each in workspace.document.stacked)
    return {name: rect for name, rect in rects if rect.overlaps(window)}


def named_rects(regions: Iterable[Region]) -> dict[str, Rect]:
    """The regions' rectangles, by names such as `Camera/image`."""
    return {f"{item}/{part}": rect for item, part, rect in regions}
