"""A workspace's page, with all that the pen adds to it. It changes nothing in the workspace."""

import math
import time
from collections.abc import Callable, Mapping, Sequence

import pygame

from ...engine.document.document import Change
from ...engine.document.ink import CANVAS, Ink
from ...engine.numeric.geometry import Frame, Rect
from ...engine.pen.commands import Intent
from ...engine.pen.strokes.shapes import TIDIED_PRESSURE, Shape
from ...engine.pen.strokes.target import Target
from ...engine.workspace.chips import ARMED_AFTER_S, FADE_S, Chips
from ...engine.workspace.events.actions import Action
from ...engine.workspace.gestures.base import Gesture
from ...engine.workspace.gestures.eraser import ERASER_MM, Erasing
from ...engine.workspace.gestures.lasso import Lassoing
from ...engine.workspace.gestures.stroke import StrokeGesture
from ...engine.workspace.gestures.turn import Turning
from ...engine.workspace.workspace import Workspace
from .. import warmup
from ..ui import ink_kernels
from ..ui.controls import Control
from ..ui.theme import STRONG, Colour, translucent
from ..ui.widgets import Ui
from . import painting
from .backdrop import Backdrop
from .catalog import CatalogView
from .ghosts import Ghosts, outline
from .selection import draw_selection
from .stand_ins import CanvasStandIn, PageStandIn, StandIn
from .wet_ink import WetInk

REPAINT_BUDGET_S = 0.005
WRITING_BUDGET_S = 0.0015
"""The time that a live frame may spend repainting while the pen writes."""
FAINTEST_INK = 0.35
GHOST_OPACITY = 0.18

DIMMED = 0.3
"""The opacity of chips while the pen is making another stroke."""


class WorkspaceView:
    """Draws the page that is showing, and over it the ink, ghosts and chips of the pen."""

    def __init__(
        self,
        workspace: Workspace,
        send: Callable[[Action], object],
        *,
        live: bool = False,
        labels: Mapping[Intent, str] | None = None,
        catalog: CatalogView | None = None,
    ) -> None:
        """Takes `send` for the actions of the page's buttons. `labels` rename chips and ghosts."""
        self.workspace = workspace
        self._live = live
        self._labels = labels or {}
        self._catalog = catalog or CatalogView(send)
        self._backdrop: Backdrop | None = None
        self._following: Gesture | None = None
        self._wet: WetInk | None = None
        self._ghosts: Ghosts | None = None
        self._stand_in: tuple[Gesture, StandIn] | None = None
        workspace.document.listeners.append(self._document_changed)

    def draw(self, ui: Ui, now: float) -> None:
        workspace, gesture = self.workspace, self.workspace.gesture
        if not self._live:
            ink_kernels.prepare(workspace.document)
        elif self._needs_ink():
            warmup.ready(warmup.ink)
        if self._backdrop is None or not self._suits(self._backdrop, ui):
            document, view, size = workspace.document, workspace.canvas.view, ui.surface.size
            self._backdrop = Backdrop(document, view, size, ui.pictures, ui.theme)
            self._wet, self._ghosts, self._stand_in = WetInk(size), None, None
        stroking = isinstance(gesture, StrokeGesture) and not gesture.live.could_be_tap
        inking = isinstance(gesture, StrokeGesture) and gesture.live.force != "command"
        budget_s = (
            WRITING_BUDGET_S if inking and gesture is not self._following else REPAINT_BUDGET_S
        )
        deadline = time.perf_counter() + budget_s if self._live else math.inf
        if workspace.state.page == "catalog":
            self._draw_catalog(ui, deadline)
        else:
            scroll_px = self._open_pdf_scroll_px(now)
            view = workspace.canvas.view
            if not self._backdrop.update(view._replace(y=view.y + scroll_px), deadline):
                ui.animate()
            ui.surface.blit(self._backdrop.surface)
            if not (stroking or isinstance(gesture, Turning)):
                draw_selection(ui, workspace.canvas)
        if workspace.gliding:
            ui.animate()
        if gesture is None or gesture is not self._following:
            self._draw_gesture(ui, now, deadline)
        for chips in workspace.outcomes.chips:
            draw_chips(ui, chips, now, self._labels, dimmed=stroking)

    def _needs_ink(self) -> bool:
        """Whether to load the ink kernels, which would double the memory of reading a PDF."""
        document, gesture = self.workspace.document, self.workspace.gesture
        return isinstance(gesture, StrokeGesture) or bool(document.layers) or not document.open_pdf

    def _open_pdf_scroll_px(self, now: float) -> int:
        """How far the stroke has scrolled the open PDF, which follows until that is unlikely."""
        stroke, pdf, px = self.workspace.gesture, self.workspace.document.open_pdf, 0.0
        if pdf and isinstance(stroke, StrokeGesture) and stroke.live.given.target.name == pdf.id:
            px = stroke.scroll_px(now, 0.5) if stroke is self._following else stroke.scroll_px(now)
        self._following = stroke if px else None
        return round(px)

    def _document_changed(self, changes: Sequence[Change]) -> None:
        if self._backdrop is not None:
            self._backdrop.changed(changes)

    @staticmethod
    def _suits(backdrop: Backdrop, ui: Ui) -> bool:
        return backdrop.surface.size == ui.surface.size and backdrop.theme is ui.theme

    def _draw_catalog(self, ui: Ui, deadline: float) -> None:
        page = self.workspace.catalog
        ui.control(Control(page.layout.panel))
        self._catalog.draw(ui, self.workspace, deadline)
        with ui.clipped(page.layout.viewport):
            for surface in page.surfaces():
                painting.finish(
                    painting.paint_ink(ui, page.document, surface.owner, surface.frame, ui.theme)
                )

    def _draw_gesture(self, ui: Ui, now: float, deadline: float) -> None:
        state, gesture = self.workspace.state, self.workspace.gesture
        if gesture is None:
            self._ghosts = self._stand_in = None
        elif isinstance(gesture, StrokeGesture):
            self._draw_stroke(ui, gesture, now, deadline)
        elif isinstance(gesture, Turning):
            self._stand_in_for(gesture, gesture.target).draw(ui, gesture.effect, 1, deadline)
            outline(ui, gesture.target, gesture.effect, ui.theme.accent, 2 * ui.pt)
        elif isinstance(gesture, Lassoing):
            ui.line(gesture.contact.pen.samples[:, 1:].tolist(), ui.theme.accent, 1.5 * ui.pt)
        tip = gesture.contact.end if gesture else ui.controls.pointer
        if tip and (state.tool == "eraser" or isinstance(gesture, Erasing)):
            ui.circle(tip, ERASER_MM * state.screen.px_per_mm, ui.theme.muted, 1.5 * ui.pt)
        if state.tool == "hand":
            ui.cursor = pygame.SYSTEM_CURSOR_SIZEALL
        elif state.page == "canvas":
            ui.cursor = pygame.SYSTEM_CURSOR_CROSSHAIR

    def _draw_stroke(self, ui: Ui, gesture: StrokeGesture, now: float, deadline: float) -> None:
        assert self._wet is not None
        state, target = self.workspace.state, gesture.live.given.target
        if self._ghosts is None or self._ghosts.gesture is not gesture:
            self._ghosts = Ghosts(gesture, self._stand_in_for(gesture, target), self._labels)
        estimate = self._ghosts.draw(ui, now, deadline, state.overlay)
        under = self.workspace.document.objects.get(target.name or "")
        on_canvas = gesture.page is self.workspace.canvas
        colour = painting.colour_of(
            gesture.nib, painting.ink_theme(under if on_canvas else None, ui.theme)
        )
        if estimate.shape and estimate.shape.bands:
            _draw_bands(ui, estimate.shape, colour)
            self._wet.draw(ui, gesture, colour, state.screen.px_per_mm, FAINTEST_INK)
        elif estimate.shape:
            tidied = estimate.shape.samples(state.screen.px_per_mm, 0, 1)
            even = [TIDIED_PRESSURE] * len(tidied)
            ink = Ink.written(0, CANVAS, gesture.nib, tidied, state.screen.px_per_mm, even)
            ui.ink(ink, Frame(), colour)
        elif gesture.live.force != "command" and (estimate.predicted or estimate.p[Intent.DRAW]):
            likely = self._ghosts.shown[Intent.DRAW] if state.overlay else 1
            opacity = FAINTEST_INK + (1 - FAINTEST_INK) * likely
            self._wet.draw(ui, gesture, colour, state.screen.px_per_mm, opacity)

    def _stand_in_for(self, gesture: Gesture, target: Target) -> StandIn:
        assert self._backdrop is not None
        workspace = self.workspace
        if self._stand_in is None or self._stand_in[0] is not gesture:
            self._stand_in = (
                gesture,
                (
                    CanvasStandIn(workspace.canvas, target, gesture.contact.start, self._backdrop)
                    if workspace.page is workspace.canvas
                    else PageStandIn(workspace.catalog.layout.viewport, target)
                ),
            )
        return self._stand_in[1]


