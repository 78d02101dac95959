"""What happened in a workspace, as the plain values that `replay --json` prints."""

from typing import Any

import msgspec

from .workspace import Workspace


def summarise(workspace: Workspace) -> dict[str, Any]:
    document, catalog = workspace.document, workspace.catalog
    browsing = catalog.browsing
    summary = {
        "strokes": workspace.readings,
        "objects": [
            {
                "id": item.id,
                "kind": item.kind,
                "rect": item.rect,
                "scroll": item.scroll * item.scale,
            }
            for item in document.stacked
        ],
        "ink": document.ink_count,
        "selected": workspace.canvas.focus,
        "page": workspace.state.page,
        "simulated": workspace.header.simulated,
        "catalog": {
            "regions": [region._asdict() for region in catalog.regions()],
            "states": browsing.states if browsing else [],
            "adaptations": browsing.adaptations if browsing else [],
            "shortlist": document.shortlist.names,
            "opened": catalog.opened,
            "scroll": document.place.scroll_px,
        },
    }
    return msgspec.json.decode(msgspec.json.encode(summary, enc_hook=float))
