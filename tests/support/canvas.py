"""Scenes and strokes for tests of the canvas."""

import io
import math

from PIL import Image

from gazepen.demo import Driver
from gazepen.engine.document.store import read_document

PICTURE = (760, 450, 400, 300)
MIDDLE = (960, 600)


def ink_in(path):
    return read_document(path).document.ink_count


def with_object(kind="picture", **header):
    return Driver(objects=[{"id": "a", "kind": kind, "rect": PICTURE}], **header)


def loops(x=MIDDLE[0], y=MIDDLE[1]):
    """Like a row of joined letters, which nobody would take for a command."""
    return [(x + 1.2 * i + 18 * math.sin(i / 4), y + 24 * math.cos(i / 4) - 24) for i in range(80)]


def pull(driver, start, end):
    """A straight stroke, with the eyes going ahead to its end."""
    driver.wait(3).look(start, 0.5).down(start).wait(0.1).look(end)
    return driver.move(end, 1.0).wait(0.1).up().look(None)


def trace(driver, start, end):
    """The same stroke, with the eyes staying on the pen."""
    driver.wait(3).look(start, 0.5).down(start)
    for step in range(1, 121):
        point = [a + (b - a) * step / 120 for a, b in zip(start, end, strict=True)]
        driver.look(point).move(point)
    return driver.up().look(None)


def png(size=(40, 30), colour=(200, 30, 30, 255)):
    buffer = io.BytesIO()
    Image.new("RGBA", size, colour).save(buffer, "PNG")
    return buffer.getvalue()


def colour_at(driver, point):
    return tuple(driver.screenshot().get_at(tuple(map(round, point))))[:3]