def _draw_bands(ui: Ui, shape: Shape, colour: Colour) -> None:
    """Draws a highlight's ghost as plain boxes, which is fast however many lines it has."""
    for line, width in shape.band_lines():
        start, end = line.corners.tolist()
        along = (end - start) / abs(end - start) * width / 2
        around = start - along * (0.5 + 1j), end + along * (0.5 - 1j), end + along * (0.5 + 1j)
        corners = [(z.real, z.imag) for z in (*around, start - along * (0.5 - 1j))]
        if min(abs(along.real), abs(along.imag)) < 0.01:
            box = Rect.spanning(corners[0], corners[2])
            ui.box(box, translucent(colour, GHOST_OPACITY), width / 4, colour[:3])
        else:
            ui.line([*corners, corners[0]], colour[:3], 2 * ui.pt)


def draw_chips(
    ui: Ui, chips: Chips, now: float, labels: Mapping[Intent, str], *, dimmed: bool
) -> None:
    if not chips.alive(now):
        return
    pt, arriving = ui.pt, now - chips.shown_s < ARMED_AFTER_S
    ui.animate(0 if arriving else max(chips.until_s - FADE_S - now, 0))
    for intent, rect in chips.rects.items():
        untidies = chips.untidies and intent is Intent.DRAW
        label = labels.get(intent, "Freehand" if untidies else intent.label)
        with ui.faded(rect.grown(8 * pt), chips.opacity(now) * (DIMMED if dimmed else 1)):
            ui.shadow(rect.grown(-2 * pt), 6 * pt)
            ui.box(rect, ui.theme.surface, rect.height / 2, ui.theme.accent)
            width = min(ui.width_of(label, STRONG), rect.width - 36 * pt)
            x = rect.centre[0] - (width + 24 * pt) / 2
            ui.icon(intent.icon, (x + 9 * pt, rect.centre[1]), 18 * pt, ui.theme.accent)
            ui.label(label, Rect(x + 24 * pt, rect.y, width, rect.height), STRONG)
