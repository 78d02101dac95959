"""The catalog page's part of what `replay --json` prints."""

from typing import Any

from .catalog_page import CatalogPage


def catalog_summary(page: CatalogPage) -> dict[str, Any]:
    document, layout, products = page.document, page.layout, page.catalog.products
    return {
        "regions": [
            {**region._asdict(), "category": products[region.item].category}
            for region in page.regions()
        ],
        "targets": {"shortlist": layout.shortlist, "place": layout.to_canvas},
        "states": page.browsing.states,
        "adaptations": page.browsing.adaptations,
        "candidates": page.browsing.contenders,
        "file": document.catalog_file.path,
        "query": page.query,
        "shown": len(layout.shown),
        "shortlist": document.shortlist.names,
        "notes": dict(document.shortlist.notes),
        "comparing": page.comparing,
        "opened": page.opened,
        "scroll": page.scroll,
    }
