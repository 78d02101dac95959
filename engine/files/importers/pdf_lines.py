"""Where a PDF's pages have lines of text: from the text layer, or else from a page's picture."""

import math
import threading
from functools import reduce

import numpy as np
from cachetools import LRUCache

from ...errors import InputError
from ...numeric.geometry import Rect
from ...numeric.samples import Floats
from . import pdf, pdf_text, scans

FEWEST_WORDS = 40
"""The words below which a page may be a scan, so that its picture is read too."""
FEWEST_BODY_LINES = 3
DEEPEST_END, USUAL_END = 0.25, 0.1
"""The deepest blank margin, and the depth assumed past it, in shares of a page's height."""

_Key = tuple[tuple[int, int], int]
_found: LRUCache[_Key, Floats | None] = LRUCache(2048)
"""The lines of each page read so far. None marks a page that another thread is to read."""
_found_lock = threading.Lock()


def lines(data: bytes, index: int, *, wait: bool = True) -> Floats:
    """A page's horizontal text lines, as rows of left, top, width and height in page shares.

    Without `wait`, a page that has been left to another thread has no lines until that is done.
    """
    key = pdf.fingerprint(data), index
    with _found_lock:
        known, expected = _found.get(key), key in _found
    if known is not None:
        return known
    if expected and not wait:
        return np.empty((0, 4))
    boxes = _read(data, index)
    with _found_lock:
        _found[key] = boxes
    return boxes


def expect(data: bytes, index: int) -> None:
    """Says that another thread is about to ask for this page's `lines`."""
    with _found_lock:
        _found.setdefault((pdf.fingerprint(data), index), None)


def page_ends(lines: Floats) -> Floats:
    """The blank margins above and below a page's text, each as wide as the text."""
    body = lines[lines[:, 2] >= lines[:, 2].max(initial=0) / 3]
    if len(body) < FEWEST_BODY_LINES:
        return np.empty((0, 4))
    (left, top), (right, bottom) = body[:, :2].min(axis=0), (body[:, :2] + body[:, 2:]).max(axis=0)
    head, foot = (max(gap, 0.01) if gap <= DEEPEST_END else USUAL_END for gap in (top, 1 - bottom))
    return np.array([(left, 0, right - left, head), (left, 1 - foot, right - left, foot)])


def _read(data: bytes, index: int) -> Floats:
    size, words = pdf.page_sizes(data)[index], pdf_text.words(data, index)
    boxes = [
        reduce(Rect.union, (word.box for word in line)) for line in pdf_text.lines_of(words, size)
    ]
    shown = (box.clipped(Rect(0, 0, 1, 1)) for box in boxes)
    level = [box for box in shown if box.width * size[0] > box.height * size[1] > 0]
    if len(words) < FEWEST_WORDS:
        level += [box for box in _scanned(data, index) if not any(map(box.overlaps, boxes))]
    return np.array(level, float).reshape(-1, 4)


def _scanned(data: bytes, index: int) -> list[Rect]:
    page = Rect(0, 0, scans.SIDE_PX, scans.SIDE_PX).fitted(*pdf.page_sizes(data)[index])
    width, height = math.ceil(page.width), math.ceil(page.height)
    try:
        picture = pdf.render(data, index, (width, height))
    except InputError:
        return []
    found = scans.text_lines(np.asarray(picture.convert("L"), np.int16))
    return [
        Rect(x / width, y / height, across / width, down / height) for x, y, across, down in found
    ]
