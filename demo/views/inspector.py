"""The inspector, which shows gaze, probabilities, distance curves and labelled intervals."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ...engine.numeric.geometry import Rect
from ...engine.numeric.samples import Floats, between
from ...engine.pen.commands import TASKS
from ...engine.workspace.workspace import Workspace
from ..ui.theme import SMALL, STRONG, Colour, translucent
from ..ui.widgets import Ui

if TYPE_CHECKING:
    from ...engine.pen.prediction.paper import PaperPredictor

SIZE_PT = (320, 412)
FOLDED_HEIGHT_PT = 196
"""The panel's height on the canvas until there is gaze to chart."""
TRAIL_S = 0.6
TIMELINE_S = 4.0
SCALES_SHOWN = 5

_ROW_PT = 22


def draw_gaze(ui: Ui, workspace: Workspace, now: float) -> None:
    """Draws a ring at the current gaze, and a trail of recent samples."""
    trail = between(workspace.gaze.samples, now - TRAIL_S, now)[:, 1:]
    trail = trail[np.isfinite(trail[:, 0])]
    if len(trail):
        colour = ui.theme.warning
        for point in trail[:: max(len(trail) // 24, 1)].tolist():
            ui.circle(point, 2 * ui.pt, translucent(colour, 0.4))
        centre = trail[-6:].mean(axis=0).tolist()
        ui.circle(centre, 20 * ui.pt, translucent(colour, 0.15))
        ui.circle(centre, 20 * ui.pt, colour, 2 * ui.pt)
        ui.animate()


class Inspector:
    """A panel that shows how the stroke or the browsing is being read."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    @cached_property
    def paper(self) -> "PaperPredictor":
        from ...engine.pen.prediction.paper import PaperPredictor

        return PaperPredictor.from_arrays(self._workspace.parts["paper"])

    @property
    def _is_folded(self) -> bool:
        return self._workspace.page is self._workspace.canvas and not len(self._workspace.gaze)

    def draw(self, ui: Ui, now: float, pen_source: str = "") -> None:
        workspace, pt = self._workspace, ui.pt
        draw_gaze(ui, workspace, now)
        width, height = (points * pt for points in SIZE_PT)
        if self._is_folded:
            height = FOLDED_HEIGHT_PT * pt
        room = ui.bounds.grown(-workspace.state.screen.rail_px)
        x = room.right - width if workspace.state.left_handed else room.x
        panel = Rect(x, room.bottom - height, width, height)
        # The panel is not a control, so that strokes pass through it unchanged.
        ui.box(panel, translucent(ui.theme.surface, 0.97), 14 * pt, ui.theme.line)
        inside = panel.grown(-16 * pt)
        if pen_source:
            foot = _below(inside, inside.height - _ROW_PT * pt).moved(0, 6 * pt)
            ui.label(f"Pen input: {pen_source}", foot, SMALL, ui.theme.muted)
            inside = inside._replace(height=inside.height - foot.height)
        if workspace.page is workspace.catalog:
            self._draw_browsing(ui, inside, now)
        else:
            self._draw_stroke(ui, inside, now)

    def _draw_stroke(self, ui: Ui, rect: Rect, now: float) -> None:
        reader = self._workspace.reader
        stroke, p = None, dict.fromkeys(TASKS, 0.0)
        if reader.live:
            stroke, p = reader.live.so_far(now), reader.preview(now)
        elif reader.readings:
            stroke, p = reader.readings[-1].stroke, reader.readings[-1].p
        colours = {intent: ui.theme.inks[intent.colour] for intent in p}
        rows = {intent.value: (share, colours[intent]) for intent, share in p.items()}
        rect = _meters(ui, _heading(ui, rect, "The stroke"), rows)
        if self._is_folded:
            return
        chart = _heading(ui, rect, "Pen–gaze distance")
        explanation = self.paper.explain(stroke) if stroke and len(stroke.gaze) else None
        if explanation is None or not len(explanation.curve_mm):
            words = "A stroke with gaze shows here, against each task's characteristic curves."
            ui.paragraph(words, chart, SMALL, ui.theme.muted)
            return
        tasks = explanation.characteristic_mm
        top_mm = max(
            curve.max() for curves in (*tasks.values(), [explanation.curve_mm]) for curve in curves
        )
        ui.frame(chart, ui.theme.line)
        ui.label(f"{top_mm:.0f} mm ", chart._replace(height=20 * ui.pt), SMALL, align="right")
        for intent, curves in tasks.items():
            for curve in curves:
                _plot(ui, chart, curve / top_mm, colours[intent], ui.pt)
        _plot(ui, chart, explanation.curve_mm / top_mm, ui.theme.text, 3 * ui.pt)

    def _draw_browsing(self, ui: Ui, rect: Rect, now: float) -> None:
        browsing = self._workspace.catalog.browsing
        p = browsing.states[-1].p if browsing and browsing.states else {}
        rows = {str(state): (share, ui.theme.accent) for state, share in p.items()}
        rect = _meters(ui, _heading(ui, rect, "The state, when it last changed"), rows)
        chart = _heading(ui, rect, f"Intervals of the last {TIMELINE_S:.0f} s, finest lowest")
        height, px_per_s = chart.height / SCALES_SHOWN, chart.width / TIMELINE_S
        with ui.clipped(chart):
            for interval in browsing.intervals if browsing else ():
                x = chart.right - (now - interval.start) * px_per_s
                y = chart.bottom - (interval.scale + 1) * height
                box = Rect(x, y, (interval.end - interval.start) * px_per_s, height).grown(-1)
                ui.box(box, ui.theme.accent_soft if interval.label else ui.theme.sunken, 3 * ui.pt)
                if interval.label and box.width > 24 * ui.pt:
                    ui.label(interval.label, box.clipped(chart), SMALL, align="centre")


def _heading(ui: Ui, rect: Rect, words: str) -> Rect:
    ui.label(words, rect._replace(height=_ROW_PT * ui.pt), STRONG)
    return _below(rect, (_ROW_PT + 6) * ui.pt)


def _meters(ui: Ui, rect: Rect, rows: Mapping[str, tuple[float, Colour]]) -> Rect:
    for name, (share, colour) in rows.items():
        row = rect._replace(height=_ROW_PT * ui.pt)
        ui.label(name, row, SMALL)
        ui.label(f"{share:.0%}", row, SMALL, align="right")
        track = Rect.around(row.centre, row.width - 130 * ui.pt, 8 * ui.pt).moved(20 * ui.pt, 0)
        ui.bar(track, share, colour)
        rect = _below(rect, row.height)
    return _below(rect, 12 * ui.pt)


def _below(rect: Rect, by: float) -> Rect:
    return Rect(rect.x, rect.y + by, rect.width, rect.height - by)


def _plot(ui: Ui, chart: Rect, shares: Floats, colour: Colour, width: float) -> None:
    x, y = np.linspace(chart.x, chart.right, len(shares)), chart.bottom - shares * chart.height
    ui.line(np.column_stack([x, y]).tolist(), colour, width)
