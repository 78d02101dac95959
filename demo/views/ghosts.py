"""Ghosts: previews, during a stroke, of what each plausible command would do."""

import math
from collections.abc import Mapping

from ...engine.numeric.geometry import Rect, ramp
from ...engine.pen.commands import COMMANDS, Intent
from ...engine.pen.commands.base import Effect
from ...engine.pen.strokes.live import Estimate
from ...engine.pen.strokes.target import Target
from ...engine.workspace.events.actions import Overlay
from ...engine.workspace.gestures.stroke import StrokeGesture
from ..ui.theme import SMALL, Colour, translucent
from ..ui.widgets import Ui
from .stand_ins import StandIn

SMOOTHING_S = 0.09
OUTLINED_FROM = 0.15
LABELLED_FROM = 0.3
SOLID_BETWEEN = (0.8, 0.95)
"""The probabilities over which an outline fills in. Below them it would hide the work."""
MOST_OPAQUE = 0.9
"""The greatest opacity of a predicted ghost, which keeps it distinct from the real object."""


class Ghosts:
    """What one stroke's commands would do, each as solid as it is likely."""

    def __init__(
        self, gesture: StrokeGesture, stand_in: StandIn, labels: Mapping[Intent, str]
    ) -> None:
        self.gesture = gesture
        self.shown: dict[Intent, float] = {}
        """The probabilities, smoothed so that they do not flicker."""
        self._stand_in = stand_in
        self._labels = labels
        self._drawn_s = -math.inf

    def draw(self, ui: Ui, now: float, deadline: float, overlay: Overlay) -> Estimate:
        """Draws the ghosts and returns the estimate. A certain command shows with no `overlay`."""
        live = self.gesture.live
        estimate = live.estimate(live.so_far(now))
        sure = not estimate.predicted
        self._follow(ui, estimate, now)
        if not (sure or overlay):
            return estimate
        for intent in sorted(filter(COMMANDS.get, estimate.p), key=self.shown.__getitem__):
            if (p := self.shown[intent]) < OUTLINED_FROM:
                continue
            effect = COMMANDS[intent].effect(estimate.pull)
            if effect.subject is not None and effect.subject.box is None:
                continue
            solid = 1 if sure else ramp(p, *SOLID_BETWEEN) * MOST_OPAQUE
            if solid and (sure or overlay is True):
                self._stand_in.draw(ui, effect, solid, deadline)
            self._mark(ui, intent, effect, p, estimate)
        return estimate

    def _follow(self, ui: Ui, estimate: Estimate, now: float) -> None:
        ui.animate(SMOOTHING_S / 2)
        blend = 1 - math.exp((self._drawn_s - now) / SMOOTHING_S) if estimate.predicted else 1
        self._drawn_s = now
        for intent, p in estimate.p.items():
            self.shown[intent] = self.shown.get(intent, p) * (1 - blend) + p * blend
            if abs(self.shown[intent] - p) > 0.01:
                ui.animate()

    def _mark(self, ui: Ui, intent: Intent, effect: Effect, p: float, estimate: Estimate) -> None:
        """Draws a ghost's outline and label, so that its meaning does not rest on colour."""
        pt, theme, target = ui.pt, ui.theme, self.gesture.live.given.target
        if not (estimate.predicted or estimate.picked_up):
            return
        room = ui.bounds.grown(-self.gesture.live.given.screen.rail_px)
        if effect.subject and effect.subject.box:
            target = Target(effect.subject.box.grown(6 * pt))
        elif intent is Intent.SCROLL:
            target = Target(
                self._stand_in.scrolled_area or target.rect or room, degrees=target.degrees
            )
        colour = translucent(theme.accent, round(min(1.5 * p, 1), 1))
        box = outline(ui, target, effect, colour, (4 if estimate.picked_up else 2) * pt)
        if p < LABELLED_FROM:
            return
        making_room = estimate.pull.hit.headroom_px is not None
        label = self._labels.get(intent, "Make room" if making_room else intent.label)
        width, height = ui.width_of(label, SMALL) + 40 * pt, 26 * pt
        tag = Rect(box.x, box.y - height - 4 * pt, width, height).kept_inside(room)
        with ui.faded(tag, 1.5 * p):
            ui.box(tag, theme.accent, height / 2)
            ui.icon(intent.icon, (tag.x + 16 * pt, tag.centre[1]), 16 * pt, theme.on_accent)
            ui.label(label, tag.moved(29 * pt, 0), SMALL, theme.on_accent)


def outline(ui: Ui, target: Target, effect: Effect, colour: Colour, width: float) -> Rect:
    """Draws the target's edge where the effect leaves it, and gives the box around that."""
    corners = [effect.transform.point(corner) for corner in target.corners]
    xs, ys = zip(*corners, strict=True)
    box = Rect.spanning((min(xs), min(ys)), (max(xs), max(ys)))
    if target.degrees or effect.transform.degrees:
        ui.line([*corners, corners[0]], colour, width)
    else:
        ui.frame(box.grown(width / 2), colour, 2 * width, width)
    return box
