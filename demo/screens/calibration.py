"""Takes a person through calibration: head position, the points, and how well it went."""

import math
from collections.abc import Callable
from functools import partial

from ...engine.gaze.validation import Quality, overall
from ...engine.numeric.geometry import Rect, clamp
from ...engine.screen import Screen
from ..devices.procedures import LAYOUTS, Calibration
from ..devices.source import Head
from ..devices.tracking import Tracking
from ..ui.dialog import Button, dialog
from ..ui.theme import BODY, SMALL, STRONG
from ..ui.widgets import Ui
from .targets import TargetScreen

WIDTH_PT = 600
GOOD_HEAD_OFFSET = 0.2
"""How far the eyes may be from the middle of the tracker's box, as a share of it."""

_ROW_PT = 28
_MAP_PT = 170


class CalibrationScreen(TargetScreen):
    def __init__(
        self, tracking: Tracking, screen: Screen, on_done: Callable[[Quality | None], object]
    ) -> None:
        """`on_done` gets the latest attempt's quality, or None unless that ran to its end."""
        self._tracking = tracking
        self._calibration = Calibration(tracking, screen)
        self._on_done = on_done
        self._back_at_guide = False
        super().__init__(self._calibration)

    @property
    def recalibrated(self) -> bool:
        return self._calibration.applied

    def finish(self) -> None:
        super().finish()
        self._on_done(self._calibration.quality)

    def close(self) -> None:
        self._calibration.close()

    def draw_at_rest(self, ui: Ui) -> None:
        calibration = self._calibration
        if self._back_at_guide or not (calibration.failure or calibration.checks):
            self._draw_guide(ui)
        elif calibration.failure:
            buttons = [("Close", self.finish), ("Try again", self._show_guide)]
            dialog(ui, "That did not work", calibration.failure, buttons)
        else:
            self._draw_result(ui)

    def _show_guide(self) -> None:
        self._back_at_guide = True

    def _start(self, points: int) -> None:
        self._back_at_guide = False
        self._calibration.start(points)

    def _draw_guide(self, ui: Ui) -> None:
        tracking = self._tracking
        status, head = tracking.status, tracking.source.head
        words = "Sit as you will when you draw. Then follow the dot, looking at its centre."
        starts = {"Just check": 0} | {f"{points} points": points for points in LAYOUTS}
        if not tracking.can_calibrate:
            words = f"This tracker is calibrated in its own software. {words}"
            starts = {"Check": 0}
        if tracking.display and tracking.display.width > 1.2 * ui.bounds.width:
            words += " It works best in full screen."
        buttons: list[Button] = [("Close", self.finish)]
        for label, points in starts.items():
            buttons.append((label, None if tracking.fault else partial(self._start, points)))
        title = "Calibrate the eye tracker" if tracking.can_calibrate else "Check the eye tracker"
        body_pt = _ROW_PT + (_MAP_PT + 8 if head else 0)
        body = dialog(ui, title, words, buttons, width_pt=WIDTH_PT, body_pt=body_pt)

        advice = _advice(head) if head and status.connected else ""
        good = status.connected and not advice
        if head:
            _draw_head(ui, body._replace(height=_MAP_PT * ui.pt), head, good)
        text = advice or ("That is a good position" if head and good else status.text)
        row = Rect(body.x, body.bottom - _ROW_PT * ui.pt, body.width, _ROW_PT * ui.pt)
        ui.label(text, row, STRONG, ui.theme.good if good else ui.theme.warning, "centre")
        ui.animate(0.03)

    def _draw_result(self, ui: Ui) -> None:
        calibration = self._calibration
        checks, bad_spots = calibration.checks, calibration.bad_spots
        rows = {"Gaze": overall([check.both for check in checks])}
        if self._tracking.source.binocular:
            rows = {
                "Left eye": overall([check.left for check in checks]),
                "Right eye": overall([check.right for check in checks]),
                "Both": rows["Gaze"],
            }
        buttons: list[Button] = [("Start again", self._show_guide), ("Done", self.finish)]
        if bad_spots:
            count = len(bad_spots)
            buttons.append((f"Redo {count} point{'s' * (count > 1)}", calibration.redo))
        good = all(check.both.is_good for check in checks)
        title = "Gaze is accurate" if good else "Gaze is off in places"
        words = "Measured at four points that calibration does not use."
        body_pt = _MAP_PT + 12 + (len(rows) + 1) * _ROW_PT
        body = dialog(ui, title, words, buttons, width_pt=WIDTH_PT, body_pt=body_pt)
        self._draw_map(ui, body._replace(height=_MAP_PT * ui.pt))
        _draw_table(ui, body.moved(0, (_MAP_PT + 12) * ui.pt), rows)

    def _draw_map(self, ui: Ui, area: Rect) -> None:
        area = area.fitted(ui.bounds.width, ui.bounds.height)
        ui.box(area, ui.theme.sunken, 10 * ui.pt, ui.theme.line)
        for check in self._calibration.checks:
            x, y = area.x + check.spot[0] * area.width, area.y + check.spot[1] * area.height
            good = check.both.is_good
            colour = ui.theme.good if good else ui.theme.danger
            ui.icon("check" if good else "warning", (x, y - 10 * ui.pt), 20 * ui.pt, colour)
            caption = Rect.around((x, y + 12 * ui.pt), 80 * ui.pt, 20 * ui.pt)
            ui.label(_degrees(check.both.accuracy_deg), caption, STRONG, colour, "centre")


