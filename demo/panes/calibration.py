"""Takes a person through calibration: head position, the points, and how well it went."""

import math
from collections.abc import Callable
from functools import partial

from ...engine.eyes.gaze.validation import Quality, overall
from ...engine.eyes.setup_words import SetupWords
from ...engine.numeric.geometry import Rect, clamp
from ...engine.screen import Screen
from ...engine.workspace.events.actions import Drift
from ..devices.gaze.source import Head
from ..devices.procedures import Calibration, DriftCheck
from ..devices.tracking import Tracking
from ..ui.dialog import Button, dialog
from ..ui.theme import BODY, SMALL, STRONG
from ..ui.widgets import Ui
from .targets import TargetPane

WIDTH_PT = 600
GOOD_HEAD_OFFSET = 0.2
"""How far the eyes may be from the middle of the tracker's box, as a share of it."""

_ROW_PT = 28
_MAP_PT = 170


class CalibrationPane(TargetPane):
    """Guides the head into place, calibrates the tracker, and shows how accurate gaze is."""

    def __init__(
        self,
        tracking: Tracking,
        screen: Screen,
        on_done: Callable[[Quality | None], object],
        *,
        check_only: bool = False,
        worst_deg: float | None = None,
    ) -> None:
        """Takes `on_done`, which gets the latest attempt's quality, or None if it is unfinished.

        An accuracy worse than `worst_deg` is shown as too poor to go on with.
        """
        self._tracking = tracking
        self._words = tracking.words
        self._calibrates = tracking.can_calibrate and not check_only
        self._worst_deg = math.inf if worst_deg is None else worst_deg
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

    def draw_at_rest(self, ui: Ui) -> None:
        calibration, words = self._calibration, self._words
        if self._back_at_guide or not (calibration.failure or calibration.checks):
            self._draw_guide(ui)
        elif calibration.failure:
            buttons = [(words.close, self.finish), (words.try_again, self._show_guide)]
            dialog(ui, words.failed_title, calibration.failure, buttons)
        else:
            self._draw_result(ui)

    def _show_guide(self) -> None:
        self._back_at_guide = True

    def _start(self, points: int) -> None:
        self._back_at_guide = False
        self._calibration.start(points)

    def _draw_guide(self, ui: Ui) -> None:
        tracking, words = self._tracking, self._words
        status, head = tracking.status, tracking.source.head
        title, starts = words.check_title, [(words.check, 0)]
        if self._calibrates:
            title = words.calibrate_title
            starts = [(words.just_check, 0), (words.five_points, 5), (words.nine_points, 9)]
        sentences = [] if tracking.can_calibrate else [words.calibrated_elsewhere]
        sentences.append(words.calibrate_text)
        if tracking.display and tracking.display.width > 1.2 * ui.bounds.width:
            sentences.append(words.best_in_full_screen)
        buttons: list[Button] = [(words.close, self.finish)]
        for label, points in starts:
            buttons.append((label, None if tracking.fault else partial(self._start, points)))
        body_pt = _ROW_PT + (_MAP_PT + 8 if head else 0)
        body = dialog(ui, title, " ".join(sentences), buttons, width_pt=WIDTH_PT, body_pt=body_pt)

        advice = _advice(head, words) if head and status.connected else ""
        good = status.connected and not advice
        if head:
            _draw_head(ui, body._replace(height=_MAP_PT * ui.pt), head, good)
        text = advice or (words.head_good if head and good else status.text)
        row = Rect(body.x, body.bottom - _ROW_PT * ui.pt, body.width, _ROW_PT * ui.pt)
        ui.label(text, row, STRONG, ui.theme.good if good else ui.theme.warning, "centre")
        ui.animate(0.03)

    def _draw_result(self, ui: Ui) -> None:
        calibration, words = self._calibration, self._words
        checks = calibration.checks
        both = overall([check.both for check in checks])
        rows = [(words.gaze, both)]
        if self._tracking.source.tells_eyes_apart:
            rows = [
                (words.left_eye, overall([check.left for check in checks])),
                (words.right_eye, overall([check.right for check in checks])),
                (words.both_eyes, both),
            ]
        buttons: list[Button] = [(words.done, self.finish), (words.start_again, self._show_guide)]
        if both.accuracy_deg > self._worst_deg:
            title = words.result_too_poor
        else:
            good = all(check.both.is_good for check in checks)
            title = words.result_good if good else words.result_uneven
            buttons.reverse()
        if calibration.bad_spots:
            buttons.append((words.redo_points, calibration.redo))
        body_pt = _MAP_PT + 12 + (len(rows) + 1) * _ROW_PT
        body = dialog(ui, title, words.result_text, buttons, width_pt=WIDTH_PT, body_pt=body_pt)
        self._draw_map(ui, body._replace(height=_MAP_PT * ui.pt))
        _draw_table(ui, body.moved(0, (_MAP_PT + 12) * ui.pt), rows, words)

    def _draw_map(self, ui: Ui, area: Rect) -> None:
        area = area.fitted(ui.bounds.width, ui.bounds.height)
        ui.box(area, ui.theme.sunken, 10 * ui.pt, ui.theme.line)
        for check in self._calibration.checks:
            x, y = area.x + check.spot[0] * area.width, area.y + check.spot[1] * area.height
            good = check.both.is_good
            colour = ui.theme.good if good else ui.theme.danger
            ui.icon("check" if good else "warning", (x, y - 10 * ui.pt), 20 * ui.pt, colour)
            caption = Rect.around((x, y + 12 * ui.pt), 80 * ui.pt, 20 * ui.pt)
            ui.label(
                _degrees(check.both.accuracy_deg, self._words), caption, STRONG, colour, "centre"
            )


