"""Loads the boards that ship, whose files name their pictures instead of embedding them."""

import base64
import json
from typing import Any

import numpy as np
from msgspec import structs

from .. import content
from ..engine.document.document import Document
from ..engine.document.ink import CANVAS, Ink, Nib
from ..engine.numeric.samples import Samples
from ..engine.screen import STANDARD_PX_PER_MM
from ..engine.workspace.script.fields import convert
from ..engine.workspace.script.header import FORMAT_VERSION, Header

_SAMPLES_PER_S = 60


def read_board(name: str) -> dict[str, Any]:
    board = json.loads((content.BOARDS / f"{name}.json").read_bytes())
    for fields in board["objects"]:
        if "picture" in fields:
            picture = (content.PICTURES / fields["picture"]).read_bytes()
            fields["picture"] = base64.b64encode(picture).decode()
    return board


def welcome_board() -> Document:
    """The first document that a user sees, which teaches the pen in four steps."""
    board = read_board("welcome")
    strokes = (curve(points, 0, 0.5) for points in board.pop("handwriting"))
    ink = tuple(
        Ink.written(id, CANVAS, Nib("red"), pen, STANDARD_PX_PER_MM, ())
        for id, pen in enumerate(strokes, 1)
    )
    header: Header = convert({"gazepen": FORMAT_VERSION, **board}, Header)
    return structs.replace(header, ink=ink).document()


def curve(points: list[list[float]], down_s: float, seconds: float) -> Samples:
    """A smooth stroke from the first point to the last, made by cutting the corners between."""
    path = np.array(points, float)
    while len(path) < seconds * _SAMPLES_PER_S:
        cuts = np.stack([3 * path[:-1] + path[1:], path[:-1] + 3 * path[1:]], axis=1) / 4
        path = np.vstack([path[0], *cuts, path[-1]])
    return np.column_stack([np.linspace(down_s, down_s + seconds, len(path)), path])
