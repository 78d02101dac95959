"""What happened in a workspace, in words."""

from collections.abc import Iterator
from typing import Any


def narrate(summary: dict[str, Any]) -> Iterator[str]:
    catalog = summary["catalog"]
    happenings = [(stroke["t"], _stroke(stroke)) for stroke in summary["strokes"]]
    happenings += [(change["t"], f"state: {change['state']}") for change in catalog["states"]]
    happenings += [(change["t"], _adaptation(change)) for change in catalog["adaptations"]]
    if summary["simulated"]:
        yield "The pen and gaze are simulated."
    if summary["afresh"]:
        yield "The recording was read afresh, so this may not be what its user saw."
    for t, words in sorted(happenings, key=lambda happening: happening[0]):
        yield f"{t:7.2f} s  {words}"
    yield f"Strokes of ink: {summary['ink']}. Objects: {len(summary['objects'])}."


def _stroke(stroke: dict[str, Any]) -> str:
    outcome = stroke["outcome"]
    words = outcome if outcome == "tap" else f"{outcome} ({stroke['p'][outcome]:.0%})"
    if stroke["shape"]:
        words += f", tidied: {stroke['shape']}"
    if stroke["target"]:
        words += f" on {stroke['target']}"
    if stroke["offered"]:
        words += f"; offered {', '.join(stroke['offered'])}"
    if stroke["corrected"]:
        words += f"; then {stroke['corrected']}"
    return words


def _adaptation(change: dict[str, Any]) -> str:
    if change["kind"] == "none":
        return "the page withdrew its adaptation"
    shown = ", ".join(change["items"][:4]) + (", …" if len(change["items"]) > 4 else "")
    return f"the page shows {change['kind']}: {shown}"