def _advice(head: Head, words: SetupWords) -> str:
    """Advice on how to move the head, or an empty string if its position is good."""
    if not head.eyes:
        return words.head_unseen
    x, y = (sum(axis) / len(head.eyes) for axis in zip(*head.eyes, strict=True))
    offset, if_low, if_high = max(
        (head.depth - 0.5, words.move_back, words.move_closer),
        (x - 0.5, words.move_right, words.move_left),
        (y - 0.5, words.sit_lower, words.sit_higher),
        key=lambda axis: abs(axis[0]),
    )
    if abs(offset) > GOOD_HEAD_OFFSET:
        return if_high if offset > 0 else if_low
    return "" if len(head.eyes) == 2 else words.head_one_eye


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


def _draw_table(ui: Ui, area: Rect, rows: list[tuple[str, Quality]], words: SetupWords) -> None:
    cell = Rect(area.x, area.y, area.width / 4, _ROW_PT * ui.pt)
    for column, heading in enumerate((words.accuracy, words.precision, words.lost), 1):
        ui.label(heading, cell.moved(column * cell.width, 0), SMALL, ui.theme.muted, "right")
    for row, (name, quality) in enumerate(rows, 1):
        first = cell.moved(0, row * cell.height)
        ui.box(Rect(area.x, first.y, area.width, 1), ui.theme.line)
        ui.label(name, first, STRONG)
        angles = quality.accuracy_deg, quality.precision_deg
        texts = *(_degrees(angle, words) for angle in angles), f"{quality.loss:.0%}"
        for column, text in enumerate(texts, 1):
            ui.label(text, first.moved(column * cell.width, 0), BODY, align="right")


def _degrees(angle: float, words: SetupWords) -> str:
    return words.not_seen if math.isnan(angle) else f"{angle:.2f}°"


class DriftPane(TargetPane):
    """Asks for one look at a dot, and gives the offset that puts gaze on it."""

    def __init__(
        self, tracking: Tracking, screen: Screen, on_done: Callable[[Drift], object]
    ) -> None:
        """Takes `on_done`, which is called only if an offset is found."""
        self._check = DriftCheck(tracking, screen)
        self._on_done = on_done
        super().__init__(self._check)

    def draw_at_rest(self, ui: Ui) -> None:
        check, words = self._check, self._check.words
        if check.offset is not None:
            self.finish()
            self._on_done(Drift(check.offset))
        elif check.failure:
            buttons = [(words.close, self.finish), (words.try_again, check.start)]
            dialog(ui, words.drift_unchanged, check.failure, buttons)
        else:
            buttons = [(words.cancel, self.finish), (words.drift_start, check.start)]
            dialog(ui, words.drift_title, words.drift_text, buttons)