def _advice(head: Head) -> str:
    """What to change, or nothing if the position is good."""
    if not head.eyes:
        return "The tracker cannot see your eyes"
    x, y = (sum(axis) / len(head.eyes) for axis in zip(*head.eyes, strict=True))
    offset, if_low, if_high = max(
        (head.depth - 0.5, "Move back", "Move closer"),
        (x - 0.5, "Move to your right", "Move to your left"),
        (y - 0.5, "Sit lower, or tilt the screen back", "Sit higher, or tilt the screen forward"),
        key=lambda axis: abs(axis[0]),
    )
    if abs(offset) > GOOD_HEAD_OFFSET:
        return if_high if offset > 0 else if_low
    return "" if len(head.eyes) == 2 else "The tracker sees only one eye"


def _draw_head(ui: Ui, area: Rect, head: Head, good: bool) -> None:
    area = area.fitted(16, 9)
    ui.box(area, ui.theme.sunken, 10 * ui.pt)
    ui.frame(area.scaled(0.6, area.centre), ui.theme.muted, 24 * ui.pt)
    radius = (18 - 14 * clamp(head.depth, 0, 1)) * ui.pt
    inner = area.grown(-radius)
    for x, y in head.eyes:
        centre = inner.x + clamp(x, 0, 1) * inner.width, inner.y + clamp(y, 0, 1) * inner.height
        ui.circle(centre, radius, ui.theme.good if good else ui.theme.warning)
        ui.circle(centre, radius * 0.4, ui.theme.surface)


def _draw_table(ui: Ui, area: Rect, rows: dict[str, Quality]) -> None:
    cell = Rect(area.x, area.y, area.width / 4, _ROW_PT * ui.pt)
    for column, heading in enumerate(("Accuracy", "Precision (RMS)", "Lost"), 1):
        ui.label(heading, cell.moved(column * cell.width, 0), SMALL, ui.theme.muted, "right")
    for row, (name, quality) in enumerate(rows.items(), 1):
        first = cell.moved(0, row * cell.height)
        ui.box(Rect(area.x, first.y, area.width, 1), ui.theme.line)
        ui.label(name, first, STRONG)
        texts = *map(_degrees, (quality.accuracy_deg, quality.precision_deg)), f"{quality.loss:.0%}"
        for column, text in enumerate(texts, 1):
            ui.label(text, first.moved(column * cell.width, 0), BODY, align="right")


def _degrees(angle: float) -> str:
    return "not seen" if math.isnan(angle) else f"{angle:.2f}°"
