"""Frames as an animated GIF."""

import io
from collections.abc import Iterable, Iterator, Sequence

from PIL import Image, ImageChops

from .theme import Theme

WIDTH_PX = 960
WORST_ERROR = 44
"""A palette serves until some pixel is this far off, since a new one costs a whole frame."""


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
    """The theme's own colours are kept exactly, since some lie too close for a quantiser."""
    kept = (theme.paper, theme.surface, theme.sunken, theme.line, theme.accent, theme.warning)
    palette = frame.quantize(255 - len(kept), Image.Quantize.FASTOCTREE)
    palette.putpalette([*(c for colour in kept for c in colour), *(palette.getpalette() or ())])
    return palette
