"""What happened in a workspace, as the plain values that `replay --json` prints."""

from typing import Any

import msgspec
import numpy as np

from ..document.document import Document
from ..document.ink import joined_paths
from ..pen.strokes.reading import Reading
from .catalog_summary import catalog_summary
from .workspace import Workspace

SELECTION = "selection"
"""The name of a selection that is not just one object."""


def reading_summary(reading: Reading) -> dict[str, Any]:
    return {
        "t": reading.t,
        "target": None if reading.pull.hit.subject else reading.target.name,
        "outcome": reading.outcome,
        "offered": reading.offered,
        "p": reading.p,
        "p_halfway": reading.p_halfway,
        "corrected": reading.corrected,
        "shape": reading.shape and reading.shape.name,
        "double_tap": reading.double_tap,
    }


def ink_rects(document: Document) -> list[list[float]]:
    """The box around each stroke's samples on the canvas, in the order in which they were drawn."""
    boxes = [np.empty((0, 4))]
    order: list[tuple[int, int]] = []
    for owner, layer in document.layers.items():
        if layer and (placement := document.placement_of(owner)):
            strokes = list(layer)
            path, lengths = joined_paths(strokes)
            path, starts = path * placement.factor + placement.shift, lengths.cumsum() - lengths
            points = np.column_stack([path.real, path.imag])
            low, high = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
            boxes.append(np.hstack([low, high - low]))
            order += ((ink.depth, ink.id) for ink in strokes)
    return np.vstack(boxes)[sorted(range(len(order)), key=order.__getitem__)].round(3).tolist()


def summarise(workspace: Workspace) -> dict[str, Any]:
    """The workspace's state, as the plain values that `replay --json` prints."""
    document, selection = workspace.document, workspace.canvas.selection
    search = workspace.finding.search
    summary = {
        "strokes": list(map(reading_summary, workspace.readings)),
        "objects": [
            {
                "id": item.id,
                "kind": item.kind,
                "rect": item.rect,
                "scroll": item.scroll * item.scale,
                "degrees": item.degrees,
                "pinned": item.pinned,
                "host": item.host and item.host.id,
                "text": item.text,
            }
            for item in document.stacked
        ],
        "pdf_pages": [
            {"object": page.object, "number": page.number, "rect": page.rect}
            for page in workspace.pages_in_view()
        ],
        "reading": document.open_pdf and document.open_pdf.id,
        "found": [
            {"object": match.passage.object, "page": match.passage.page}
            for match in (search.matches() if search else ())
        ],
        "ink": document.ink_count,
        "ink_rects": ink_rects(document),
        "selected": only.id if (only := selection.only) else SELECTION if selection else None,
        "selection": {
            "objects": [item.id for item in selection.objects],
            "ink": selection.ink_count,
        },
        "copied_text": workspace.copied_text,
        "view": workspace.canvas.view,
        "paper": {"pattern": document.background.pattern, "pages": document.background.pages},
        "page": workspace.state.page,
        "afresh": workspace.header.afresh,
        "simulated": workspace.header.simulated,
        "catalog": catalog_summary(workspace.catalog),
    }
    return msgspec.json.decode(msgspec.json.encode(summary, enc_hook=float))
