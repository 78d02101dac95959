"""Shows what the pen and the touchscreen report, so that a user can tell others what they do."""

import platform
from collections import deque
from contextlib import suppress
from itertools import pairwise

import pygame

from ...engine.numeric.geometry import Rect
from ...engine.workspace.events import Event, Key, Pen, Touch
from ...engine.workspace.events.palms import PalmFilter
from ..ui.theme import SMALL, STRONG, TITLE, translucent
from ..ui.widgets import BUTTON_PT, Ui
from ..window.pane import Pane
from ..window.stack import PaneStack

KEPT_SAMPLES = 600
PAUSE_S = 0.05
"""A longer gap between two samples is a pen at rest, and does not count towards its rate."""

_WORDS = (
    "Write lightly and firmly. Try the barrel button and the eraser end. "
    "Then touch the screen with some fingers, and rest your hand on it as you write."
)
_NOT_SEEN = "Not seen"
_PANEL_PT, _ROW_PT = 340, 30


class PenCheckPane(Pane):
    """A pad to write on, beside the pressure, buttons, rate and touches that it has seen."""

    opaque = True

    def __init__(self, stack: PaneStack) -> None:
        self._stack = stack
        self._palms = PalmFilter()
        self._samples: deque[Pen] = deque(maxlen=KEPT_SAMPLES)
        self._touches: dict[int, Touch] = {}
        self._pressures: tuple[float, ...] = ()
        self._device = _NOT_SEEN
        self._barrel = self._eraser = False
        self._most_touches = self._palm_count = 0
        self._copied = False

    def findings(self) -> dict[str, str]:
        low, high = self._pressures or (0, 0)
        fractions = any(pen.x % 1 or pen.y % 1 for pen in self._samples)
        pairs = [(a, b) for a, b in pairwise(self._samples) if b.phase == "move"]
        gaps = [b.t - a.t for a, b in pairs if b.t - a.t < PAUSE_S]
        return {
            "Read through": self._stack.pen_source,
            "Device": self._device,
            "Pressure": f"{low:.0%} to {high:.0%}" if self._pressures else _NOT_SEEN,
            "Rate": f"{len(gaps) / sum(gaps):.0f} samples a second" if sum(gaps) else _NOT_SEEN,
            "Fractions of a pixel": _seen(fractions),
            "Barrel button": _seen(self._barrel),
            "Eraser end": _seen(self._eraser),
            "Touches at once": str(self._most_touches or _NOT_SEEN),
            "Palms ignored": str(self._palm_count),
        }

    def handle(self, event: Event) -> None:
        if isinstance(event, Pen):
            self._point(event)
        elif isinstance(event, Touch):
            self._touch(event)
        elif isinstance(event, Key) and event.key == "escape":
            self.finish()

    def draw(self, ui: Ui, now: float) -> None:
        pt, theme = ui.pt, ui.theme
        ui.box(ui.bounds, theme.paper)
        self._draw_marks(ui)
        page = ui.bounds.grown(-36 * pt)
        ui.paragraph("Check my pen", page, TITLE)
        beside = page.width - (_PANEL_PT + 24) * pt
        words = Rect(page.x, page.y + 44 * pt, min(beside, 560 * pt), page.height)
        foot = ui.paragraph(_WORDS, words)
        if trouble := self._stack.pen_trouble:
            why = f"The system's pen input failed: {trouble}."
            ui.paragraph(why, words._replace(y=foot + 12 * pt), colour=theme.warning)
        findings = self.findings()
        height = (len(findings) * _ROW_PT + BUTTON_PT + 92) * pt
        panel = Rect(page.right - _PANEL_PT * pt, page.y, _PANEL_PT * pt, height)
        ui.panel(panel)
        self._draw_findings(ui, panel.grown(-20 * pt), findings)

    def _point(self, pen: Pen) -> None:
        self._palm_count += len(self._palms.sense(pen))
        self._barrel |= pen.force == "command"
        self._eraser |= pen.eraser
        if pen.phase in ("down", "move", "up"):
            self._samples.append(pen)
            self._device, self._copied = (pen.device or "unknown").capitalize(), False
        if pen.pressure is not None:
            seen = (*self._pressures, pen.pressure)
            self._pressures = min(seen), max(seen)

    def _touch(self, touch: Touch) -> None:
        self._palm_count += self._palms.admit(touch) is None and touch.phase == "down"
        self._touches[touch.id] = touch
        if touch.phase in ("up", "cancel"):
            del self._touches[touch.id]
        self._most_touches = max(self._most_touches, len(self._touches))

    def _draw_marks(self, ui: Ui) -> None:
        """Draws a dot for each pen sample, sized by pressure, and a disc for each touch."""
        theme, pt = ui.theme, ui.pt
        for pen in self._samples:
            radius = 2 if pen.pressure is None else 1 + 7 * pen.pressure
            ui.circle((pen.x, pen.y), radius * pt, theme.danger if pen.eraser else theme.accent)
        for touch in self._touches.values():
            finger, point = touch.id in self._palms.fingers, (touch.x, touch.y)
            colour = theme.good if finger else theme.muted
            ui.circle(point, 44 * pt, translucent(colour, 0.2))
            above = Rect.around(point, 100 * pt, 20 * pt).moved(0, -60 * pt)
            ui.label("Finger" if finger else "Palm", above, SMALL, colour, "centre")

    def _draw_findings(self, ui: Ui, inside: Rect, findings: dict[str, str]) -> None:
        pt, row = ui.pt, inside._replace(height=_ROW_PT * ui.pt)
        for name, value in findings.items():
            ui.label(name, row, colour=ui.theme.muted)
            ui.label(value, row, STRONG, ui.theme.muted if value == _NOT_SEEN else None, "right")
            row = row.moved(0, row.height)
        latest = self._samples[-1] if self._samples else None
        pressure = latest.pressure if latest and latest.phase != "up" else None
        ui.label("Pressure now", row, colour=ui.theme.muted)
        meter = Rect(row.centre[0], row.centre[1] - 4 * pt, row.width / 2, 8 * pt)
        ui.bar(meter, pressure or 0)
        done = Rect(row.right - 96 * pt, inside.bottom - BUTTON_PT * pt, 96 * pt, BUTTON_PT * pt)
        copy = done._replace(x=row.x, width=row.width - 106 * pt)
        ui.button(copy, "Copied" if self._copied else "Copy as text", self._copy)
        ui.button(done, "Done", self.finish, look="primary")

    def _copy(self) -> None:
        facts = {"System": platform.platform(), **self.findings()}
        facts["Failure"] = self._stack.pen_trouble or "None"
        with suppress(pygame.error):  # Not every display has a clipboard.
            pygame.scrap.put_text("\n".join(f"{name}: {value}" for name, value in facts.items()))
            self._copied = True


def _seen(seen: bool) -> str:
    return "Seen" if seen else _NOT_SEEN
