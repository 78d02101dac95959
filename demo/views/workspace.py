"""A workspace's page, with all that the pen adds to it. It changes nothing in the workspace."""

import math
import time
from collections.abc import Callable, Sequence

import pygame

from ...engine.document.document import Change
from ...engine.events.actions import Action
from ...engine.intent.stroke import Intent
from ...engine.numeric.geometry import Rect
from ...engine.workspace.chips import ARMED_AFTER_S, FADE_S, LIFE_S, Chips
from ...engine.workspace.tools import ERASER_MM, Lassoing
from ...engine.workspace.workspace import Workspace
from ...engine.workspace.writing import Writing
from ..ui import ink_kernels
from ..ui.controls import Control
from ..ui.deferred import WORTH_COMPILING
from ..ui.theme import STRONG
from ..ui.widgets import Ui
from . import scene
from .backdrop import Backdrop
from .catalog import CatalogView
from .ghosts import CanvasGhosts, CatalogGhosts, Ghosts
from .intents import ICONS, LABELS
from .wet_ink import WetInk

REPAINT_BUDGET_S = 0.005
WRITING_BUDGET_S = 0.0015
"""How much of a live frame may go to repainting, with the pen up and with it writing."""
FAINTEST_INK = 0.35


class WorkspaceView:
    def __init__(
        self, workspace: Workspace, send: Callable[[Action], object], *, live: bool = False
    ) -> None:
        """`send` takes what the page's own buttons ask for."""
        self.workspace = workspace
        self._live = live
        self._catalog = CatalogView(send)
        self._backdrop: Backdrop | None = None
        self._wet: WetInk | None = None
        self._ghosts: Ghosts | None = None
        workspace.document.listeners.append(self._document_changed)

    def draw(self, ui: Ui, now: float) -> None:
        workspace, gesture = self.workspace, self.workspace.gesture
        if not self._live and workspace.document.ink_count >= WORTH_COMPILING:
            ink_kernels.warm_up()
        if self._backdrop is None or not self._suits(self._backdrop, ui):
            document, view, size = workspace.document, workspace.canvas.view, ui.surface.size
            self._backdrop = Backdrop(document, view, size, ui.pictures, ui.theme)
            self._wet, self._ghosts = WetInk(size), None
        budget_s = WRITING_BUDGET_S if isinstance(gesture, Writing) else REPAINT_BUDGET_S
        deadline = time.perf_counter() + budget_s if self._live else math.inf

        if workspace.state.page == "catalog":
            self._draw_catalog(ui, deadline)
        else:
            if not self._backdrop.update(workspace.canvas.view, deadline):
                ui.animate()
            ui.surface.blit(self._backdrop.surface)
            if not isinstance(gesture, Writing) or gesture.could_be_tap:
                self._draw_selection(ui)

        if isinstance(gesture, Writing):
            self._draw_writing(ui, gesture, now, deadline)
        else:
            self._ghosts = None
        self._draw_tool(ui)
        chips = workspace.chips
        if chips and not (isinstance(gesture, Writing) and not gesture.could_be_tap):
            _draw_chips(ui, chips, now)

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
            for owner, frame in page.surfaces():
                scene.finish(scene.paint_ink(ui, page.document, owner, frame, ui.theme))

    def _draw_writing(self, ui: Ui, writing: Writing, now: float, deadline: float) -> None:
        assert self._backdrop is not None
        assert self._wet is not None
        workspace = self.workspace
        if self._ghosts is None or self._ghosts.writing is not writing:
            self._ghosts = (
                CanvasGhosts(writing, workspace.canvas, self._backdrop)
                if writing.page is workspace.canvas
                else CatalogGhosts(writing, workspace.catalog)
            )
        if workspace.state.overlay or writing.force == "command":
            self._ghosts.draw(ui, now, deadline)
        if writing.force != "command":
            opacity = FAINTEST_INK + (1 - FAINTEST_INK) * self._ghosts.shown.get(Intent.DRAW, 1)
            self._wet.draw(ui, writing, workspace.state.screen.px_per_mm, opacity)

    def _draw_tool(self, ui: Ui) -> None:
        state, gesture = self.workspace.state, self.workspace.gesture
        tip = gesture.contact.end if gesture else ui.controls.pointer
        if state.tool == "eraser" and tip:
            ui.circle(tip, ERASER_MM * state.screen.px_per_mm, ui.theme.muted, 1.5 * ui.pt)
        if isinstance(gesture, Lassoing):
            ui.line(gesture.contact.pen.samples[:, 1:].tolist(), ui.theme.accent, 1.5 * ui.pt)
        if state.tool == "hand":
            ui.cursor = pygame.SYSTEM_CURSOR_SIZEALL
        elif state.page == "canvas":
            ui.cursor = pygame.SYSTEM_CURSOR_CROSSHAIR

    def _draw_selection(self, ui: Ui) -> None:
        canvas, pt, theme = self.workspace.canvas, ui.pt, ui.theme
        if canvas.selected is None or (handle := canvas.move_handle) is None:
            return
        rect = canvas.view.rect(canvas.selected.rect)
        ui.frame(rect.grown(pt), theme.accent, 0, 2 * pt)
        for corner in rect.corners:
            if ui.bounds.grown(10 * pt).contains(corner):
                ui.circle(corner, 8 * pt, theme.accent)
                ui.circle(corner, 6 * pt, theme.surface)
        ui.box(handle, theme.accent, handle.height / 2)
        ui.icon("drag", handle.centre, 18 * pt, theme.on_accent)


def _draw_chips(ui: Ui, chips: Chips, now: float) -> None:
    if not chips.alive(now):
        return
    age_s, pt = now - chips.shown_s, ui.pt
    ui.animate(0 if age_s < ARMED_AFTER_S else max(LIFE_S - FADE_S - age_s, 0))
    for intent, rect in chips.rects.items():
        with ui.faded(rect.grown(8 * pt), chips.opacity(now)):
            ui.shadow(rect.grown(-2 * pt), 6 * pt)
            ui.box(rect, ui.theme.surface, rect.height / 2, ui.theme.accent)
            width = ui.width_of(LABELS[intent], STRONG)
            x = rect.centre[0] - (width + 24 * pt) / 2
            ui.icon(ICONS[intent], (x + 9 * pt, rect.centre[1]), 18 * pt, ui.theme.accent)
            ui.label(LABELS[intent], Rect(x + 24 * pt, rect.y, width, rect.height), STRONG)
