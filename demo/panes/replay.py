"""A script as moving pictures: its frames, still or as an animation, with no display."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pygame
from PIL import Image, ImageChops

from ...engine.files.exports import write_export
from ...engine.files.importers.pictures import raster
from ...engine.workspace.playback import Playback
from ..ui.painter import to_image
from ..ui.theme import LIGHT, Theme, translucent
from ..ui.widgets import Ui
from ..views.inspector import draw_gaze
from ..window.stack import PaneStack
from .workspace import WorkspacePane

GIF_FRAME_S = 0.08
GIF_MOST_FRAMES = 1000
GIF_REST_MS = 1500

WIDTH_PX = 960
WORST_ERROR = 44
"""The colour error, of 255, at which a GIF gets a new palette, which costs a whole frame."""


class ReplayRenderer:
    """Draws the window at any moment of a playback."""

    def __init__(
        self, playback: Playback, theme: Theme = LIGHT, *, inspect: bool = False, live: bool = False
    ) -> None:
        self.playback = playback
        workspace = playback.workspace
        self._stack = PaneStack(workspace.state.screen, theme, live=live)
        pane = _ReplayPane(self._stack, workspace, workspace.handle)
        pane.inspecting = inspect
        self._stack.open(pane)

    def frame(self, t: float) -> pygame.Surface:
        """Draws the window at time `t`, which must not be earlier than the last call's."""
        self.playback.run_to(t)
        self._stack.now, self._stack.screen = t, self.playback.workspace.state.screen
        return self._stack.draw()

    def save_png(self, path: Path, t: float) -> None:
        write_export(path, raster.encoded(to_image(self.frame(t)), photograph=False))

    def save_gif(self, path: Path, start_s: float, end_s: float) -> None:
        """Saves an animation, sped up if need be to stay within `GIF_MOST_FRAMES`."""
        count = min(math.ceil(max(end_s - start_s, 0) / GIF_FRAME_S), GIF_MOST_FRAMES)
        times = (end_s - (end_s - start_s) * left / max(count, 1) for left in range(count, -1, -1))
        frames = (to_image(self.frame(t)) for t in times)
        durations_ms = [round(1000 * GIF_FRAME_S)] * count + [GIF_REST_MS]
        write_export(path, gif_of(frames, durations_ms, self._stack.theme))


class _ReplayPane(WorkspacePane):
    """A workspace pane that also shows the pen's tip and any simulated gaze."""

    def draw(self, ui: Ui, now: float) -> None:
        super().draw(ui, now)
        if self.workspace.header.simulated and not self.inspecting:
            draw_gaze(ui, self.workspace, now)
        if gesture := self.workspace.gesture:
            ui.circle(gesture.contact.end, 9 * ui.pt, translucent(ui.theme.text, 0.15))
            ui.circle(gesture.contact.end, 3 * ui.pt, ui.theme.text)


def gif_of(frames: Iterable[Image.Image], durations_ms: Sequence[int], theme: Theme) -> bytes:
    indexed, file = _indexed(_shrunk(frames), theme), io.BytesIO()
    next(indexed).save(
        file, "GIF", save_all=True, append_images=indexed, duration=durations_ms, loop=0
    )
    return file.getvalue()


def _shrunk(frames: Iterable[Image.Image]) -> Iterator[Image.Image]:
    size = None
    for frame in frames:
        shrink = min(WIDTH_PX / frame.width, 1)
        size = size or (round(frame.width * shrink), max(round(frame.height * shrink), 1))
        yield frame.resize(size, Image.Resampling.HAMMING, reducing_gap=1)


def _indexed(frames: Iterable[Image.Image], theme: Theme) -> Iterator[Image.Image]:
    palette = None
    for frame in frames:
        indexed = palette and frame.quantize(palette=palette, dither=Image.Dither.NONE)
        if indexed is None or _error(indexed, frame) > WORST_ERROR:
            palette = _palette_for(frame, theme)
            indexed = frame.quantize(palette=palette, dither=Image.Dither.NONE)
        yield indexed


def _error(indexed: Image.Image, frame: Image.Image) -> int:
    counts = ImageChops.difference(indexed.convert("RGB"), frame).histogram()
    return max(place % 256 for place, count in enumerate(counts) if count)


def _palette_for(frame: Image.Image, theme: Theme) -> Image.Image:
    """A palette for a frame, with the theme's colours exact so that close ones stay apart."""
    kept = (theme.paper, theme.surface, theme.sunken, theme.line, theme.accent, theme.warning)
    palette = frame.quantize(255 - len(kept), Image.Quantize.FASTOCTREE)
    palette.putpalette([*(c for colour in kept for c in colour), *(palette.getpalette() or ())])
    return palette
