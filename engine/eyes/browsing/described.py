"""Regions as another program describes them: plain mappings, with no catalog behind them."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, get_args

from ...catalog.products import Catalog, Part, Product, Region
from ...numeric.geometry import Rect


def described_regions(
    regions: Iterable[Region | Mapping[str, Any]], catalog: Catalog
) -> tuple[Catalog, list[Region]]:
    """The catalog with any items that are new to it, and the regions in the engine's own form."""
    shown: list[Region] = []
    new: dict[str, Product] = {}
    for described in regions:
        region = described if isinstance(described, Region) else _checked(described)
        shown.append(region)
        if region.item not in catalog.products:
            category = "" if isinstance(described, Region) else described.get("category", "")
            new.setdefault(region.item, Product(region.item, str(category)))
    return (Catalog([*catalog.products.values(), *new.values()]) if new else catalog), shown


def _checked(described: Mapping[str, Any]) -> Region:
    try:
        item, rect = described["item"], Rect(*map(float, described["rect"]))
    except (KeyError, TypeError, ValueError):
        needs = "an item, and a rect of x, y, width and height"
        raise ValueError(f"a region needs {needs}: {described!r}") from None
    part = described.get("part", "image")
    if not isinstance(item, str):
        raise ValueError(f"a region's item must be text: {described!r}")
    if not math.isfinite(sum(rect)) or min(rect.width, rect.height) < 0:
        raise ValueError(f"a region's rect must be finite, with no negative size: {described!r}")
    if part not in get_args(Part):
        raise ValueError(f"a region's part must be one of {get_args(Part)}: {described!r}")
    return Region(item, part, rect)
